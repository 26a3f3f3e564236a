"""The parts of `trainers.brief_teacher` and `trainers.briefer`."""

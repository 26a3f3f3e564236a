"""The parts of `trainers.summarizer`."""

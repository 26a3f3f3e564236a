"""The parts of `trainers.classifier`."""

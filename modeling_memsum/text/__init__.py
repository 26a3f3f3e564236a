"""Clean prose and sentences."""

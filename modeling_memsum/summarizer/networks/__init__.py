"""The networks that score sentences."""

"""A document's opinions, and which case it is."""

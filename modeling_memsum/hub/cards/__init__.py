"""Model cards, rendered from a run's record. Nothing here travels with a model."""

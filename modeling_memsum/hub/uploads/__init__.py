"""Uploads of finished folders. Nothing here travels with a model."""

"""Regenerates the tables of docs/speed.md."""

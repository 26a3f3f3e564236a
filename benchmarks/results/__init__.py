"""Regenerates docs/results.md and its figures."""

"""Model and dataset cards, and publishing to the Hub."""

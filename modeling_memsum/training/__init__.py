"""Training from the installed package."""

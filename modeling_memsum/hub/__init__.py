"""What makes a model and its pipeline run from the Hub."""

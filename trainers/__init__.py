"""Training scripts: `accelerate launch -m trainers.NAME`."""

"""Public sources to Hub datasets: `python -m dataset_scripts.NAME`."""

"""ROUGE, oracle episodes, baselines and the benchmark's figures. Needs the `evaluate` extra."""

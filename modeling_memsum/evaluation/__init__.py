"""ROUGE, oracle episodes, baselines and the benchmark's figures."""

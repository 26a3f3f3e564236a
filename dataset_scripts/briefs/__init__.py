"""Opinions of many courts, model-labelled as a lawyer would brief them. The labels are here, and the texts are not."""

"""The blind study of Bauer et al. (2023), Figures 1 and 4: a rating sheet for two systems, and its tally."""

"""The transformer baselines of Bauer et al., LongFormer and LawFormer: an encoder that scores every token."""

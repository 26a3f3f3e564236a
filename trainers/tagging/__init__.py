"""What the LongFormer and LawFormer trainers share."""

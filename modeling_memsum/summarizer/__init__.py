"""MemSum: its configuration, model, tokenizer and pipeline."""

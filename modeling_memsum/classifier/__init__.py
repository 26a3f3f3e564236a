"""The issue-area classifier: its configuration, model, tokenizer and pipeline."""

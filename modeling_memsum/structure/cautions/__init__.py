"""What a document itself says against relying on some of its sentences."""

class InputError(ValueError):
    """A fault in what the user gave us. The message is one line that names the cause and the way out."""

class InputError(ValueError):
    """A fault in what the user gave us. The message is one line that names the cause and the way out."""


class NotAnOpinionError(InputError):
    """A file that is plainly something else, such as a web page's script, and that a search of a folder may pass by."""

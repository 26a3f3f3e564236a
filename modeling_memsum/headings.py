"""Tells headings from sentences."""

import re

CLOSERS = "\"'”’)]* "
_NUMERAL = r"(?:[IVX]{1,6}|[A-Za-z]|\d{1,2}|[ivx]{1,5})"
_BARE_NUMERAL = re.compile(rf"(?:(?:Part|PART) )?\(?{_NUMERAL}[.)]?|[\W_]+")
_NUMBERED = re.compile(rf"(?:{_NUMERAL}\.|[IVX]{{2,6}}|\(?{_NUMERAL}\)) +(?=[\"“]?[A-Z])")
_LOWERCASE_WORD = re.compile(r"(?<![\w'’-])[a-z][a-z'’-]*")
_MINOR_WORDS = frozenset(
    "a an and as at but by de for from in into is not of on or over the to under upon v with".split()
)
_LEADS_IN = _MINOR_WORDS | {"that", "see", "says", "said", "provides", "states", "follows", "reads", "was", "are"}
_LONGEST = 220


def ends_sentence(text: str) -> bool:
    return text[-8:].rstrip(CLOSERS).endswith((".", "?", "!"))


def is_numeral(text: str) -> bool:
    """True for "IV", "B." and for ornaments such as "* * *"."""
    return len(text) < 80 and _BARE_NUMERAL.fullmatch(text) is not None


def is_title(text: str) -> bool:
    """True for a short stretch in capitals or title case."""
    return len(text) < _LONGEST and all(word[0] in _MINOR_WORDS for word in _LOWERCASE_WORD.finditer(text))


def is_heading(paragraph: str, following: str) -> bool:
    """Judges a paragraph that stands where a sentence could start."""
    if len(paragraph) >= _LONGEST:
        return False
    if is_numeral(paragraph):
        return True
    if following[:1].islower() or paragraph[-1] in ",;-—§" or paragraph[0] in "\"“'‘":
        return False
    numbered = _NUMBERED.match(paragraph)
    if ends_sentence(paragraph) or paragraph[-1] == ":":
        return is_title(paragraph) and bool(numbered or paragraph.isupper())
    if paragraph.rpartition(" ")[2].lower() in _LEADS_IN and not paragraph[-2:].lstrip().isupper():
        return False
    if numbered or (is_title(paragraph) and not paragraph[-1].isdigit()):
        return True
    return following[:1].isupper() and len(paragraph) < 100 and ". " not in paragraph

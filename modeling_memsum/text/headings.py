"""Tells headings from sentences."""

import re


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


CLOSERS = "\"'”’)]* "
_NUMERAL = r"(?:[IVX]{1,6}|[A-Za-z]|\d{1,2}|[ivx]{1,5})"
_BARE_NUMERAL = re.compile(rf"(?:(?:Part|PART) )?\(?{_NUMERAL}[.)]?|[\W_]+")
_NUMBERED = re.compile(rf"(?!v\.|[A-Z]\. [A-Z]\.)(?:{_NUMERAL}\.|[IVX]{{2,6}}|\(?{_NUMERAL}\)) +(?=[\"“]?[A-Z])")
_MINOR_WORDS = word_set(
    "a al an and as at but by de et ex for from in into is not of on or over re rel the to under upon v vs with"
)
_PLAIN_WORD = re.compile(rf"(?<![\w'’-])(?=[a-z])(?!(?:{'|'.join(sorted(_MINOR_WORDS))})(?![a-z'’-]))")
_LEADS_IN = _MINOR_WORDS | {"that", "see", "says", "said", "provides", "states", "follows", "reads", "was", "are"}
_SECTION = (
    "(?:(?:Factual|Procedural|Legal|Relevant|Statement of(?: the)?|Summary of(?: the)?|and) ){0,4}"
    "(?:Introduction|Background|Facts|History|Discussion|Analysis|Standards? of Review|Conclusion|Disposition|Opinion)"
    "(?: and (?:Procedural )?(?:History|Background|Proceedings|Order))?"
)
_RUN_IN = re.compile(
    rf"(?:(?:[IVX]{{1,5}}|[A-H])\.? )?(?:{_SECTION.upper()} (?=[A-Z][a-z ])|(?:{_SECTION}|[IVX]{{2,5}}) "
    r"(?=(?:The|We|This|In|On|An?|For|Because|As|To|At|When|Under|After) ))"
)
_UNFINISHED = (",", ";", "-", "—", "§", "THAT:")
_SENTENCE_BREAK = re.compile(r"[a-z]{4}\. [A-Z][a-z]* [a-z]")
_LETTERED = re.compile(r"(?:[IVX]{1,5}|[A-H])\. (?![A-Z]\.)")
_SEPARATE_BYLINE = re.compile(
    r"(?=.*(?:J\.|J(?i:udge|ustice)))[A-Z][^\s()\d]*(?: (?:[A-Z][^\s()\d]*|and)){0,12}"
    r"(?:, with whom\b|(?:, (?i:concurring|dissenting)[a-z, ]*| \((?i:concurring|dissenting)[a-z, ]*\))[.:]$)"
)
_BYLINE = re.compile(
    r"(?=[A-Z])(?i:per curiam|[^()\d]{2,50}, (?:[a-z]+ ){0,4}(?:judge|justice)(?:, (?:concurr|dissent)ing[a-z ]*)?)"
    r"[.:][\d*†]*"
)
_LONGEST = 220
LONGEST_HEADING = 400


def ends_sentence(text: str) -> bool:
    return text[-1:] == "." or text[-16:].rstrip(CLOSERS).endswith((".", "?", "!", "…"))


def is_numeral(text: str) -> bool:
    """True for "IV", "B." and for ornaments such as "* * *"."""
    return len(text) < 80 and text != "v." and _BARE_NUMERAL.fullmatch(text) is not None


def is_numbered(text: str) -> bool:
    return _NUMBERED.match(text) is not None


def runs_on(following: str) -> bool:
    """True if the text can only be the rest of a sentence."""
    return following[:1].islower() and not is_numbered(following)


def is_title(text: str) -> bool:
    """True for a short stretch in capitals or title case."""
    return len(text) < _LONGEST and not has_plain_words(text)


def has_plain_words(text: str) -> bool:
    """True if a word is in lower case that a title would capitalize."""
    return _PLAIN_WORD.search(text) is not None


def is_byline(line: str) -> bool:
    """True for the plainest, such as "ROE, Circuit Judge:", which is all that layout needs to know of."""
    return len(line) < 80 and _BYLINE.fullmatch(line) is not None


def opens_separate_opinion(line: str) -> bool:
    """Such a line ends a page's notes: a printed web page has them after each opinion, wherever that falls."""
    return ("ing" in line or "whom" in line) and len(line) < _LONGEST and _SEPARATE_BYLINE.match(line) is not None


def leads_in(paragraph: str) -> bool:
    """True if the last word plainly needs another. A lone capital is a letter, as in "Exhibit A"."""
    word = paragraph[-12:].rpartition(" ")[2]
    return word.lower() in _LEADS_IN and word != "A"


def find_run_in_heading(text: str, start: int, end: int) -> int | None:
    """The end of a heading that lost its line break, as in "II. ANALYSIS The court erred"."""
    match = _RUN_IN.match(text, start, end)
    return match.end() - 1 if match else None


def is_heading(paragraph: str, following: str) -> bool:
    """Judges a paragraph that stands where a sentence could start."""
    numbered = is_numbered(paragraph)
    if len(paragraph) >= (LONGEST_HEADING if numbered else _LONGEST):
        return False
    if is_numeral(paragraph):
        return True
    if runs_on(following) or paragraph == "v." or paragraph[0] in "\"“'‘" or paragraph.endswith(_UNFINISHED):
        return False
    if ends_sentence(paragraph) and (letter := _LETTERED.match(paragraph)) and len(paragraph) < _LONGEST:
        is_one_sentence = ". " not in paragraph[letter.end() :].replace(" v. ", "")
        if is_one_sentence:
            return not _RUN_IN.match(paragraph)
    if ends_sentence(paragraph) or paragraph[-1] == ":":
        return is_title(paragraph) and (numbered or paragraph.isupper())
    if leads_in(paragraph):
        return False
    if numbered:
        return not _SENTENCE_BREAK.search(paragraph) and (
            not following or following[0] not in "(§" or is_title(paragraph)
        )
    if is_title(paragraph) and not paragraph[-1].isdigit():
        return True
    return (following[:1].isupper() or is_numbered(following)) and len(paragraph) < 120 and ". " not in paragraph

"""Text in capitals. The rules for headings and sentences go by case, so they are shown a copy that has some."""

import re

_WORDS = re.compile(r"(?P<opening>[.?!:][\"”’')\]]*\s+[\"“‘'(\[]*)?(?P<word>[A-Z][A-Z'’]*)(?P<stop>(?=\.))?")
_LINE = re.compile(r"[^\r\n\f]+")
_LONGEST_HEADING = 45


def with_case(text: str) -> str:
    """Text in capitals is put in sentence case, but for lines that could be headings. Its length stays."""
    middle = text[max(0, len(text) // 2 - 500) : len(text) // 2 + 500]
    if "THE " not in middle or text.count("THE ") <= 2 + 10 * text.count("the "):
        return text
    cased = _WORDS.sub(_in_sentence_case, ". " + text)[2:]
    return _LINE.sub(lambda line: _line(text, cased, *line.span()), text)


def _in_sentence_case(match: re.Match[str]) -> str:
    word, opening = match["word"], match["opening"] or ""
    is_abbreviation = match["stop"] is not None and len(word) < 5
    if word == "V" and is_abbreviation and not opening:
        return "v"
    return opening + (word.capitalize() if opening or is_abbreviation or word == "I" else word.lower())


def _line(text: str, cased: str, start: int, end: int) -> str:
    line = text[start:end]
    stands_alone = not text[max(0, start - 2) : start].strip()
    if stands_alone and len(line.strip()) < _LONGEST_HEADING and line.rstrip()[-1:] != ".":
        return line
    # The line before may be a heading, which has no full stop.
    before = text[max(0, start - 2 * _LONGEST_HEADING) : start].rstrip().rpartition("\n")[2]
    return line[0] + cased[start + 1 : end] if len(before) < _LONGEST_HEADING else cased[start:end]

"""What reporters and databases print inside the prose: star pages, bracketed calls, paragraph numbers."""

import re
from collections.abc import Iterator

from ..document import Part, Span
from .lines import line_opening

# Each pattern opens with a literal, which lets `re` skip through the text at the speed of `str.find`.
_STAR_PAGE = re.compile(r"\*(?<![\d*\[]\*)(?<![-–]\*)(?<!\d \* \*)\*{0,2}(\d{1,5})(?!\d)")
_CITES_STAR_PAGE = re.compile(
    r"(?:(?:WL|LEXIS)\s+\d+,?|\*\d+(?:,|,? and| &)|\b[Aa]t|Commentaries|ed\.(?: \d{4})?\))\s*\Z"
)
_BRACKETED = re.compile(
    r"\[(?:Footnote\s+(?P<spelled>[\d/*]{1,7}|[a-z])|(?:FN|fn\.? ?|n)?(?P<label>\d{1,3}|\*{1,3}|†)"
    r"|\*{1,4}(?P<page>\d{1,5})|¶)\]"
)
_NAMED_PAGE = re.compile(r"\[(\d{1,4} [A-Z][A-Za-z]*\.[A-Za-z\d. ]{0,16}) (\d{1,5})\]")
_CITATION_BEFORE = re.compile(r"(?:\d|[\])],|\d,)\s*\Z")
_HEADNOTE_MARK = re.compile(r"HN(?<!\wHN)\d{1,3} ?\[[^\]\w]{0,3}\]")
_REPEATED_VOLUME = re.compile(r"U\. S\.(?:(?<=  \d{3} U\. S\.)|(?<=  \d\d U\. S\.)|(?<=  \d U\. S\.))\s\d")
_PARAGRAPH_NUMBER = re.compile(
    r"¶\s{0,2}(\d{1,4}+)(?![,;)–-]|\.\d)(?: ?[\]}.])?(?=(?P<opening>\s*[\"“‘'(\[]*[A-Z]|\s+\d{1,2}\. |(?<=[\]}]).)|\s)"
)
_SENTENCE_END = re.compile(r"(?:[a-z]{4}|[\d)])\.[”\"]?\Z")
_BRACED = re.compile(r"\{(\d{1,4})\}")
_BRACKETED_NUMBER = re.compile(r"\[(\d{1,3})\]")
_USUAL_PARAGRAPH = 1200
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_SUPERSCRIPT = re.compile("[⁰¹²³⁴-⁹](?<![\\d ][⁰¹²³⁴-⁹])(?<!\\bm.)(?<!\\b(?:cm|km|ft|mi).)[⁰¹²³⁴-⁹]*(?![/⁄])")
_BULLETS = "•▪●\uf0b7\uf0a7"
_NOISE = (*"\u200b\u200c\u200d\u2060\ufeff", "Â(?=[§¶\xa0°½¼¾])")
_PIN = re.compile(r"(?:(?:\d|\bat|\b[Pp]p?\.|\band)[,;]?\s+)(\d{1,3} U\. S\.\s)\Z")
_LINE_END = re.compile(r"[ \t]*(?:\r\n?|\n|\Z)")


def find_marks(text: str) -> Iterator[Part]:
    yield from _star_pages(text)
    yield from _bracketed_marks(text)
    yield from _named_pages(text)
    yield from (Part("furniture", *span) for span in _repeated_volumes(text))
    yield from (Part("furniture", *match.span()) for match in _HEADNOTE_MARK.finditer(text))
    if not text.isascii():
        if any(digit in text for digit in _RAISED):
            for match in _SUPERSCRIPT.finditer(text):
                yield Part("call", *match.span(), "".join(str(_RAISED.index(digit)) for digit in match[0]))
        for noise in _NOISE:
            if noise[0] in text:
                yield from (Part("furniture", *match.span()) for match in re.finditer(noise, text))


def find_paragraph_numbers(text: str) -> Iterator[Part]:
    """Numbers and bullets, each of which also shows that a paragraph starts."""
    for bullet in _BULLETS:
        if bullet in text:
            bullets = (match for match in re.finditer(bullet, text) if line_opening(text, match.start()))
            yield from (Part("furniture", *match.span()) for match in bullets)
    last = 0
    for match in _PARAGRAPH_NUMBER.finditer(text):
        start = match.start() - (text[match.start() - 1 : match.start()] in ("[", "{"))
        word = "".join(text[max(0, start - 80) : start].split()[-1:])
        is_next, opens_line = int(match[1]) == last + 1, line_opening(text, start)
        # A citation can be wrapped so that its sign opens a line, as in "Compl.\n¶ 5".
        is_cited = word.endswith((",", "at", "Compl.", "Decl.", "Aff.", "¶")) or (word.lower() == "id." and not is_next)
        opens_paragraph = (opens_line and (is_next or match["opening"])) or (
            is_next and last and match["opening"] and _SENTENCE_END.search(word)
        )
        if text[start] == "{" or (opens_paragraph and not is_cited):
            last = int(match[1])
            yield Part("paragraph", start, match.end(), match[1])
    for match in _BRACED.finditer(text):
        if line_opening(text, match.start()) or text[match.start() - 2 : match.start()] == ". ":
            yield Part("paragraph", *match.span(), match[1])
    yield from (Part("paragraph", *match.span(), match[1]) for match in _bracketed_paragraphs(text))


def _bracketed_paragraphs(text: str) -> list[re.Match[str]]:
    """ "[1]", "[2]" and so on, unless they label notes, whose calls come first, or are a headnote's sparse keys."""
    run: list[re.Match[str]] = []
    for match in _BRACKETED_NUMBER.finditer(text):
        if int(match[1]) == len(run) + 1 and line_opening(text, match.start()):
            run.append(match)
        elif match[1] == "1" and not run:
            break
    length = run[-1].start() - run[0].start() if len(run) > 2 else 0
    return run if len(text) / 4 < length < _USUAL_PARAGRAPH * len(run) else []


def _named_pages(text: str) -> Iterator[Part]:
    """Such as "[58 Ald.App. 246]". A parallel citation looks the same, but does not count on page by page."""
    matches = list(_NAMED_PAGE.finditer(text))
    pages = {(match[1], int(match[2])) for match in matches if not _CITATION_BEFORE.search(_before(text, match))}
    for match in matches:
        if pages & {(match[1], int(match[2]) + step) for step in (-1, 1)}:
            yield Part("page", *_with_space(text, *match.span()), match[2])


def _before(text: str, match: re.Match[str]) -> str:
    return text[max(0, match.start() - 24) : match.start()]


def _star_pages(text: str) -> Iterator[Part]:
    matches = [match for match in _STAR_PAGE.finditer(text) if not _CITES_STAR_PAGE.search(_before(text, match))]
    pages = {int(match[1]) for match in matches}
    for match in matches:
        is_alone = not pages & {int(match[1]) - 1, int(match[1]) + 1}
        if is_alone and _CITATION_BEFORE.search(_before(text, match)) and text[match.end() : match.end() + 1].strip():
            continue
        yield Part("page", *_with_space(text, *match.span()), match[1])
        # Some databases print the number again in the margin, which a copy puts at the head of the line.
        margin = text.rfind(f"\n{match[1]} ", max(0, match.start() - 100), match.start())
        if margin >= 0 and text.find("\n", margin + 1, match.start()) < 0:
            yield Part("furniture", margin + 1, margin + 2 + len(match[1]))


def _bracketed_marks(text: str) -> Iterator[Part]:
    """Calls and page numbers. The label that opens a note stays, since it shows where the opinion ends."""
    called = set()
    paragraphs = {match.start() for match in _bracketed_paragraphs(text)}
    for match in _BRACKETED.finditer(text):
        start, end = match.span()
        mark = " ".join(match[0].split())
        spelled_out = mark.startswith("[Footnote")
        if opens_line := line_opening(text, start):
            if start in paragraphs or (mark in called and (not spelled_out or _LINE_END.match(text, end))):
                continue
        elif mark[1].isdigit() and _is_altered_quotation(text, start, end):
            continue
        label = match["label"] or match["spelled"]
        is_call = spelled_out or not (opens_line or text[max(0, start - 2) : start].rstrip().endswith("]"))
        if label and is_call:
            called.add(mark)
        role = "page" if match["page"] else "call" if label and is_call else "furniture"
        yield Part(role, *_with_space(text, start, end), None if role == "furniture" else match["page"] or label)


def _is_altered_quotation(text: str, start: int, end: int) -> bool:
    """True for "within [30] days" and "§ 12[1]", where the number is part of the sentence."""
    before = text[max(0, start - 2) : start]
    is_word = before[:1].isalnum() and before[-1:].isspace()
    return is_word or before[-1:].isdigit() or "§" in before or text[end : end + 1].isdigit()


def _repeated_volumes(text: str) -> Iterator[Span]:
    """Justia's links turn "467 U. S. 837, 842" into "467 U. S. 837,  467 U. S. 842"."""
    for match in _REPEATED_VOLUME.finditer(text):
        end = match.end() - 1
        if pin := _PIN.search(text, max(0, end - 24), end):
            yield pin.span(1)


def _with_space(text: str, start: int, end: int) -> Span:
    """Leaves neither a space before the punctuation that followed the mark, nor an empty line where it stood."""
    if text[start - 1 : start] == " " and text[end : end + 1] in (",", ".", ";", ":", ")"):
        return start - 1, end
    before = text[max(0, start - 80) : start].rstrip(" \t")
    if before.endswith(("\n", "\r")) and _LINE_END.match(text, end):
        return max(0, start - 80) + len(before.removesuffix("\n").removesuffix("\r")), end
    return start, end

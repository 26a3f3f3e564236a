"""Labels each block of clean text once, by its own form. What the labels add up to is decided in `cutting`."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass

from ..text.headings import ends_sentence, has_plain_words
from .bylines import Byline, read_byline, read_doubtful, read_title
from .formulas import CAPTION, COUNSEL, COURT, MARKS, NOT_VERBS, OUTCOME, PANEL, PARTY, SIGNS
from .judges import NAME, TITLE, names_in


@dataclass(slots=True)
class Block:
    label: str
    """`prose`; a neutral `line`; `signature`; `panel`; `masthead` (a whole caption); or a role of `Part`."""
    start: int
    end: int
    text: str
    byline: Byline | None = None
    note: str | None = None
    """The number that opens it, if it may be a footnote."""


_CUE = re.compile(
    r"J(?:USTICE|ustice|UDGE|udge|J?\b)|C(?:h?\.|URIAM|uriam|OURT[.:,]|ourt[.:,]|hanc|ommissioner)|curiam|g\)?:|[yY]: "
    r"|M(?:agis|aster|ember)"
    r"|Referee|Surrogate|THE COURT"
)
# A byline may be broken after a comma or a word that needs another, or before its stance.
_WHOLE_LINE = re.compile(
    r".*+(?:(?:(?<=,)(?<!ing,)(?<!\)\.,)(?!\n[A-Z]\w* (?!and|join|conc)[a-z]{2})"
    r"|(?<=and|the|MR\.)|(?<= (?:by|of|in))|(?<=whom|hief|TICE|tice|cuit|rict)"
    r"|(?=\n[a-z]{2}|\n\((?i:conc|diss|spec)|\n— ?\w+ing\b))\n.*+)*"
)
# Where line breaks were lost, only capitals or a stance in brackets tell a byline from a sentence about a judge.
_RUN_IN = (
    r" ?(?:(?=[A-Z][a-z]++, [\w. ]{2,14}\((?:diss|conc)[a-z ]*\)\. [A-Z])"
    r"|(?=[A-Z][A-Zcruh'’])(?=(?:(?:M[Rr]\. )?(?:Chief )?Justice |MR\. )?(?:Mc|O['’])?[A-Z]{3})"
    r"(?=[^()\n]{0,60}?(?:TICE|Judge|Justice|J\.|CURIAM|, (?:with|diss|conc)| deliv)))"
)
# Each opens with a literal, which `re` finds quickly.
_BEFORE_RUN_IN = (r"\.(?<!\b[A-Z]\.)(?<!\b(?:M[Rr]|S[Tt])\.)", r"\]", "-(?<![A-Z]-)", r", [12]\d{3}")
_RUN_INS = [re.compile(mark + _RUN_IN) for mark in _BEFORE_RUN_IN]
_BARE_NAME = re.compile(rf"({NAME})(?:, .{{0,30}}|\W*)")
_LAST_SENTENCE = re.compile(r"(?:[a-z]{2}|[A-Z]{3})\. (?=[A-Z])")
_ENDS_IN_VOTE = re.compile(r" (?:concur|dissent|not partic|disqualif)[a-z ]*\.$")
# A caption that lost its line breaks: parties, a number and a date, and no sentence yet.
_RUN_ON_CAPTION = re.compile(
    r"(?>.*?v\. )(?>.*?Nos?\. ?\d).*? \d\d?, \d{4}\.? (?=[A-Z\d])(?:(?:(?!Petition for).)*[a-z]{2}\. (?=[A-Z]))?"
)
# What a scan makes of a speck or a page mark.
_SPECKS = re.compile(r"(?:[■•·|.,]+ ?)?(?:[Jl]?[\dil](?=[A-Z]{4}))?")
_NOTE = re.compile(
    r"\[(?:Footnote |FN ?|fn\.? ?)?([\d/]{1,7}|\*+)\]|Footnote (\d+)\b"
    r"|(\d{1,3})(?: \.| (?![A-Z]\w{0,4}\.)(?=[A-Z“\"][a-z. ]))|(\*\*?) ?(?=[A-Z(\[“\"§])"
)
_MARK = re.compile("|".join(f"(?P<{label}>{words})" for label, words in MARKS.items()))
_NAMES = re.compile(
    rf"(?P<signature>[_\W]*?(?:{SIGNS}|(?:{TITLE}|(?:Acting )?(?:[A-Z]\. ?)?J\.)\W*$))"
    rf"|(?P<panel>{PANEL}\b(?::|$|.*(?:J\.|(?i:judge|justice|banc|consists))))"
)
_COUNSEL = re.compile(rf"\b{COUNSEL}")
_COUNSEL_LAST = re.compile(
    rf"(?:,|[A-Z][\w.]*|briefs?|counsel|se) for .{{0,60}}(?:{PARTY}|United States)[^.]*\.$"
    "|argued the cause|on the brief|curiae"
)
_CITATION = re.compile(r"\d,? (?:at )?\d[^|]*\d{4}\).*\.$")
_CAPTION = re.compile(rf"^\W*{CAPTION}|\b(?:{PARTY}|{COURT}|(?i:nos?\.? ?[\w:]*\d)|vs?\.?(?: |$))|\d, \d{{4}}\W*$")
_VERB = re.compile(
    r" (?=(?:is|are|was|were|ha(?:s|ve|d)|held|do(?:es)?|did|would|should|that|which|we|will|must|[a-z]{4,}+(?<=ed)"
    rf"|(?:appeal|move|bring|seek|sue|petition|challenge|contend|argue|come)s?(?= [a-z]|[.:]))\b)(?!{NOT_VERBS}\b)"
)
_SHOUTED_VERB = re.compile(r"\b(?:IS|ARE|WAS|WERE|HAS|HAD|THAT|WE|WOULD)\b")
_PLAIN_WORD = re.compile(r" (?!the |for |and |of )[a-z]")
_OUTCOME = re.compile(rf"\b{OUTCOME}\b(?!.*\d{{4}})")
_SAMPLE, _LONGEST_BYLINE = 300, 900


def label_blocks(text: str, credits: Container[int] = ()) -> Iterator[Block]:
    """`text` has one paragraph a line. `credits` are where the source says that bylines start."""
    places = (match.end() for each in _RUN_INS for match in each.finditer(text))
    run_ins = sorted((place for place in places if _stands_out(_byline_at(text, place))), reverse=True)
    start, block = 0, Block("line", 0, 0, "")
    while start < len(text):
        while run_ins and run_ins[-1] <= start:
            run_ins.pop()
        limit = run_ins[-1] if run_ins else len(text)
        yield (block := _byline_at(text, start) or _paragraph_at(text, start, limit, block, start in credits))
        start = block.end + (text[block.end : block.end + 1] in " \n")


def ends_with_counsel(block: Block) -> bool:
    """True of a caption whose line breaks were lost."""
    return _COUNSEL_LAST.search(block.text[-300:]) is not None


def _stands_out(block: Block | None) -> bool:
    return bool(
        block and block.byline and (block.byline.form == "firm" or re.search(r"(?:Judge|Justice).$", block.text))
    )


def _paragraph_at(text: str, start: int, limit: int, before: Block, is_credit: bool) -> Block:
    """The paragraph, or as much of it as precedes the votes or notes that share it."""
    end = limit if (newline := text.find("\n", start, limit)) < 0 else newline
    line = text[start:end].rstrip()
    if line.endswith(".Notes"):
        line = line.removesuffix("Notes")
    elif start < _SAMPLE and (caption := _RUN_ON_CAPTION.match(_before_any_verb(line[:2000]))):
        return Block("masthead", start, start + caption.end() - 1, caption[0][:-1])
    elif _ENDS_IN_VOTE.search(line[-40:]):
        for stop in _LAST_SENTENCE.finditer(text, max(start, end - _SAMPLE), end):
            if (vote := _byline_at(text, stop.end())) and vote.label == "vote":
                line = text[start : stop.end() - 1]
                break
    title = read_title(line) or read_doubtful(line) if len(line) < 200 else None
    title = None if title and ends_sentence(line) and _VERB.search(line) else title
    note = _NOTE.match(line)
    # The Tax Court's old reports give no office, only "OPINION." and "Roe:".
    if (is_credit or (before.text == "OPINION." and line[-1] == ":")) and (name := _BARE_NAME.fullmatch(line)):
        title = Byline("firm", authors=names_in(name[1]), length=len(line))
    label = "byline" if title else _label(line[:2000], before.label)
    if note and label in ("line", "caption", "counsel") and (note[0] == line or ends_sentence(line)):
        label = "footnote" if note[0] == line else "prose"
    return Block(label, start, start + len(line), line, title, note and note[note.lastindex or 0])


def _before_any_verb(line: str) -> str:
    """With the verb's first letter, which may open its sentence."""
    return line[: min((verb.start() + 1 for each in (_VERB, _OUTCOME) if (verb := each.search(line))), default=0)]


def _byline_at(text: str, start: int) -> Block | None:
    if not _CUE.search(text[start : start + 90]):
        return None
    line = next(_WHOLE_LINE.finditer(text, start, start + _LONGEST_BYLINE))[0].replace("\n", " ")
    specks = next(_SPECKS.finditer(line)).end()
    if not (byline := read_byline(line[specks:].replace("{", "("))):
        return None
    label = "vote" if byline.form in ("vote", "promise") else "byline"
    return Block(label, start, start + specks + byline.length, line[: specks + byline.length], byline)


def _label(line: str, before: str) -> str:
    if len(line) < 1500 and (mark := _MARK.match(line)):
        return mark.lastgroup or "line"
    words, is_closed = line.count(" ", 0, _SAMPLE) + 1, len(line) > _SAMPLE or ends_sentence(line) or line[-1] == ":"
    has_verb = _VERB.search(line) or (words > 8 and line.isupper() and _SHOUTED_VERB.search(line))
    if has_verb and (is_closed or words > 12 or before == "prose"):
        return "prose"
    plain = len(_PLAIN_WORD.findall(line, 0, _SAMPLE)) / words
    if words > 30 and plain > 0.45:
        return "prose"
    if not has_verb and (names := _NAMES.match(line)):
        return names.lastgroup or "line"
    if not has_verb and _COUNSEL.search(line):
        return "counsel"
    if words < 25 and (is_closed or not plain or words < 4) and _OUTCOME.search(line):
        return "prose"
    if (
        _CAPTION.search(line)
        and not _CITATION.search(line)
        and (plain < 0.4 or not is_closed or re.search(rf", {PARTY}\S*(?:$| v\. )", line))
    ):
        return "caption"
    return "prose" if has_plain_words(line) and plain > 0.3 and (is_closed or words > 20) else "line"

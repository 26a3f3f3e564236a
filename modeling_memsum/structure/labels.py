"""Labels each block of clean text once, by its own form. What the labels add up to is decided in `cutting`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..document import Part
from ..text.headings import ends_sentence, has_plain_words
from .bylines import Byline, read_byline, read_title
from .formulas import (
    ALL_VOTE,
    ANNEX,
    CAPTION,
    COUNSEL,
    COURT,
    NOT_VERBS,
    NOTICE,
    OUTCOME,
    PANEL,
    PARTY,
    SIGNS,
    SYLLABUS,
)
from .judges import NAME, TITLE, names_in


@dataclass(slots=True)
class Block:
    label: str
    """`prose`; a neutral `line`, such as a heading; `signature`; `panel`; or a role of `Part`."""
    start: int
    end: int
    text: str
    byline: Byline | None = None
    note: str | None = None
    """The number that opens it, if it may be a footnote."""


_JUDGE_CUE = re.compile(r"J(?:USTICE|ustice|UDGE|udge|J?\b)|, (?:V\. ?)?Ch?\.|[gG]\)?:|[yY]: ")
_OTHER_CUE = re.compile(
    r"(?i:per curiam|(?:by )?the court[.:]|by the court"
    r"|.{0,40}, (?:\w+ )?(?:chanc|commis|refer|surr|magis|master|board m))"
)
_RUNS_ON = re.compile(
    r"(?:(?:(?<!ing),|\b(?:and|by|of|the|whom|in|Circuit|District|Chief|Justice|JUSTICE|MR\.))\n"
    r"|\n(?=[a-z]{2}|\((?i:conc|diss|spec)))"
)
# Where line breaks were lost, only capitals tell a byline from a sentence about a judge.
_RUN_IN = re.compile(
    r"[.\]\d-](?<!\b[A-Z]\.)(?<!\b(?:M[Rr]|S[Tt])\.)(?<![A-Z]-) ?(?=(?:(?:M[Rr]\. )?(?:Chief )?Justice |MR\. )?(?:Mc"
    r"|O['’])?[A-Z]{3}[^()\n]{0,40}?"
    r"(?:USTICE|TICE |Judge|Justice|, (?:C\. ?)?J\.|CURIAM|, (?:with|diss|conc)| deliv))"
)
_BARE_NAME = re.compile(rf"({NAME})(?:, .{{0,30}}|\W*)")
_LAST_SENTENCE = re.compile(r"(?:[a-z]{2}|[A-Z]{3})\. (?=[A-Z])")
_NOTE = re.compile(
    r"\[(?:Footnote |FN ?|fn\.? ?)?([\d/]{1,7}|\*+)\]|Footnote (\d+)\b"
    r"|(\d{1,3})(?: \.| (?![A-Z]\w{0,4}\.)(?=[A-Z“\"][a-z. ]))|(\*+) ?(?=[A-Z(“\"§])"
)
_FORMS = re.compile(
    rf"(?P<call>\*+$)|(?P<footnote>(?:Notes|NOTES|(?i:footnotes?|endnotes)):?$|Notes(?= 1 ))"
    rf"|(?P<syllabus>{SYLLABUS}(?:\W{{0,3}}\d*\)?$|(?<=ory):))"
    rf"|\|?(?P<appendix>{ANNEX}\W*$)|[\W_]*(?:(?P<notice>{NOTICE})|(?P<vote>{ALL_VOTE}))"
)
_SIGNATURE = re.compile(rf"[_\W]*?(?:{SIGNS}|(?:{TITLE}|(?:Acting )?(?:[A-Z]\. ?)?J\.)\W*$)")
_PANEL = re.compile(rf"{PANEL}\b(?::|$|.*(?:J\.|(?i:judge|justice|banc|consists)))")
_COUNSEL = re.compile(rf"\b{COUNSEL}")
_COUNSEL_LAST = re.compile(rf"for (?:the )?(?:{PARTY}\w*|United States)[^.]*\.$")
_CAPTION = re.compile(rf"^\W*{CAPTION}|\b(?:{PARTY}|{COURT}|(?i:nos?\.? ?[\w:]*\d)|vs?\.?(?: |$))|\d, \d{{4}}\W*$")
_VERB = re.compile(
    rf" (?=[a-z])(?!{NOT_VERBS}\b)(?:is|are|was|were|ha(?:s|ve|d)|that|which|we|will|must|[a-z]{{2,}}ed"
    r"|(?:appeal|move|bring|seek|sue|petition|challenge|contend|argue|come)s?(?= [a-z]|[.:]))\b"
)
_SHOUTED_VERB = re.compile(r"\b(?:IS|ARE|WAS|WERE|HAS|HAD|THAT|WE|WOULD)\b")
_PLAIN_WORD = re.compile(r" (?!the |for |and |of )[a-z]")
_OUTCOME = re.compile(rf"\b{OUTCOME}\b(?!.*\d{{4}})")
_SAMPLE, _LONGEST_BYLINE = 300, 900


def label_blocks(text: str, tagged: Sequence[Part]) -> Iterator[Block]:
    """`text` has one paragraph a line. `tagged` is what the source states, in offsets of that text."""
    opinions = [part for part in tagged[::-1] if part.role == "opinion"]
    credits = {part.start for part in tagged if part.role == "byline"}
    run_ins = [match.end() for match in _RUN_IN.finditer(text)][::-1]
    start, before = 0, Block("line", 0, 0, "")
    while start < len(text):
        while opinions and opinions[-1].start <= start:
            yield Block("byline", start, start, "", _stated(opinions.pop()))
        end = text.find("\n", start) % (len(text) + 1)
        while run_ins and run_ins[-1] < end:
            position = run_ins.pop()
            if position > start and (found := _byline_at(text, position)) and _stands_out(found):
                end = position
                break
        if start < end:
            # The Tax Court's old reports give no office, only "OPINION." and "Roe:".
            is_credit = start in credits or (before.text == "OPINION." and text[end - 1] == ":")
            yield (before := _block_at(text, start, end, before, is_credit))
            end = before.end
        start = end + (text[end : end + 1] in " \n")


def ends_with_counsel(block: Block) -> bool:
    """True of a caption whose line breaks were lost."""
    return _COUNSEL_LAST.search(block.text[-60:]) is not None


def _stated(opinion: Part) -> Byline:
    is_per_curiam = opinion.label == "per-curiam" and opinion.kind in (None, "majority")
    authors = tuple(name for author in opinion.authors for name in names_in(author) or [author])
    return Byline("stated", "per-curiam" if is_per_curiam else opinion.kind or "opinion", authors)


def _stands_out(block: Block) -> bool:
    return block.byline is not None and (
        block.byline.form == "firm" or block.text.endswith(("Judge.", "Judge:", "Justice."))
    )


def _block_at(text: str, start: int, end: int, before: Block, is_credit: bool) -> Block:
    """The paragraph, or as much of it as is a byline, or as precedes the votes or notes that share it."""
    if block := _byline_at(text, start):
        return block
    line = text[start:end].rstrip()
    if line.endswith(".Notes"):
        line = line.removesuffix("Notes")
    elif line.endswith(("concur.", "concurs.", "concurred.")):
        for stop in _LAST_SENTENCE.finditer(text, max(start, end - _SAMPLE), end):
            if (vote := _byline_at(text, stop.end())) and vote.label == "vote":
                line = text[start : stop.end() - 1]
                break
    title = read_title(line) if len(line) < 200 and not (ends_sentence(line) and _VERB.search(line)) else None
    note = _NOTE.match(line)
    if is_credit and not title and (name := _BARE_NAME.fullmatch(line)):
        title = Byline("firm", authors=names_in(name[1]), length=len(line))
    label = "byline" if title else _label(line, before.label)
    if note and label in ("line", "caption", "counsel") and (note[0] == line or ends_sentence(line)):
        label = "footnote" if note[0] == line else "prose"
    return Block(label, start, start + len(line), line, title, note and note[note.lastindex or 0])


def _byline_at(text: str, start: int) -> Block | None:
    if not (_JUDGE_CUE.search(text, start, start + 90) or _OTHER_CUE.match(text, start)):
        return None
    lines = text[start : start + _LONGEST_BYLINE]
    line = _RUNS_ON.sub(lambda match: match[0].replace("\n", " "), lines).partition("\n")[0]
    if not (byline := read_byline(line)):
        return None
    label = "vote" if byline.form in ("vote", "promise") else "byline"
    return Block(label, start, start + byline.length, line[: byline.length], byline)


def _label(line: str, before: str) -> str:
    if (form := _FORMS.match(line)) and len(line) < 1500:
        return form.lastgroup or "line"
    words, plain = line.count(" ", 0, _SAMPLE) + 1, len(_PLAIN_WORD.findall(line, 0, _SAMPLE))
    if words > 30 and plain > 0.45 * words:
        return "prose"
    has_verb = _VERB.search(line) or (line.isupper() and words > 8 and _SHOUTED_VERB.search(line))
    if not has_verb:
        if _SIGNATURE.match(line):
            return "signature"
        if _PANEL.match(line):
            return "panel"
        if _COUNSEL.search(line):
            return "counsel"
    is_closed = ends_sentence(line) or line[-1] == ":"
    if words < 25 and _OUTCOME.search(line) and (is_closed or not plain or words < 4):
        return "prose"
    if has_verb and (is_closed or words > 12 or before == "prose"):
        return "prose"
    if _CAPTION.search(line) and (plain < 0.4 * words or not is_closed or re.search(rf", {PARTY}\S*$", line)):
        return "caption"
    return "prose" if has_plain_words(line) and plain > 0.3 * words and (is_closed or words > 20) else "line"

"""The Reporter's summary, out of all that stands between the word "Syllabus" and the opinion."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from modeling_memsum.document import Span
from modeling_memsum.text.cleaning import clean
from modeling_memsum.text.sentences import split_sentences

_CAPTION_END = re.compile(
    r"(?:(?:Argued|Submitted|Reargued|\bNos?\. ?\d).{0,120}?|\A)Decided \w+\.? \w{1,2}[,.] ?\d\w\w\w\b[*†]*", re.S
)
_NOTE = re.compile(r"[*†t] ?(?:Together with|Briefs? of|The syllabus)|\*|Together with No|NOTE: Where|Syllabus$")
_OUTCOME = (
    r"(?i:affirmed|rever[s]?ed|vacated|remanded|dismissed|denied|granted|modified|discharged|overruled|sustained)"
)
_REPORT = r"(?:\d+|_+) [A-Z][\w.' &()]{0,30}? ?(?:\d+|_+)"
_RESULT = re.compile(
    rf"(?:Nos?\. ?\d|{_REPORT}|(?:Appeals?|Certiorari|Writs?|Judgments?|Decrees?|Motions?|Petitions?|Leave|Rule|Bill"
    rf"|Orders?|Exceptions|Complaint|Applications?|Stay|Rehearing|Questions?)\b).{{0,250}}\b{_OUTCOME}\b|{_OUTCOME}\b"
)
VOTES = r"(?:[A-Z][\w'’]+, (?:C\. ?)?J\.|[A-Z][\w'’, ]+ JJ\.),? (?:delivered|announced|filed)"
_AFTER_SUMMARY = re.compile(
    r"Reported below|Opinions? (?:below|reported)|See:|(?:Judgment|Decree) for [A-Z]?\w+\.$"
    r"|The (?:facts|cases?|opinion)\b.{0,600}\b(?:(?:stated|appear|set forth) in the opinion|states the (?:case|facts))"
    rf"|{VOTES}"
    r"|.{0,150}\bargued the cause|Statement (?:by|of the [Cc]ase)"
    # The Reporter's note on how the case came up.
    r"|(?:Certiorari|Writs? of (?:error|certiorari)|Error|(?:Cross[- ])?[Aa]ppeals?|Certificates?)"
    r"(?:, [^a-z]*(?:post|ante)?[^a-z]*|,? under .{0,60})? (?:to|from) (?:review|a|an|the|so much|judgments|decrees)\b"
    r"|(?:In )?(?:[Rr]esponse|[Aa]nswers?) to (?:a )?questions?|Questions? certified|On (?:a )?(?:motion|certificate)"
    r"|Original (?:action|suit|proceeding)|This (?:was|is) an? (?:appeal|writ of error)"
)
# Where the Court is split, the syllabus goes on opinion by opinion, the lead first.
_ONE_JUSTICES_REASONS = re.compile(
    r"(?i:(?:mr\. )?(?:the )?(?:chief \.?)?justice)(?P<author> \w+|),?.{0,300}?\b(?:conclud(?:ed|ing)|agreed)\b"
)
_PAGES = r"(?:\d{1,3} U\. ?S\. ?)?\d+(?: ?[-–—] ?\d+)?"
_POINTER = re.compile(
    rf"(?<=[.\"”’')\]]) (?:(?:P[Pp]?|pp)[.,] ?{_PAGES}(?:(?:[,;]|,? and) (?:{_PAGES}|n\.? \d+|et seq))*\.?"
    r"|Id\.$|Ib(?:id)?\.$)"
    r"(?= [A-Z(\d]|$)",
    re.M,
)
# A pointer to the opinion's pages or a result line, where misread or run into a paragraph.
_ONLY_A_REFERENCE = re.compile(
    rf"(?i:pp?)[.,] ?[\dl].{{0,40}}"
    rf"|{_REPORT}(?:,? (?:and )?{_REPORT})*,? {_OUTCOME}\b.{{0,60}}|\d+ U\. ?S\. \d+\.|Id\."
)
_LABEL = re.compile(r"^(Held[:,]? )?(?:(?:\d{1,2}\.|\((?:\d{1,2}|[a-z]|[ivx]+)\)) )+", re.M)
_LONGEST_RESULT = 45


def read_syllabus(text: str, span: Span, asides: Sequence[Span] = ()) -> list[str]:
    """In sentences, without the caption, numbering, page pointers, result line, votes, counsel or statement."""
    prose = clean(text[: span[1]], [(0, span[0]), *asides]).text
    if caption := _CAPTION_END.search(prose, 0, 1500):
        prose = prose[caption.end() :]
    summary = "\n".join(_summary_paragraphs(prose))
    summary = _LABEL.sub(r"\1", _POINTER.sub("", summary))
    sentences = (sentence.text for sentence in split_sentences(summary.replace("\n", "\n\n")))
    return [sentence for sentence in takewhile(_precedes_votes, sentences) if not _ONLY_A_REFERENCE.fullmatch(sentence)]


def _precedes_votes(sentence: str) -> bool:
    return not re.match(VOTES, sentence)


def _summary_paragraphs(prose: str) -> Iterator[str]:
    paragraphs = [paragraph for paragraph in prose.split("\n") if paragraph and not _NOTE.match(paragraph)]
    lead_author = None
    for index, (paragraph, following) in enumerate(pairwise([*paragraphs, ""])):
        if reasons := _ONE_JUSTICES_REASONS.match(paragraph):
            lead_author = lead_author or reasons["author"]
            if reasons["author"] != lead_author or re.search("concurring|agree", reasons[0]):
                return
        elif index and _follows_summary(paragraph):
            if lead_author or not _ONE_JUSTICES_REASONS.match(following):
                return
            continue
        yield paragraph


def _follows_summary(paragraph: str) -> bool:
    if _POINTER.search(paragraph):
        return False
    return bool(
        _AFTER_SUMMARY.match(paragraph) or (paragraph.count(" ") < _LONGEST_RESULT and _RESULT.match(paragraph))
    )

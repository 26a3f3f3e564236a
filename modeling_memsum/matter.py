"""Tells an opinion's prose from the matter around it: captions, counsel, votes, signatures, notes and appendices."""

import re
from collections.abc import Iterator
from itertools import islice

from .document import Span
from .headings import ends_sentence, has_plain_words, is_title
from .judges import JUDGES, NAME, OFFICE

COURT = re.compile(
    r"\b(?i:(?:supreme|district|superior|appeals|appellate|circuit|tax|bankruptcy|judicial) court|court of [a-z]"
    r"|appeals board|board of .{0,20}appeals)"
)
_PARTY = r"(?:plaintiff|defendant|appell(?:ant|ee)|respondent|petitioner|interven[eo]r|amic(?:us|i)|real part)"
_CAPTION = re.compile(
    rf"(?i:\b{_PARTY}|\bnos?\.? ?[\w:]*\d|\b(?:argued|decided|submitted|filed|before|present|docket|publication)\b"
    r"|^(?:in re|in the matter|matter of|appeals? from|(?:memorandum|o ?p ?i ?n ?i ?o ?n|order|decision)\b))"
    r"|\bvs?\.(?: |$)"
)
_NOTICE = re.compile(
    r"(?:NOTICE|NOTE|Notice):|::\w+::|Published by|This (?:opinion|decision|disposition|order) (?:is|was) "
    r"(?:uncorrected|subject to|not|nonprec)|(?:APPEALS?|ORIGINAL PROCEEDINGS?) (?:from|in|;)|Filed \d"
    r"|on (?:writs?|petitions?|applications?) "
    r"|Appeals? from .{0,200}, (?:Judge|Commissioner)\b|California Rules of Court, rule 8\.1115"
    r"|Pursuant to .{0,200}\bpreceden"
    r"|.{0,120}\bargued the cause\b|.{0,300}\b(?:PETITIONERS?|APPELLANTS?),? v\.|.{0,200}[A-Z]{3}, et al\.$"
    r"|.{0,600}\[\w+ \d+, \d{4}\]$"
)
_COUNSEL = re.compile(
    rf"(?i:\bfor (?:the )?(?:[\w-]+ ){{0,2}}?[\w-]*{_PARTY}|\bon (?:the )?briefs?\b|\bof counsel\b|\bpro se\b"
    r"|\bpro\. per\b|\bamic(?:us|i) curiae)"
)
_ENDS_IN_PARTY = re.compile(rf"(?i:, (?:for (?:the )?)?{_PARTY}\w*(?:(?: and |[-/ ])(?:cross-)?{_PARTY}\w*)*[.,;]$)")
_VERB = re.compile(
    r" (?!appointed|retained|argued|filed the|filed a brief|(?:was|were) (?:on |$)|joined)"
    r"(?:is|are|was|were|has|have|had|appeals|moves|brings|seeks|sues|sued|that|which|[a-z]{3,}ed) "
)
_VOTED = (
    r"(?i:took no part|did not (?:participate|sit)|(?:filed|files) an? |concur(?:s|red)?\b|dissent(?:s|ed)?\b"
    r"|join(?:s|ed)?\b"
    r"|not participating|concurring\W*$|dissenting\W*$)"
)
_VOTE = re.compile(
    rf"{JUDGES}(?:(?:,| did not| was absent)[^.]{{0,80}}?)?[,*]* (?:also |specially )?{_VOTED}"
    r"|(?:(?:MR\.|THE) )?(?:CHIEF )?JUSTICES? [^.]{0,200}(?:(?<=MR)\.[^.]{0,200}){0,3}?\b(?:would"
    r"|(?:is|are) of (?:the )?opinion|thinks?|agrees?)\b"
)
_SIGNATURE = re.compile(
    rf"[\W_]*(?:(?:/s/|s/).*|(?:{JUDGES}[\W_]*){{1,3}}|(?:{NAME},? )?(?:{OFFICE}"
    r"|(?i:(?:deputy )?clerk(?: of (?:the )?court)?))\W*"
    r"|(?i:(?:we|i) concur|all concur|concurring|dated?|entered|enter|by the court|for the court|trial (?:court|judge)"
    r"|counsel)(?::.{0,400}|\.?)"
    r"|DATED .{0,60}|[\w ]{0,40}(?i:opinions? follows?)\W*)|_{3,}.{0,80}"
)
_CONCURRENCES = re.compile(
    r"\n_*(?i:we concur[:.]|i concur:)|\n(?=MR\. JUSTICE|JUSTICE|[A-Z][^\n]{0,150}J\.,? (?i:concur))"
)
_PANEL_CONCURS = re.compile(r"J\.,? (?i:concurs?)\.$")
_OUTCOME = re.compile(r"(?i:\b(?:affirmed|reversed|vacated|remanded|dismissed|denied|granted|ordered|dissent)\b)")
_NOTES = re.compile(
    r"\n(?:\[(?:Footnote [\d/*]+|(?:FN|fn\.? ?)?\d{1,3}|\*)\]|Footnote \d+(?:\n|:| [A-Z])|Notes 1 "
    r"|(?:Notes|NOTES|(?i:footnotes|endnotes)):?\n)|\.Notes\n"
)
_APPENDIX = re.compile(
    r"\n\|?(?:(?:APPENDI(?:X|CES)|Appendi(?:x|ces))(?: [A-Z1-9IVX]{1,3}\b)?(?: (?:TO|to) (?i:(?:the )?opinion).{0,120}"
    r"|[.:—–-]? [^a-z\n]{0,120}|\W{0,3})\n|\*[ \n]?[A-Z(\[\"“§\d])"
)
_OPENER = re.compile(r"\n(?:MEMORANDUM|(?:MEMORANDUM |Memorandum )?(?:O ?P ?I ?N ?I ?O ?N|Opinion))\W{0,2}\n")
_PLAIN_WORD = re.compile(r"(?<= )[a-z]{2,}")
_RUNS_ON = (":", "—", " is", " are", " be", " accordingly", " therefore")
_LONGEST_VOTE = 600
_LONGEST_TAIL = 200


def paragraphs_in(text: str, start: int, end: int) -> Iterator[Span]:
    while start < end:
        stop = text.find("\n", start, end)
        stop = end if stop < 0 else stop
        if stop > start:
            yield start, stop
        start = stop + 1


def _paragraphs_back(text: str, start: int, end: int) -> Iterator[Span]:
    while end > start:
        opening = max(start, text.rfind("\n", start, end) + 1)
        if opening < end:
            yield opening, end
        end = opening - 1


def is_front_matter(paragraph: str) -> bool:
    if (
        _NOTICE.match(paragraph)
        or _is_vote(paragraph)
        or (_ENDS_IN_PARTY.search(paragraph[-90:]) and _lacks_verb(paragraph))
    ):
        return True
    opening = paragraph[:2000]
    if len(_PLAIN_WORD.findall(opening, 0, 500)) * 2 > opening.count(" ", 0, 500) and (
        ends_sentence(paragraph) or len(paragraph) > 100
    ):
        return len(paragraph) < 120 and _is_counsel(paragraph)
    return _is_counsel(opening) or (
        not _is_sentence(opening) and bool(COURT.search(opening) or _CAPTION.search(opening))
    )


def _is_caption_line(paragraph: str) -> bool:
    """Parties are described at some length, but never in a sentence."""
    return (
        not ends_sentence(paragraph)
        and len(paragraph) < 300
        and bool(re.search(r"[A-Z]{3},| v\. [A-Z]{2}|^[a-z].*\]$", paragraph))
    )


def _is_counsel(paragraph: str) -> bool:
    """Counsel are listed with no verb: names, then whom they appeared for."""
    match = _COUNSEL.search(paragraph)
    if not match:
        return False
    names = paragraph[: match.start()]
    return (
        len(_PLAIN_WORD.findall(names)) * 2 <= names.count(" ")
        and _lacks_verb(names)
        and _lacks_verb(paragraph[match.end() :])
    )


def _lacks_verb(words: str) -> bool:
    return not _VERB.search(words)


def _is_sentence(paragraph: str) -> bool:
    if ends_sentence(paragraph) or paragraph.endswith(_RUNS_ON) or len(paragraph) > 200:
        return (
            has_plain_words(paragraph)
            and not paragraph[0].islower()
            and len(_PLAIN_WORD.findall(paragraph[:400])) * 4 > paragraph.count(" ", 0, 400)
        )
    return False


def _is_vote(paragraph: str) -> bool:
    return len(paragraph) < _LONGEST_VOTE and "J" in paragraph[:120] and _VOTE.match(paragraph) is not None


def _is_back_matter(paragraph: str) -> bool:
    if len(paragraph) < _LONGEST_VOTE and (_is_vote(paragraph) or _SIGNATURE.fullmatch(paragraph)):
        return True
    return paragraph.startswith(("NOTICE:", "Filed ")) or bool(re.match(r"\(?\* ?[A-Z]", paragraph))


def is_prose(paragraph: str) -> bool:
    """True for what only an opinion or its syllabus would say, be it only "Affirmed."."""
    if (
        len(paragraph) < 120
        and paragraph[0].isupper()
        and _OUTCOME.search(paragraph)
        and (ends_sentence(paragraph) or " " not in paragraph)
    ):
        return not _is_vote(paragraph) and not _NOTICE.match(paragraph) and not _SIGNATURE.fullmatch(paragraph)
    return (
        (_is_sentence(paragraph) or (len(_PLAIN_WORD.findall(paragraph[:400])) > 6 and not _is_caption_line(paragraph)))
        and not is_front_matter(paragraph)
        and not _is_back_matter(paragraph)
    )


def first_prose(text: str, start: int, end: int) -> int | None:
    return next((opening for opening, stop in paragraphs_in(text, start, end) if is_prose(text[opening:stop])), None)


def skip_front_matter(text: str, start: int, end: int) -> int:
    """Where the prose begins. Nothing is skipped unless something is recognized as a caption or counsel."""
    position, short_prose = start, None
    for opening, stop in paragraphs_in(text, start, end):
        paragraph = text[opening:stop]
        if is_prose(paragraph):
            short_prose = opening if short_prose is None else short_prose
            if len(_PLAIN_WORD.findall(paragraph[:400])) > 6:
                break
        elif is_front_matter(paragraph):
            position, short_prose = stop + 1, None
    return start if position == start or short_prose is None else short_prose


def find_opener(text: str, start: int, end: int) -> int | None:
    """The end of an "OPINION" heading that follows counsel or the judges, and so closes a synopsis."""
    for match in islice(_OPENER.finditer(text, start, end), 3):
        for opening, stop in islice(_paragraphs_back(text, start, match.start()), 3):
            if (
                is_front_matter(text[opening:stop])
                and has_plain_words(text[opening:stop])
                and end - match.end() > (match.start() - start) / 4
            ):
                return match.end()
    return None


def find_concurrences(text: str, start: int, end: int) -> int | None:
    """Where the other judges sign or vote, after which nothing belongs to the same opinion."""
    for match in _CONCURRENCES.finditer(text, start, end):
        following = text[match.end() : min(end, match.end() + _LONGEST_VOTE)].partition("\n")[0]
        if (
            match[0] != "\n"
            or (_is_vote(following) and _PANEL_CONCURS.search(following))
            or (_is_vote(following) and _OUTCOME.search(text, max(start, match.start() - 40), match.start()))
        ):
            return match.start()
    return None


def end_of_prose(text: str, start: int, end: int) -> int:
    """Where notes, an appendix, votes or signatures begin."""
    if notes := _NOTES.search(text, start, end):
        end = notes.start() + (notes[0][0] == ".")
    for match in _APPENDIX.finditer(text, start, end):
        before = text[max(start, match.start() - 2 * _LONGEST_TAIL) : match.start()].rpartition("\n")[2]
        # A table of contents also names the appendix, and a list may also use stars.
        closes = (
            _OUTCOME.search(before[-60:])
            if match[0][1] == "*"
            else (ends_sentence(before) and not is_title(before)) or _OUTCOME.search(before)
        )
        if before and (closes or _is_back_matter(before)):
            end = match.start()
            break
    cut = end
    for opening, stop in islice(_paragraphs_back(text, start, end), _LONGEST_TAIL):
        paragraph = text[opening:stop]
        is_banner = (
            paragraph.isupper()
            and len(paragraph) < 100
            and not ends_sentence(paragraph)
            and not _OUTCOME.search(paragraph)
        )
        if _is_back_matter(paragraph) or (is_banner and opening > start):
            cut = opening - 1
        elif is_prose(paragraph) or (cut == end and _is_sentence(paragraph)):
            break
        elif cut == stop and re.fullmatch(NAME, paragraph) and " " in paragraph:
            cut = opening - 1
    return max(start, cut)


def find_signer(text: str, start: int, end: int) -> str | None:
    """The judge who signs first in the matter that closes an opinion."""
    before = ""
    for opening, stop in islice(paragraphs_in(text, start, end), 6):
        paragraph = text[opening:stop][:120].removeprefix("/s/").removeprefix("s/").strip("_* ")
        if re.match(r"(?i:we|i) (?i:concur)", paragraph):
            return before if re.fullmatch(NAME, before) else None
        if re.fullmatch(rf"{JUDGES}\.?", paragraph):
            return paragraph
        if re.fullmatch(rf"{OFFICE}\.?", paragraph) and re.fullmatch(NAME, before):
            return before
        before = paragraph
    return None

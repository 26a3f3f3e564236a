"""Tells a paragraph of an opinion's prose from the matter around it: captions, counsel, votes and signatures."""

import re

from ..text.headings import ends_sentence, has_plain_words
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
    r"(?i:took no part|did not (?:participate|sit)|file[ds] an? (?:\w+ ){0,4}opinion|concur(?:s|red)?\b"
    r"|dissent(?:s|ed)?\b|join(?:s|ed)?\b|not participating|concurring\W*$|dissenting\W*$)"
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
OUTCOME = re.compile(r"(?i:\b(?:affirmed|reversed|vacated|remanded|dismissed|denied|granted|ordered|dissent)\b)")
_FIRST_PERSON = re.compile(r"\b(?:[Ww]e|[Oo]ur) [a-z]")
_AFTERWORD = re.compile(r"NOTICE:|Filed \d|\(?\* ?[A-Z]")
_DESCRIBES_PARTY = re.compile(r"[A-Z]{3},| v\. [A-Z]{2}|^[a-z].*\]$")
_PLAIN_WORD = re.compile(r"(?<= )[a-z]{2,}")
_RUNS_ON = (":", "—", " is", " are", " be", " accordingly", " therefore")
_SAMPLE = 400
_ONE_LINE = 120
LONGEST_VOTE = 600


def is_prose(paragraph: str) -> bool:
    """True for what only an opinion or its syllabus would say, be it only "Affirmed."."""
    is_formula = len(paragraph) < _ONE_LINE and paragraph[0].isupper() and OUTCOME.search(paragraph)
    if is_formula and (ends_sentence(paragraph) or " " not in paragraph):
        return not (is_vote(paragraph) or _NOTICE.match(paragraph) or _SIGNATURE.fullmatch(paragraph))
    if not is_sentence(paragraph):
        # Parties are described at some length, but never in a sentence.
        is_party = len(paragraph) < 300 and not ends_sentence(paragraph) and _DESCRIBES_PARTY.search(paragraph)
        if is_party or not is_wordy(paragraph):
            return False
    return not is_front_matter(paragraph) and not is_back_matter(paragraph)


def is_front_matter(paragraph: str) -> bool:
    if _NOTICE.match(paragraph) or is_vote(paragraph):
        return True
    if _ENDS_IN_PARTY.search(paragraph[-90:]) and not _VERB.search(paragraph):
        return True
    if _plain_share(paragraph) > 0.5 and (ends_sentence(paragraph) or len(paragraph) > 100):
        return len(paragraph) < _ONE_LINE and _is_counsel(paragraph)
    opening = paragraph[: 5 * _SAMPLE]
    return _is_counsel(opening) or (
        not is_sentence(opening) and bool(COURT.search(opening) or _CAPTION.search(opening))
    )


def is_back_matter(paragraph: str) -> bool:
    is_signature = len(paragraph) < LONGEST_VOTE and _SIGNATURE.fullmatch(paragraph)
    return bool(is_signature or is_vote(paragraph) or _AFTERWORD.match(paragraph))


def is_vote(paragraph: str) -> bool:
    """True for a record of how a judge voted, and false where the court answers that judge."""
    if len(paragraph) >= LONGEST_VOTE or "J" not in paragraph[:_ONE_LINE] or not _VOTE.match(paragraph):
        return False
    return not _FIRST_PERSON.search(paragraph)


def is_sentence(paragraph: str) -> bool:
    is_closed = ends_sentence(paragraph) or paragraph.endswith(_RUNS_ON) or len(paragraph) > 200
    return is_closed and not paragraph[0].islower() and has_plain_words(paragraph) and _plain_share(paragraph) > 0.25


def is_wordy(paragraph: str) -> bool:
    return len(_PLAIN_WORD.findall(paragraph, 0, _SAMPLE)) > 6


def _is_counsel(paragraph: str) -> bool:
    """Counsel are listed with no verb: names, then whom they appeared for."""
    if not (match := _COUNSEL.search(paragraph)):
        return False
    names = paragraph[: match.start()]
    return _plain_share(names) <= 0.5 and not _VERB.search(names) and not _VERB.search(paragraph, match.end())


def _plain_share(words: str) -> float:
    """The share of words in lower case, which is high in prose and low in lists of names."""
    return len(_PLAIN_WORD.findall(words, 0, _SAMPLE)) / max(1, words.count(" ", 0, _SAMPLE))

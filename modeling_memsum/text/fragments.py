"""Tells sentences that can stand in a summary from bare citations and fragments."""

import re

from .headings import ends_sentence, is_title, word_set

_SIGNAL = re.compile(r"\(?(?:See|Cf\.|But see|But cf\.|Accord\b|Compare|E\. ?g\.|And see|Contra\b|Citing)[ ,]")
_PLAIN_OPENING = re.compile(r"[^(\d]{0,60}? [a-z]{2,} [a-z]+ [a-z]+ [a-z]{2,} [a-z]{3}")
_PLAINLY_PROSE = re.compile(
    rf"(?!{_SIGNAL.pattern})[A-Z](?:[\w,'’]*+ ){{1,4}}?(?!from|into|over|under|upon"
    r"|with)[a-z]{4,}+ [a-z]++ [a-z]++ [a-z]"
)
_PARENTHETICAL = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_WORD = re.compile(r"[a-z](?<![\w.'’-].)[a-z'’-]+\b(?!\.[^\"”’'])")
_CITATION_MARK = re.compile(r"\d|\b(?:v\.|[Ii]d\.|[Ii]bid|supra|infra|[Aa]nte\b|[Pp]ost,)")
_CITATION_WORDS = word_set(
    "accord aff'd affirmed aff’d against al al- also amended an and ante as at banc before but by cases cert "
    "certiorari cf ch cited citing codified comment compare concurring contra cr curiam cv de del denied dissenting "
    "ed eds en et ex for from generally granted grounds ibid id ii iii in infra iv ix nom note notes of on op opinion "
    "or other overruled page pages para parte per post pp quoting re rel remanded reprinted rev'd rev’d see seq slip "
    "ss statute sub subd superseded supra the therein to under upon vi vii viii with xi xii"
)
_EDITORIAL = re.compile(r".(?i:.{0,60}(?:emphas[ie]s|italics|omitted|citations?\b|footnotes?\b)).{0,60}[)\]]\.?$")
_RUN_IN_HEADING = re.compile(
    r"(?:\d{1,2}|[a-h])\. (?!(?:The|We|It|An?|This|That|No) )[A-Z][a-z]+(?: (?!is|are|was|has|must|shall"
    r"|\w+ed\b)[a-z-]+){0,5}\."
)
_FORMULA = re.compile(r"(?:It is |IT IS )?(?:so|SO|So) (?:ordered|ORDERED)\.|(?:We|I) concur[.:]")
_OPENERS = "\"'“‘([.…* "


def is_citation(text: str) -> bool:
    """True where nothing but references is left outside the parentheses."""
    if _SIGNAL.match(text):
        return _CITATION_MARK.search(text) is not None
    if text[:1] in ("(", "[") and _EDITORIAL.match(text):
        return True
    if _PLAIN_OPENING.match(text) or not _CITATION_MARK.search(text):
        return False
    outside = text
    for _ in range(3):
        if "(" in outside or "[" in outside:
            outside = _PARENTHETICAL.sub("", outside)
    return _CITATION_WORDS.issuperset(_WORD.findall(outside))


def says_something(text: str) -> bool:
    """False for a citation, a heading or a closing formula."""
    if _PLAINLY_PROSE.match(text):
        return True
    if len(text) < 30 and (" " not in text.strip() or _FORMULA.fullmatch(text)):
        return False
    return not _RUN_IN_HEADING.fullmatch(text) and not is_citation(text) and not is_title(text)


def is_whole(text: str) -> bool:
    """True if it opens and closes as a sentence does."""
    if text[-1] == "." and text[0].isupper():
        return True
    opening = text[:12].lstrip(_OPENERS)[:1]
    return (opening.isupper() or opening.isdigit() or opening in ("§", "$") or text[0] == "(") and ends_sentence(text)

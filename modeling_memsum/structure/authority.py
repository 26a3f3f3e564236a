"""The authority that a court cites for a sentence."""

import re
from collections.abc import Sequence

from ..document import Sentence
from ..text.fragments import is_citation

_SAME = re.compile(r"\(?(?:See,? (?:also )?)?(?:[Ii]d|[Ii]bid)\.")
_CITES = re.compile(r"\d [A-Z][\w.' ]{0,20} \d|§|\bv\. |\bsupra\b|\b(?:[Ii]d|[Ii]bid)\.|\bat \d")
_SEVERAL = re.compile(r";|\bv\. .*\bv\. |\. [A-Z][a-z]+ [a-z]+ [a-z]")
_MOST_CITATIONS = 6
_FURTHEST_ANTECEDENT = 12


def authority_for(sentences: Sequence[Sentence], position: int) -> str | None:
    """The citations that follow it. An "Id." is explained in brackets, if it can mean only one."""
    citations: list[str] = []
    for sentence in sentences[position + 1 : position + 1 + _MOST_CITATIONS]:
        if not _is_authority(sentence) or (sentence.starts_paragraph and citations):
            break
        citations.append(sentence.text)
    if citations and _SAME.match(citations[0]) and (antecedent := _antecedent(sentences, position)):
        citations[0] += f" [{antecedent}]"
    return " ".join(citations) or None


def _is_authority(sentence: Sentence) -> bool:
    return not sentence.selectable and _CITES.search(sentence.text) is not None and is_citation(sentence.text)


def _antecedent(sentences: Sequence[Sentence], position: int) -> str | None:
    for sentence in reversed(sentences[max(0, position - _FURTHEST_ANTECEDENT) : position + 1]):
        if not _CITES.search(sentence.text):
            continue
        if not _is_authority(sentence) or _SEVERAL.search(sentence.text):
            return None
        if not _SAME.match(sentence.text):
            return sentence.text
    return None

"""Words to terms: a word shares its term with its inflections and derivations."""

import re
import unicodedata
from functools import lru_cache

from .lexicon import ALIKE_WORDS, TERMS_OF_ART

# "10b-5", "2.04" and "12(b)(6)" are one word each.
_WORD = re.compile(r"(\d\w*+(?:[-.:]\d\w*+)*+(?:\(\w{1,3}\)){0,6}|[^\W\d_]++|§)(?:['’][a-z]{1,2}\b)?")
_RESPELLINGS = [
    (re.compile(pattern), spelling)
    for pattern, spelling in {
        r"[\u0300-\u036f\xad]": "",
        r"\b(?:\d{1,2} )?u\.? ?s\.? ?c\b\.?(?:a\.)?": "§",
        r"\b(?:fed\. ?)?r\. ?(?:(?:civ|crim|app|bankr)\. ?p|evid)\.|\bfr(?:cp|e)\b": "rule ",
        r"(?<=\d),? subd(?:ivision|\.) (?=\()": "",
        r"\b(pre|non|co|re|post|sub|counter|self)-(?=[a-z])|\b(self) ": r"\1\2",
        r"\b([a-z])\.(?=[a-z]\.)": r"\1",
    }.items()
]

_PLURAL = re.compile(r"(?<=..[^su])s$")
# The likelier an ending is to be part of the root, the more letters must come before it.
_SUFFIX = re.compile(
    r"""(?:(?<=...)(?:ing|(?<!e)ed|[eyi])
    | (?<=....)(?:(?<![pb])ly|ion|ment|ness|[ai]bi?l|at|iv|iz|er|ful|less|ship)
    | (?<=.....)(?:[ae]n[ct]|al|or|ous|it|ar|ic|ur|ac))$""",
    re.VERBOSE,
)
_DOUBLED = re.compile(r"(?<=..([^aeiou]))\1$")
# Roots that change their last letters: admit and admission, exclude and exclusion, and so on.
_ROOTS = {"mis": "mit", "lus": "lud", "cept": "ceiv", "script": "scrib", "sumpt": "sum", "fens": "fend", "vok": "voc"}
_ROOTS |= {"pens": "pend", "duct": "duc", "cis": "cid", "tain": "ten", "tent": "ten", "vas": "vad", "struct": "stru"}
_CHANGING_ROOT = re.compile(f"(?<=..)(?:{'|'.join(_ROOTS)})$")
_LONGEST_WORD = 30


def words_of(text: str) -> list[str]:
    text = unicodedata.normalize("NFKD", text).casefold()
    for pattern, spelling in _RESPELLINGS:
        text = pattern.sub(spelling, text)
    return _WORD.findall(text)


def _stem(word: str) -> str:
    singular = word[:-3] + "y" if word.endswith("ies") else _PLURAL.sub("", word)
    if word in TERMS_OF_ART or not word.isalpha() or len(word) > _LONGEST_WORD:
        return word
    if singular in TERMS_OF_ART:
        return singular
    stem = singular
    while (shorter := _SUFFIX.sub("", stem)) != stem:
        stem = shorter
    return _CHANGING_ROOT.sub(lambda root: _ROOTS[root[0]], _DOUBLED.sub("", stem))


_SAME_AS = {_stem(word): _stem(first) for first, *rest in map(str.split, ALIKE_WORDS.split(",")) for word in rest}


@lru_cache(1 << 16)
def term_of(word: str) -> str:
    stem = _stem(word)
    return _SAME_AS.get(stem, stem)

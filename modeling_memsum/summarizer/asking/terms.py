"""Words to terms: a word shares its term with its inflections and derivations."""

import re
import unicodedata
from functools import lru_cache

# "10b-5" and "2.04" are one word each; "12(b)(6)" is three.
_WORD = re.compile(r"\d\w*(?:[-.:]\d\w*)*|[^\W\d_]+(?:['’][a-z]+)?|§")
_DOTTED = re.compile(r"\b(?:[a-z]\.){2,}")
_PREFIX = re.compile(r"\b(pre|non|co|re|de|post|sub|counter)-(?=[a-z])")

_INFLECTION = re.compile(r"(?<=..[^su])s$|(?<=[^aeiou]{2}ing)s$")
_SUFFIX = re.compile(
    r"(?:(?<=...)(?:ing|(?<!e)ed|[ey]|i)|(?<=....)(?:(?<![pb])ly|ion|ment|ness|[ae]nc|[ae]nt|[ai]bl|[ai]bil|at|iv|iz"
    r"|al|[eo]r|ee|ful|ous|ur|ship)|(?<=.....)(?:it|ar|ic))$"
)
_DOUBLED = re.compile(r"(?<=..([^aeiou]))\1$")
# Roots that change their last letters: admit and admission, exclude and exclusion, and so on.
_ALTERNATIONS = {"mis": "mit", "lus": "lud", "cept": "ceiv", "script": "scrib", "sumpt": "sum", "fens": "fend"} | {
    **{"pens": "pend", "vict": "vict", "duct": "duc", "cis": "cid", "ific": "if", "plic": "pl", "vok": "voc"},
    **{"tain": "ten", "tent": "ten", "vas": "vad", "solut": "solv", "struct": "stru", "ibil": "", "abil": ""},
}
_ALTERNATING = re.compile(f"(?<=..)(?:{'|'.join(_ALTERNATIONS)})$")
# The first of each group stands for the rest.
_ALIKE = """section § sec, attorney lawyer counsel, child children, woman women, man men, pay paid payment,
    sell sold sale, fraud fraudulent defraud, jury juror, testify testimony, prove proof proven, liable liability,
    enjoin injunction injunctive, statute statutory, contract contractual, evidence evidentiary, tax taxation,
    appeal appellate, marry marriage marital, die death died, steal stole stolen, sue sued suing, use used using,
    car automobile vehicle, doctor physician, withdraw withdrew withdrawn, withhold withheld, break broke broken,
    forfeit forfeiture, rescind rescission, estop estoppel, crime criminal, drive drove driven, give gave given,
    lose loss lost, speak speech spoke, choose choice chose,
    first 1st, fourth 4th, fifth 5th, sixth 6th, eighth 8th, eleventh 11th, fourteenth 14th"""
_SAME_AS = {word: first for first, *rest in map(str.split, _ALIKE.split(",")) for word in rest}
# In law these are not forms of a shorter word.
_TERMS_OF_ART = frozenset(
    """standing hearing discovery pleading willful custom damages battery security consideration probation probate
    information department university statement government authority internal international general animal officer
    official police policy party partial executive executor equity interest""".split()  # noqa: SIM905
)


def words_of(text: str) -> list[str]:
    text = unicodedata.normalize("NFKD", text).casefold()
    if not text.isascii():
        text = re.sub("[\u0300-\u036f]", "", text)
    text = _DOTTED.sub(lambda initials: initials[0].replace(".", "") + " ", _PREFIX.sub(r"\1", text))
    return [word.replace("’", "'").partition("'")[0] for word in _WORD.findall(text)]


@lru_cache(1 << 16)
def term_of(word: str) -> str:
    singular = _INFLECTION.sub("", word)
    for form in (word, singular):
        if form in _TERMS_OF_ART:
            return form
    term = _SAME_AS.get(word) or _SAME_AS.get(singular, singular)
    if not term.isalpha() or len(term) > 30:
        return term
    while (shorter := _SUFFIX.sub("", term)) != term:
        term = shorter
    return _ALTERNATING.sub(lambda root: _ALTERNATIONS[root[0]], _DOUBLED.sub("", term))

"""Where sentences end. Plain cases and legal usage are settled here, and nupunkt is asked about the rest."""

import re
from collections.abc import Iterator
from functools import lru_cache

import nupunkt

from .headings import word_set

_CANDIDATE = re.compile(
    r"[.?!…](?<! v\.)(?!(?<=\b[A-Z]\.) (?:[A-Z]\.|[\d§]))"  # not "v." or the inside of "42 U. S. C. § 1983"
    r"(?:(?:(?<=[a-z]{7}\.)(?= [A-Z][a-z])"  # no need to ask after a long word, or before a common opening
    r"|(?<=(?: [a-z]{3}|[a-z]{4}|\d{3}\))\.)(?<!rel\.|viz\.)(?= (?:The|We|It|In|This|That|But|See) ))(?P<plain>)"
    r"|(?:[”’\"')\]*]| [”’]| [\"'](?= )){0,16}+(?= [^a-z,;:)\].&]))"
)
_NEXT_WORD = re.compile(r" (?:[\"“‘'(\[] ?){0,4}(?:\. ?){0,4}(\S{0,24})")
_NEVER_LAST = word_set(
    "Art Capt Cf cf ch cl Col Dr E.g e.g ex Ft Gov Hon i.e Lt Messrs MR Mr Mrs Ms Mt Nos p pg Pp pp Prof rel Rep SEC "
    "Sec Secs Sen Sgt St subd subds v viz vs"
)
_ABBREVIATIONS = _NEVER_LAST | word_set(
    "al amend amends ann app approx art arts cert cf chap cit cmt col consol def den dist div doc ed eds eff etc ex "
    "fig fn fns gen ibid id illus inc ins ltd misc mod nn no nom nos op par para paras pet pl pt pts pub ref reg regs "
    "reh rev sec secs seq sess stat subch subdiv subpar subsec supp tit trans vol vols writ"
)
_SHORT_WORDS = word_set("be by do go he in is it me of on so to up us")
# nupunkt takes these for abbreviations, and does not know the next.
_WHOLE_WORDS = word_set("Bank. Century. Code. Day. Idaho. Iowa. Park. Reports. South. Tax. Utah. West. Works. York.")
_IN_NAMES = word_set("Advert. Amdt. Bros. Comms. Decl. Ent. Fam. Intl. Labs. Natl. Opp. Props. Schs. Sols.")
_OPENING_WORDS = word_set(
    "Accordingly After Also Although And As At Because Before But By Cf Even Finally For Further Furthermore He Her "
    "Here His However Ibid Id If In Indeed Instead It Its Moreover Nor On Our Petitioner Petitioners Respondent "
    "Respondents See She Since So Such That The Their There Therefore These They This Those Thus To Under We What "
    "When Where Whether While Yet"
)
_LABEL = re.compile(
    r"[\"“'‘(]*(?:(?:SEC|Sec|Section|SECTION|ART|Art|§)\.? ?)?(?:\d{1,4}(?:st|d|th|dly)?|[A-Za-z]|[IVX]{1,5})\)?\."
)
_ENUMERATOR = re.compile(r" \([a-z]{1,3}\) [A-Z]")
# What follows an abbreviation that nupunkt may not know: a page or section, or more abbreviations.
_LOCATOR = re.compile(
    r" (?:\d+[a-z]{0,2}(?:[,;)(–-]| \(|\.)|L\. ?(?:Rev|J|Q)\.|(?<=No\. )(?:One|Two|Three|[A-Z]{1,3}[ -]?\d))"
)
_LONGEST_PARENTHESIS = 600


def find_sentence_ends(text: str, start: int, end: int) -> Iterator[int]:
    """The ends of all but the last sentence in a stretch of single-spaced text."""
    first = start
    for match in _CANDIDATE.finditer(text, start, end):
        stop = match.end()
        is_end = match["plain"] is not None or _ends_here(text, start, match.start(), stop, start == first)
        if is_end and not _is_inside_brackets(text, start, stop, end):
            yield stop
            start = stop + 1


def cannot_end_with(word: str) -> bool:
    return word[-1:] == "." and word[:-1] in _NEVER_LAST


def opens_sentence(word: str) -> bool:
    """True for words that are hardly ever capitalized elsewhere."""
    return word.rstrip(".,") in _OPENING_WORDS


def is_abbreviation(word: str) -> bool:
    """The word comes without its full stop."""
    if word.islower() and len(word) > 3:
        return word in _ABBREVIATIONS  # nupunkt's list also holds words such as "laches"
    return word in _ABBREVIATIONS or word.lower() in nupunkt.load("default").parameters.abbrev_types


def _ends_here(text: str, start: int, mark: int, stop: int, opens_stretch: bool) -> bool:
    word = text[max(start, mark - 24) : mark].rpartition(" ")[2].lstrip("([\"“‘'")
    if stop == mark + 1 and word in _NEVER_LAST and text[mark] == ".":
        return False
    if stop - start < 17 and _LABEL.fullmatch(text, start, stop):
        # After a sentence, a bare section is its citation.
        return text[start] == "§" and not opens_stretch
    if (
        text[mark - len(word) - 2 : mark - len(word)] in (": ", "; ")
        and _LABEL.fullmatch(text, mark - len(word), stop)
        and word.isdigit()
    ):
        return False
    following = _NEXT_WORD.match(text, stop)[1]  # type: ignore[index]
    if following[:1].islower():
        return _ENUMERATOR.match(text, stop) is not None and not is_abbreviation(word)
    if text[mark] == "…":
        return stop > mark + 1 or word.endswith(".")
    if text[mark] != ".":
        return not following[:1].isdigit() or stop > mark + 1 or text[mark] == "?"
    if not word or word[-1] == ".":
        dots = text[max(start, mark - 7) : mark + 1].replace(" ", "")
        return not dots.endswith("...") or ((dots.endswith("....") or stop > mark + 1) and stop - start > 12)
    if word.isalpha() and word.islower() and word not in _ABBREVIATIONS and (len(word) > 2 or word in _SHORT_WORDS):
        return True
    if stop == mark + 1 and word.istitle() and len(word) < 7 and _LOCATOR.match(text, stop):
        return False
    return _ends_after(word + text[mark:stop], text[stop + 1] == "(", following)


@lru_cache(maxsize=1 << 16)
def _ends_after(word: str, opens_parenthesis: bool, following: str) -> bool:
    if word[-1] in '”"' or opens_sentence(following):
        return True
    if word in _WHOLE_WORDS:
        return True
    if word in ("Ibid.", "ibid.", "Id.") and following[:1].isupper() and not opens_parenthesis:
        return True
    if word in _IN_NAMES or (word[:-1] in _ABBREVIATIONS and re.match(r"\d{1,4}\W|[IVX]+\W", following)):
        return False
    if word[-2:] in (").", "].", '".', "”.") or (word[:-1].isdigit() and not following[:1].isdigit()):
        return True
    if opens_parenthesis and "." in word[:-1] and word[0].isupper():
        return False  # M.J.S. ("Father")
    tokens = f"x {word} {'(' * opens_parenthesis}{following}"
    return any(stop == len(word) + 2 for _, stop in nupunkt.load("default").span_tokenize(tokens))


def _is_inside_brackets(text: str, start: int, stop: int, end: int) -> bool:
    """A parenthesis within a sentence may quote several, none of which ends it."""
    before = text[max(start, stop - _LONGEST_PARENTHESIS) : stop]
    if "(" not in before and "[" not in before:
        return False
    for opener, closer in ("()", "[]"):
        if opener in before and before.count(opener) > before.count(closer):
            after = text[stop : min(end, stop + _LONGEST_PARENTHESIS)]
            if after.count(closer) > after.count(opener):
                return True
    return False

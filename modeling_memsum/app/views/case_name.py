"""A caption's title as a citation gives it. The prose shows how a name is spelled, and whether it is a person's."""

import re
from collections import Counter

from ...document import Document
from ...text.headings import word_set

_SENTENCES_READ = 150
_OTHERS = re.compile(r"(?i),? et\.? (?:al|ux|vir)\b\.?")
_FIRM = r"(?:Inc\.|Incorporated|LLC|Ltd\.|Corp\.|Corporation)"
_AFTER_FIRM = re.compile(rf"(?i)\b({_FIRM})(?:, (?!{_FIRM}|\w\.\w\.$)| and )[^()]*$")
_NATION = re.compile(r"(?i)^(?:the )?united states(?: of america)?$")
_STATE = re.compile(r"(?i)^(?:the )?(state|people|commonwealth)(?: of (?:the state of )?(\w+(?: \w+)?))?$")
_FEDERAL = re.compile(r"U\.S\.|.*Cir\.|(?:Bankr\. )?(?:[NSEWMC]\.)?D\.(?!C\.$).+")
_WORD = re.compile(r"[^\W\d_]+")
_ENDING = re.compile(r"(?:['’]S|\d(?:ST|[NR]?D|TH))$")
_SUFFIX = re.compile(r",? (?:[JS]r\.?|II+|IV)$")
_MINOR = word_set("and ex for in of on parte re rel the to")
_ACRONYMS = word_set("AFL CIO II III IV LLC LLP PLC US USA")
_PARTICLES = word_set("al bin da de del der di du el la le san st. van von")
_NO_PERSON = re.compile(
    r"(?i)[,&()\d]|\b(?:and|of|the|in|ex|re|inc|co|corp|ltd|ll[cp]|lp|company|corporation|association|bank|board"
    r"|city|county|district|school|university|hospital|center|group|trust|insurance|services?|department"
    r"|commission|committee|council|agency|authority|administration|bureau|office|court|fund|union|system)\b"
)


def citable_name(document: Document) -> str | None:
    if not document.title:
        return None
    prose = " ".join(s.text for s in document.opinions[0].sentences[:_SENTENCES_READ] if s.selectable)
    spellings = {word.upper(): word for word, _ in reversed(Counter(_WORD.findall(prose)).most_common())}
    sides = [_AFTER_FIRM.sub(r"\1", side) for side in _OTHERS.sub("", document.title).split(" v. ")]
    names = [_recased(side, spellings) for side in sides]
    if len(sides) == 1:
        return re.sub(r"^In Re\b", "In re", names[0])
    return " v. ".join(
        _government(name, document.court) or _surname(name, side, prose) or name.removeprefix("The ")
        for name, side in zip(names, sides, strict=True)
    )


def _recased(name: str, spellings: dict[str, str]) -> str:
    def recase(match: re.Match[str]) -> str:
        word, spelling = match[0], spellings.get(match[0], "")
        if _ENDING.match(name, max(0, match.start() - 1), match.end()):
            return word.lower()
        if not word.isupper() or len(word) == 1 or word in _ACRONYMS:
            return word
        if word.lower() in _MINOR:
            return word.lower() if match.start() else word.capitalize()
        if spelling and not spelling.islower():
            return spelling
        if not re.search("[AEIOUY]", word) and name[match.end() : match.end() + 1] != ".":
            return word
        return f"Mc{word[2:].capitalize()}" if word.startswith("MC") else word.capitalize()

    return _WORD.sub(recase, re.sub(r"\bMc(?=[A-Z]{2})", "MC", name))


def _government(name: str, court: str | None) -> str | None:
    """A state is "State" or "People" in the state courts, and goes by its name in the federal ones."""
    if _NATION.match(name):
        return "United States"
    if (state := _STATE.match(name)) and court:
        return state[2] if state[2] and _FEDERAL.fullmatch(court) else state[1].capitalize()
    return None


def _surname(name: str, printed: str, prose: str) -> str | None:
    """Only on evidence, since a firm's name must stay whole."""
    name = _SUFFIX.sub("", name)
    words = name.split()
    if not 2 <= len(words) <= 5 or _NO_PERSON.search(name) or words[-1].isupper():
        return None
    in_capitals = [word.removeprefix("Mc").isupper() and "." not in word for word in printed.split()[: len(words)]]
    start = len(words) - 1
    if in_capitals[-1] and not in_capitals[0] and not printed.isupper():  # Ada B. VAN ROE
        start = in_capitals.index(True)
    elif not (len(words) > 2 and re.fullmatch(r"[A-Z]\.", words[-2])):
        alone = rf"(?<!{re.escape(words[-2])} )\b{re.escape(words[-1])}\b"
        common = rf"\b(?:{re.escape(words[-1].lower())}\b|[Tt]he {re.escape(words[-1])}\b)"
        if len(re.findall(alone, prose)) < 2 or re.search(common, prose):
            return None
    return _from_surname(words, start)


def judges_surname(name: str) -> str:
    """Initials stay, since a court prints them to tell its judges apart."""
    words = _SUFFIX.sub("", name).split()
    return " ".join(words) if all("." in word for word in words[:-1]) else _from_surname(words, len(words) - 1)


def _from_surname(words: list[str], start: int) -> str:
    while start and words[start - 1].lower() in _PARTICLES and (start > 1 or len(words) == 2):
        start -= 1
    return " ".join(words[start:])

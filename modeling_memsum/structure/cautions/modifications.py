"""Finds an attached order's changes to the opinion, and the sentences that each one touches."""

import re
from collections.abc import Iterator, Sequence

from ...document import Caution, Opinion, Sentence
from ...text.prose import Prose
from .page_places import Place, paragraphs_of, place_in

_AS_FOLLOWS = re.compile(r"ed,? (?:as follows|in the following \w+|as set forth below)[.:]?")
_MODIFIES = re.compile(
    r"(?i)\b(?:opinion|dissent|concurrence)\b(?:(?!judgment|sentence|decree)[^\n]){0,160}"
    r"\b(?:be|is|are),? (?:hereby,? )?(?:modifi|amend|correct)$"
)
_REISSUED = re.compile(r"(?i)(?:amended|superseding) opinion (?:\w+ ){0,3}(?:filed|follows|attached)")
_CLOSING = re.compile(r"(?:There is no change|Th(?:is|e|ese) (?:modifications?|changes?|petitions? for)) [a-z]")
_LONGEST_ORDER = 20_000
_MOST_CHANGES = 100

_QUOTATION = re.compile(r"“([^“”]{1,2000})”|\"([^\"]{1,2000})\"")
_BREAK = re.compile(r"\n|(?<=[.”\"]) (?=(?:\d+\. )?(?:On|At) pages? \d)(?<!\d\. )")
_WHERE = re.compile(r"(?i)\b(?:page|pp?\.|paragraph|sentence|footnote|line|section|part|caption|words?|phrase)s?\W")
_EDIT = re.compile(r"(?i)\b(?:delet|stri[kc]|struck|omit|remov|replac|substitut|insert|add|chang|modif|revis|read)")
_DELETES = re.compile(r"(?i)\b(?:delet|stri[kc]|struck|omit|remov)")
_NEW_WORDS = re.compile(
    r"(?i)(?:(?:replac\w+|substitut\w+|[”\"],?)(?: \w+)? (?:with|by|to)|changed? to|(?:to|should|it|now) reads?"
    r"|insert|add|substitute)(?: (?:the|a|as|in|its|place|following|follows|new|words?|phrase|sentence|paragraph))*"
    r"[:,]?\s$"
)
_ANCHOR = re.compile(r"(?i)(?:begin|commenc|start|end)\w*(?: with)?(?: the \w+)?[:,]? $")
_WITHIN_SENTENCE = re.compile(r"(?i)\b(?:word|phrase|clause|citation|reference|comma|period|line)s?\b")
_OUTSIDE_PROSE = re.compile(r"(?i)\b(?:footnote|fn\.|caption|counsel|attorneys?)\W")
_NOT_WORDS = re.compile(r"[\W_]+")
_TELLING = 30
"""Words of this many characters do not recur by chance."""


def find_modifications(prose: Prose, opinions: Sequence[Opinion]) -> Iterator[Caution]:
    reached = count = 0
    for formula in _AS_FOLLOWS.finditer(prose.text):
        at = formula.start()
        if at < reached or not (opening := _MODIFIES.search(prose.text, max(0, at - 200), at)):
            continue
        reached = _end_of_order(prose, formula.end(), opinions)
        first, last = prose.offsets.item(opening.start()), prose.offsets.item(reached - 1)
        sentences = [
            sentence
            for opinion in opinions
            for sentence in opinion.sentences
            if opinion.kind != "order" and not ((sentence.end or 0) > first and (sentence.start or 0) <= last)
        ]
        order = prose.text[formula.end() : reached]
        if not sentences or _REISSUED.search(prose.text, max(0, at - 500), reached):
            continue
        worded = [(sentence, _words(sentence.text)) for sentence in sentences]
        for change in _changes(order) or [prose.text[opening.start() : reached]]:
            if (count := count + 1) > _MOST_CHANGES:
                yield _unplaced(change)
                return
            yield _caution(change.strip(), worded) if len(change) < _LONGEST_ORDER else _unplaced(change)


def _end_of_order(prose: Prose, start: int, opinions: Sequence[Opinion]) -> int:
    """Where the order was not told from the opinion, its closing formula ends it, or else the next paragraph."""
    offset = prose.offsets.item(start - 1)
    for order in (opinion.sentences for opinion in opinions if opinion.kind == "order"):
        if (order[0].start or 0) <= offset < (order[-1].end or 0):
            return prose.positions(order[-1].end or 0)
    if closing := _CLOSING.search(prose.text, start, start + _LONGEST_ORDER):
        return closing.start()
    return end if (end := prose.text.find("\n", start + 1)) > 0 else len(prose.text)


def _changes(order: str) -> list[str]:
    """Each instruction, with the paragraphs of old or new words that follow it."""
    changes: list[str] = []
    for paragraph in _BREAK.split(order):
        own_words = _QUOTATION.sub("“”", paragraph)[:300]
        if _WHERE.search(own_words) and _EDIT.search(own_words):
            changes.append(paragraph)
        elif changes and _CLOSING.match(paragraph):
            changes.append("")
        elif changes and changes[-1]:
            changes[-1] += f"\n{paragraph}"
    return [change for change in changes if change]


def _caution(change: str, worded: list[tuple[Sentence, str]]) -> Caution:
    """Quoted words say most, then the count of paragraphs and sentences, then the page."""
    instruction = _QUOTATION.sub("“”", change).partition("\n")[0].partition(": ")[0]
    sentences = [sentence for sentence, _ in worded]
    place = place_in(instruction, sentences)
    anchors, old_words = _quoted(change)
    said = _words(_old_part(change))
    repeated = [s for s, words in worded if len(words) > _TELLING and words in said]
    anchored, edited = (_holding(phrases, worded, place) for phrases in (anchors, old_words))
    is_whole = not _WITHIN_SENTENCE.search(instruction)
    if repeated and not anchored:
        touched, is_exact = repeated, True
    elif _OUTSIDE_PROSE.search(instruction) and not anchored:
        touched, is_exact = [], True
    elif edited:
        touched, is_exact, is_whole = edited, len(edited) == 1, False
    elif anchored:
        place = _anchored_place(instruction, anchored, sentences)
        touched, is_exact = place.sentences, place.is_exact
    elif place.sentences:
        touched, is_exact, is_whole = place.sentences, place.is_exact, is_whole and not old_words
    else:
        return _unplaced(change)
    is_deleted = bool(touched) and is_exact and is_whole and _DELETES.search(instruction) is not None
    spans = tuple((sentence.start or 0, sentence.end or 0) for sentence in touched)
    is_beside = re.search(r"(?i)\b(?:after|before|preceding|following the)\b", instruction)
    return Caution("deleted" if is_deleted and not is_beside else "modified", " ".join(change.split()), spans, is_exact)


def _unplaced(change: str) -> Caution:
    return Caution("modified", " ".join(change.split()))


def _old_part(change: str) -> str:
    """Less the new wording that ends it, which may repeat sentences that stay."""
    colons = (colon.end() for colon in re.finditer(r":\s", change))
    return change[: next((end for end in colons if _NEW_WORDS.search(change, max(0, end - 80), end)), len(change))]


def _quoted(change: str) -> tuple[list[str], list[str]]:
    """The words that a passage is said to begin or end with, and the other words of the opinion that are quoted."""
    anchors: list[str] = []
    old_words: list[str] = []
    for quotation in _QUOTATION.finditer(_old_part(change)):
        before = change[max(0, quotation.start() - 80) : quotation.start()]
        words = _words(re.split(r"\. ?\. ?\.|…", quotation[0].strip('“”". …'))[0])
        if _ANCHOR.search(before):
            anchors.append(words)
        elif not _NEW_WORDS.search(before):
            old_words.append(words)
    return anchors, old_words


def _holding(phrases: list[str], worded: list[tuple[Sentence, str]], place: Place) -> list[Sentence]:
    """The sentences with any of the phrases, in the narrowest place that has one."""
    found = [sentence for sentence, words in worded if any(phrase in words for phrase in phrases)]
    for scope in (place.sentences, place.page):
        starts = {sentence.start for sentence in scope}
        if within := [sentence for sentence in found if sentence.start in starts]:
            return within
    return found if not place.page or all(len(phrase) > _TELLING for phrase in phrases) else []


def _anchored_place(instruction: str, anchored: list[Sentence], sentences: list[Sentence]) -> Place:
    """Such as "the sentence beginning “We hold”", or "the last sentence of the paragraph that begins “We hold”"."""
    unit = re.findall(r"(?i)sentence|paragraph", instruction.partition("“”")[0])[-1:]
    first, last = anchored[0].start or 0, anchored[-1].start or 0
    if unit != ["paragraph"] or re.search(r"(?i)sentence (?:\w+ ){1,5}paragraph,? (?:which )?begin\w+", instruction):
        between = [sentence for sentence in sentences if first <= (sentence.start or 0) <= last]
        return Place(between, [], len(anchored) <= instruction.count("“”"))
    paragraphs = [p for p in paragraphs_of(sentences) if (p[0].start or 0) <= last and (p[-1].start or 0) >= first]
    is_exact = len(anchored) == 1 and "sentence" not in instruction
    return Place([sentence for paragraph in paragraphs for sentence in paragraph], [], is_exact)


def _words(text: str) -> str:
    return f" {_NOT_WORDS.sub(' ', text).strip().lower()} "

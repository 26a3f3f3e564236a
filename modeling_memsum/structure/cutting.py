"""Cuts the sequence of passages into opinions. No cut that would lose prose is made on one line's evidence."""

import re
from dataclasses import dataclass, field
from itertools import accumulate

from .bylines import SEPARATE, Byline, merged
from .formulas import AFTERTHOUGHT
from .judges import surnames
from .labels import Block, ends_with_counsel
from .passages import Passage

_WEIGHTS = {"firm": 4, "signed": 4, "notice": 2, "name": 2, "title": 2, "promise": 2, "stated": 0}
_FIRM = 4
_WE = re.compile(r"\b[Ww]e [a-z]")
_MOST_WES = 8
"""A synopsis may say "we" a few times. Only an opinion says it more often."""
_JOINDER = re.compile(r"I (?:concur|join) .{0,40}(?:Justice|JUSTICE|Judge) [^.,]{0,50}\.")
_AFTERTHOUGHT = re.compile(rf"{AFTERTHOUGHT}|(?i:banc|modif)")


@dataclass(slots=True, eq=False)
class Cut:
    """One opinion."""

    byline: Byline
    passages: list[Passage]
    closing: list[Block] = field(default_factory=list)
    """What stands directly after its prose."""


def cut_opinions(passages: list[Passage]) -> list[Cut]:
    if len(passages) < 2:
        return []
    first = _find_first(passages[:-1])
    cuts = [Cut(_first_byline(passages[: first + 1]), [passages[first]])]
    for passage in passages[first + 1 : -1]:
        if byline := _opens(passage, cuts[-1]):
            cuts.append(Cut(byline, [passage]))
        else:
            cuts[-1].passages.append(passage)
    for cut, following in zip(cuts, [*(cut.passages[0] for cut in cuts[1:]), passages[-1]], strict=True):
        end = _find_end(cut.passages)
        cut.closing = [*cut.passages, following][end].head
        del cut.passages[end:]
    # "I concur in the opinion of Justice Roe." is a vote.
    return [
        cuts[0],
        *(
            cut
            for cut in cuts[1:]
            if not _JOINDER.fullmatch(cut.passages[0].body[-1].text) or cut.passages[0].size > 120
        ),
    ]


def _weight(passage: Passage) -> int:
    """How plainly the court's opinion opens here."""
    weights = [_WEIGHTS[byline.form] for byline in passage.openers if byline.kind not in SEPARATE]
    return max(weights, default=0) + passage.has_caption


def _named(passage: Passage) -> set[str]:
    return {name for byline in passage.openers if byline.kind not in SEPARATE for name in surnames(byline.authors)} - {
        "justice"
    }


def _find_first(passages: list[Passage]) -> int:
    """The passage that opens the first opinion. What precedes it is a syllabus, or a caption that reads as prose."""
    tagged = [index for index, passage in enumerate(passages) if _stated(passage.openers)]
    first = tagged[0] if tagged else 0
    if tagged and not passages[first].has_caption:
        return first
    reach = [0, *accumulate(passage.size for passage in passages)]
    credited = next((index for index, passage in enumerate(passages) if _weight(passage) > _FIRM), 0)
    wes, has_syllabus = 0, False
    for index in range(first + 1, tagged[1] if tagged[1:] else len(passages)):
        lead, last, passage = passages[first], passages[index - 1], passages[index]
        best, weight, before = _weight(lead), _weight(passage), reach[index] - reach[first]
        wes += sum(len(_WE.findall(block.text)) for block in last.body)
        has_syllabus |= bool(last.count("syllabus")) or last.body[0].text.startswith("Held")
        apart = [
            each for each in passage.openers if each.kind in SEPARATE and (each.form != "promise" or index > credited)
        ]
        orders = [*lead.openers, *(passage.openers if best > 1 or last.rules or passage.count("signature") else ())]
        is_order = before > 60 and any(byline.kind == "order" for byline in orders)
        is_closed = passage.is_co_signed or "so ordered" in last.body[-1].text[-20:].lower()
        if best >= _FIRM or is_closed or is_order or (apart and weight < 2 and before > 100):
            break
        if index == first + 1 and lead.openers and best < 2 and before > 100 and not _stated(lead.openers):
            break  # a separate opinion that was filed alone
        is_reported = has_syllabus and best < 2
        has_ruled = (
            last.rules and not is_reported and not passage.count("counsel") and not ends_with_counsel(last.body[-1])
        )
        is_opinion = (wes > _MOST_WES and wes * 400 > before * is_reported) or (
            has_ruled and (best > 1 or before > 3 * (reach[-1] - reach[index]))
        )
        delivers = any(each.form == "firm" and each.kind in ("majority", "plurality") for each in passage.openers)
        is_announced = not _named(lead) or _named(lead) & _named(passage)
        is_slight = passage.has_caption and before < (100 if best > 1 else 300 if has_ruled else 700)
        if is_slight or (weight > max(best, 1) and is_announced and (delivers or not is_opinion)):
            first, wes = index, 0
    return first


def _stated(bylines: list[Byline]) -> Byline | None:
    """What the source states, with whatever the printed byline adds, as that the court's opinion is a per curiam."""
    forms = [byline.form for byline in bylines]
    if "stated" not in forms:
        return None
    stated, printed = bylines[forms.index("stated")], bylines[: forms.index("stated")]
    if stated.kind in ("opinion", "majority"):
        printed = [each for each in printed if each.kind not in SEPARATE] or (
            printed if stated.kind == "opinion" else []
        )
    byline = merged([stated, *printed])
    finer = [
        each for each in printed if each.kind in ("per-curiam", "plurality", "order") and stated.kind == "majority"
    ]
    if finer:
        return byline._replace(form=finer[0].form, kind=finer[0].kind)
    return byline if stated.kind == "opinion" else byline._replace(kind=stated.kind)


def _first_byline(front: list[Passage]) -> Byline:
    """The front matter may announce every opinion, so a separate one counts only if it stands alone."""
    earlier = [block.byline for passage in front for block in passage.head if block.byline]
    near = sorted(front[-1].openers, key=lambda byline: -_WEIGHTS[byline.form])
    apart = [byline for byline in near if byline.kind in SEPARATE]
    notices = [byline for byline in earlier if byline.form in ("notice", "firm")]
    courts = [byline for byline in [*near, *notices] if byline.kind not in SEPARATE and byline.form != "stated"]
    named = [byline for byline in courts if byline.authors or byline.kind == "per-curiam"]
    is_titled = any(each.form == "title" for each in apart) and all(each.form in ("name", "signed") for each in named)
    if apart and (is_titled or not named):
        byline = merged([*apart, *named])
    else:
        others = [each for each in courts if each.form == "title" or (named[0].authors and each.authors)]
        byline = merged([*named[:1], *others, Byline("title")])
    return _stated([byline, *(each for each in earlier if each.form == "stated")]) or byline


def _opens(passage: Passage, current: Cut) -> Byline | None:
    """The byline with which this passage opens another opinion, if it does."""
    openers, last, note = passage.openers, current.passages[-1], passage.body[0].note
    if stated := _stated(openers):
        return stated
    follows_order = current.byline.kind == "order"
    if not openers:
        if follows_order and passage.has_caption:
            return Byline("title")
        is_unmarked = passage.count("vote", "signature") and not passage.count("footnote", "appendix") and not note
        return (
            Byline("title", passage.own_kind) if is_unmarked and last.rules and passage.own_kind in SEPARATE else None
        )
    if note and note.isdecimal() and passage.own_kind == "opinion":
        return None
    nearest = next((byline for byline in openers if byline.form != "title"), openers[0])
    judges = surnames(nearest.authors)
    about = [
        each for each in openers if each.form == "title" or (each.kind in SEPARATE and surnames(each.authors) & judges)
    ]
    byline = merged([nearest, *about])
    is_same = bool(judges) and judges <= surnames(current.byline.authors)
    has_closed = (
        passage.has_caption or passage.count("vote", "signature", "footnote") or last.rules or last.body[0].note
    )
    if byline.kind in SEPARATE:
        is_running_head = is_same and byline.kind == current.byline.kind and not passage.has_caption
        is_heading = byline.form == "title" and not has_closed and passage.own_kind == "opinion"
        return None if is_running_head or is_heading else byline
    if byline.kind == "order":
        # Under a plain "ORDER", a trial court gives the ruling that ends its opinion.
        is_later = any(_AFTERTHOUGHT.search(block.text) for block in passage.head if block.label == "byline")
        return byline if passage.has_caption or (has_closed and (is_later or byline.form != "title")) else None
    if follows_order:
        return byline if passage.has_caption or byline.form != "title" else None
    if is_same or passage.is_co_signed:
        return None
    if byline.kind == "per-curiam":
        # Old reports give the court's mandate under this name.
        is_mandate = passage.size < 200 or current.byline.kind == "per-curiam"
        is_new = passage.has_caption or ends_with_counsel(last.body[-1]) or (has_closed and not is_mandate)
        return byline if byline.form == "firm" and is_new else None
    if byline.form == "signed":
        # Under an opinion with no byline, a name is the signature.
        is_credited = current.byline.authors or current.byline.kind == "per-curiam"
        return byline if is_credited and (has_closed or passage.size > 300) else None
    return byline if judges and byline.form != "name" and (has_closed or byline.kind == "opinion") else None


def _find_end(passages: list[Passage]) -> int:
    """How many of the passages are the opinion, and not its notes or appendices. Two signs must agree on the end."""
    if len(passages) == 1:
        return 1
    reach = [0, *accumulate(passage.size for passage in passages)]
    closes = (index for index in reversed(range(len(passages))) if _ends_in_ruling(passages[index]))
    last_ruling = next(closes, 0)
    for index in range(1, len(passages)):
        last, passage = passages[index - 1], passages[index]
        note, is_annex = passage.body[0].note, bool(passage.count("footnote", "appendix"))
        signs = 2 * is_annex + min(2, passage.count("vote", "signature")) + (passage.count("counsel") > 1)
        signs += any(
            block.byline and block.byline.form in ("name", "signed") and block.byline.authors for block in passage.head
        )
        signs += bool(passage.head) and passage.head[-1].label == "call"
        if note and not last.body[0].note:
            is_series = note == "1" and any(each.body[0].note == "2" for each in passages[index + 1 : index + 3])
            is_sole = note in ("1", "*") and passage is passages[-1] and len(passage.body) == 1
            signs += 1 + (is_series or is_sole or passage.body[0].text.startswith(("[Footnote", "Footnote", "1 .")))
        resumes, is_lopsided = last_ruling >= index, reach[-1] > 4 * reach[index]
        is_mandate = passage.size < 120 and not is_annex and not note and _ends_in_ruling(passage)
        if (
            signs
            and not is_mandate
            and last.body[-1].text[-1] != ":"
            and signs + last.rules - resumes - is_lopsided >= 2
        ):
            return index
    return len(passages)


def _ends_in_ruling(passage: Passage) -> bool:
    last = passage.body[-1]
    return len(last.text) < 400 and not last.note and Passage([], [last]).rules

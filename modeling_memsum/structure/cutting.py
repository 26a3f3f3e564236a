"""Cuts a sequence of passages into opinions. No cut that would lose prose is made on one line's evidence."""

import re
from dataclasses import dataclass, field
from itertools import accumulate, takewhile

from ..document import Part
from .bylines import SEPARATE, WEIGHTS, Byline, merged
from .formulas import AFTERTHOUGHT
from .judges import names_in, surnames
from .labels import Block, ends_with_counsel
from .passages import Passage, passages_of

_JOINDER = re.compile(r"I (?:concur|join) .{0,40}(?:Justice|JUSTICE|Judge) [^.,]{0,50}\.")
_SPEAKS_APART = re.compile(r"\b(?:I,? [a-z]|[Ii]n my |[Tt]he (?:majority|Court))")
_WE = re.compile(r"[Ww](?<!\w.)e [a-z]")  # `re` skips to a first letter, but not to a `\b`
_MOST_WES = 8
"""A synopsis may say "we" a few times. Only an opinion says it more often."""


@dataclass(slots=True, eq=False)
class Cut:
    """One opinion."""

    byline: Byline
    passages: list[Passage]
    closing: list[Block] = field(default_factory=list)
    """What stands directly after its prose."""


def cut_opinions(blocks: list[Block], stated: Part | None = None) -> list[Cut]:
    """The opinions in a document, or in a stretch that its source has `stated` to be one."""
    *passages, after = passages_of(_without_announcements(blocks))
    if not passages:
        return []
    first = 0 if stated and not passages[0].has_caption else _find_first(passages)
    byline = _first_byline(passages[: first + 1])
    cuts = [Cut(_as_stated(byline, stated) if stated else byline, [passages[first]])]
    for passage in passages[first + 1 :]:
        if opener := _opens(passage, cuts[-1]):
            cuts.append(Cut(opener, []))
        cuts[-1].passages.append(passage)
    for cut, following in zip(cuts, [*(cut.passages[0] for cut in cuts[1:]), after], strict=True):
        end = _find_end(cut.passages)
        cut.passages, cut.closing = cut.passages[:end], [*cut.passages, following][end].head
        if following.body and cut.closing is following.head and cut.closing and not following.is_co_signed:
            cut.closing = cut.closing[:-1]  # the next judge's byline, which is no signature
    return cuts


def _without_announcements(blocks: list[Block]) -> list[Block]:
    """Notice of a dissent whose own byline comes later is only a vote."""
    later: set[str] = set()
    for block in reversed(blocks):
        if (byline := block.byline) and byline.kind in SEPARATE:
            if byline.form == "firm" and block.text[-1] in ".:":
                later |= surnames(byline.authors)
            elif byline.form in ("notice", "promise") and later & surnames(byline.authors):
                block.label, block.byline = "vote", byline._replace(form="vote")
    return blocks


def _as_stated(printed: Byline, stated: Part) -> Byline:
    """The source's word holds. But sources call every lead a majority, even a per curiam or an order."""
    kind = stated.kind or printed.kind
    if kind in ("majority", "opinion") and printed.kind in ("per-curiam", "plurality", "order"):
        kind = printed.kind
    elif kind in ("majority", "opinion") and stated.label == "per-curiam":
        kind = "per-curiam"
    authors = tuple(name for author in stated.authors for name in names_in(author) or [author])
    form = "stated" if authors or kind != printed.kind or kind == stated.kind else printed.form
    return printed._replace(form=form, kind=kind, authors=authors or printed.authors)


def _find_first(passages: list[Passage]) -> int:
    """The passage that opens the first opinion. What precedes it is a syllabus, or a caption that reads as prose."""
    reach = [0, *accumulate(passage.size for passage in passages)]
    first, wes, has_syllabus = 0, 0, False
    for index in range(1, len(passages)):
        lead, last, passage = passages[first], passages[index - 1], passages[index]
        before = reach[index] - reach[first]
        # A syllabus may have the opinion's byline, which then comes again under a new caption.
        is_digest = lead.count("syllabus") and lead.court_byline
        if (lead.weight >= WEIGHTS["firm"] and not is_digest) or (before > 60 and _has_ended(lead, last, passage)):
            break
        wes += sum(len(_WE.findall(block.text)) for block in last.body)
        has_syllabus |= bool(last.count("syllabus")) or any("Held:" in block.text for block in last.body)
        is_front = has_syllabus or passage.count("counsel") or ends_with_counsel(last.body[-1])
        has_ruled, is_named = not is_front and last.rules, passage.weight > WEIGHTS["title"] + 1
        dwarfs = before > min(20_000, 3 * (reach[-1] - reach[index])) and not (is_front and is_named)
        speaks = wes > max(_MOST_WES, has_syllabus * before / 400)
        is_opinion = speaks or (has_ruled and bool(lead.court_byline)) or (dwarfs and (has_ruled or before > 1500))
        is_slight = before < (100 if lead.court_byline else 300 if has_ruled else 700) and not lead.is_headed
        if (passage.has_caption and (is_slight or (is_digest and passage.court_byline))) or _outranks(
            passage, lead, is_opinion
        ):
            first, wes, has_syllabus = index, 0, False
    return first


def _has_ended(lead: Passage, last: Passage, passage: Passage) -> bool:
    """True if the prose from `lead` on was a whole opinion or order, which nothing in `passage` can displace."""
    if passage.is_co_signed or "so ordered" in last.body[-1].text[-20:].lower():
        return True
    own, following = (each.court_byline or each.byline or Byline("title") for each in (lead, passage))
    # A headnote, too, may say that a judge dissents with an opinion.
    if following.kind == "order" or following.form == "promise":
        return bool(lead.court_byline or last.rules)
    return following.kind in SEPARATE or (own.kind in (*SEPARATE, "order") and own.form != "promise")


def _outranks(passage: Passage, lead: Passage, is_opinion: bool) -> bool:
    """True if this byline is the plainer, and any earlier one only gave notice of it."""
    if not (byline := passage.court_byline) or passage.weight <= max(lead.weight, 2 * (byline.form != "notice")):
        return False
    announced = surnames(lead.court_byline.authors) if lead.court_byline else set()
    delivers = byline.form == "firm" and byline.kind in ("majority", "plurality")
    return (delivers or not is_opinion) and (not announced or bool(announced & surnames(byline.authors)))


def _first_byline(front: list[Passage]) -> Byline:
    """Notice of who wrote the court's opinion may stand anywhere in the front matter."""
    bylines = (block.byline for passage in front for block in passage.head if block.byline)
    notices = [each for each in bylines if each.form in ("notice", "firm") and each.kind not in (*SEPARATE, "order")]
    byline = front[-1].court_byline or (None if notices else front[-1].byline) or Byline("title")
    is_named = bool(byline.authors)
    return (
        byline if byline.kind == "per-curiam" else merged([byline, *(n for n in notices if n.authors or not is_named)])
    )


def _opens(passage: Passage, current: Cut) -> Byline | None:
    """The byline with which this passage opens another opinion, if it does."""
    byline, last, note = passage.byline, current.passages[-1], passage.body[0].note
    if current.byline.kind == "order" and passage.has_caption:
        return passage.court_byline or byline or Byline("title")
    if not byline:
        # After the court's ruling, "I respectfully dissent" is byline enough.
        follows_court = current.byline.kind not in SEPARATE and last.own_kind == "opinion" and passage.size > 80
        is_apart = passage.count("vote", "signature") or (follows_court and passage.body[0].text.startswith("I "))
        if note or passage.count("footnote", "appendix") or not (is_apart and last.rules):
            return None
        # So is "Justice Roe dissents.", if prose in the first person follows.
        voter, kind = (passage.head and passage.head[-1].byline) or Byline("vote"), passage.own_kind
        is_own = voter.kind == "dissent" or (len(voter.authors) == 1 and voter.kind in SEPARATE and kind != "dissent")
        if is_own and kind == "opinion" and any(_SPEAKS_APART.search(block.text) for block in passage.body[:3]):
            kind = voter.kind
        return Byline("title", kind, voter.authors if is_own else ()) if kind in SEPARATE else None
    is_joinder = len(passage.body) == 1 and _JOINDER.fullmatch(passage.body[0].text)
    if is_joinder or (note and note.isdecimal() and passage.own_kind == "opinion"):
        return None
    is_same = set() < surnames(byline.authors) == surnames(current.byline.authors)
    has_closed = last.rules or last.body[0].note or passage.count("vote", "signature", "footnote")
    if byline.kind in SEPARATE:
        is_running_head = is_same and byline.kind == current.byline.kind
        is_heading = not has_closed and (
            byline.form == "name" or (byline.form, passage.own_kind) == ("title", "opinion")
        )
        opens = passage.has_caption or not (is_running_head or is_heading)
    elif passage.count("appendix"):
        opens = False
    elif byline.kind == "order":
        # Under a plain "ORDER", a trial court gives the ruling that ends its opinion.
        is_later = any(re.search(AFTERTHOUGHT, block.text) for block in passage.head if block.label == "byline")
        opens = passage.has_caption or bool(has_closed and (is_later or byline.form != "title"))
    elif current.byline.kind == "order":
        opens = byline.form != "title"
    elif byline.kind == "per-curiam":
        # Old reports give the court's mandate under this name.
        is_mandate = passage.size < 200 or current.byline.kind == "per-curiam" or not has_closed
        opens = byline.form == "firm" and (passage.has_caption or ends_with_counsel(last.body[-1]) or not is_mandate)
    elif byline.form == "signed":
        # Under an opinion with no byline, a name is the signature.
        is_signature = (
            is_same or passage.is_co_signed or not (current.byline.authors or current.byline.kind == "per-curiam")
        )
        opens = not is_signature and bool(has_closed or passage.size > 200)
    else:
        opens = byline.form in ("firm", "notice") and not is_same and bool(has_closed or byline.kind == "opinion")
    return byline if opens else None


def _find_end(passages: list[Passage]) -> int:
    """How many of the passages are the opinion, and not its notes or appendices. Two signs must agree on the end."""
    reach = [0, *accumulate(passage.size for passage in passages)]
    blocks = [0, *accumulate(len(passage.body) for passage in passages)]
    notes = [0, *accumulate(bool(passage.body[0].note) for passage in passages)]
    unnoted = takewhile(lambda each: not any(b.note and b.label == "footnote" for b in each.head), passages[1:])
    last_ruling = max((index for index, each in enumerate(unnoted, 1) if each.ends_in_ruling), default=0)
    for index in range(1, len(passages)):
        last, passage = passages[index - 1], passages[index]
        note, is_annex = passage.body[0].note, bool(passage.count("footnote", "appendix"))
        signs = 2 * is_annex + min(2, passage.count("vote", "signature", "call", "counsel") + passage.is_signed)
        if note and not last.body[0].note:
            # A bare number may be a paragraph's or a call's, unless such labels fill what is left.
            label, is_dense = passage.body[0].text, 3 * (notes[-1] - notes[index]) >= blocks[-1] - blocks[index]
            if label.startswith(("[Footnote", "Footnote", "1 .")):
                signs += 2 + is_dense
            else:
                signs += 2 if is_dense and note in ("1", "*") else is_dense or not label[0].isdigit()
        is_mandate = passage.size < 120 and not is_annex and passage.ends_in_ruling and passage.own_kind == "opinion"
        if signs and not is_mandate and last.body[-1].text[-1] != ":":
            resumes, is_lopsided = last_ruling >= index, reach[-1] > 4 * reach[index]
            if signs + last.rules - resumes - is_lopsided * (2 - is_annex) >= 2:
                return index
    return len(passages)

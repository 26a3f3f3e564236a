"""HTML, and the XML in which the Caselaw Access Project and CourtListener keep opinions."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from lxml import etree

from ..errors import InputError
from .builder import SourceBuilder
from .limits import MAX_DEPTH, check_tags
from .separate_opinions import announce
from .source import Source


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


_BLOCKS = _names(
    "address article aside author blockquote body caption center dd details div dl dt fieldset figcaption figure "
    "footer form h1 h2 h3 h4 h5 h6 header hr li main ol opinion p pre section summary table td th tr ul "
    "attorneys court decisiondate docketnumber footnote footnote_body headnotes judges parties syllabus"
)
_UNSEEN = _names("button iframe nav noscript object script select style svg template textarea title")
_UNSEEN_ROLES = _names("navigation search")
_HIDDEN_STYLE = re.compile(r"display\s*:\s*none", re.I)
_RAISED_STYLE = re.compile(r"vertical-align\s*:\s*super", re.I)
# Tags, classes and ARIA roles, by the part that they mark. All of these are set aside.
_PARTS = {
    name: role
    for role, names in {
        "head-matter": "head-matter headmatter",
        "headnotes": "headnotes headnote",
        "syllabus": "syllabus",
        "attorneys": "attorneys counsel",
        "footnote": "footnote footnotes footnote_body msofootnotetext msoendnotetext doc-footnote doc-endnotes",
        "call": "footnotemark footnote_reference footnote-ref footnote-reference msofootnotereference doc-noteref",
        "star-page": "page-label page-number page_number star-pagination pagenum",
        "furniture": "footer contentinfo banner",
    }.items()
    for name in names.split()
}
# Names too common to trust anywhere but inside tagged head matter.
_HEAD_MATTER_PARTS = _names("summary disposition parties")
_CASE_NAME = re.compile(r"\svs?\.?\s|^(?:in re|ex parte|(?:in the )?matter of)\b", re.I)


def read_html(markup: str) -> Source:
    check_tags(markup.count("<"))
    # Parsing to events builds no tree, whose depth limit would cut off a page full of unclosed <font> tags.
    parser = etree.HTMLParser(target=_Reader(), huge_tree=True)
    parser.feed(markup or " ")
    source: Source = parser.close()
    return source


class _Element(NamedTuple):
    start: int
    role: str | None = None
    is_block: bool = False
    is_raised: bool = False
    is_unseen: bool = False
    is_preformatted: bool = False
    in_head_matter: bool = False


class _Reader:
    """An lxml parser target."""

    def __init__(self) -> None:
        self.builder = SourceBuilder()
        self.outer: list[tuple[SourceBuilder, str]] = []
        self.open = [_Element(0)]
        self.titles: list[str] = []

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if len(self.open) > MAX_DEPTH:
            raise InputError(f"the markup is nested over {MAX_DEPTH:,} deep; save the page as text")
        parent = self.open[-1]
        if parent.is_unseen or _is_unseen(tag, attributes):
            self.open.append(_Element(0, role=tag if tag == "title" and not parent.is_unseen else None, is_unseen=True))
            return
        names = [tag, *attributes.get("class", "").lower().split(), attributes.get("role", "")]
        role = None if tag in ("html", "body", "main") else _role(names, parent.in_head_matter)
        is_block = tag in _BLOCKS and "inline" not in names
        if is_block:
            self.builder.end_paragraph()
        elif tag == "br":
            self.builder.end_line()
        opinion_type = attributes.get("data-type") or attributes.get("type")
        if "opinion" in names and opinion_type and not self.outer:
            role = "opinion"
            self.outer.append((self.builder, opinion_type))
            self.builder = SourceBuilder()
        self.open.append(
            _Element(
                self.builder.length,
                role,
                is_block,
                is_raised=_is_raised(tag, attributes),
                is_preformatted=parent.is_preformatted or tag == "pre",
                in_head_matter=parent.in_head_matter or role == "head-matter",
            )
        )

    def data(self, text: str) -> None:
        element = self.open[-1]
        if element.role == "title":
            self.titles.append(text)
        elif element.is_unseen:
            pass
        elif element.is_preformatted:
            self.builder.write_verbatim(text)
        else:
            self.builder.write(text)

    def end(self, tag: str) -> None:
        element = self.open.pop()
        if element.is_unseen:
            return
        if element.role == "opinion":
            opinion = self.builder.build()
            self.builder, opinion_type = self.outer.pop()
            announce(self.builder, opinion, opinion_type)
        elif element.role:
            self.builder.set_aside(element.start)
            self.builder.label(element.role, element.start)
        elif element.is_raised:
            self.builder.mark_raised(element.start)
        if element.is_block:
            self.builder.end_paragraph()

    def close(self) -> Source:
        title = " ".join("".join(self.titles).split())
        source = self.builder.build(title if _CASE_NAME.search(title) else None)
        for role, start, end, *_ in source.parts:
            if role == "parties" and not source.title:
                source.title = " ".join(source.text[start:end].split())
        return source


def _role(names: list[str], in_head_matter: bool) -> str | None:
    for name in names:
        if name in _PARTS:
            return _PARTS[name]
        if in_head_matter and name in _HEAD_MATTER_PARTS:
            return name
    return None


def _is_unseen(tag: str, attributes: Mapping[str, str]) -> bool:
    return (
        tag in _UNSEEN
        or "hidden" in attributes
        or attributes.get("role") in _UNSEEN_ROLES
        or _HIDDEN_STYLE.search(attributes.get("style", "")) is not None
    )


def _is_raised(tag: str, attributes: Mapping[str, str]) -> bool:
    return (
        tag == "sup"
        or re.match(r"#.*(?:f[to]?n|note)", attributes.get("href", "")[:80], re.I) is not None
        or _RAISED_STYLE.search(attributes.get("style", "")) is not None
    )

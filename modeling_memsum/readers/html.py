"""HTML, and the XML in which the Caselaw Access Project and CourtListener keep opinions."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from lxml import etree

from ..document import Part
from ..errors import InputError
from .builder import RAISED, SourceBuilder, asides_of
from .limits import MAX_DEPTH, check_tags
from .opinion_types import kind_of
from .source import Source
from .symbols import as_drawn


def _by_name(names_by_role: Mapping[str, str]) -> dict[str, str]:
    return {name: role for role, names in names_by_role.items() for name in names.split()}


_BLOCKS = frozenset(
    "address article aside author blockquote body caption center dd details div dl dt fieldset figcaption figure "  # noqa: SIM905
    "footer form h1 h2 h3 h4 h5 h6 header hr li main nav ol opinion p pre section summary table td th tr ul "
    "attorneys citation court decisiondate disposition docketnumber footnote footnote_body headnotes history judges "
    "otherdate parties seealso syllabus".split()
)
_UNSEEN = {"button", "iframe", "noscript", "object", "script", "select", "style", "svg", "template", "textarea"}
_TAGS = _by_name(
    {
        "heading": "h1 h2 h3 h4 h5 h6",
        "quotation": "blockquote block_quote",
        "item": "li",
        "table": "table",
        "italic": "i em cite italic",
        "struck": "s strike del strikethrough",
        RAISED: "sup superscript",
    }
)
_STYLES = {
    "italic": re.compile(r"font-style\s*:\s*italic", re.I),
    "struck": re.compile(r"line-through", re.I),
    RAISED: re.compile(r"vertical-align\s*:\s*super", re.I),
}
_HIDDEN_STYLE = re.compile(r"display\s*:\s*none", re.I)
_FONT_STYLE = re.compile(r"""font-family\s*:\s*["']?([^;,"']+)""", re.I)
_NOTE_LINK = re.compile(r"#.*(?:f[to]?n|note)", re.I)
# Tags, classes and ARIA roles.
_PARTS = _by_name(
    {
        "caption": "head-matter headmatter parties docketnumber decisiondate case_cite",
        "headnotes": "headnotes headnote",
        "syllabus": "syllabus",
        "counsel": "attorneys counsel",
        "footnote": "footnote footnotes footnote_body msofootnotetext msoendnotetext doc-footnote doc-endnotes",
        "call": "footnotemark footnote_reference footnote-ref footnote-reference msofootnotereference doc-noteref",
        "page": "page-label page-number page_number star-pagination pagenum",
        "furniture": "nav navigation search footer contentinfo banner breadcrumb breadcrumbs",
    }
)
# Names too common to trust until the markup has shown itself to be a case.
_PARTS_OF_A_CASE = _by_name({"caption": "court docket", "byline": "author", "vote": "judges"})
_SIGNS_OF_A_CASE = {"casebody", "parties", "opinion"}
_FIELDS = _by_name({"title": "parties", "court": "court", "date": "decisiondate", "docket": "docketnumber docket"})
_CASE_NAME = re.compile(r"\svs?\.?\s|^(?:in re|ex parte|(?:in the )?matter of)\b", re.I)


def read_html(markup: str) -> Source:
    check_tags(markup.count("<"))
    # Parsing to events builds no tree, whose depth limit would cut off a page full of unclosed <font> tags.
    parser = etree.HTMLParser(target=_Reader(), huge_tree=True)
    parser.feed(markup or " ")
    source: Source = parser.close()
    return source


class _Element(NamedTuple):
    start: int = 0
    names: tuple[str, ...] = ()
    """Its tag, classes and ARIA role."""
    roles: tuple[str, ...] = ()
    stated: Mapping[str, Any] = {}
    font: str = ""
    is_block: bool = False
    is_unseen: bool = False
    is_preformatted: bool = False


class _Reader:
    """An lxml parser target."""

    def __init__(self) -> None:
        self.builder = SourceBuilder()
        self.open = [_Element()]
        self.is_case = self.in_opinion = False
        self.page_title: list[str] = []
        self.places: dict[str, tuple[int, int]] = {}
        """Of the first `main`, and the first of each field of the case."""

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if len(self.open) > MAX_DEPTH:
            raise InputError(f"the markup is nested over {MAX_DEPTH:,} deep; save the page as text")
        parent, style = self.open[-1], attributes.get("style", "")
        if (
            parent.is_unseen
            or tag == "title"
            or tag in _UNSEEN
            or "hidden" in attributes
            or _HIDDEN_STYLE.search(style)
        ):
            self.open.append(_Element(names=() if parent.is_unseen else (tag,), is_unseen=True))
            return
        names = (tag, *attributes.get("class", "").lower().split(), attributes.get("role", ""))
        is_block = tag in _BLOCKS and "inline" not in names
        if is_block:
            self.builder.end_paragraph()
        elif tag == "br":
            self.builder.end_line()
        role, stated = self.named_part(names, attributes)
        font = _FONT_STYLE.search(style)
        self.open.append(
            _Element(
                self.builder.length,
                names,
                (role,) if role else _formats(tag, attributes),
                stated,
                font[1] if font else attributes.get("face", ""),
                is_block,
                is_preformatted=parent.is_preformatted or tag == "pre",
            )
        )

    def named_part(self, names: tuple[str, ...], attributes: Mapping[str, str]) -> tuple[str | None, dict[str, Any]]:
        if names[0] in ("html", "body", "main"):
            return None, {}
        opinion_type = attributes.get("data-type") or attributes.get("type")
        if "opinion" in names and not opinion_type and names[0] != "opinion":
            return None, {}
        self.is_case = self.is_case or not _SIGNS_OF_A_CASE.isdisjoint(names)
        if "opinion" in names:
            is_nested, self.in_opinion = self.in_opinion, True
            return (None, {}) if is_nested else ("opinion", {"kind": kind_of(opinion_type or "")})
        for name in names:
            if role := _PARTS.get(name) or (self.is_case and _PARTS_OF_A_CASE.get(name)):
                label = attributes.get("data-label") or attributes.get("label")
                return role, {"label": label.lstrip("*") if role == "page" else label} if label else {}
        if self.open[-1].names[:1] == ("casebody",):
            return "caption", {}  # The XML has no head matter of its own: it is all that is not an opinion.
        if "num" in names and "num" in self.open[-1].names:
            return "furniture", {}  # Public.Resource.Org's own paragraph numbers, which no one cites.
        return None, {}

    def data(self, text: str) -> None:
        element = self.open[-1]
        if element.is_unseen:
            if element.names == ("title",):
                self.page_title.append(text)
        elif element.is_preformatted:
            self.builder.write_verbatim(text)
        else:
            # A browser shows a longer run in a symbol font as the letters that it has.
            self.builder.write(as_drawn(text, element.font) if len(text) < 4 else text)

    def end(self, tag: str) -> None:
        element = self.open.pop()
        if element.is_unseen:
            return
        for role in element.roles:
            self.in_opinion = self.in_opinion and role != "opinion"
            if role == "page" and element.start == self.builder.length and element.stated:
                self.builder.write("*" + element.stated["label"])
            if role == "table":
                self.builder.mark_table(element.start)
            else:
                self.builder.mark(role, element.start, **element.stated)
        for name in element.names:
            if name == "main" or (name in _FIELDS and "caption" in element.roles):
                self.places.setdefault(_FIELDS.get(name, name), (element.start, self.builder.length))
        if element.is_block:
            self.builder.end_paragraph()

    def close(self) -> Source:
        start, end = self.places.pop("main", (0, 0))
        if 3 * (end - start) > self.builder.length:
            self.builder.parts += [Part("furniture", 0, start), Part("furniture", end, self.builder.length)]
        source = self.builder.build()
        _free_the_prose(source)
        source.case = {field: text for field, place in self.places.items() if (text := _words(source, *place))}
        title = " ".join("".join(self.page_title).split())
        source.title = source.case.pop("title", None)
        if _CASE_NAME.search(title):
            source.title = title
        return source


def _formats(tag: str, attributes: Mapping[str, str]) -> tuple[str, ...]:
    roles = [_TAGS[tag]] if tag in _TAGS else []
    if style := attributes.get("style"):
        roles += [role for role, pattern in _STYLES.items() if pattern.search(style)]
    if _NOTE_LINK.match(attributes.get("href", "")[:80]):
        roles.append(RAISED)
    return tuple(roles)


def _free_the_prose(source: Source) -> None:
    """An order may be filed under head matter, or a page's banner never closed. The widest such part gives way."""
    edges = [0, *(edge for span in source.asides for edge in span), len(source.text)]
    if any(source.text[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True)):
        return
    if wrappers := [part for part in source.parts if part.role in ("caption", "furniture")]:
        source.parts.remove(max(wrappers, key=lambda part: part.end - part.start))
        source.asides = asides_of(source.parts)


def _words(source: Source, start: int, end: int) -> str:
    marks = asides_of(part for part in source.parts if part.role in ("call", "page") and start <= part.start < end)
    edges = [start, *(edge for mark in marks for edge in mark), end]
    return " ".join("".join(source.text[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True)).split())

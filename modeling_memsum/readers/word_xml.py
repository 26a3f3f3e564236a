"""Word's XML by local names, since its two dialects use different namespaces."""

from typing import TypeAlias

from lxml import etree

Element: TypeAlias = etree._Element


def name_of(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def attributes_of(element: Element | None) -> dict[str, str]:
    return {} if element is None else {name.rpartition("}")[2]: value for name, value in element.items()}


def value_of(parent: Element, child: str) -> str:
    return attributes_of(parent.find("{*}" + child)).get("val", "")

"""Reading Junos's XML. Its namespaces hold the release's number, so only local names count."""

from collections.abc import Iterator
from typing import TypeAlias

from lxml import etree

from netops_fleet.kit import FleetError

Element: TypeAlias = etree._Element


def parse(xml: str) -> Element:
    parser = etree.XMLParser(
        recover=True, resolve_entities=False, remove_comments=True, huge_tree=True, encoding="utf-8"
    )
    root = etree.fromstring(xml.strip().encode(errors="replace") or b"<empty/>", parser)
    # Junos sends stray characters and undeclared prefixes, which are forgiven. A reply that stops short is not.
    if root is None or any("NOT_FINISHED" in error.type_name for error in parser.error_log):
        raise FleetError("Its reply is not whole XML.")
    return root


def local_name(name: object) -> str:
    return str(name).rpartition("}")[2].rpartition(":")[2]


def find_all(element: Element, name: str) -> Iterator[Element]:
    return element.iter(f"{{*}}{name}")


def child(element: Element | None, *path: str) -> Element | None:
    return None if element is None else element.find("/".join(f"{{*}}{name}" for name in path))


def value(element: Element | None, *path: str) -> str | None:
    found = child(element, *path)
    return None if found is None else " ".join((found.text or "").split()) or None


def attribute(element: Element | None, name: str) -> str | None:
    pairs = () if element is None else element.attrib.items()
    return next((str(found) for key, found in pairs if local_name(key) == name), None)

"""A configuration's XML as the `set` lines that an engineer reads."""

from collections.abc import Iterator

from netops_fleet.junos.xml import Element, attribute, child, local_name, value
from netops_text.plain import compact_json

_METADATA = ("junos-version", "version")


def sections(reply: Element) -> Iterator[tuple[str, list[str]]]:
    data = child(reply, "data")
    top = child(data, "configuration") if child(data, "configuration") is not None else data
    for section in () if top is None else top:
        if local_name(section.tag) not in _METADATA:
            yield local_name(section.tag), list(_lines(section, "set"))


def _lines(element: Element, path: str) -> Iterator[str]:
    name = value(element, "name")
    path = " ".join([path, local_name(element.tag), *([_word(name)] if name else [])])
    if attribute(element, "inactive"):
        yield path.replace("set", "deactivate", 1)
    below = [inner for inner in element if local_name(inner.tag) != "name"]
    for inner in below:
        yield from _lines(inner, path)
    if not below:
        text = (element.text or "").strip()
        yield f"{path} {_word(text)}" if text else path


def _word(text: str) -> str:
    return (
        compact_json(text) if any(character.isspace() or character in ';"#' for character in text) else text
    )

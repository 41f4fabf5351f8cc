"""What the readers of Cisco's text share. Each raises ValueError at a form that it does not know."""

import re
from collections.abc import Collection
from typing import Any

from ntc_templates.parse import parse_output
from textfsm import TextFSMError

ADDRESS = r"(?:\d+\.\d+\.\d+\.\d+|[0-9A-Fa-f]{0,4}:[0-9A-Fa-f]{0,4}:[0-9A-Fa-f:.]*)"
_TEMPLATES = {"ios": "cisco_ios", "iosxr": "cisco_xr", "nxos": "cisco_nxos"}
_SECONDS = {"y": 31_536_000, "w": 604_800, "d": 86_400, "h": 3600, "m": 60, "s": 1}


def by_template(platform: str, command: str, said: str, *, if_empty: str = "") -> list[dict[str, Any]]:
    """Many templates skip what they do not know, so no rows mean none only if the text matches `if_empty`."""
    try:
        found: list[dict[str, Any]] = parse_output(_TEMPLATES[platform], command, said)
    except TextFSMError as error:
        raise ValueError("a line that the template does not know") from error
    if said and not found and not (if_empty and re.search(if_empty, said)):
        raise ValueError("no rows")
    return found


def first(pattern: str, text: str) -> str | None:
    found = re.search(pattern, text, re.MULTILINE)
    return found[1] if found else None


def count(pattern: str, text: str) -> int | None:
    """The sum of every match."""
    found = re.findall(pattern, text, re.MULTILINE)
    return sum(map(int, found)) if found else None


def blocks(heading: str, said: str) -> list[str]:
    """Each from a line that matches to the next."""
    found = re.split(rf"^(?={heading})", said, flags=re.MULTILINE)[1:]
    if said.strip() and not found:
        raise ValueError("no heading")
    return found


def seconds(age: str | None) -> int | None:
    """From 01:02:03 or 3w2d."""
    if clock := re.fullmatch(r"(\d+):(\d\d):(\d\d)", age or ""):
        return int(clock[1]) * 3600 + int(clock[2]) * 60 + int(clock[3])
    return sum(int(n) * _SECONDS[unit] for n, unit in re.findall(r"(\d+)([ywdhms])", age or "")) or None


def vrf_name(name: str | None) -> str | None:
    return None if name in ("", "default") else name


def full_name(short: str, ports: Collection[str]) -> str:
    """The port that Gi0/1 or BE1 stands for. Only the device's own list tells Twe from Two."""
    if short in ports or not (parts := re.fullmatch(r"([A-Za-z-]+) ?(\d.*)", short)):
        return short
    for letters in (parts[1], "[a-z-]*".join(parts[1])):
        pattern = re.compile(rf"{letters}[a-z-]*{re.escape(parts[2])}", re.IGNORECASE)
        if found := next(filter(pattern.fullmatch, ports), None):
            return found
    return short

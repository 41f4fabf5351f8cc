"""The ways in which one username or MAC can be written in FreeRADIUS's tables."""

import re
from collections.abc import Iterable
from typing import Any

from sqlalchemy import ColumnElement, func

from netops_text.names import find_addresses

# Unless auto_escape is on, FreeRADIUS stores and looks up any ASCII outside its safe_characters as =XX.
_UNSAFE = re.compile(r"[^@A-Za-z0-9._: /\x80-\U0010ffff-]")


def _stored(username: str) -> str:
    return _UNSAFE.sub(lambda found: f"={ord(found[0]):02X}", username)


def as_typed(username: str) -> str:
    def restored(found: re.Match[str]) -> str:
        character = chr(int(found[1], 16))
        return character if _UNSAFE.match(character) else found[0]

    return re.sub(r"=([2-7][0-9A-F])", restored, username)


def is_mac(field: ColumnElement[Any], address: str) -> ColumnElement[bool]:
    """Each NAS spells MACs its own way."""
    bare: ColumnElement[Any] = func.lower(field)
    for separator in ":-.":
        bare = func.replace(bare, separator, "")
    return bare == address.replace(":", "")


def is_user(field: ColumnElement[Any], *usernames: str) -> ColumnElement[bool]:
    """Billing and RADIUS often differ in case, or in how they spell a MAC. A list lets an index be used."""
    return field.in_(
        sorted({form for name in usernames for each in _spellings(name) for form in (each, _stored(each))})
    )


def _spellings(username: str) -> Iterable[str]:
    spellings = {username}
    if address := next((normal for written, normal in find_addresses(username) if written == username), ""):
        bare = address.replace(":", "")
        spellings |= {address, bare, address.replace(":", "-"), f"{bare[:4]}.{bare[4:8]}.{bare[8:]}"}
    return (form for each in spellings for form in (each, each.lower(), each.upper()))

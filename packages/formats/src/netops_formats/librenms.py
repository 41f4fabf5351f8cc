"""What LibreNMS's devices and locations are called here, alike in its API and in the alerts that it sends."""

import re

_ADDRESS = re.compile(r"[\d.]+|[\da-fA-F.]*:[\da-fA-F:.]*")
_COORDINATES = re.compile(r"\[[-\d., ]{3,60}\]")


def is_address(name: str) -> bool:
    return bool(_ADDRESS.fullmatch(name))


def librenms_name(display: str | None, hostname: str, sys_name: str | None) -> str:
    """A display name may be a template, and a host name an address."""
    names = filter(None, [display, hostname, sys_name])
    return next((name for name in names if "{{" not in name and not is_address(name)), hostname)


def librenms_site(location: str | None) -> str | None:
    """A location may end in its coordinates."""
    return _COORDINATES.sub("", location or "").strip() or None

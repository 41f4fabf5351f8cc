"""A bundle is down unless enough of its members are up."""

import re

from netops_routing.model.router import PortConfig, RouterConfig
from netops_routing.model.settings import Source

_KINDS = ("ae", "Bundle-Ether", "Port-channel")
_BUNDLE = re.compile(rf"(?:{'|'.join(_KINDS)})\d+")
_JOINS = ("802.3ad", "bundle id", "channel-group")


def bundles_of(config: RouterConfig) -> list[PortConfig]:
    """By their name, or since another port joins them."""
    return [port for name, port in config.ports.items() if name in config.members or name.startswith(_KINDS)]


def note_unlisted_members(config: RouterConfig, text: str) -> None:
    """A file in which no port joins any bundle has more likely been trimmed."""
    bundles = {name for name in config.ports if name.startswith(_KINDS) and _BUNDLE.fullmatch(name)}
    if not bundles or any(word in text for word in _JOINS):
        return
    for name, port in config.ports.items():
        bundle = config.parent_of(port)
        if bundle.name in bundles and not config.members_of(bundle):
            port.settings["unlisted members"] = (True, port.source)
            note = f"the file shows no member of {bundle.name}, which is taken to be up all the same"
            if port.addresses:
                config.note(note, port.source, ("port", name))


def lack_of_members(config: RouterConfig, port: PortConfig) -> tuple[str, Source] | None:
    """The state that it leaves the bundle in, and the line to blame."""
    if "unlisted members" in port.settings:
        return None
    if not (members := config.members_of(port)):
        return ("down, since it has no member", port.source) if _BUNDLE.fullmatch(port.name) else None
    shut, least = [each for each in members if each.is_shut], port.settings.value("minimum links", 1)
    if len(members) - len(shut) >= least:
        return None
    why = f"down, since fewer than {least} of its members are up" if least > 1 else "shut"
    return (why, shut[0].settings.source("shutdown") if shut else port.settings.source("minimum links"))

"""What a complaint says of its symptom, beyond its class."""

import re
from collections.abc import Iterable

from netops_types.ticket import OutOfSight

_A_LOSS = re.compile(
    r"\b(?:down|off.?line|disconnected|unreachable|dead|dark|no (?:ip\w*|dns|dhcp|link|power|service|signal))\b",
    re.IGNORECASE,
)
_A_RATE = re.compile(r"(?<![\w.-])[\d.]+ ?(?:m\w* )?down\b", re.IGNORECASE)
_NO_NAMES = {
    "everything",
    "everyone",
    "nothing",
    "nobody",
    "something",
    "service",
    "radius",
    "login",
    "it",
    "there",
}
# A row goes when a capability comes to show it.
_OUT_OF_SIGHT = {
    r"on[tu]s?|olts?|g?pon|los (?:light|alarm|led)|(?:fib(?:re|er)|optical) (?:box|modem|terminal)": OutOfSight(
        "an ONT or its OLT", "Read the ONT's state and light level on its OLT."
    ),
    r"epmp|airmax|cpes?|subscriber modules?": OutOfSight(
        "a fixed-wireless link", "Read the link's signal and its registrations on the sector's radio."
    ),
    r"vpn|ipsec|wireguard": OutOfSight("a VPN", "Read the tunnel's state at both of its ends."),
    r"(?:ip)?v6": OutOfSight(
        "a site's IPv6", "From a client, look for a router advertisement, and ping an IPv6 address."
    ),
}


def reports_a_loss(complaint: str) -> bool:
    return bool(_A_LOSS.search(_A_RATE.sub(" ", complaint)))


def is_about_a_name(complaint: str, names: Iterable[str]) -> bool:
    """ "Riverside is down" is about something in particular, though nothing says what Riverside is."""
    wanted = (name for name in names if name.lower() not in _NO_NAMES)
    return any(
        " " in name or re.search(rf"{re.escape(name)} (?:is|was|has|went|down)\b", complaint)
        for name in wanted
    )


def out_of_sight(complaint: str) -> tuple[OutOfSight, ...]:
    return tuple(
        thing for words, thing in _OUT_OF_SIGHT.items() if re.search(rf"(?i)\b(?:{words})\b", complaint)
    )

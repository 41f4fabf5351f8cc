"""What a complaint says of its symptom, beyond its class."""

import re

from netops_types.ticket import OutOfSight

_A_LOSS = re.compile(
    r"\b(?:down|off.?line|disconnected|unreachable|dead|dark|no (?:ip\w*|dns|dhcp|link|power|service|signal))\b",
    re.IGNORECASE,
)
# A row goes when a capability comes to show it.
_OUT_OF_SIGHT = {
    r"on[tu]s?|olts?|g?pon|los (?:light|alarm|led)": OutOfSight(
        "an ONT or its OLT", "Read the ONT's state and light level on its OLT."
    ),
    r"epmp|airmax|cpes?|subscriber modules?": OutOfSight(
        "a fixed-wireless link", "Read the link's signal and its registrations on the sector's radio."
    ),
    r"ipv6": OutOfSight(
        "a site's IPv6", "From a client, look for a router advertisement, and ping an IPv6 address."
    ),
}


def reports_a_loss(complaint: str) -> bool:
    return bool(_A_LOSS.search(complaint))


def out_of_sight(complaint: str) -> tuple[OutOfSight, ...]:
    return tuple(
        thing for words, thing in _OUT_OF_SIGHT.items() if re.search(rf"(?i)\b(?:{words})\b", complaint)
    )

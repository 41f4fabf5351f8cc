"""Our platform for a source's word, or for what a device says of itself."""

import re

# The first that fits is taken. "AirOS" and "FortiOS" are no IOS, and "EdgeOS" is no EOS.
_SIGNS = {
    "iosxr": r"ios.?xr|cisco.xr",
    "nxos": r"nx.?os|nexus",
    "ios": r"ios(?:.?xe)?|cisco.xe",
    "eos": r"^eos$|arista",
    "junos": r"junos|^juniper$",
    "mikrotik": r"routeros|rosssh|^mikrotik$",
    "frr": r"frr|frrouting|cumulus",
    "linux": r"linux|debian|ubuntu|rhel|centos|rocky|almalinux",
    "snmp": r"snmp",
}


def platform_called(text: str) -> str | None:
    fitting = (
        name for name, signs in _SIGNS.items() if re.search(rf"(?<![a-z])(?:{signs})(?![a-z])", text.lower())
    )
    return next(fitting, None)

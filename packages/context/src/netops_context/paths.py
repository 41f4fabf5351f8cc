"""What a complaint says of a path. Only the network knows which of its words are routers."""

import re

from netops_types.ticket import PathWords

_ROUTING = re.compile(
    r"reach|\bping|connectivity|packet loss|black.?hol|adjacenc|(?:\.\d+|::)/\d\d\b"
    r"|\b(?:[ei]?bgp|ospf|rout(?:e|es|ing)|traceroute|mtu|peering)\b",
    re.IGNORECASE,
)
_SESSION = re.compile(
    r"\b(?:[ei]?bgp|ospf|peer\w*|sessions?|neighbou?r\w*|adjacenc\w+|link)\b", re.IGNORECASE
)
_TRAFFIC = re.compile(r"reach|\bping|connectivity|traffic|get(?:ting)? to", re.IGNORECASE)
_SERVICES = {"ssh": 22, "telnet": 23, "smtp": 25, "http": 80, "ntp": 123, "snmp": 161, "https": 443}


def path_words(complaint: str) -> PathWords:
    text = complaint.lower()

    def after(leader: str) -> frozenset[int]:
        return frozenset(found.end() for found in re.finditer(rf"(?i)\b{leader}", complaint))

    ports = map(int, re.findall(r"\b(?:port|tcp|udp)[ /:]*(\d{2,5})\b", text))
    return PathWords(
        is_about_routing=bool(_ROUTING.search(text)),
        is_about_a_session=bool(_SESSION.search(text)),
        is_about_traffic=bool(_TRAFFIC.search(text)),
        protocols=frozenset(name for name in ("bgp", "ospf") if name in text),
        ip_version=6 if re.search(r"\b(?:ip)?v6\b", text) else None,
        ports=frozenset(
            {*ports, *(_SERVICES[word] for word in re.findall(r"\w+", text) if word in _SERVICES)}
        ),
        sources=after("from ") | after(r"from \w+ ") | after(r"from \w+ \w+ "),
        on_the_way=after("(?:via|through|over|across) "),
        behind=after("behind "),
    )

"""What a complaint says of a path. Only the network knows which of its words are routers."""

import re
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import urlsplit

from netops_types.ticket import NamedService, PathWords

_EXCEPTION = re.compile(
    r"\b(?:(?:no|any|every)thing else|except|apart from|only(?! (?:some|at times|now and then|half|part)))\b"
)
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
_URL = re.compile(r"""\bhttps?://[^\s<>"')]++""", re.IGNORECASE)
_HOST_NAME = re.compile(
    r"(?<![\w.@/-])((?:[a-z0-9][a-z0-9-]{0,62}\.){1,8}[a-z]{2,24})(?::(\d{1,5}))?(?![\w@-]|\.\w)"
)
_A_FILE = re.compile(
    r"\.(?:conf|cfg|log|txt|json|ya?ml|toml|csv|pdf|png|jpe?g|py|sh|exe|service)$|^(?:e\.g|i\.e)"
)
_OF_A_PAGE = re.compile(r"\b(?:open\w*|load\w*|brows\w+|pages?|web ?sites?|site|intranet|wiki|portal|web)\b")
_A_HOST = r"((?!ipv[46]\b)[a-z][a-z_-]*\d[\w-]*)"
_COMPLAINER = re.compile(
    rf"\b(?:from|on|at|for) {_A_HOST}|(?<![\w.-]){_A_HOST}"
    r"(?::| (?:can|could|is|has|gets|los|does|keeps|fails|says|report))"
)
_INTERMITTENT = re.compile(
    r"intermitt|sometimes|at times|now and (?:then|again)|on and off|comes? and go|flak|flap|unstable|keeps? \w+ing"
    r"|drop(?:s|ping)? out|every (?:few|other|so often)|some of the time"
)
_WEB_PORTS = {"http": 80, "https": 443}


def _services(text: str, ports: frozenset[int]) -> Iterator[NamedService]:
    for url in _URL.findall(text):
        with suppress(ValueError):  # a port that is no number
            parts = urlsplit(url.rstrip(".,;:!?"))
            if parts.hostname:
                has_path = not re.fullmatch(r"/?|/index\.html?", parts.path)
                yield NamedService(
                    parts.hostname, parts.port or _WEB_PORTS[parts.scheme], parts.scheme, has_path
                )
    rest = _URL.sub(" ", text)
    for name, given in _HOST_NAME.findall(rest):
        is_a_page = _OF_A_PAGE.search(rest) and not re.search(r"\bping", rest)
        port = int(given) if given else min(ports, default=80 if is_a_page else None)
        scheme = next(
            (each for each, usual in _WEB_PORTS.items() if usual == port),
            "http" if is_a_page and given else None,
        )
        if not _A_FILE.search(name) and (port or 0) < 65_536:
            yield NamedService(name, port, scheme)


def path_words(complaint: str) -> PathWords:
    text = complaint.lower()

    def after(leader: str) -> frozenset[int]:
        return frozenset(found.end() for found in re.finditer(rf"(?i)\b{leader}", complaint))

    numbers = map(int, re.findall(r"\b(?:port|tcp|udp)[ /:]*(\d{2,5})\b", text))
    ports = frozenset(
        {*numbers, *(_SERVICES[word] for word in re.findall(r"\w+", text) if word in _SERVICES)}
    )
    complainer = _COMPLAINER.search(_HOST_NAME.sub(" ", _URL.sub(" ", text)))
    return PathWords(
        is_about_routing=bool(_ROUTING.search(text)),
        is_about_a_session=bool(_SESSION.search(text)),
        is_about_traffic=bool(_TRAFFIC.search(text)),
        is_about_pings=bool(re.search(r"\bping", text)),
        is_about_a_page=bool(_OF_A_PAGE.search(text)) and not re.search(r"\bping", text),
        is_about_the_internet=bool(re.search(r"\binternet\b", text)),
        is_intermittent=bool(_INTERMITTENT.search(text)),
        makes_an_exception=bool(_EXCEPTION.search(text)),
        protocols=frozenset(
            name for name in ("bgp", "ospf", "isis") if name in text.replace("is-is", "isis")
        ),
        ip_version=6 if re.search(r"\b(?:ip)?v6\b", text) else None,
        ports=ports,
        services=tuple(dict.fromkeys(_services(text, ports))),
        complainer=complainer and (complainer[1] or complainer[2]),
        destinations=after("(?:reach|to|open|ping|access|into) "),
        sources=after("from ") | after(r"from \w+ ") | after(r"from \w+ \w+ "),
        users=after("for ") | after(r"(?:open|load|work)\w* on "),
        on_the_way=after("(?:via|through|over|across) "),
        behind=after("behind "),
    )

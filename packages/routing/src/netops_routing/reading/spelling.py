"""Configurations as people type and save them: short words, prompts, pagers and banners."""

import re
from functools import lru_cache


def _shortenings(spec: str) -> dict[str, str]:
    """In "int|erface", what follows the bar may be cut anywhere."""
    pairs = (word.partition("|")[::2] for word in spec.split())
    return {head + tail[:cut]: head + tail for head, tail in pairs for cut in range(len(tail) + 1)}


_FIRST = _shortenings(
    "add|ress-family agg|regate-address ban|dwidth bgp conf|igure des|cription dup|lex end ex|it host|name"
    " int|erface ip ipv6 mat|ch maximum-p|aths nei|ghbor net|work no pass|ive-interface red|istribute"
    " route-m|ap router set sh|utdown wr|ite"
)
_SECOND = {
    "ip": _shortenings("add|ress os|pf pre|fix-list rou|te"),
    "ipv6": _shortenings("add|ress os|pf pre|fix-list rou|te"),
    "router": _shortenings("b|gp os|pf"),
    "set": _shortenings("as|-path commu|nity loc|al-preference metric or|igin we|ight"),
    "redistribute": _shortenings("b|gp c|onnected os|pf s|tatic"),
}
_OF_A_NEIGHBOR = _shortenings(
    "act|ivate des|cription ebgp|-multihop next-hop-s|elf peer|-group pre|fix-list remot|e-as route-m|ap"
    " route-r|eflector-client send-c|ommunity sh|utdown soft|-reconfiguration up|date-source w|eight"
)
_PORT_KINDS = _shortenings(
    "e|thernet f|astethernet fo|rtygigabitethernet g|igabitethernet hu|ndredgige l|oopback n|ull"
    " po|rt-channel s|erial te|ngigabitethernet tu|nnel twe|ntyfivegige v|lan"
)
_CAPITALS = {
    name.lower(): name
    for name in (
        *("FastEthernet", "FortyGigabitEthernet", "GigabitEthernet", "HundredGigE"),
        *("TenGigabitEthernet", "TwentyFiveGigE"),
    )
}
_PORT = re.compile(r"([A-Za-z-]+) ?(\d[\d/.:]*)")
_PROMPT = re.compile(r"^[ \t]*[\w.-]{1,64}(?:\(config[\w-]*\)[#>] ?|[#>].*)", re.MULTILINE)
_PAGER = re.compile(r" ?-{1,4} ?More ?-{1,4} ?(?:\x08+ +\x08+| {0,10})|\x1b\[[\d;]*[A-Za-z]")
_BANNER = re.compile(
    r"^[ \t]*banner (?!motd (?:default|file|line)\b)[a-z-]+ +(\^C|\S)(?s:.*?)\1.*", re.MULTILINE
)
_SAYS_WHICH = re.compile(r"^[ \t]*(?:(frr) (?:version|defaults)|version \d)", re.MULTILINE)
_SIGN_OF_IOS = re.compile(r" (?:mask )?255\.\d+\.\d+\.\d+|^[ \t]*ipv6 unicast-routing", re.MULTILINE)
_SIGN_OF_FRR = re.compile(
    r"(?:ip address|ip route|network) [\d.]+/|ebgp-requires-policy|ospf6|vtysh|ipv6? forwarding|interface lo\b"
)


def cleaned(text: str) -> str:
    """Without what a terminal or a banner added. Every line keeps its number."""
    # For a word that is absent, rfind takes less than half the time of "in".
    if text.rfind("More") >= 0 or "\x1b" in text:
        text = _PAGER.sub("", text)
    if "#" in text or ">" in text:
        text = _PROMPT.sub("", text)
    if text.rfind("banner") >= 0:
        text = _BANNER.sub(lambda found: "\n" * found[0].count("\n"), text)
    return text


def is_frr(text: str) -> bool:
    """The two differ in their defaults, such as multipath."""
    if stated := _SAYS_WHICH.search(text):
        return bool(stated[1])
    return not _SIGN_OF_IOS.search(text) and bool(_SIGN_OF_FRR.search(text))


def spelt_out(line: str) -> tuple[bool, list[str]]:
    """Whether it begins with "no", and its other words."""
    words = line.split()
    is_negated = len(words) > 1 and words[0].lower() == "no"
    if is_negated:
        del words[0]
    first = words[0] = _FIRST.get(words[0].lower(), words[0])
    if first == "neighbor" and len(words) > 2:
        words[2] = _OF_A_NEIGHBOR.get(words[2], words[2])
    elif first in _SECOND and len(words) > 1:
        words[1] = _SECOND[first].get(words[1].lower(), words[1])
    return is_negated, words


@lru_cache(4096)
def port_name(text: str, *, is_frr: bool = False) -> str:
    """IOS knows "Gi0/1" as "GigabitEthernet0/1". FRR's names are Linux's, and are never shortened."""
    found = _PORT.fullmatch(text)
    if not found or (is_frr and "/" not in text) or not (kind := _PORT_KINDS.get(found[1].lower())):
        return text
    return _CAPITALS.get(kind, kind.capitalize()) + found[2]

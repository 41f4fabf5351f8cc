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
    "ipv4": _shortenings("add|ress"),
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
    "bundle-e|ther ma|nagement e|thernet f|astethernet fo|rtygigabitethernet"
    " g|igabitethernet hu|ndredgige l|oopback n|ull"
    " po|rt-channel s|erial te|ngigabitethernet tu|nnel twe|ntyfivegige v|lan"
)
_CAPITALS = {
    name.lower(): name
    for name in (
        *("FastEthernet", "FortyGigabitEthernet", "GigabitEthernet", "HundredGigE"),
        *("TenGigabitEthernet", "TwentyFiveGigE", "Bundle-Ether"),
    )
}
_PORT = re.compile(r"([A-Za-z-]+) ?(\d[\d/.:]*)")
# What follows a prompt is kept if it configures: in a configuration mode of IOS or Junos, or anywhere on RouterOS.
# A comment of Junos is matched only to be kept whole, since a line of it may look like a prompt.
_PROMPT = re.compile(
    r"^([ \t]*/\*(?:[^*/]|\*(?!/)|/(?!\*))*+\*/)"
    r"|^[ \t]*(?:(?:RP/[\w/]{1,16}:)?[\w.-]{1,64}(?:\(config[\w/.:-]*\)[#>] ?|[#>].*)"
    r"|[\w.-]{1,64}@[\w.-]{1,64}(?:# ?|>.*)|\[[\w.-]{1,64}@[^]\n]{1,64}\][\w /-]{0,64}> ?)",
    re.MULTILINE,
)
_PAGER = re.compile(r" ?-{1,4} ?More ?-{1,4} ?(?:\x08+ +\x08+| {0,10})|\x1b\[[\d;]*[A-Za-z]")
_JUNOS_PAGER = re.compile(r"---\(more(?: \d+%)?\)---")
_BANNER = re.compile(
    r"^[ \t]*banner (?!motd (?:default|file|line)\b)[a-z-]+ +(\^C|\S)(?s:.*?)\1.*", re.MULTILINE
)
# EOS ends a banner with a line of its own.
_EOS_BANNER = re.compile(r"^banner (?:login|motd)[ \t]*\n(?s:.*?)^EOF[ \t]*$", re.MULTILINE)


def _blanked(found: re.Match[str]) -> str:
    return "\n" * found[0].count("\n")


def cleaned(text: str) -> str:
    """Without what a terminal or a banner added. Every line keeps its number."""
    # For a word that is absent, rfind takes less than half the time of "in".
    if text.rfind("More") >= 0 or "\x1b" in text:
        text = _PAGER.sub("", text)
    if "(" in text:
        text = _JUNOS_PAGER.sub("", text)
    if "#" in text or ">" in text:
        text = _PROMPT.sub(r"\1", text)
    if text.rfind("banner") >= 0:
        text = _BANNER.sub(_blanked, _EOS_BANNER.sub(_blanked, text))
    return text


def spelt_out(line: str) -> tuple[bool, list[str]]:
    """Whether it begins with "no", and its other words."""
    words = line.split()
    is_negated = len(words) > 1 and words[0].lower() == "no"
    if is_negated:
        del words[0]
    first = words[0] = _FIRST.get(words[0].lower(), words[0])
    if first == "neighbor" and len(words) > 2 and words[3:4] != ["group"]:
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

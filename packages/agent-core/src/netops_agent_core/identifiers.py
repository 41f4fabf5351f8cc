"""The addresses, serials and names in a sentence, and whether a text holds them."""

import re
from collections.abc import Iterable

from netops_text.names import find_addresses
from netops_types import CauseKind, IncidentClass

_TOKEN = re.compile(r"\w+(?:[-./:]\w+)*")
_PREFIX = re.compile(r"(?<![\w.])\d{1,3}(?:\.\d{1,3}){3}/\d{1,2}\b")
_HOST = re.compile(r"(?<![\w.-])[a-z][\w-]*(?:\.[a-z][\w-]+){2,}\b")
# "Switch 9" and "Kitchen AP", but not "The AP" or "AP 5 GHz".
_SPACED_NAME = re.compile(
    r"\b(?:AP|Switch|Router|Gateway|Unit) \d+(?![\w.:%]\w| ?(?:GHz|%|min|hour|day|sec))\b"
    r"|\b(?!(?:The|This|That|An|One|Each|Every|No|Its|Any|Another|Only|Neither|Other|Which|UniFi) )[A-Z][a-z]+ AP\b"
)
_NAME_FIELD = re.compile(r'"(?:name|device|hostname|site)"\s*:\s*"([^"\\]{3,80})"')

# Letters and digits together that name nothing: quantities, times, standards and evidence ids.
_NOT_A_NAME = re.compile(
    r"""(?: [\d.:/-]+ (?:[a-z]{1,7}(?:/[a-z]+)?) (?:-[a-z]+)*
          | (?:\d+[dhms]){2,}
          | \d{4}-\d\d-\d\dt[\d:.]+z?
          | e\d+(?:[-/]e\d+)* | (?:port|vlan|channel|ch)-?\d+ | v\d+(?:\.\d+)+ | \d\d?-[a-z]{3}-\d{4}
          | (?:[a-z]+-)? (?:ipv[46]|v[46]|wpa[23]|l[1-7]|layer-[1-7]|wi-?fi-?\d?e?|cat-?\d[ae]?|rj-?45|md5
                         |sha-?\d+|dhcpv6|ospfv[23]|snmpv[123]c?|dot1[qx]|k8s|[0-9]x[0-9]|p\d\d)
            (?:[-/][a-z]+\d?)*
        )""",
    re.VERBOSE,
)
_DEVICE_WORDS = frozenset(
    {"ap", "wap", "uap", "sw", "usw", "gw", "rtr", "bng", "olt", "fw", "switch", "router"}
)
_ADJECTIVE_WORDS = frozenset(
    {"per", "non", "multi", "single", "inter", "cross", "to", "side", "level", "wide", "facing", "only"}
    | {"specific", "local", "related", "reported"}
)
_VOCABULARY = frozenset({*CauseKind, *IncidentClass})


def names_in_evidence(outputs: Iterable[str]) -> set[str]:
    """Names that only the evidence shows to be names ("Lobby AP"). A single word could be prose."""
    names = {name for output in outputs for name in _NAME_FIELD.findall(output)}
    return {name for name in names if not name.isalpha()}


def identifiers(sentence: str, known_names: Iterable[str] = ()) -> list[str]:
    found = _PREFIX.findall(sentence) + [written for written, _ in find_addresses(sentence)]
    found += [name for name in known_names if name in sentence and whole(name).search(sentence)]
    for identifier in sorted(found, key=len, reverse=True):
        sentence = sentence.replace(identifier, " ")
    found += _HOST.findall(sentence) + _SPACED_NAME.findall(sentence)
    found += [token for token in _TOKEN.findall(sentence) if _looks_like_a_name(token.lower())]
    return list(dict.fromkeys(found))


def _looks_like_a_name(token: str) -> bool:
    if any(letter.isdigit() for letter in token):
        return any(letter.isalpha() for letter in token) and not _NOT_A_NAME.fullmatch(token)
    parts = set(re.split("[-_]", token))
    hyphenated_device = "-" in token and bool(parts & _DEVICE_WORDS)
    return hyphenated_device and not parts & _ADJECTIVE_WORDS and token not in _VOCABULARY


def whole(identifier: str) -> re.Pattern[str]:
    # "sw-2" is not in "sw-21" or "sw-2-b", nor 10.0.0.1 in 10.0.0.10.
    return re.compile(rf"(?<!\w)(?<!\w-){re.escape(identifier)}(?!\w|-\w)", re.IGNORECASE)


def stands_in(identifier: str, text: str) -> bool:
    if whole(identifier).search(text):
        return True
    spellings = find_addresses(identifier)
    if len(spellings) == 1 and spellings[0][0] == identifier:
        return any(normal == spellings[0][1] for _, normal in find_addresses(text))
    # "sw-1/sw-2" and "sw-1:eth0" join two names. "xe-0/0/3" is one.
    parts = re.split(r"[/:](?=[^\W\d])", identifier)
    return len(parts) > 1 and all(whole(part).search(text) for part in parts)

"""Secrets that only a system's own syntax gives away: nothing beside them is named like one."""

import re
from collections.abc import Iterable, Iterator

from netops_security.cues import ANYWHERE, ITS_LINE, CuedSearch, Finder, Rule, Span
from netops_security.keys import holds_secret
from netops_security.keywords import WEAK
from netops_security.values import quoted_at

_VALUE = r"""("[^"\n]*"|'[^'\n]*'|[^\s;]+)"""
_NEXT_COLUMN = r"(?>[ \t]*+[|,]| *+\t)[ \t]*+"


class _Setting(Rule):
    """Its secret may stand in quotes."""

    def find(self, text: str, places: list[int]) -> Iterable[Span]:
        return _unquoted(text, [found.span(1) for found in self.matches(text, places)])


_SETTINGS = [
    # Here its place is certain, so it may be any word: `auth sha admin priv ...`.
    _Setting(
        rf"\bsnmp(?:-server)? community {_VALUE}(?= (?:(?i:r[ow])|authorization read-\w+|view \S+ (?i:r[ow]))\b)",
        "snmp",
    ),
    _Setting(
        r"(?m)\bsnmp-server host [\d.:a-f]+(?: vrf \S+)?(?: informs| traps)?(?: version (?:1|2c))? "
        r"(?!(?:version|vrf|informs?|traps?|community|use-vrf|filter-vrf)(?!\S))"
        rf"(?:(?<=version 1 )|(?<=version 2c )|(?=\S+\r?$|(?:{'|'.join(sorted(WEAK))}) ))"
        rf"(?!\d |encrypted |clear |public-key ){_VALUE}",
        "snmp",
    ),
    _Setting(rf"\bsnmp-server user [^\n]{{0,200}}?\bauth (?:md5|sha\S*) {_VALUE} priv\b", "snmp"),
    _Setting(rf"\bsnmp-server user [^\n]{{0,400}}?\bpriv (?:aes \d{{3}}|3?des) {_VALUE} access\b", "snmp"),
    _Setting(rf"\bsnmp (?:trap-group|mib community-map) {_VALUE}", "snmp"),
    _Setting(rf"\btrap-group {_VALUE} \{{", "trap-group"),
    _Setting(rf"\bsnmp(?:walk|get|bulkwalk) [^\n]{{0,100}}?-c ?{_VALUE}", "snmp"),
    _Setting(
        rf"\b(?:r[ow]community6?|option community|(?<!community )community-name|com2sec6? \S+ \S+)[ \t]+{_VALUE}",
        "communit",
        "com0sec",
        reach=7,
    ),
    # A command that makes an account may take its password with no keyword.
    _Setting(
        r"(?i)(?:\b(?:create|add) ?(?:[a-z]{3,10} )?(?:account|user)|(?:user|account)s? ?(?:add|create))"
        r" (?:[a-z][a-z-]*+ ){1,2}"
        r"(?![\w-]+=|ssh-|[a-z]++\d{1,3}\s)((?=\S{0,60}?\d)(?=\S{0,60}?[a-z])[^\s\"']{8,})",
        *("create", "add ", "adduser", "addaccount", "useradd", "accountadd"),
        reach=len("accounts "),
    ),
    _Setting(rf"\bsnmpv3 add community (?:hex )?\S+ (?:encrypted )?name (?:hex )?{_VALUE}", "snmp"),
    # A block about one community has it as its name.
    _Setting(rf"\bsnmp community\r?\n(?:[^\n]{{0,80}}\n){{0,2}}?[ \t]*(?:set )?name {_VALUE}", "snmp"),
    _Setting(
        rf"(?m)^[+-]?[ \t]*community {_VALUE} \{{\s*(?:authorization|clients|client-list|view)",
        "community",
        reach=ANYWHERE,
    ),
    _Setting(r"<community>\s*<name>([^<]+)</name>(?!\s*<members)", "<community>"),
    _Setting(
        rf"\b(?:(?:standby|vrrp|glbp)(?: \d+)?|nhrp) authentication (?:text )?(?!md5 ){_VALUE}",
        *("standby", "vrrp", "glbp", "nhrp"),
    ),
    _Setting(r"\br[01]kh[= ]['\"]?\S{1,100}?[ ,]\S{1,100}?[ ,]([^\s'\"]{8,})", "r0kh"),
    _Setting(r"(?m)^(?:\w+=\S+ )*00:00:00:00:00:00 (\S[^\n]{7,62})$", "00:00:00:00:00:00 ", reach=ANYWHERE),
    # hostapd's file of keys: a station's MAC, and one word that is no other address.
    _Setting(
        r"(?m)^(?:[0-9a-fA-F]{2}:){5}[0-9a-fA-F]{2} (?![\da-fA-F.:]+$|[a-z-]++[\d/.-]*+$)([^\s]{8,63})$"
    ),
    _Setting(r"(?m)^keyid=\S+ (?:\w+=\S+ )*[0-9a-fA-F:]{17} ([^\n]+)", "keyid="),
    # pppd's secrets: a client, a server, the secret and addresses.
    _Setting(
        rf"(?m)^[\"\w][^\s*]*+[ \t]+\*[ \t]+{_VALUE}[ \t]+(?:\*|\d+\.\d+\.\d+\.\d+)(?!\S)",
        " *",
        "\t*",
        reach=ITS_LINE,
    ),
    # FreeRADIUS: a row of radcheck, and a log line with auth_badpass on.
    _Setting(rf"""-Password['"]?{_NEXT_COLUMN}['"]?[:=]=['"]?{_NEXT_COLUMN}([^|\t\n]*[^|\s])""", "-Password"),
    _Setting(
        r"\bLogin (?:OK|incorrect)[^\n\[]{0,300}\[[^/\]\n]{0,200}/(?!<)([^\n]{1,200}?)\] \(from", "Login "
    ),
]

_JUNOS_SNMP = Rule(r"(?m)^([ \t]*)snmp \{\n(?:\1[ \t][^\n]*+\n)*+", "snmp {", reach=ANYWHERE)
_JUNOS_COMMUNITY = rf"\bcommunity {_VALUE}"
_ROUTEROS_SECTION = Rule(
    r"(?m)^/(snmp[ /]community|system[ /]script)\b.*+(?:\n(?!/).*+)*+", "/snmp", "/system"
)
_ROUTEROS_FIELD = r"\b(name|source)=(?:\\\r?\n *)?((?:\\\r?\n *|\S)++)"
_XML_ELEMENT = Rule(r"<([\w:.-]{1,80})(?: [^<>]{0,200})?>\s*+([^<]*[^<\s])\s*</\1>", "</", reach=ANYWHERE)
# A Kubernetes variable, a RADIUS attribute or a macro: one field names it, and the next holds it.
_NAMED_VALUE = Rule(
    r"""\b(?:name|attribute|macro)\\*["']?: *\\*["']?([\w{$}.-]{1,100})\\*["']?,?\s{1,80}"""
    r"""(?:["']?op["']?: \S{1,6} )?\\*["']?value\\*["']?: *([|>][+-]?\n( +).*+(?:\n\3.*+)*+|[^\r\n]+)""",
    *("name", "attribute", "macro"),
)
_KUBERNETES_SECRET = r"(?m)^[ -]*kind: ['\"]?Secret\b"
_KUBERNETES_DATA = (
    r"(?m)^( *)(?:- ( *))?(?:data|stringData):[ \t]*(?:(\{.*)|\r?\n((?:(?:\1 .*+)?\r?\n|\1 .++)*+))"
)


def _unquoted(text: str, spans: Iterable[Span]) -> Iterator[Span]:
    """For each that opens a string, its inside. A string that never closes is read only once."""
    read = 0
    for span in spans:
        inside = quoted_at(text, span[0]) if span[0] >= read else None
        read = inside[1] if inside else read
        yield inside or span


def _junos_communities(text: str, places: list[int]) -> Iterator[Span]:
    for block in _JUNOS_SNMP.matches(text, places):
        communities = re.compile(_JUNOS_COMMUNITY).finditer(text, *block.span())
        yield from _unquoted(text, (found.span(1) for found in communities))


def _routeros(text: str, places: list[int]) -> Iterator[Span]:
    for section in _ROUTEROS_SECTION.matches(text, places):
        secret = "name" if section[1].startswith("snmp") else "source"
        fields = re.compile(_ROUTEROS_FIELD).finditer(text, *section.span())
        yield from _unquoted(text, (field.span(2) for field in fields if field[1] == secret))


def _xml_elements(text: str, places: list[int]) -> Iterator[Span]:
    return (found.span(2) for found in _XML_ELEMENT.matches(text, places) if holds_secret(found[1], found[2]))


def _named_values(text: str, places: list[int]) -> Iterator[Span]:
    named = (found for found in _NAMED_VALUE.matches(text, places) if holds_secret(found[1], found[2]))
    return _unquoted(text, (found.span(2) for found in named))


def _kubernetes_secrets(text: str, _: list[int]) -> Iterator[Span]:
    start = 0
    for document in text.split("\n---"):
        if re.search(_KUBERNETES_SECRET, document):
            for data in re.compile(_KUBERNETES_DATA).finditer(text, start, start + len(document)):
                yield from [data.span(3)] if data[3] else _mapping_values(text, data)
        start += len(document) + len("\n---")


def _mapping_values(text: str, data: re.Match[str]) -> Iterator[Span]:
    """The values of a YAML mapping, with every line of those that have several."""
    own_indent = len(data[1]) + (2 if data[2] is not None else 0)
    key_indent = None
    for line in re.compile(r"^( *)(?=\S)([^\s:]+: *)?(.*?)\r?$", re.MULTILINE).finditer(text, *data.span(4)):
        if len(line[1]) <= own_indent:
            return
        key_indent = key_indent or len(line[1])
        if len(line[1]) > key_indent:
            yield line.end(1), line.end(3)
        elif line[3] and line[3][0] not in "|>":
            yield quoted_at(text, line.start(3)) or line.span(3)


SYNTAXES: list[Finder] = [
    *_SETTINGS,
    CuedSearch(_JUNOS_SNMP.cues, _junos_communities),
    CuedSearch(_ROUTEROS_SECTION.cues, _routeros),
    CuedSearch(_XML_ELEMENT.cues, _xml_elements),
    CuedSearch(_NAMED_VALUE.cues, _named_values),
    CuedSearch(["kind: "], _kubernetes_secrets),
]

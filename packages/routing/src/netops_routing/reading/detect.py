"""Telling a file's dialect by its header or its statements. Several look so alike that they would be misread."""

import re

from netops_routing.model import dialects
from netops_routing.model.dialects import EOS, EOS_MULTI_AGENT, IOS, IOS_XR, JUNOS, NX_OS, Dialect

UNKNOWN = "an unknown dialect"


def _lines(*starts: str) -> re.Pattern[str]:
    return re.compile(rf"^[ \t]*+(?:{'|'.join(starts)})", re.MULTILINE)


# What a router, or the tool that saved the file, says of it.
_BY_HEADER = {
    "Arista EOS": _lines(
        r"! ?device: .*EOS", r"! ?boot system \S+\.swi", r"!RANCID-CONTENT-TYPE: arista", r"! ?Arista "
    ),
    "Cisco NX-OS": _lines(
        r"version (?:[4-9]|10)\.\d+\(\d", r"!RANCID-CONTENT-TYPE: cisco-nx", r"!.{0,80}\bNX-?OS: version"
    ),
    "Cisco IOS-XR": _lines(r"!! IOS XR", r"!RANCID-CONTENT-TYPE: (?:cisco-xr|ios-xr)", r"! ?Cisco IOS XR"),
    "Cisco ASA": _lines(r"(?:ASA|PIX|NGFW) Version "),
    "RouterOS": _lines(r"# .{0,40} by RouterOS", r"#RANCID-CONTENT-TYPE: mikrotik"),
    "FortiOS": _lines(r"#config-version="),
    "Aruba AOS-CX": _lines(r"!Version (?:ArubaOS|AOS)-CX"),
    "Aruba ProCurve": _lines(r"; \S+ Configuration Editor"),
    "Ruckus FastIron": _lines(r"ver \d+\.\d"),
    "Nokia SR OS": _lines(r"# TiMOS-"),
}
# Statements that neither IOS nor FRR has. The first match counts.
_BY_STATEMENT = {
    "Cumulus NVUE or NCLU": _lines(r"nv set \S", r"net add \S"),
    "VyOS or EdgeOS": _lines(r"set interfaces ethernet ", r"ethernet eth\d+ \{"),
    "Junos": _lines(
        r"set (?:version \d|system host-name |interfaces \S|routing-options |protocols \S|groups \S)",
        r"(?:system|interfaces|routing-options|protocols|groups) \{",
    ),
    "RouterOS": _lines(r"/(?:interface|ip|ipv6|routing|system)[ /]\w"),
    "FortiOS": _lines(r"config (?:system|router) \w"),
    "Huawei VRP or Comware": _lines(r"sysname \S", r"ip route-static \d"),
    "Cisco ASA": _lines(r"nameif \S"),
    "Cisco IOS-XR": _lines(
        r"ipv4 address \d",
        r"end-policy\b",
        r"router static\b",
        r"interface (?:MgmtEth|Bundle-Ether)\d",
        r"interface \w*Gig\w+0/\d+/\d+/\d",
    ),
    "Cisco NX-OS": _lines(
        r"feature (?:bgp|ospf|ospfv3|isis|eigrp|interface-vlan|lacp|vpc|hsrp|nxapi)\b",
        r"vdc \S+ id \d",
        r"vrf context \S",
        r"ip router ospf \S+ area ",
        r"vrf member \S",
    ),
    "Arista EOS": _lines(
        r"service routing protocols model ",
        r"(?:no )?aaa root\b",
        r"transceiver qsfp ",
        r"vrf instance \S",
        r"management api ",
        r"neighbor \S+ (?:peer group|maximum-routes)\b",
        r"max-lsa 12000",
    ),
}
_HEAD_CHARACTERS = 4096
_INTERFACES_FILE = _lines(r"iface \S")
_SAYS_IOS = _lines(r"version (?:1[1-9]|2\d)\.\d+(?:\(\S+)?[ \t]*$")
_SAYS_FRR = _lines(r"frr (?:version|defaults) ")
_OTHER_RANCID_TYPE = _lines(r"[!#]RANCID-CONTENT-TYPE: (?!(?:cisco|ios|frr|zebra|quagga)\s)")
# IOS takes no "/24" on a port, and Linux has no such ports. EOS, NX-OS, OS10 and others all write so.
_LENGTH_ON_A_PORT = _lines(r"ip address [\d.]+/\d")
_NOT_LINUX = _lines(
    r"(?:no )?switchport\b",
    r"interface (?:Ethernet|Loopback|Vlan|Management|Port-[Cc]hannel|ethernet ?|loopback |vlan )\d",
    r"interface (?:\w+Ethernet )?\d+/\d",
    r"ip routing\b",
)
_SIGN_OF_IOS = re.compile(r" (?:mask )?255\.\d+\.\d+\.\d+|^[ \t]*ipv6 unicast-routing", re.MULTILINE)
_SIGN_OF_FRR = re.compile(
    r"(?:ip address|ip route|network) [\d.]+/|ebgp-requires-policy|ospf6|vtysh|ipv6? forwarding|interface lo\b"
)
_FRR_VERSION, _FRR_PROFILE = _lines(r"frr version (\d{1,3})\.(\d{1,3})"), _lines(r"frr defaults (\w+)")
_ROUTEROS_VERSION = _lines(r"#(?:.{0,40} by RouterOS| +(?:installed-)?version:) (\d{1,2})\.")
_SIGN_OF_ROUTEROS_6 = re.compile(
    r"^/routing (?:bgp (?:peer|network)|ospf network|filter(?: add.*)?$)|^/ip route (?:rule|vrf)|type=blackhole",
    re.MULTILINE,
)
_NAME = _lines(
    r"(?:hostname|sysname|switchname|(?:set system )?host-name|set hostname"
    r"|/system identity\s+set name=)[ \t]*['\"]?([\w.-]+)"
)
_SUBNET = re.compile(r"\b\d{1,3}(?:\.\d{1,3}){3}(?:/\d| (?:mask )?255\.)")
_ABOUT_ROUTING = re.compile(r"\b(?:interface|route|router|protocol)\b")


def dialect_of(text: str) -> Dialect | str:
    """Only its name, if it cannot be read. `text` has been cleaned."""
    head = text[:_HEAD_CHARACTERS]
    if _SAYS_IOS.search(head):
        return IOS
    if found := _first(_BY_HEADER, head):
        return _readable(found, text)
    if _SAYS_FRR.search(text) or _INTERFACES_FILE.search(text):
        return _frr(text)
    if _SAYS_IOS.search(text):
        return IOS
    if found := _first(_BY_STATEMENT, text):
        return _readable(found, text)
    if _OTHER_RANCID_TYPE.search(head) or (_LENGTH_ON_A_PORT.search(text) and _NOT_LINUX.search(text)):
        return UNKNOWN
    return _frr(text) if _SIGN_OF_FRR.search(text) and not _SIGN_OF_IOS.search(text) else IOS


def _readable(name: str, text: str) -> Dialect | str:
    if name == EOS.name:
        return EOS_MULTI_AGENT if "protocols model multi-agent" in text else EOS
    if name == "RouterOS":
        stated = _ROUTEROS_VERSION.search(text)
        is_new = int(stated[1]) > 6 if stated else not _SIGN_OF_ROUTEROS_6.search(text)
        return dialects.ROUTEROS_7 if is_new else dialects.ROUTEROS_6
    return {each.name: each for each in (IOS_XR, NX_OS, JUNOS)}.get(name, name)


def _frr(text: str) -> Dialect:
    stated, profile = _FRR_VERSION.search(text), _FRR_PROFILE.search(text)
    return dialects.frr_release(
        (int(stated[1]), int(stated[2])) if stated else (8, 4), profile[1] if profile else ""
    )


def _first(signs: dict[str, re.Pattern[str]], text: str) -> str | None:
    return next((dialect for dialect, sign in signs.items() if sign.search(text)), None)


def may_be_a_router(text: str) -> bool:
    """For a file in which the engine understood nothing."""
    return bool(_SUBNET.search(text) and _ABOUT_ROUTING.search(text))


def name_in(text: str) -> str | None:
    """The router's name, in any dialect."""
    found = _NAME.search(text)
    return found[1] if found else None

"""A ticket's incident class, from the words that people use for it."""

import re

from netops_types import IncidentClass

_AP = r"\b(?:w?aps?|ap's|uaps?|access.?points?)\b"
_GONE = (
    r"\b(?:down|off.?line|disconnect\w*|unreachable|dead|dark|missing|red|lost contact|dropped off"
    r"|not (?:respond|report|reachable|online|connect|show|check)\w*|stopped (?:report|respond)\w*)"
)
_EVERYTHING = (
    r"\b(?:(?:whole|entire) (?:site|building|property|network|campus|place)|site.?wide|everything)\b"
)

_SIGNS = {
    IncidentClass.SLOW_WIFI: (
        r"\b(?:slow\w*|sluggish|lag\w*|buffer\w*|crawl\w*|choppy|stutter\w*|speeds?|throughput|latency"
        r"|congest\w*|airtime|interference|(?:weak|poor|bad|low) (?:signal|coverage|performance))\b"
    ),
    IncidentClass.WHOLE_SITE_OUTAGE: (
        rf"{_EVERYTHING}[^.\n]{{0,60}}{_GONE}|\boutage\b|\bno internet\b|\b(?:site|internet) is {_GONE}"
    ),
    IncidentClass.AP_UNREACHABLE: rf"{_AP}[^\n]{{0,80}}{_GONE}|{_GONE}[^.\n]{{0,30}}{_AP}"
    r"|\bno wi-?fi\b|\bwi-?fi (?:is |went )?(?:down|out|dead|gone)\b",
    IncidentClass.BILLING_DISCONNECT: r"\b(?:billing|invoices?|suspended|suspension|overdue|unpaid)\b",
    IncidentClass.AP_FIRMWARE_STALE: r"\b(?:stale|old|outdated) firmware"
    r"|firmware[^.\n]{0,20}(?:stale|out.?of)",
    IncidentClass.MPSK_ROTATION: r"\b[mp]psk\b|\b(?:key|psk|passphrase) rotation\b",
    IncidentClass.IPAM_VLAN_CONFLICT: r"\b(?:ip|vlan|address|subnet) (?:conflict|overlap)"
    r"|\bduplicate (?:ip|vlan)",
    IncidentClass.CERT_ROTATION: r"\bcert(?:ificate)?s?\b[^.\n]{0,40}\b(?:expir|renew|rotat)",
    IncidentClass.CONFIG_DRIFT: r"\bconfig(?:uration)? drift",
}
_OUTAGES = {IncidentClass.WHOLE_SITE_OUTAGE, IncidentClass.AP_UNREACHABLE}


def infer_class(text: str) -> IncidentClass:
    """OTHER when the ticket shows no class, or several."""
    found = {name for name, signs in _SIGNS.items() if re.search(signs, text, re.IGNORECASE)}
    if found == _OUTAGES:
        return IncidentClass.WHOLE_SITE_OUTAGE
    return found.pop() if len(found) == 1 else IncidentClass.OTHER

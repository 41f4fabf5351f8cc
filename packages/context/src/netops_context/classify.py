"""A ticket's incident class, from the words that people use for it."""

import re
from typing import NamedTuple

from netops_context.spelling import respelt
from netops_types import IncidentClass

_AP = r"\b(?:w?aps?|ap's|uaps?|access.?points?)\b"
_GONE = (
    r"\b(?:down|off.?line|disconnect\w*|unreachable|dead|dark|missing|red|lost contact|dropped off"
    r"|not (?:respond|report|reachable|online|connect|show|check)\w*|stopped (?:report|respond)\w*)"
)
_EVERYTHING = (
    r"\b(?:(?:whole|entire) (?:site|building|property|network|campus|place)|site.?wide|everything)\b"
)

_SYMPTOMS = {
    IncidentClass.SLOW_WIFI: (
        r"\b(?:slow\w*|sluggish|lag\w*|buffer\w*|crawl\w*|choppy|stutter\w*|speeds?|throughput|latency"
        r"|tak(?:es?|ing) (?:ages|forever)"
        r"|congest\w*|airtime|interference|(?:weak|poor|bad|low) (?:signal|coverage|performance))\b"
    ),
    IncidentClass.WHOLE_SITE_OUTAGE: (
        rf"{_EVERYTHING}[^.\n]{{0,60}}{_GONE}|\boutage\b|\bno internet\b|\b(?:site|internet) is {_GONE}"
    ),
    IncidentClass.AP_UNREACHABLE: rf"{_AP}[^\n]{{0,80}}{_GONE}|{_GONE}[^.\n]{{0,30}}{_AP}"
    r"|\bno wi-?fi\b|\bwi-?fi (?:is |went )?(?:down|out|dead|gone)\b",
}
_ALERT = r"\b(?:alerts?|alarms?|pages|pager|triggers?|notifications?|zabbix)\b"
_NOISY = (
    r"\b(?:nois\w+|spam\w*|flap\w*|false|duplicate\w*|storm|flood\w*|tun(?:e|ing)|maintenance|dozens|too many"
    r"|keeps? (?:firing|coming|getting)|all (?:night|day)|over and over)\b"
)
_SWAPPED = r"\b(?:swap\w*|replac\w+|rma'?d?|exchanged)\b"
_TOPICS = {
    IncidentClass.BILLING_DISCONNECT: r"\b(?:bill(?:s|ed|ing)?|invoices?|suspen\w+|overdue|unpaid|paid|payments?"
    r"|arrears|debt|owes?|owing|non.?pay\w+|past.due|reconnect\w* fee)\b",
    IncidentClass.AP_FIRMWARE_STALE: r"\b(?:firmware|fw|upgrad\w+|sysupgrade|(?:software|image) (?:version|update)s?"
    r"|(?:old|older|new|latest|current) (?:version|release|image)s?|cves?|unpatched|out.of.date|outdated)\b",
    IncidentClass.MPSK_ROTATION: r"\b[mpdi]?psks?\b|\b(?:wi-?fi|wireless|new|old|wrong|incorrect|personal) "
    r"(?:keys?|pass\w+)\b|\b(?:keys?|pass(?:word|phrase)s?)\b[^.\n]{0,30}\b(?:rotat|chang|reject|wrong|incorrect)"
    r"|\b(?:rotat|chang)\w+ (?:\w+ ){0,2}(?:keys?|pass(?:word|phrase)s?)\b",
    IncidentClass.CONTROLLER_FAILURE: r"\b(?:controller|dashboard|portal|owgw|owprov)\b(?! (?:say|show|report|list)s)"
    r"[^.\n]{0,40}(?:\b(?:down|crash|restart|unreachable|dead|broken|50\d|error|time|hang|not|stale|slow|health)|n't)"
    r"|\b(?:log ?in(?:to| to)?|reach|open) the (?:\w+ )?(?:controller|dashboard)"
    r"|\b(?:pods?|crash.?loop\w*|oom\w*|kubernetes|k8s|every site|all (?:the |our )?sites)\b",
    IncidentClass.IPAM_VLAN_CONFLICT: r"\b(?:ipam|vlans?|vids?|subnets?|addressing|overlap\w*|trunk|allocat\w+)\b"
    r"|\b(?:ip|address|subnet|prefix)\w* (?:conflict|clash|collision)|\b(?:duplicate|same|conflicting) (?:ip|address)",
    IncidentClass.SITE_PROVISIONING: r"\b(?:provision\w*|go(?:es|ing)?.live|turn.?up|bring.?up|commission\w*"
    r"|installers?|onboard\w*|launch\w*|handover|new (?:site|building|property|install\w*))\b",
    IncidentClass.AP_SWAP: rf"{_SWAPPED}[^.\n]{{0,40}}(?:{_AP}|\b(?:unit|device)\b|ap[-_.])"
    rf"|(?:{_AP}|ap[-_.])[^\n]{{0,60}}{_SWAPPED}|\b(?:swap\w*|replacement|rma|serial|s/n)\b"
    r"|\bnew (?:ap|access point|unit)\b",
    IncidentClass.BANDWIDTH_VALIDATION: r"\b(?:bandwidth|rate.?limit\w*|throttl\w+|shap(?:ed|er|ing)|capped"
    r"|pay(?:s|ing)? for|provisioned speed)\b|\b(?:plan|package|tier)\b[^.\n]{0,40}(?:speed|mb)"
    r"|(?:speed|mb)[^.\n]{0,40}\b(?:plan|package|tier)\b",
    IncidentClass.TECH_DISPATCH: r"\b(?:dispatch\w*|truck.?roll|roll a truck|site visit|remotely"
    r"|send (?:out )?(?:some\w+|any\w+|an? (?:tech|engineer)\w*))\b",
    IncidentClass.CERT_ROTATION: r"\b(?:cert(?:ificate)?s?|tls|ssl|x\.?509|let'?s ?encrypt)\b"
    # Leases, sessions and contracts expire too, so the word alone counts only if nothing is named.
    r"|\b(?:anything|what(?:'s| is)?) (?:\w+ ){0,4}expir",
    IncidentClass.ALERT_TUNING: rf"{_ALERT}[^.\n]{{0,60}}{_NOISY}|{_NOISY}[^.\n]{{0,40}}{_ALERT}"
    rf"|\b\d+ {_ALERT}|\b(?:paged|paging|woken?)\b",
    IncidentClass.CONFIG_DRIFT: r"\b(?:drift\w*|source of truth|out of sync|what changed"
    r"|(?:who|someone|anyone|somebody) (?:chang|touch)\w+|diffs?|compliance|golden config\w*"
    r"|unauthori[sz]ed change)|\b(?:match|differ|deviat|audit|compar)\w*[^.\n]{0,40}\b(?:nautobot|netbox|config\w*"
    r"|intended|records?)\b|\bconfig\w*[^.\n]{0,40}\b(?:match|differ|deviat|audit)",
}
_SUFFERING = (
    r"\b(?:no|without|lost) (?:\w+ )?(?:internet|service|connect\w*|access|wi-?fi)\b|\bcut off\b"
    r"|\bno ?(?:body|one)\b[^.\n]{0,60}\b(?:has|can)\b"
    r"|\b(?:can'?t|cannot|can not|unable to|won'?t|doesn'?t|don'?t|isn'?t|aren'?t|not|stopped)"
    r" (?:\w+ )?(?:connect|get|join|work|load|brows|reach)"
    rf"|\b(?:complain\w*|drop\w*|freez\w+|intermittent\w*|broken|only get\w*|problems?|issues?|trouble"
    r"|nothing (?:\w+ )?(?:works?|loads?)|packet loss|hang\w*|stall\w*|flaky|kicked|unusable"
    r"|fail\w*+(?! (?:the |its )?(?:validation|audit|compliance)))\b"
    rf"|{_GONE}\b"
)
# An alert is called "AccessPointDown".
_HUMP = re.compile(r"(?<=[a-z]{3})(?=[A-Z][a-z]{3})")
_KEYWORDS = re.findall(
    r"\w+",
    """billing invoice suspended overdue payment firmware upgrade upgraded outdated password passphrase rotation
    controller dashboard overlap overlapping conflict duplicate provisioning provisioned replaced replacement swapped
    serial bandwidth throttled dispatch certificate certificates alerts flapping maintenance config configuration
    internet offline disconnected unreachable outage buffering nautobot netbox handover triggers
    suspension throttling incorrect overlaps conflicts remotely someone""",
)


class Classification(NamedTuple):
    incident_class: IncidentClass
    """OTHER when the ticket shows no class, or several."""
    symptom: IncidentClass
    topics: frozenset[IncidentClass]
    """Only OTHER when the words show neither a class nor any suffering, so that it may ask for any audit."""
    complains: bool


def classify(text: str, given: IncidentClass | None = None) -> Classification:
    """`given` is the caller's hint. It adds to what the words show."""
    text = _HUMP.sub(" ", text)
    text = respelt(text.lower().replace("\u2019", "'"), tuple(_KEYWORDS))
    symptoms = {name for name, signs in _SYMPTOMS.items() if re.search(signs, text)}
    topics = {name for name, signs in _TOPICS.items() if re.search(signs, text)}
    if given in _SYMPTOMS:
        symptoms = {given}
    elif given in _TOPICS:
        topics.add(given)
    suffers = bool(symptoms or re.search(_SUFFERING, text))
    complains = suffers or not topics
    if not (suffers or topics):
        topics = {IncidentClass.OTHER}
    if IncidentClass.WHOLE_SITE_OUTAGE in symptoms:
        symptoms.discard(IncidentClass.AP_UNREACHABLE)
    symptom = _only(symptoms)
    return Classification(
        given or (_only(topics) if topics else symptom), symptom, frozenset(topics), complains
    )


def speaks_of_access_points(text: str) -> bool:
    return bool(re.search(_AP, text.lower()))


def says_what_is_wrong(text: str) -> bool:
    return IncidentClass.OTHER not in classify(text).topics


def tells_of_trouble(text: str) -> bool:
    """Somebody suffers, which a mention of an invoice or an upgrade does not say."""
    reading = classify(text)
    return reading.complains and IncidentClass.OTHER not in reading.topics


def _only(found: set[IncidentClass]) -> IncidentClass:
    return next(iter(found)) if len(found) == 1 else IncidentClass.OTHER

"""The English that code can hold against a record. A sentence with any other word is an inference."""

import re
from functools import lru_cache
from typing import NamedTuple

_IRREGULAR = {"ran": "run", "sent": "send", "got": "get", "gave": "give", "heard": "hear", "saw": "see"}
_IRREGULAR |= {
    "seen": "see",
    "said": "say",
    "aps": "ap",
    "shown": "show",
    "held": "hold",
    "found": "find",
    "hung": "hang",
}


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """One spelling for "retry", "retries" and "retried"."""
    word = _IRREGULAR.get(word, word).replace("bour", "bor")
    word = re.sub(r"(?<=\w\w)ie[sd]$", "y", word)
    word = re.sub(r"(?<=\w\w[^su])s$|(?<=\w\w\w)(?:ed|ing)$", "", word)
    return re.sub(r"(?<=\w\w\w)e$|(?<=\w\w([^\W\dsl]))\1$", "", word)


def words_of(text: str) -> list[str]:
    """Also of a key, such as `rx_errors` or `ifOperStatus`."""
    return re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", text).lower())


def stems(text: str) -> frozenset[str]:
    return frozenset(map(stem, words_of(text)))


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


class State(NamedTuple):
    scale: str
    is_good: bool


_SCALES = {
    "link": (
        "up online connected reachable alive established operational responding responsive reconnected",
        "down offline disconnected unreachable dead dark lost gone idle unresponsive notconnect",
    ),
    "health": (
        "healthy ok okay fine well good normal working works functioning ready available succeeded successful",
        "unhealthy failed failing fails broken faulty unavailable notready unsuccessful",
    ),
    "admin": ("enabled", "disabled shutdown"),
    "duplex": ("fullduplex", "halfduplex"),
    "login": ("accept accepts accepted", "reject rejects rejected denied refused"),
    "adoption": ("adopted", "unadopted"),
    "validity": ("valid", "expired invalid"),
    "service": ("active", "inactive suspended"),
}
STATES = {
    word: State(scale, is_good)
    for scale, (good, bad) in _SCALES.items()
    for is_good, words in ((True, good), (False, bad))
    for word in words.split()
}
STATE_STEMS = {stem(word): state for word, state in STATES.items()}
# These are states as a field's name or value. In a sentence they are ordinary words.
FIELD_STATES = STATES | {
    "running": State("link", True),
    "on": State("admin", True),
    "error": State("health", False),
    "problem": State("health", False),
}
STATE_KEYS = stems("state status result kind phase health link oper admin duplex")
# A key with one of these names another thing than the record's own.
OF_ANOTHER = _set("upstream uplink peer neighbor remote parent next site gateway cut depends to via by")
PHRASES = {
    r"(full|half)[ _-]?duplex": r"\1duplex",
    r"(?:admin(?:istratively)? )?shut down|admin(?:istratively)?[ -]down|err-?disabled": "disabled",
    r"lost[ _]contact(?: with)?|(?:stopped|not) (?:checking in|reporting)": "disconnected",
    r"(?:failed|failing|fails|unable|refused) to": "not",
    r"(?:up|online) and running": "up",
    r"cut off": "cut",
    r"access[ _]point(s?)": r"ap\1",
    r"no longer|can ?not|(?:ca|wo)n['\u2019]t": "not",
    r"(\w+)n['\u2019]t": r"\1 not",
    r"(?:more|greater|higher) than|at least": "over",
    r"(?:less|fewer|lower) than|at most": "under",
    r"wi-fi": "wifi",
    r"no[ _]such[ _]name": "nxdomain",
    r"no_data": "nodata",
    r"answer(?:s|ed)(?: with)?(?= (?:nxdomain|nodata|refused|server[ _]failure))": "gives",
}

NOT = _set("not never off missing absent stopped")
NONE = _set("no none neither nothing without lacks lack zero")
EVERY = _set("all every each")
PRESENT = _set("is are has have now currently still remains remain present")
PAST = _set("was were had went ran got saw said")
CONJUNCTIONS = _set("and but while whereas yet although though with which where")
# A name after one of these is not what the sentence is about.
PREPOSITIONS = _set(
    "above at behind below beneath by for from in into on over through to under via toward towards"
)
ABOVE, BELOW = _set("above upstream feeds"), _set("behind below beneath under downstream hangs")
COMPARISONS = {"over": 1, "above": 1, ">": 1, "exceeds": 1, "under": -1, "below": -1, "<": -1}
_COUNTING = words_of("one two three four five six seven eight nine ten eleven twelve")
NUMBERS = {word: number for number, word in enumerate(_COUNTING, 1)} | {"once": 1, "twice": 2, "both": 2}

PARTS = stems("port link uplink interface cable session peer peering neighbor adjacency connection route")
KINDS = {"gateway": "gateway", stem("router"): "gateway", "switch": "switch", "ap": "ap"}
KINDS |= {"accesspoint": "ap"}
# A device's state is not the state of one of these.
WHOLES = _set("site network system controller internet")
# These state no fact.
FILLERS = stems(
    """a about according also an any appears are as at be been being by can controller count current currently
    device did do does evidence exist field for from get give go goes had has have here hold in into is it its
    itself list look mark monitoring name network nor now of on one or own present record remain report
    return roughly approximately s same say see set show since site state status still system that the their them
    there these they this those time to total value via was went were whose between end find carry or
    use give given come came then toward towards"""
)
NEUTRAL = FILLERS | PARTS

# What an engineer calls a field, by each word of its key.
_FIELD_WORDS = {
    "aaa": "radius server",
    "action": "rule",
    "active": "open firing raised",
    "address": "ip",
    "addresses": "ip",
    "airtime": "traffic busy channel utilisation utilization load radio",
    "alerts": "alarm problem open fired raised",
    "problems": "alert alarm open fired raised",
    "amount": "payment paid received",
    "as": "asn",
    "asn": "as",
    "attempts": "connection try",
    "band": "radio",
    "behind": "device below under downstream cut",
    "between": "conflict overlap share",
    "capable": "support could maximum",
    "clients": "user serve station wireless",
    "connected": "answer reply response",
    "cut": "behind",
    "dbm": "level power light",
    "down": "download",
    "dropped": "packet",
    "drop": "discard blackhole block",
    "errors": "counter",
    "events": "log",
    "expires": "certificate cert expiry",
    "fetch": "http page",
    "firmware": "version run software",
    "free": "address left pool",
    "hops": "send forward",
    "ip": "address",
    "issued": "renewed",
    "last": "latest",
    "lines": "configuration config configured run",
    "local": "own",
    "logs": "line",
    "mac": "address",
    "mbps": "speed rate",
    "mean": "average",
    "message": "log line",
    "nas": "radius",
    "neighbors": "neighbor",
    "owes": "debt balance",
    "packets": "match hit",
    "peer": "face cable",
    "poe": "power deliver",
    "received": "answer reply response back",
    "resolvers": "dns send",
    "routing": "snapshot",
    "secret": "key password",
    "vlans": "vlan",
    "uisp": "billing",
    "remote": "expect configured",
    "repeats": "time",
    "retry": "frame packet rate",
    "rx": "receive incoming input traffic passing",
    "seen": "heard report contact since",
    "sent": "ping probe packet",
    "serial": "number unit",
    "signal": "rssi heard",
    "size": "address pool byte",
    "sockets": "listen",
    "speed": "run negotiated linked",
    "started": "began since fired",
    "status": "http code",
    "subscriber": "customer account",
    "tx": "send transmit outgoing output traffic",
    "up": "link carrier upload",
    "upstream": "uplink above behind below under hang feed downstream parent attached plugged",
    "used": "use lease address",
    "username": "user login account",
    "watts": "power draw poe",
}
_FIELD_STEMS = {stem(word): stems(others) for word, others in _FIELD_WORDS.items()}

# A field or a log line with one of these speaks of a fault.
TROUBLE = stems(
    """error drop discard loss crc flap restart retry weak overdue owes unpaid problem failure fail alarm alert
    critical timeout exceeded exhausted crash killed full loop rogue wrong mismatch conflict overlap duplicate
    outage stale passive blackhole unresolved busy repeats warning deny nxdomain nodata"""
)


def other_words(own: frozenset[str]) -> frozenset[str]:
    return frozenset().union(*(_FIELD_STEMS.get(word, ()) for word in own))

"""The words by which a ticket may name a subscriber."""

import re
from collections.abc import Collection, Iterable

from netops_text.names import COMMON_WORDS, find_addresses, words

_WHO = r"\b(?:account|acct?|a/c|customer|cust|subscriber|sub|client|user(?:name)?|login|pppoe)"
_LABELLED = re.compile(
    rf"{_WHO}\.?(?: (?:id|no|number|name|user)\b\.?)? ?[:=#]? ?#?['\"]?(\w(?:[\w.@+-]*\w)?)", re.IGNORECASE
)
_USERNAME = re.compile(r"\b(?:username|login|pppoe user) ?[:=]? ?['\"]?([a-z]{3,})\b(?<!fails)(?<!failed)")
_WORD = r"[^\W\d_a-z][^\W\d_A-Z]++(?:['-]?[^\W\d_]{2,}+)?"
_PAIR = re.compile(rf"(?<![\w-])(?=({_WORD} {_WORD})(?![\w-]))")
_SINGLE = re.compile(rf"(?<![\w-])({_WORD})(?![\w-])")
# "j.smith", "unit12_b", "AC-1042": a letter first, and then a digit, a dot or an underscore.
_BARE_ID = re.compile(r"(?<![\w.@/:=-])(?=[\w-]*(?:\d|[._]\w))[^\W\d_][\w.-]{2,}\w(?![\w@=])")
_NOT_AN_ID = re.compile(
    r"^(?:ipv|wpa|wi-?fi|vlan|ether|eth|sfp|port|x\.?|ch|v)-?\d|\.(?:com|net|org|io)$", re.IGNORECASE
)
# Too long for a flat, a VLAN or a year, and with nothing before it that says what else it counts.
_BARE_NUMBER = re.compile(r"(?:^|(?<=\. )|(?<=\bfor )|(?<=\bis ))\d{5,9}(?![\w.:/-])", re.IGNORECASE)
_MAX_IDS = 2
_NOT_A_NAME = COMMON_WORDS | set(
    re.findall(
        r"\w+",
        """hi hello dear team urgent ticket fwd re is are can could please why does did check since front desk
        subscriber resident tenant caller account mr mrs ms wi fi""",
    )
)


def labelled(complaint: str, personal: Iterable[str]) -> list[str]:
    """Accounts and usernames, then such of the `personal` details as stand in the complaint."""
    ids = [found for found in _LABELLED.findall(complaint) if re.search(r"[\d@._]", found)]
    details = [detail for detail in personal if detail in complaint]
    found = [*ids, *_USERNAME.findall(complaint), *details]
    return list(dict.fromkeys(each for each in found if len(each) > 1 and not find_addresses(each)))


def authors(signature: str, personal: Iterable[str]) -> list[str]:
    """A subscriber who writes in may give their account or name only in the From line or the signature."""
    signed = [pair for pair in _PAIR.findall(signature)[:1] if not _NOT_A_NAME & set(words(pair))]
    return list(dict.fromkeys([*labelled(signature, personal), *signed]))


def possible_names(complaint: str, devices: Collection[str]) -> list[str]:
    """What may be a subscriber, though nothing says so: ids, then full names, then single names."""
    ids = [
        found
        for found in _BARE_ID.findall(complaint) + _BARE_NUMBER.findall(complaint)
        if found not in devices and not find_addresses(found) and not _NOT_AN_ID.search(found)
    ]
    plain = complaint.replace("'s ", " ")
    pairs = [pair.removesuffix("'s") for pair in _PAIR.findall(plain)]
    paired = "\n".join(pairs)
    singles = [word for word in dict.fromkeys(_SINGLE.findall(plain)) if word not in paired]
    names = [name for name in pairs + singles if not _NOT_A_NAME & set(words(name)[:1])]
    return list(dict.fromkeys(ids[:_MAX_IDS] + names))

"""The words by which a ticket may name a subscriber."""

import re
from collections.abc import Iterable

from netops_types.names import COMMON_WORDS, find_addresses, words

_WHO = r"\b(?:account|acct?|a/c|customer|cust|subscriber|sub|client|user(?:name)?|login|pppoe)"
_LABELLED = re.compile(
    rf"{_WHO}\.?(?: (?:id|no|number|name|user)\b\.?)? ?[:=#]? ?#?['\"]?(\w(?:[\w.@+-]*\w)?)", re.IGNORECASE
)
_USERNAME = re.compile(r"\b(?:username|login|pppoe user) ?[:=]? ?['\"]?([a-z]{3,})\b(?<!fails)(?<!failed)")
_WORD = r"[^\W\d_a-z][^\W\d_A-Z]+(?:['-]?[^\W\d_]{2,})?"
_PAIR = re.compile(rf"(?<![\w-])(?=({_WORD} {_WORD})(?![\w-]))")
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


def possible_names(complaint: str) -> list[str]:
    pairs = (pair.removesuffix("'s") for pair in _PAIR.findall(complaint.replace("'s ", " ")))
    return list(dict.fromkeys(pair for pair in pairs if not _NOT_A_NAME & set(words(pair)[:1])))

"""What a BGP session's last error says of why it is down. The words are the RFCs', which every router uses."""

import re
from typing import NamedTuple

from netops_types import CauseKind


class NotificationReason(NamedTuple):
    meaning: str
    step: str
    kind: CauseKind = CauseKind.BGP_SESSION_DOWN


_REASONS = {
    "maximum number of prefixes|prefix (?:limit|count)": NotificationReason(
        "one end announced more prefixes than the other allows",
        "Look for a leak in what is announced, or have the limit raised. The end with the limit must clear it.",
    ),
    r"bad peer as": NotificationReason(
        "one end expects another AS of the other",
        "Compare the AS numbers that both ends have for each other.",
        CauseKind.BGP_AS_MISMATCH,
    ),
    r"administrative(?:ly)? shutdown": NotificationReason(
        "it was shut down on purpose", "Ask who shut it down, and why.", CauseKind.BGP_SHUTDOWN
    ),
    r"de-?configured|unconfigured|connection rejected": NotificationReason(
        "one end is not set up to take it",
        "Ask whoever runs the other end whether it was removed or renumbered.",
    ),
    r"unacceptable hold time": NotificationReason(
        "one end refuses the other's hold time", "Agree on the timers."
    ),
    r"hold timer? expired|bfd down": NotificationReason(
        "the peer fell silent",
        "Check the link for loss and its MTU, any filter on TCP port 179, and both CPUs.",
    ),
    r"bad bgp identifier": NotificationReason(
        "one end refuses the other's router id", "Give each its own router id."
    ),
    r"unsupported (?:capability|version|optional)": NotificationReason(
        "the two ends do not support the same things", "Compare their address families and capabilities."
    ),
    r"out of resources?": NotificationReason(
        "one end ran out of memory", "Check its memory, and send it fewer routes."
    ),
    r"update message error": NotificationReason(
        "one end refused a malformed update",
        "Find the route in the log of the end that refused it, and filter it.",
    ),
    r"open message error": NotificationReason(
        "one end refused the other's settings", "Compare the AS numbers, router ids and address families."
    ),
}


def stated_reason(last_error: str | None) -> NotificationReason | None:
    """None for an error that only says that the session closed, or is waiting."""
    said = last_error or ""
    return next((reason for words, reason in _REASONS.items() if re.search(words, said, re.IGNORECASE)), None)

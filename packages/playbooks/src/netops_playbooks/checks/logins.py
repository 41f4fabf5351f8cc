"""What RADIUS has seen of a subscriber whose account is in order."""

from netops_network.tables import Seen, items
from netops_playbooks.case import Account, Case
from netops_playbooks.checks.history import around
from netops_playbooks.confidence import inferred
from netops_playbooks.findings import Finding, finding
from netops_types import CauseKind, Claim
from netops_types.capabilities import SESSIONS
from netops_types.subscriber_facts import AuthEvent

_MIN_DROPS = 5


async def login_leads(
    case: Case, account: Account, login: Seen[AuthEvent] | None, who: list[Claim]
) -> list[Finding]:
    if login and login.record.result == "reject":
        reason = f": {login.record.reason}" if login.record.reason else ", and RADIUS does not say why"
        rejected = finding(
            CauseKind.OTHER,
            [account.label],
            f"The last login of {account.label} was rejected{reason}.",
            [*who, login.shows(f"The login of {login.record.username} was rejected.", "result", "reason")],
            f"Read the RADIUS server's log for {login.record.username}, and have the subscriber try again.",
            basis=inferred("No check knows this reason for a reject."),
        )
        return [rejected]
    window = around(case.ticket.window)
    answer = (
        await case.ask(SESSIONS(username=account.username, limit=3, **window)) if account.username else None
    )
    drops = (answer.listing.counts or {}).get("ended", 0) if answer else 0
    if answer is None or drops < _MIN_DROPS:
        return []
    last = next((seen for seen in items(answer) if seen.record.end_cause), None)
    flapping = finding(
        CauseKind.FLAPPING,
        [account.label],
        f"The session of {account.label} has dropped {drops} times"
        + (f", last by {last.record.end_cause}." if last else "."),
        [*who, answer.header.shows(f"{drops} of its sessions ended.", "counts")],
        "Check the subscriber's own link, and the power of their router.",
        basis=inferred("Accounting shows the drops, and not why they happen."),
    )
    return [flapping]

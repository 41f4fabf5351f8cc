"""Firing alerts, written up as the ticket that a person would file."""

import re
import time
from typing import Any

from sqlalchemy import ColumnElement, Connection, func, select

from netops_service.alerts import IncomingAlert
from netops_service.masking import Masking, storable
from netops_service.tables import alerts
from netops_text.plain import one_line

_SITE, _DEVICES = "site: ", "alerting devices: "
_MAX_NAMES, _EXAMPLES = 12, 3
# A rule fires some minutes after its fault begins.
_LEAD_S = 15 * 60
# These describe the monitoring, and their words would pass for the subject of the ticket.
_OF_THE_MONITORING = re.compile(
    "severity|priority|job|prometheus.*|alertstate|team|instance|env(ironment)?|scope|class|component|target",
    re.IGNORECASE,
)


def described(alert: IncomingAlert, masking: Masking) -> dict[str, Any]:
    """Its columns. Masking comes before cutting, which could part a secret from its name."""
    labels = {name: value for name, value in alert.labels.items() if not _OF_THE_MONITORING.fullmatch(name)}
    subject, name, said, labels = masking.without_secrets(
        [{"site": alert.site, "device": alert.device}, alert.name, alert.said, labels]
    )
    site, device = subject.values()
    details = ", ".join(f"{label}={value}" for label, value in labels.items())

    def cut(text: str, limit: int) -> str:
        return storable(one_line(text, limit))

    return {
        "name": cut(name, 200),
        "site": site and cut(site, 80),
        "device": device and cut(device, 120),
        "text": cut(" ".join([*dict.fromkeys(said), f"({details})" if details else ""]), 500),
    }


def ticket_of(connection: Connection, own: ColumnElement[bool], masking: Masking) -> dict[str, Any]:
    """The columns of an investigation of the alerts that are its `own`. Its size does not grow with the storm."""
    began = func.min(alerts.c.starts_at)
    kinds = connection.execute(
        select(alerts.c.name, func.count(), began)
        .where(own)
        .group_by(alerts.c.name)
        .order_by(began, alerts.c.name)
        .limit(_MAX_NAMES)
    ).all()
    site, lines, devices = None, [], list[str]()
    for name, count, _ in kinds:
        query = select(alerts).where(own, alerts.c.name == name).order_by(alerts.c.starts_at, alerts.c.device)
        for alert in connection.execute(query.limit(_EXAMPLES)):
            site = site or alert.site
            devices += filter(None, [alert.device])
            subject = _in_words(name) + (f" on {alert.device}" if alert.device else "")
            lines.append(f"{subject}: {alert.text}" if alert.text else subject)
        if count > _EXAMPLES:
            lines.append(f"And {count - _EXAMPLES} more like it.")
    head = ['{}"{}"'.format(_SITE, site.replace('"', "'"))] if site else []
    head += [_DEVICES + ", ".join(dict.fromkeys(devices))] if devices else []
    ticket = "\n".join(head + lines)
    question, shown_site = masking.for_showing([ticket, site])
    since = min(kinds[0][2], time.time()) - _LEAD_S  # the clock may have stepped back
    return {"ticket": ticket, "question": question, "site": shown_site, "since": since}


def alerts_in(ticket: str) -> str:
    """On one line, without the ticket's head."""
    return "; ".join(line for line in ticket.split("\n") if not line.startswith((_SITE, _DEVICES)))


def _in_words(name: str) -> str:
    """BGPSessionDown as BGP Session Down. A name that has spaces is words already, and may hold a device's."""
    if " " in name:
        return name
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|_", " ", name)
    return spaced.replace("Wi Fi", "WiFi")

"""A line as a neutral record: without its sender's counters and clocks, which would keep its repeats apart."""

import re

from netops_fleet.kit.logs import syslog_severity
from netops_fleet.kit.rows import moment
from netops_fleet.syslog.lines import SyslogLine
from netops_text.plain import one_line
from netops_types.facts import Event, EventKind

# Cisco's and Arista's, then Huawei's.
_MNEMONIC = re.compile(r"%(?:[A-Z][A-Z\d_]*-){1,2}([0-7])-[A-Z\d_]+|%%\d\d[A-Z\d_-]+/([0-7])/\w+")
_JUNOS_TAG = re.compile(r"\b[A-Z][A-Z\d]+(?:_[A-Z\d]+)+(?=:)")
_TOPICS = re.compile(r"((?:[a-z\d-]+,)+[a-z\d-]+):? +")
_LEVELS = {"critical": 2, "error": 3, "warning": 4, "info": 6, "debug": 7}
_COUNTERS = re.compile(r"\[\d+\](?=:| )|(?<=kernel: )\[ *\d+\.\d+\] ")
# These echo commands and settings, with any secret in them.
_ECHO = re.compile(
    r"UI_(?:CFG_AUDIT|CMDLINE|JUNOSCRIPT|NETCONF)"
    r"|CFGLOG_LOGGEDCMD|ACCOUNTING-\d-CMD|AAA_ACCOUNTING|CMDRECORD"
)
_PORT = r"(?P<port>[A-Za-z][\w/.:-]*\w)"
_LINK = [
    re.compile(pattern)
    for pattern in (
        rf"Interface {_PORT}(?: \(.*?\))?, changed state to (?P<state>(?i:up|down))",
        rf"%ETHPORT-\d-IF_(?P<state>UP|DOWN)(?!_ADMIN|_ERROR)\w*: Interface {_PORT}",
        rf"SNMP_TRAP_LINK_(?P<state>UP|DOWN)\b.*ifAdminStatus up.*ifName {_PORT}",
        rf"(?<![\w/.:-]){_PORT}:? (?:NIC )?(?i:link (?:is )?(?P<state>up|down))\b",
    )
]
_KINDS: dict[EventKind, re.Pattern[str]] = {
    "change": re.compile(r"-CONFIG_I\b|-DB_COMMIT\b|\bUI_COMMIT:|\b(?:changed|added|removed) by \S+"),
    "restarted": re.compile(
        r"%SYS-\d-(?:RESTART|SYSTEM_RESTARTED)\b|router (?:was )?rebooted|kernel: Linux version"
    ),
}
_MAX_TEXT = 400


def event_of(line: SyslogLine) -> Event | None:
    text, level, code = line.text, line.level, None
    if _ECHO.search(text):
        return None
    if mnemonic := _MNEMONIC.search(text):
        text, level, code = text[mnemonic.start() :], int(mnemonic[1] or mnemonic[2]), mnemonic[0].lstrip("%")
    elif topics := _TOPICS.match(text):  # RouterOS's
        text, code = text[topics.end() :], topics[1]
        level = min((_LEVELS[topic] for topic in code.split(",") if topic in _LEVELS), default=level)
    elif tag := _JUNOS_TAG.search(text):
        code = tag[0]
    event = Event(
        time=moment(line.time),
        kind=next((kind for kind, pattern in _KINDS.items() if pattern.search(text)), "other"),
        device=line.sender,
        repeats=line.repeats if line.repeats > 1 else None,
        message=one_line(_COUNTERS.sub("", text), _MAX_TEXT),
        code=code,
        severity=syslog_severity(level),
    )
    if link := next(filter(None, (pattern.search(text) for pattern in _LINK)), None):
        event.kind = "connected" if link["state"].lower() == "up" else "lost_contact"
        # IOS calls it an error whenever somebody unplugs a laptop.
        event.port, event.severity = link["port"], None
    return event

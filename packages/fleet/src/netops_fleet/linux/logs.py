"""The lines of the journal, of syslog's files and of daemons' own logs."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from getpass import getuser
from zoneinfo import ZoneInfo

from netops_fleet.kit.getters import NotRunning, ReadBackTo, UnreadPart
from netops_fleet.kit.queries import Windowed
from netops_fleet.kit.rows import iso_time, moment
from netops_fleet.linux.commands import LOG_LINES
from netops_fleet.linux.shell import Parts
from netops_inventory.records import InventoryDevice
from netops_text.plain import one_line
from netops_types.facts import Event

_STAMP = re.compile(
    r"(?:(?P<iso>\d{4}[/-]\d\d[/-]\d\d[ T][\d:.]+(?:Z|[+-]\d\d:?\d\d)?)"
    r"|(?P<syslog>[A-Z][a-z]{2} +\d+ \d\d:\d\d:\d\d)"
    r"|(?P<bind>\d\d-[A-Z][a-z]{2}-\d{4} \d\d:\d\d:\d\d)\S*"
    r"|\[(?P<epoch>\d{10})\]) +(?P<message>.*)"
)
_FRR_CODE = re.compile(r".*?\[\w{5}-\w{5}\](?:\[EC \d+\])? ")
# They would keep a message's repeats apart: a process's id, Kea's thread, and nginx's worker and connection.
_IDS = re.compile(r"\[\d+\](?=:)|/\d+\.\d+(?=\])|\d+#\d+: (?:\*\d+ )?")
# An access log may have any name, and holds what visitors asked for.
_REQUEST = re.compile(r" HTTP/\d")
_LOGIN = re.compile(r"(?:sshd|sshd-session|sudo|systemd-logind): (?!.*(?i:fail|invalid|error|not allowed))")


def read(device: InventoryDevice, parts: Parts) -> Iterator[Event | ReadBackTo | NotRunning | UnreadPart]:
    logs = dict(parts.each("log")) | ({"system journal": parts["journal"]} if "journal" in parts else {})
    if not logs:
        yield NotRunning("logging")
    seen = set[tuple[datetime | None, str]]()
    for name, output in logs.items():
        program, _, file = name.partition(" ")
        if output.status or "not seeing messages from" in output.errors:
            yield UnreadPart(f"its {file} could not be read: {one_line(output.errors, 200)}")
        found = list(events(device, output.text, program))
        if not found and output.text.strip() and file != "journal":
            # A daemon in the foreground writes no times.
            lines = [line for line in output.text.splitlines() if not _REQUEST.search(line)][-20:]
            found = [
                Event(device=device.name, message=one_line(f"{program}: {line}")) for line in lines if line
            ]
        # A daemon may write both to its own file and to the system's.
        yield from (event for event in found if (event.time, event.message) not in seen)
        seen.update((event.time, event.message) for event in found)
        is_cut = output.text.count("\n") >= LOG_LINES
        yield ReadBackTo(found[0].time if found and is_cut else None)


def events(device: InventoryDevice, log: str, program: str) -> Iterator[Event]:
    zone = ZoneInfo(device.timezone)
    for found in filter(None, map(_STAMP.match, log.splitlines())):
        message = found["message"]
        if code := _FRR_CODE.match(message):
            message = message[code.end() :]
        elif program == "system":
            message = _IDS.sub("", message.partition(" ")[2])  # after the machine's name
        elif program != "frr":
            message = _IDS.sub("", re.sub(r"^(\w+)\[\d+:\w+\]", r"\1:", message))  # Unbound's has no colon
            message = message if message.startswith(program) else f"{program}: {message}"
        # The agent's own logins are no news.
        if not (_LOGIN.match(message) and (device.username or getuser()) in message):
            yield Event(time=_time(found, zone), device=device.name, message=one_line(message))


def _time(found: re.Match[str], zone: ZoneInfo) -> datetime | None:
    if found["iso"]:
        return iso_time(found["iso"].replace("/", "-"), zone)
    if found["epoch"]:
        return moment(found["epoch"])
    now = datetime.now(UTC)
    # Syslog gives no year.
    stamps = [found["bind"]] if found["bind"] else [f"{found['syslog']} {now.year + n}" for n in (1, 0, -1)]
    for stamp in stamps:
        try:
            time = datetime.strptime(stamp, "%d-%b-%Y %X" if found["bind"] else "%b %d %X %Y").replace(
                tzinfo=zone
            )
        except ValueError:
            continue
        if found["bind"] or time < now + timedelta(days=1):
            return time.astimezone(UTC)
    return None


def window(query: Windowed) -> tuple[int, int]:
    """As journalctl takes it."""
    since, until = query.window()
    return int(since.timestamp()), int(until.timestamp()) + 1

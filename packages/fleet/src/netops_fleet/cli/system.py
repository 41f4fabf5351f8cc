"""What a device says of itself: its version, its load, its log and its configuration."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from netops_fleet.cli import eos
from netops_fleet.cli.text import by_template, first
from netops_fleet.kit.logs import syslog_severity
from netops_fleet.kit.rows import iso_time, number, present, text, whole
from netops_fleet.kit.sensors import percentage
from netops_inventory.records import InventoryDevice
from netops_text.plain import one_line
from netops_types.facts import Event, EventKind
from netops_types.host_facts import Sensor
from netops_types.router_facts import ConfigSection

_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_STAMP = re.compile(rf"({'|'.join(_MONTHS)}) +(\d+) (?:\d{{4}} )?(\d\d:\d\d:\d\d)")
_MESSAGE = re.compile(r"%([A-Z][\w-]*?-(\d)-\w+) ?:.*")
# These echo commands, with any secret in them.
_ECHO = re.compile(r"CFGLOG|ACCOUNTING|CMD_|HA_EM")
_LINK = re.compile(r"Interface ([^\s,]+)(?: \(.*\))?(?:, changed state to| is) (up|down)", re.IGNORECASE)
_KINDS: dict[str, EventKind] = {"up": "connected", "down": "lost_contact"}
_MAX_TEXT = 400


def version(platform: str, said: str) -> Iterator[dict[str, Any]]:
    if platform == "eos":
        row = eos.reply(said)
        yield {
            "model": row["modelName"],
            "firmware": row["version"],
            "serial": text(row.get("serialNumber")),
            "detail": present(uptime_s=whole(row.get("uptime"))),
        }
        return
    row = by_template(platform, "show version", said)[0]

    def one(*keys: str) -> str | None:
        value = next(filter(None, map(row.get, keys)), None)
        return text(value[0] if isinstance(value, list) else value)

    yield {
        "model": one("hardware", "platform"),
        "firmware": one("version", "os"),
        "serial": one("serial"),
        "detail": present(uptime=one("uptime"), last_restart=one("reload_reason", "last_reboot_reason")),
    }


def cpu(device: InventoryDevice, said: str) -> list[Sensor]:
    if device.platform == "eos":
        used = 100 - eos.reply(said)["cpuInfo"]["%Cpu(s)"]["idle"]
    elif device.platform == "nxos":
        used = 100 - float(str(first(r"CPU states.*?([\d.]+)% idle", said)))
    else:
        used = float(str(first(r"one minute: (\d+)%", said)))
    return percentage(device.name, "cpu", "CPU", used)


def memory(device: InventoryDevice, said: str) -> list[Sensor]:
    if device.platform == "eos":
        row = eos.reply(said)
        size, used = row["memTotal"], row["memTotal"] - row["memFree"]
    elif device.platform == "iosxr":
        size, free = re.findall(r"Physical Memory: (\d+)M total \((\d+)M available", said)[0]
        used = int(size) - int(free)
    else:
        pattern = r"(?:Processor Pool Total|Memory usage): +(\d+)(?: Used:|K total,) +(\d+)"
        size, used = re.findall(pattern, said)[0]
    return percentage(device.name, "memory", "memory", number(used), number(size))


def events(device: InventoryDevice, said: str) -> Iterator[Event]:
    for line in said.splitlines():
        if (found := _MESSAGE.search(line)) and not _ECHO.search(found[1]):
            link = _LINK.search(found[0])
            yield Event(
                time=_time(line[: found.start()], ZoneInfo(device.timezone)),
                kind=_KINDS[link[2].lower()] if link else "other",
                device=device.name,
                message=one_line(found[0], _MAX_TEXT),
                code=found[1],
                severity=syslog_severity(int(found[2])),
                port=link and link[1],
            )


def _time(before: str, zone: ZoneInfo) -> datetime | None:
    """A stamp with no year is of the last such day."""
    if iso := first(r"(\d{4}-\d\d-\d\dT\S+)", before):
        return iso_time(iso, zone)
    if not (stamp := _STAMP.search(before)):
        return None
    now, year = datetime.now(UTC), first(r"(?:^| )(\d{4}) (?:[A-Z][a-z]{2} |\d\d:)", before)
    day = f"{_MONTHS.index(stamp[1]) + 1:02}-{stamp[2]:0>2} {stamp[3]}"
    years = [int(year)] if year else [now.year + 1, now.year, now.year - 1]
    times = (iso_time(f"{each}-{day}", UTC if " UTC" in before else zone) for each in years)
    return next((time for time in times if time and time <= now + timedelta(days=1)), None)


def sections(device: str, said: str) -> list[ConfigSection]:
    """Each block under its first line. Lines outside any block are grouped by how they begin."""
    found: dict[str, list[str]] = {}
    for block in re.split(r"\n(?=\S)", said):
        head, *body = (line.strip() for line in block.strip().splitlines() or ["!"])
        body = [line for line in body if line not in ("", "!")]
        if re.match(r"!|end\b|Building configuration|Current configuration", head):
            continue
        if body or head.startswith(("interface ", "route-map ", "router ")):
            found.setdefault(head, []).extend(body)
        else:
            found.setdefault(
                first(r"^((?:ip|ipv6) \S+|snmp-server|logging|aaa)", head) or "global", []
            ).append(head)
    return [ConfigSection(device=device, section=name, lines=lines) for name, lines in found.items()]

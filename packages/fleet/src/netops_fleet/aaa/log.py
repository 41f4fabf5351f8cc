"""FreeRADIUS's log, which alone says why a login was rejected."""

import asyncio
import os
import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, tzinfo
from pathlib import Path

from netops_fleet.kit import Environment, FleetError
from netops_fleet.kit.rows import mac
from netops_formats.files import user_path
from netops_types.facts import Event, Severity
from netops_types.subscriber_facts import AuthEvent

TAIL_BYTES = 4 * 1024 * 1024
_LINE = re.compile(r"(\w{3} \w{3} [ \d]\d [\d:]{8} \d{4}) : (\w+): (?:\(\d+\) +)?(.*)")
# A database error quotes the statement, and the stock one holds the password.
_QUOTED_SQL = re.compile(r"\b(near|VALUES|INSERT INTO|DETAIL|LINE \d+)\b.*")
# With auth_badpass on, the brackets hold "user/password".
_LOGIN = re.compile(
    r"(?P<verdict>Login OK|Login incorrect|Invalid user|Multiple logins|Rejected in post-auth)"
    r"(?: \((?P<reason>.*?)\))?(?: (?:\[MPP attempt\])?)?: \[(?P<user>(?:host/)?[^/\]]*).*\]"
    r" \(from client (?P<nas>.+?) port \d+(?: cli (?P<mac>[\w:.-]+))?"
)
# A reject is logged again as it leaves the server, or PEAP's tunnel. Only the first line says why.
_ECHO = re.compile(r"^Login incorrect$|was previously rejected")
_ECHO_WITHIN = timedelta(seconds=5)
_SEVERITIES: dict[str, Severity] = {"error": "error", "warning": "warning", "info": "info"}


@dataclass
class LoginLog:
    logins: list[AuthEvent]
    others: list[Event]
    is_cut: bool = False


async def read_log(environment: Environment, zone: tzinfo | None) -> LoginLog:
    where = environment.get("LOG_FILE")
    if where is None:
        raise FleetError("AAA_LOG_FILE is not set.")
    remote = re.fullmatch(r"([^/:]+):(/.+)", where.strip())
    text = await (
        _over_ssh(environment, *remote.groups()) if remote else asyncio.to_thread(_tail, Path(where.strip()))
    )
    log = LoginLog([], [], is_cut=len(text.encode()) >= TAIL_BYTES)
    latest: dict[str, AuthEvent] = {}
    for line in filter(None, map(_LINE.match, text.splitlines())):
        time = datetime.strptime(line[1], "%a %b %d %H:%M:%S %Y").replace(tzinfo=zone).astimezone(UTC)
        if login := _LOGIN.search(line[3]):
            latest[login["user"]] = _login(login, time, latest.get(login["user"]))
            log.logins.append(latest[login["user"]])
        elif line[2] != "Auth":  # one that was not understood may hold a password
            message, severity = _QUOTED_SQL.sub(r"\1 ...", line[3]), _SEVERITIES.get(line[2].lower())
            log.others.append(
                Event(time=time, device="RADIUS", message=message, code=line[2], severity=severity)
            )
    return log


def _login(line: re.Match[str], time: datetime, previous: AuthEvent | None) -> AuthEvent:
    verdict, reason = line["verdict"], line["reason"] or line["verdict"]
    if verdict == "Multiple logins":
        reason = f"{verdict} ({reason})"
    elif _ECHO.search(reason) and previous and previous.time and time - previous.time <= _ECHO_WITHIN:
        reason = previous.reason or reason
    is_accepted = verdict == "Login OK"
    return AuthEvent(
        username=line["user"],
        result="accept" if is_accepted else "reject",
        reason=None if is_accepted else reason,
        time=time,
        mac=mac(line["mac"]),
        nas=line["nas"],
    )


def _tail(path: Path) -> str:
    try:
        with user_path(path).open("rb") as file:
            file.seek(max(0, file.seek(0, os.SEEK_END) - TAIL_BYTES))
            return file.read().decode(errors="replace")
    except OSError as error:
        raise FleetError(f"AAA_LOG_FILE: cannot read {path}: {error.strerror}.") from None


async def _over_ssh(environment: Environment, device: str, path: str) -> str:
    from netops_fleet.kit.ssh import Command, Ssh  # asyncssh is slow to import, and seldom needed here

    tail = Command("tail -c {size} -- {path}")
    ssh = Ssh(environment).only([tail])
    try:
        return (await ssh.run(ssh.device(device), tail, size=TAIL_BYTES, path=path)).checked("tail")
    finally:
        await ssh.aclose()

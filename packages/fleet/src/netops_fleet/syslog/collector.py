"""The lines that some devices sent in a window, from every file that may hold them."""

import asyncio
import re
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cache
from pathlib import PurePosixPath
from zoneinfo import ZoneInfo

from netops_fleet.kit import Environment, FleetError
from netops_fleet.kit.cache import BriefCache
from netops_fleet.kit.known_devices import KnownDevices
from netops_fleet.kit.permits import System
from netops_fleet.syslog.clocks import correct
from netops_fleet.syslog.excerpts import FileExcerpt, excerpt
from netops_fleet.syslog.files import Files, LocalFiles, LogFile
from netops_fleet.syslog.lines import SyslogLine, parse
from netops_formats.files import MIB, user_path
from netops_text.plain import plural, some_of

MAX_BYTES, MAX_FILES = 32 * MIB, 500
_LEAST_BYTES = 64 * 1024
# What logrotate and a template add to a sender's name.
_ENDING = re.compile(r"(?:\.log)?(?:[-_.]\d{4}-?\d\d-?\d\d)?(?:\.log(?:\.\d+)?)?(?:\.gz)?$")
_LAG_S, _NEVER_SET_S = 1500, 30 * 86_400


@dataclass(frozen=True)
class _Reading:
    writes: bool = False


READ = _Reading()


@dataclass
class CollectedLog:
    lines: list[SyslogLine] = field(default_factory=list)
    """Also some from before and after the window."""
    clocks: dict[str, str] = field(default_factory=dict)
    """By sender, what is wrong with its clock."""
    gaps: list[str] = field(default_factory=list)


class Collector(System):
    def __init__(self, environment: Environment) -> None:
        super().__init__(environment)
        self.known = KnownDevices(environment)
        self._name, self._key = cache(self.known.name), cache(self.known.key)
        self._cache = BriefCache(10)
        try:
            self._zone = ZoneInfo(zone.strip()) if (zone := environment.get("TIMEZONE")) else None
        except (KeyError, OSError, ValueError):
            raise FleetError("SYSLOG_TIMEZONE is no time zone. Write it as Europe/Berlin.") from None
        where = environment.require("PATH").strip()
        self._files: Files
        if remote := re.fullmatch(r"([^/:]+):(/.*)", where):
            from netops_fleet.syslog.remote import RemoteFiles  # asyncssh is slow to import

            self._files, self._root = RemoteFiles(environment, remote[1], remote[2]), PurePosixPath(remote[2])
        else:
            self._files, self._root = LocalFiles(user_path(where)), PurePosixPath(user_path(where))

    async def aclose(self) -> None:
        await self._files.aclose()

    async def files(self) -> tuple[list[LogFile], list[str]]:
        self.check(READ)
        files, gaps = await self._files.find()
        if not files:
            raise FleetError(f"SYSLOG_PATH: there is no file in {self._root}. {' '.join(gaps[:1])}".strip())
        return files, gaps

    def label(self, file: LogFile) -> str:
        path = PurePosixPath(file.path)
        return path.name if path == self._root else str(path.relative_to(self._root))

    async def read(self, devices: Sequence[str] | None, since: datetime, until: datetime) -> CollectedLog:
        every, gaps = await self.files()
        wanted = {self._key(name): self._name(name) for name in devices or ()}
        owners = {file: self._owner(file, wanted) for file in every}
        has_own_files = bool(wanted) and set(owners.values()) >= set(wanted.values())
        files = [
            f for f in every if f.size and f.written >= since.timestamp() and (owners[f] or not has_own_files)
        ]
        # The first to be closed after the window are those that hold it.
        files.sort(key=lambda file: (not owners[file], file.written < until.timestamp(), file.written))
        log, left, known = CollectedLog(gaps=gaps), MAX_BYTES, Counter[tuple[float, str, str]]()
        deadline = time.monotonic() + self.environment.call_timeout_s / 2
        for at, file in enumerate(files):
            if left < _LEAST_BYTES or at >= MAX_FILES or time.monotonic() > deadline:
                names = some_of(map(self.label, files[at:]), 3)
                log.gaps.append(f"{plural(len(files) - at, 'file')} could not be read in one call: {names}.")
                break
            # One big file must leave room for the others.
            limit = max(_LEAST_BYTES, left - min(left // 2, sum(each.size for each in files[at + 1 :])))
            try:
                part, size = await self._part(file, since, until, limit)
            except FleetError as error:
                log.gaps.append(f"{self.label(file)} was not read: {error}")
                continue
            left -= size
            lines, senders = part.lines, {line.sender for line in part.lines}
            # A collector that files by device may know it by a better name than the one in its lines.
            is_stranger = len(senders) == 1 and not self.known.find(min(senders))
            if (owner := owners[file]) and is_stranger and self._key(min(senders)) != self._key(owner):
                lines = [SyslogLine(line.time, owner, line.text, line.level, line.repeats) for line in lines]
            mine = Counter[tuple[float, str, str]]()
            for line in (line for line in lines if not wanted or self._key(line.sender) in wanted):
                # One line may go to several files.
                mine[key := (line.time, line.sender, line.text)] += 1
                if mine[key] > known[key]:
                    known[key] += 1
                    log.lines.append(line)
            log.clocks |= {
                name: told for name, told in part.clocks.items() if not wanted or self._key(name) in wanted
            }
            log.gaps += part.gaps
        return log

    def _owner(self, file: LogFile, wanted: dict[str, str]) -> str | None:
        """The device after which it or its folder is named."""
        names = (_ENDING.sub("", part) for part in PurePosixPath(self.label(file)).parts) if wanted else ()
        return next(filter(None, (wanted.get(self._key(name)) for name in names)), None)

    async def _part(
        self, file: LogFile, since: datetime, until: datetime, limit: int
    ) -> tuple[CollectedLog, int]:
        async def read() -> tuple[CollectedLog, int]:
            found = await excerpt(self._files, file, since.timestamp(), until.timestamp(), self._zone, limit)
            return await asyncio.to_thread(self._understand, file, found), len(found.data)

        return await self._cache.get((file, since, until, limit), read)

    def _understand(self, file: LogFile, found: FileExcerpt) -> CollectedLog:
        log, label = CollectedLog(list(parse(found.data, self._zone, file.written))), self.label(file)
        if not log.lines:
            is_text = found.data.strip() and b"\0" not in found.data[:1024]  # wtmp and the journal are not
            is_unread = is_text or found.lacks_the_start
            return CollectedLog(
                gaps=[f"{label}: no line begins with a time and a sender."] if is_unread else []
            )
        for line in log.lines:
            line.sender = self._name(line.sender)
        ended = (
            file.written if found.reaches_the_end else min(file.written, max(e.time for e in log.lines[-20:]))
        )
        log.clocks = {
            sender: f"{told}, which was allowed for"
            for sender, told in correct(log.lines, ended, self._zone_error).items()
        }
        last = log.lines[-1]
        if (lag := ended - max(line.time for line in log.lines)) > _LAG_S:
            doubt = (
                f"{label} was written {lag / 3600:.1f} h after its last time: a slow clock, or a copied file"
            )
            log.clocks.setdefault(last.sender, doubt)
            log.gaps += [f"{doubt}."] if lag > _NEVER_SET_S else []
        if found.lacks_the_start:
            oldest = datetime.fromtimestamp(log.lines[0].time, UTC)
            log.gaps.append(
                f"{label} was read only back to {oldest:%Y-%m-%d %H:%M:%S} UTC. Ask for a shorter window."
            )
        return log

    def _zone_error(self, line: SyslogLine) -> float:
        if (device := self.known.find(line.sender)) is None:
            return 0
        as_read = datetime.fromtimestamp(line.time, self._zone)
        return as_read.replace(tzinfo=ZoneInfo(device.timezone)).timestamp() - line.time

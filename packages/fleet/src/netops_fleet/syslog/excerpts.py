"""The part of one file that holds a window. A big file is searched by time, and read up to a limit."""

import asyncio
import gzip
import zlib
from collections import deque
from datetime import tzinfo
from io import BytesIO
from statistics import median
from typing import NamedTuple

from netops_fleet.kit import FleetError
from netops_fleet.syslog.files import Files, LogFile
from netops_fleet.syslog.lines import parse
from netops_formats.files import MIB

MAX_PACKED, MAX_UNPACKED = 64 * MIB, 1024 * MIB
_SAMPLE, _BLOCK = 8192, 64 * 1024


class FileExcerpt(NamedTuple):
    data: bytes
    lacks_the_start: bool = False
    """The file has lines of the window before these."""
    reaches_the_end: bool = True


async def excerpt(
    files: Files, file: LogFile, since: float, until: float, zone: tzinfo | None, limit: int
) -> FileExcerpt:
    """Up to `limit` bytes. What the window leaves of them goes to the lines before it, which show what is new."""

    def time_of(sample: bytes) -> float | None:
        # Most senders' clocks are right.
        times = [line.time for line in parse(sample, zone, file.written)]
        return median(times) if times else None

    if file.path.endswith((".bz2", ".xz", ".zst", ".zip")):
        raise FleetError("only gzip is unpacked.")
    if file.path.endswith(".gz"):
        if file.size > MAX_PACKED:
            raise FleetError(f"it is larger than {MAX_PACKED // MIB} MiB.")
        packed = await files.read(file, 0, file.size)

        def unpack() -> FileExcerpt:
            kept, size, dropped, is_past = deque[bytes](), 0, False, False
            with gzip.GzipFile(fileobj=BytesIO(packed)) as stream:
                while not is_past and (block := stream.read(_BLOCK)):
                    if stream.tell() > MAX_UNPACKED:
                        raise FleetError(f"it unpacks to more than {MAX_UNPACKED // MIB} MiB.")
                    is_past = len(block) == _BLOCK and (time_of(block[-_SAMPLE:]) or 0) > until
                    kept.append(block)
                    size += len(block)
                    while size > max(limit, 2 * _BLOCK):
                        size, dropped = size - len(kept.popleft()), True
            return _whole_lines(b"".join(kept), dropped, not is_past)

        try:
            found = await asyncio.to_thread(unpack)
        except (OSError, EOFError, zlib.error) as error:
            raise FleetError(f"it cannot be unpacked: {error}.") from None
    else:
        low, end = 0, file.size
        while file.size > limit and end - low > _SAMPLE:
            middle = (low + end) // 2
            is_past = (time_of(await files.read(file, middle, _SAMPLE)) or 0) > until
            low, end = (low, middle) if is_past else (middle, end)
        end = min(file.size, end + _SAMPLE)
        start = max(0, end - limit)
        found = _whole_lines(await files.read(file, start, end - start), start > 0, end == file.size)
    began = time_of(found.data[:_SAMPLE])
    return found._replace(lacks_the_start=found.lacks_the_start and (began is None or began >= since))


def _whole_lines(data: bytes, is_cut: bool, reaches_the_end: bool) -> FileExcerpt:
    data = data.partition(b"\n")[2] if is_cut else data
    return FileExcerpt(data if reaches_the_end else data.rpartition(b"\n")[0], is_cut, reaches_the_end)

"""A DHCP or DNS server that runs on a device, and the files from which it works."""

from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass

from netops_fleet.kit import FleetError
from netops_fleet.linux.commands import MAX_FILE_BYTES
from netops_fleet.linux.shell import Parts

_MAX_INCLUDE_DEPTH = 5


@dataclass(frozen=True)
class Daemon:
    device: str
    program: str
    arguments: list[str]
    fetch: Callable[..., Awaitable[Parts]]

    def option(self, flag: str) -> str | None:
        """The value after a flag, or joined to it."""
        for word, following in zip(self.arguments, [*self.arguments[1:], None], strict=False):
            if word == flag or (len(flag) == 2 and word.startswith(flag)):
                return word.removeprefix(flag) or following
        return None

    async def read(self, *patterns: str) -> dict[str, str]:
        """The files that match, by name. Raises FleetError if one cannot be read whole."""
        found = {}
        for file, output in (await self.fetch(*patterns)).each("file") if patterns else ():
            found[file] = output.checked(f"a read of {file}").removeprefix("\ufeff")
            if len(output.text.encode()) >= MAX_FILE_BYTES:
                raise FleetError(f"{file} is over {MAX_FILE_BYTES >> 20} MiB.")
        return found

    async def configuration(self, *usual: str, flag: str) -> tuple[str, str]:
        """Its main file's name and text."""
        candidates = [given] if (given := self.option(flag)) else usual
        if not (found := await self.read(*candidates)):
            raise FleetError(f"{candidates[0]} was not found.")
        return next(iter(found.items()))

    async def with_includes(
        self, files: dict[str, str], includes: Callable[[str], list[str]]
    ) -> dict[str, str]:
        found, newest = dict(files), files
        for _ in range(_MAX_INCLUDE_DEPTH):
            read = await self.read(*(pattern for text in newest.values() for pattern in includes(text)))
            newest = {file: text for file, text in read.items() if file not in found}
            found |= newest
        return found


def running(parts: Parts) -> Iterator[tuple[str, str, list[str]]]:
    """Each daemon's program, process id and arguments. Its helper processes have the same arguments."""
    seen = set()
    for name, output in parts.each("daemon"):
        program, pid = name.split()
        if output.text and output.text not in seen:
            seen.add(output.text)
            words = output.text.rstrip("\0").split("\0")
            yield program, pid, words[1:] or words[0].split()[1:]  # nginx rewrites them as one

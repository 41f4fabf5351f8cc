"""A collector's files over SSH. It needs GNU find."""

from base64 import b64decode

from netops_fleet.kit import Environment, FleetError
from netops_fleet.kit.ssh import Command, Ssh
from netops_fleet.syslog.files import LogFile
from netops_formats.files import MIB
from netops_text.plain import one_line

_LIST = Command(r"find -H {path} -type f -printf '%s %T@ %p\0'")
_READ = Command("tail -c +{start} -- {path} | head -c {size} | base64")
_BYTES_AT_ONCE = 8 * MIB


class RemoteFiles:
    def __init__(self, environment: Environment, device: str, path: str) -> None:
        self._ssh = Ssh(environment).only([_LIST, _READ])
        self._device, self._path = self._ssh.device(device), path

    async def find(self) -> tuple[list[LogFile], list[str]]:
        output = await self._ssh.run(self._device, _LIST, path=self._path)
        entries = (entry.split(" ", 2) for entry in (output.text or output.checked("find")).split("\0")[:-1])
        files = [LogFile(path, int(size), float(written)) for size, written, path in entries]
        return files, [one_line(output.errors, 200)] if output.status else []

    async def read(self, file: LogFile, start: int, size: int) -> bytes:
        data, end = bytearray(), min(start + size, file.size)
        for at in range(start, end, _BYTES_AT_ONCE):
            wanted = min(_BYTES_AT_ONCE, end - at)
            output = await self._ssh.run(self._device, _READ, path=file.path, start=at + 1, size=wanted)
            # The status is that of the last program, so only its silence shows that the first has failed.
            if not output.checked("base64") and output.errors:
                raise FleetError(one_line(output.errors, 200))
            data += b64decode(output.text)
        return bytes(data)

    async def aclose(self) -> None:
        await self._ssh.aclose()

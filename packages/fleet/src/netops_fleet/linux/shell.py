"""Running a script on a Linux device, and cutting its output into the parts that it names."""

import json
import re
from collections.abc import Iterator

from netops_fleet.kit import FleetError
from netops_fleet.kit.rows import Row, rows
from netops_fleet.kit.ssh import Command, Output, Ssh
from netops_inventory.records import InventoryDevice


class Parts(dict[str, Output]):
    def text(self, name: str, program: str) -> str:
        """Raises FleetError if the program failed."""
        if name not in self:
            raise FleetError(f"{program} did not run.")
        return self[name].checked(program)

    def said(self, name: str) -> str:
        """For a program that may be missing, or fail in part."""
        return self[name].text if name in self else ""

    def rows(self, name: str, program: str = "iproute2's ip") -> list[Row]:
        return rows(json.loads(self.text(name, program) or "[]"))

    def each(self, kind: str) -> Iterator[tuple[str, Output]]:
        """Those whose name begins with this word, by the rest of their name."""
        for name, output in self.items():
            if name.startswith(f"{kind} "):
                yield name.removeprefix(f"{kind} "), output


def parts_of(output: Output) -> Parts:
    errors = dict(re.findall(r"\x1e(.*)\n([^\x1e]*)", output.errors))
    found = re.findall(r"\x1e(.*)\n([^\x1e]*)\x1f(\d+)", output.text)
    # A login that runs nothing, or is cut off, must not read as a device that has nothing.
    if output.status not in (0, 1) or (not found and (output.text or (output.errors and output.status))):
        Output(output.status or 1, "" if found else output.text, output.errors.rpartition("\x1e")[2]).checked(
            "Its shell"
        )
    return Parts({name: Output(int(status), text, errors.get(name, "")) for name, text, status in found})


def lines_by_file(output: str) -> dict[str, list[str]]:
    """From `grep -H`."""
    found: dict[str, list[str]] = {}
    for file, _, line in (line.partition(":") for line in output.splitlines()):
        found.setdefault(file, []).append(line)
    return found


class Shell(Ssh):
    async def parts(self, device: InventoryDevice, script: Command, *arguments: str | int) -> Parts:
        return parts_of(await self.run(device, script, arguments=list(map(str, arguments))))

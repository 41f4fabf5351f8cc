"""FRR routers, reached over SSH."""

import json
import re
from typing import Any

from netops_fleet.kit import FleetError
from netops_fleet.kit.ssh import Command
from netops_fleet.linux.driver import Linux
from netops_fleet.linux.shell import Parts
from netops_inventory.records import InventoryDevice
from netops_text.plain import one_line

# Not running a protocol is an answer, and no failure.
_NOT_IN_USE = ("is not running", "instance not found", "not enabled")
# FRR 10 opens the object for a peer's routes before it knows that it will refuse, and the refusal is another.
_DOUBLED_BRACES = re.compile(r"\A\s*\{\s*(\{.*\})\s*\}\s*\Z", re.DOTALL)


def answer_in(parts: Parts, name: str) -> str:
    """Empty if its daemon was not asked, or does not run."""
    if name not in parts or any(sign in parts[name].text[:300] + parts[name].errors for sign in _NOT_IN_USE):
        return ""
    return parts.text(name, "vtysh")


class FrrShell(Linux):
    async def json(self, device: InventoryDevice, command: Command, **values: str) -> Any:
        output = await self.run(device, command, **values)
        said = output.text[:300] + output.errors
        if not output.text.lstrip().startswith(("{", "[")) and any(sign in said for sign in _NOT_IN_USE):
            if "zebra" in said:
                raise FleetError("FRR's zebra daemon is not running.")
            return {}
        text = _DOUBLED_BRACES.sub(r"\1", output.checked(command.program))
        try:
            return json.loads(text[max(0, text.find("\n{")) if text.startswith("%") else 0 :] or "{}")
        except ValueError:
            raise FleetError(f"It did not answer with JSON. It said: {one_line(text, 200)}") from None

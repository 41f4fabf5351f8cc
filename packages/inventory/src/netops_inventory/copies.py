"""The last good copy of each source, so that the inventory works while the source is down."""

import hashlib
import socket
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from ipaddress import ip_address
from pathlib import Path

from pydantic import BaseModel, Field, ValidationError

from netops_inventory.records import InventorySource
from netops_text.plain import one_line, printable

STATE_VARIABLE = "XDG_STATE_HOME"
_LOOK_UPS_AT_ONCE = 32


class SourceRow(BaseModel, defer_build=True, str_strip_whitespace=True, coerce_numbers_to_str=True):
    """All that a source may say of a device. It has no say in who logs in, with what, or by which way."""

    name: str = Field(pattern=r"^\w[\w .:/()+&,@#'-]*$", max_length=128)
    host: str = Field(pattern=r"^(?:[A-Za-z0-9][A-Za-z0-9_.-]*|[0-9a-fA-F:.]+)$", max_length=253)
    platform: str | None = None
    site: str | None = None
    port: int | None = Field(default=None, ge=1, le=65535)
    timezone: str | None = None


class Copy(BaseModel, defer_build=True):
    read_at: datetime
    rows: list[SourceRow]
    """Each with an address as its host."""
    skipped: list[str]


def is_inside(address: str, source: InventorySource) -> bool:
    try:
        return any(ip_address(address) in network for network in source.networks)
    except ValueError:
        return False


def copy_of(entries: Sequence[Mapping[str, object]], now: datetime, old: Copy | None) -> Copy:
    """A name is looked up now and its address is kept, so that it cannot lead elsewhere later."""
    known = {row.name: row.host for row in (old.rows if old else ())}

    def read(entry: Mapping[str, object]) -> SourceRow | str:
        place = f"'{one_line(printable(str(entry.get('name') or '')), 60)}'"
        try:
            row = SourceRow.model_validate(
                {key: value for key, value in entry.items() if value not in (None, "")}
            )
            address = socket.getaddrinfo(row.host, None, type=socket.SOCK_STREAM)[0][4][0]
        except ValidationError as error:
            first = error.errors()[0]
            return (
                f"{place}: {first['loc'][0]}: is {'missing' if first['type'] == 'missing' else 'not valid'}."
            )
        except (OSError, UnicodeError):
            if row.name not in known:
                return f"{place}: host: its name does not resolve."
            address = known[row.name]  # the resolver may be what is down
        return row.model_copy(update={"host": address})

    with ThreadPoolExecutor(_LOOK_UPS_AT_ONCE) as pool:
        found = list(pool.map(read, entries))
    rows = [each for each in found if isinstance(each, SourceRow)]
    return Copy(read_at=now, rows=rows, skipped=[each for each in found if isinstance(each, str)])


class Copies:
    def __init__(self, inventory: Path, variables: Mapping[str, str]) -> None:
        state = Path(variables.get(STATE_VARIABLE) or Path.home() / ".local/state")
        self._inventory, self._folder = inventory.resolve(), state / "netops-agent" / "inventory"

    def path(self, source: InventorySource) -> Path:
        key = f"{self._inventory} {source.file and source.file.resolve()}".encode(errors="surrogateescape")
        return self._folder / f"{source.kind}-{hashlib.sha256(key).hexdigest()[:12]}.json"

    def load(self, source: InventorySource) -> Copy | None:
        try:
            return Copy.model_validate_json(self.path(source).read_bytes())
        except (OSError, ValidationError):
            return None

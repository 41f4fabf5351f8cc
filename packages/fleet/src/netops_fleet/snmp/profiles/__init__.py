"""What each MIB holds, as data: the TOML files of this folder. docs/snmp.md gives their form."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, model_validator

from netops_fleet.snmp.values import ENTERPRISES
from netops_types.facts import DeviceKind
from netops_types.host_facts import SensorKind

# The order in which they have their say on a device's kind and model.
_FILES = ("olts", "radios", "power", "switches", "standard")


def _listed(given: Any) -> list[Any]:
    return given if isinstance(given, list) else [given]


class FieldSource(BaseModel, extra="forbid"):
    """Where one field of a row comes from. "1.2.3/10" is short for an `oid` and a `divide`."""

    oid: str | None = None
    """A column, or a single value if it ends in .0. Below the profile's root, unless it begins with a dot."""
    gives: str | bool | None = None
    """In place of the value: wherever the OID has one or, with no OID, always."""
    at_least: float | None = None
    """A smaller value counts as none."""
    index: list[int] | None = None
    """The slice of the row's index that finds its value or, with no OID, that is its value."""
    trim: int = 0
    """How many numbers this column's index has beyond the row's. chains_dbm takes all the values that it then has."""
    divide: float = 1
    add: float = 0
    ignore: list[float] = []
    """What it gives when it has no reading."""
    means: dict[str, str | bool | int] | None = None
    """For a code. Any other code gives nothing."""
    pattern: re.Pattern[str] | None = None
    """Of a text: the part to take."""
    prefix: str = ""
    """Put before a text."""
    form: Literal["milliwatts", "signed16", "serial", "slot_port"] | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_short_form(cls, given: Any) -> Any:
        if not isinstance(given, str):
            return given
        oid, _, divide = given.partition("/")
        return {"oid": oid, "divide": divide or 1}


Sources = Annotated[list[FieldSource], BeforeValidator(_listed)]
"""The first that has a value is taken."""
Table = dict[str, Sources]
"""By field. It has a row for each index of its first field. With a field `only`, just where that has a value."""


class Gauge(BaseModel, extra="forbid"):
    kind: SensorKind
    name: str
    value: Sources
    """Of a `state`: ok, warning or critical."""
    label: Sources = []
    """Tells the rows of a column apart. By default, their index."""
    limit: Sources = []
    only: Sources = []
    unit: str | None = None


class Profile(BaseModel, extra="forbid"):
    root: str
    """It applies to any agent that has something here. Below `enterprises`, unless it begins with a dot."""
    kind: DeviceKind | None = None
    device: Table = {}
    sensors: list[Gauge] = []
    ports: list[Table] = []
    poe_milliwatts: str | None = None
    """A column with the index of POWER-ETHERNET-MIB's ports."""
    optics: list[Table] = []
    radio_links: list[Table] = []
    """The first of these that has rows is taken. Likewise `onus`."""
    onus: list[Table] = []
    asks_each_onu: bool = False
    """The OLT fetches an ONU's light when it is asked, which is too slow for list_sensors."""
    bgp_peers: list[Table] = []

    def oid(self, written: str = "") -> str:
        if written.startswith("."):
            return written[1:]
        root = self.root[1:] if self.root.startswith(".") else f"{ENTERPRISES}.{self.root}"
        return f"{root}.{written}" if written else root


class Description(BaseModel, extra="forbid"):
    pattern: re.Pattern[str]
    """Searched for in sysDescr. It may have the groups `model` and `firmware`."""
    kind: DeviceKind | None = None


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))


@cache
def profiles() -> dict[str, Profile]:
    """One with a list of roots, for a MIB that each product has a copy of, stands for several."""
    written = {name: keys for file in _FILES for name, keys in _read(file).items()}
    return {
        name if isinstance(keys["root"], str) else f"{name} {root}": Profile(**keys | {"root": root})
        for name, keys in written.items()
        for root in _listed(keys["root"])
    }


@cache
def descriptions() -> list[Description]:
    return [Description(**keys) for keys in _read("descriptions")["descriptions"]]

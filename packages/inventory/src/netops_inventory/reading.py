"""inventory.toml, with the last good copy of each of its sources. An entry with a mistake is named and skipped."""

import os
import re
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from netops_formats.files import MIB, read_text, user_path
from netops_formats.toml import read_toml
from netops_inventory.copies import Copies, is_inside
from netops_inventory.platforms import platform_called
from netops_inventory.records import Inventory, InventoryDevice, InventorySource
from netops_text.plain import one_line, printable, suggest
from netops_types.errors import UsageError

MAX_INVENTORY_BYTES = 16 * MIB
_KEYS = ("known_hosts", "defaults", "platforms", "source", "device")
_OF_ONE_DEVICE = ("name", "host", "legacy_ssh")
_NAMES_A_SECRET = re.compile(r"""_env["']?\s*=\s*["']+\s*(\w+)""")
Entry = dict[str, Any]
Model = TypeVar("Model", bound=BaseModel)


def read_inventory(
    file: Path, platforms: Collection[str] = (), variables: Mapping[str, str] = os.environ
) -> Inventory:
    """Raises UsageError. `platforms` are all that exist, which the presets know and one server does not."""
    document = read_toml(file, MAX_INVENTORY_BYTES)
    if unknown := next((key for key in document if key not in _KEYS), None):
        raise UsageError(f"{file}: {unknown}: no such key. {suggest(unknown, _KEYS)}")
    defaults = _defaults(document, file)
    stated = {name.casefold(): str(value) for name, value in _table(document, "platforms", file).items()}
    known_hosts = file.parent / user_path(str(document.get("known_hosts", "~/.ssh/known_hosts")))
    inventory = Inventory(known_hosts=known_hosts, devices=[], sources=_sources(document, file))
    names: set[str] = set()
    for place, entry, source in _entries(document, file, inventory, Copies(file, variables)):
        try:
            if source:
                entry["platform"] = _platform_of(entry, stated, defaults, place)
            merged = {"platform": stated.get(str(entry.get("name")).casefold())} | defaults | entry
            if isinstance(entry.get("snmp"), dict):
                merged["snmp"] = defaults.get("snmp", {}) | entry["snmp"]
            device = _validated(InventoryDevice, merged | {"platform": merged["platform"] or "?"}, place)
            device.key_file = device.key_file and file.parent / user_path(device.key_file)
            if device.name.casefold() in names:
                raise UsageError(f"{place}: that name is used twice.")
            names.add(device.name.casefold())
            if device.platform == "?":
                inventory.unrecognised.append(device)
                raise UsageError(
                    f"{place}: platform: is missing. `netops-agent init --learn-platforms` tries it."
                )
            if platforms and device.platform not in platforms:
                hint = suggest(device.platform, platforms)
                raise UsageError(f"{place}: platform: '{device.platform}' is not allowed. {hint}")
        except UsageError as error:
            inventory.skipped.append(one_line(printable(str(error)), 300))
            continue
        inventory.devices.append(device)
        inventory.origins |= {device.name: source.label} if source else {}
    return inventory


def secret_variables(file: Path) -> set[str]:
    """Raises UsageError. It is searched as text, so an entry or a file with a mistake still names its secrets."""
    return set(_NAMES_A_SECRET.findall(read_text(file, MAX_INVENTORY_BYTES)))


def _table(document: Entry, key: str, file: Path) -> Entry:
    if not isinstance(table := document.get(key, {}), dict):
        raise UsageError(f"{file}: write [{key}], with one pair of brackets.")
    return table


def _tables(document: Entry, key: str, file: Path) -> list[Entry]:
    tables = document.get(key, [])
    if not isinstance(tables, list) or not all(isinstance(each, dict) for each in tables):
        raise UsageError(f"{file}: write [[{key}]], with two pairs of brackets.")
    return tables


def _defaults(document: Entry, file: Path) -> Entry:
    """A mistake here would skip every device, so it is an error."""
    defaults = _table(document, "defaults", file)
    if own := next((key for key in _OF_ONE_DEVICE if key in defaults), None):
        raise UsageError(f"{file}: defaults: {own}: belongs to one [[device]].")
    if not isinstance(snmp := defaults.get("snmp", {}), dict):
        raise UsageError(f'{file}: defaults: snmp: write it as {{ community_env = "COMMUNITY" }}.')
    sample = {"name": "any", "host": "any", "platform": "any"}
    _validated(InventoryDevice, defaults | sample | {"snmp": snmp or None}, f"{file}: defaults")
    return defaults


def _sources(document: Entry, file: Path) -> list[InventorySource]:
    entries = enumerate(_tables(document, "source", file), 1)
    sources = [_validated(InventorySource, entry, f"{file}: source {number}") for number, entry in entries]
    for source in sources:
        source.file = source.file and file.parent / user_path(source.file)
    return sources


def _entries(
    document: Entry, file: Path, inventory: Inventory, copies: Copies
) -> Iterator[tuple[str, Entry, InventorySource | None]]:
    """A [[device]] with no host adds its keys to the device of that name in a source."""
    own = _tables(document, "device", file)
    additions = {
        str(entry["name"]).casefold(): entry for entry in own if "name" in entry and "host" not in entry
    }
    whole = {str(entry.get("name")).casefold() for entry in own if "host" in entry}
    supplied = []
    for source in inventory.sources:
        if (copy := copies.load(source)) is None:
            inventory.skipped.append(f"{source.label} has never been read. Run `netops-agent inventory`.")
            continue
        inventory.skipped += [f"{source.label}: {each}" for each in copy.skipped]
        for row in (each for each in copy.rows if each.name.casefold() not in whole):
            place = f"{source.label}: '{row.name}'"
            if is_inside(row.host, source):
                entry = row.model_dump(exclude_none=True) | additions.pop(row.name.casefold(), {})
                supplied.append((place, entry, source))
            else:
                inventory.skipped.append(f"{place}: {row.host} is outside the source's networks.")
    used = {entry["name"].casefold() for _, entry, _ in supplied if isinstance(entry["name"], str)} - whole
    for number, entry in enumerate(own, 1):
        if str(entry.get("name")).casefold() not in used:
            yield (
                f"{file}: device {number}" + (f" ('{entry['name']}')" if "name" in entry else ""),
                entry,
                None,
            )
    yield from supplied


def _platform_of(entry: Entry, stated: Mapping[str, str], defaults: Entry, place: str) -> str | None:
    """Of a source's device, whose word for it is the source's own. Raises UsageError."""
    word = str(entry.get("platform", ""))
    if own := stated.get(str(entry["name"]).casefold()) or stated.get(word.casefold()):
        return own
    known = platform_called(word)
    if known == "mikrotik" and defaults.get("platform") != known:
        # Or a source could have a password that is meant for SSH sent to a host whose key nobody has checked.
        raise UsageError(
            f'{place}: its password would go by HTTP. To allow that, add "{word}" = "{known}" to [platforms].'
        )
    return known or defaults.get("platform") or ("snmp" if "snmp" in defaults else None)


def _validated(model: type[Model], entry: Entry, place: str) -> Model:
    if unknown := next((key for key in entry if key not in model.model_fields), None):
        hint = (
            "It belongs above the first table."
            if unknown == "known_hosts"
            else suggest(unknown, model.model_fields)
        )
        raise UsageError(f"{place}: {unknown}: no such key. {hint}")
    try:
        return model(**entry)
    except ValidationError as error:
        first = error.errors()[0]
        problem = "is missing" if first["type"] == "missing" else first["msg"].removeprefix("Value error, ")
        raise UsageError(": ".join([place, *map(str, first["loc"]), problem]) + ".") from None

"""Reading a profile's table: from its columns to rows of plain values, by the names of a record's fields."""

from typing import Any

from netops_fleet.snmp import values
from netops_fleet.snmp.profiles import FieldSource, Profile, Table
from netops_fleet.snmp.session import Column, SnmpSession, Value
from netops_formats.snmp_wire import Oid

Rows = dict[Oid, dict[str, Any]]
_Cells = dict[Oid, list[Value]]
# A field's name says what it holds.
_NUMBERS = ("_dbm", "_db", "_mbps", "_mhz", "_watts", "value", "limit")
_WHOLE = ("_m", "_s", "_as", "flaps", "if_index", "code")


async def read_tables(session: SnmpSession, profile: Profile, tables: list[Table]) -> list[Rows]:
    """Together, to spare requests. The other columns of a table with no rows are not asked for."""
    columns: dict[str, Column] = {}

    async def fetch(sources: list[FieldSource]) -> None:
        oids = {source.oid for source in sources if source.oid} - columns.keys()
        single, many = (
            sorted(oid for oid in oids if oid.endswith(".0")),
            sorted(oid for oid in oids if not oid.endswith(".0")),
        )
        for oid, value in zip(single, await session.get(*map(profile.oid, single)), strict=True):
            columns[oid] = {} if value is None else {(): value}
        columns.update(zip(many, await session.walk(*map(profile.oid, many)), strict=True))

    def column(source: FieldSource) -> _Cells:
        cells: _Cells = {}
        for index, value in columns[source.oid].items() if source.oid else ():
            cells.setdefault(index[: len(index) - source.trim], []).append(value)
        return cells

    def rows(table: Table, indexes: list[Oid]) -> Rows:
        found: Rows = {index: {} for index in indexes}
        for field, sources in table.items() if indexes else ():
            held = [(source, column(source)) for source in sources]
            for index, row in found.items():
                read = [each for pair in held for each in _read(field, *pair, index) if each is not None]
                if read:
                    row[field] = read if field == "chains_dbm" else read[0]
        return {index: row for index, row in found.items() if not table.get("only") or row.pop("only", None)}

    firsts = [next(iter(table.values())) for table in tables]
    await fetch([source for first in firsts for source in first])
    indexes = [sorted({index for source in first for index in column(source)}) for first in firsts]
    filled = [table for table, has_rows in zip(tables, indexes, strict=True) if has_rows]
    await fetch([source for table in filled for sources in table.values() for source in sources])
    return list(map(rows, tables, indexes))


async def first_with_rows(session: SnmpSession, profile: Profile, tables: list[Table]) -> Rows:
    for table in tables:
        if rows := (await read_tables(session, profile, [table]))[0]:
            return rows
    return {}


def _read(field: str, source: FieldSource, column: _Cells, index: Oid) -> list[Any]:
    if not source.oid and not source.index:
        return [source.gives]
    if source.index:
        index = index[slice(*source.index, *[None] * (2 - len(source.index)))]
    if not source.oid:
        return [_from_index(field, source, index)]
    # A station's row takes its radio's value, whose index is shorter, and any row takes a single value.
    found = next((column[index[:size]] for size in range(len(index), -1, -1) if index[:size] in column), [])
    return [_meaning(field, source, value) for value in found]


def _meaning(field: str, source: FieldSource, value: Value) -> Any:
    if value is None or value in source.ignore:
        return None
    if source.at_least is not None and (values.number(value) or 0) < source.at_least:
        return None
    if source.gives is not None:
        return source.gives
    if source.means is not None:
        return source.means.get(values.text(value) or "")
    return _converted(field, source, value)


def _from_index(field: str, source: FieldSource, index: Oid) -> Any:
    if not index:
        return None
    if source.form == "slot_port":  # ZTE's: a type, then a byte each for the slot and the port
        return f"{index[0] >> 16 & 0xFF}/{index[0] >> 8 & 0xFF}"
    if field.endswith(("mac", "ip")):
        return _converted(field, source, values.octets(index))
    return index[0] if field.endswith(_WHOLE) else source.prefix + "/".join(map(str, index))


def _converted(field: str, source: FieldSource, value: Value) -> Any:
    if field.endswith("mac"):
        return values.mac(value)
    if field.endswith(("ip", "address", "router_id")):
        return values.address(value)
    if field == "notification":
        return value
    if (
        source.form == "serial" and isinstance(value, bytes) and len(value) == 8
    ):  # a maker's letters, and a number
        return (values.text(value[:4]) or "") + value[4:].hex().upper()
    if source.pattern:
        return (found := source.pattern.search(values.text(value) or "")) and found[0]
    if not field.endswith(_NUMBERS + _WHOLE):
        return (said := values.text(value)) and source.prefix + said
    if (number := values.number(value)) is None or number in source.ignore:
        return None
    if source.form == "signed16" and number >= 2**15:
        number -= 2**16
    number = number / source.divide + source.add
    number = values.dbm(number) if source.form == "milliwatts" else number
    return round(number) if field.endswith(_WHOLE) else round(number, 3)

"""Rows of any kind: their values, their proof, and how they read in a table and in a sentence."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from netops_network.tables import Answer, Seen
from netops_text.plain import plural, some_of
from netops_types import Claim
from netops_types.diagnosis import Cell, Table
from netops_types.queries import MAX_ROWS

_UNITS = {"pct": "%", "dbm": "dBm", "mbps": "Mbit/s", "ms": "ms", "watts": "W", "bytes": "bytes", "s": "s"}
_SPOKEN = {"ip": "address", "mac": "MAC", "mtu": "MTU", "vlan": "VLAN", "ssid": "SSID", "nas": "NAS"}
_SPOKEN |= {
    "rx_dbm": "receives",
    "tx_dbm": "sends",
    "upstream": "is on",
    "above": "by way of",
    "down_bytes": "downloaded",
    "up_bytes": "uploaded",
    "upstream_port": "port",
    "subscriber_name": "name",
}


@dataclass
class Row:
    values: dict[str, Any]
    seen: list[Seen[Any]]

    def __getitem__(self, name: str) -> Any:
        return self.values.get(name)

    def join(self, seen: Seen[Any], **values: Any) -> None:
        self.values |= {name: value for name, value in values.items() if value is not None}
        self.seen.append(seen)

    def claims(self, fields: Sequence[str]) -> list[Claim]:
        """One for each record, of those fields as they stand in it."""
        found = []
        for seen in self.seen:
            name = next(iter(seen.fields))
            shown = [
                each for each in dict.fromkeys(fields) if each != name and _is_plain(seen.fields.get(each))
            ]
            if not shown and str(seen.fields[name]).isdigit():  # a bare id shows nothing
                shown = [each for each in seen.fields if each != name and _is_plain(seen.fields[each])][:2]
            if _is_plain(seen.fields[name]):
                told = ", ".join(f"{each} {cell(seen.fields[each])}" for each in shown)
                found.append(seen.shows(f"{seen.fields[name]}: {told or 'listed'}.", name, *shown))
        return found


def _is_plain(value: object) -> bool:
    return isinstance(value, str | int | float) and not isinstance(value, bool)


def row_of(seen: Seen[Any], site: str | None = None) -> Row:
    values = {"site": site} | (seen.fields.get("detail") or {}) | seen.fields
    values.pop("detail", None)
    values.pop("match", None)
    if isinstance(above := values.get("upstream"), list):
        values |= {"upstream": above[0] if above else None, "above": above}
    return Row(values, [seen])


@dataclass
class Rows:
    rows: list[Row] = field(default_factory=list)
    answers: list[Answer[Any]] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)
    """Sentences that say which rows it lacks, and why."""
    total: int | None = None
    """Of how many they are, if the system itself chose them."""

    def add(self, server: str, answer: Answer[Any] | None, *, names_the_silent: bool = True) -> None:
        if answer is None:
            self.missing.append(f"{server} did not answer, so its rows are missing.")
            return
        listing = answer.listing
        self.answers.append(answer)
        self.rows += [row_of(seen, listing.site) for seen in answer.items]
        if listing.omitted:
            why = "they were not valid" if answer.has_bad_rows else f"a call gives {MAX_ROWS} at most"
            self.missing.append(f"{plural(listing.omitted, 'row')} of {server} are missing, since {why}.")
        if unread := [*((listing.no_answer or ()) if names_the_silent else ()), *(listing.not_asked or ())]:
            self.missing.append(
                f"The rows of {some_of(unread, 5)} are missing, since they could not be read."
            )
        elif listing.gaps and not listing.no_answer:
            self.missing.append(f"Rows of {server} may be missing: {listing.gaps[0]}")

    def __iadd__(self, other: "Rows") -> "Rows":
        self.rows += other.rows
        self.answers += other.answers
        self.missing += other.missing
        return self

    @property
    def omitted(self) -> int:
        return sum(answer.listing.omitted for answer in self.answers)

    @property
    def claims(self) -> list[Claim]:
        heads = (answer.header for answer in self.answers)
        return [head.shows(f"{head.server} gave a total of {head.record.total}.", "total") for head in heads]


def cell(value: Any) -> Cell:
    if isinstance(value, list):
        return ", ".join(str(cell(each)) for each in value)
    if isinstance(value, dict):
        return " ".join(str(cell(each)) for each in value.values())
    return (int(value) if value.is_integer() else round(value, 3)) if isinstance(value, float) else value


def table_of(
    title: str, rows: Sequence[Row], columns: Iterable[str], sources: Iterable[Seen[Any]] = ()
) -> Table:
    """Without the columns that no row has."""
    kept = [name for name in dict.fromkeys(columns) if not rows or any(row[name] is not None for row in rows)]
    seen = [*(each for row in rows for each in row.seen), *sources]
    ids = sorted({each.evidence for each in seen}, key=lambda id: (len(id), id))
    return Table(
        title=title, columns=kept, rows=[[cell(row[name]) for name in kept] for row in rows], evidence=ids
    )


def spoken(name: str) -> tuple[str, str]:
    """A field as people say it, and its unit."""
    stem, _, last = name.rpartition("_")
    unit = _UNITS.get(last, "") if stem else ""
    return _SPOKEN.get(name, (stem if unit else name).replace("_", " ")), unit


def told(name: str, value: Any) -> str:
    """Such as "airtime 80 %", or "not enabled"."""
    words, unit = spoken(name)
    if isinstance(value, bool):
        return {"up": ("down", "up")}.get(name, (f"not {words}", words))[value]
    if name == "uptime_s":
        return f"uptime {value / 86_400:.1f} days" if value > 86_400 else f"uptime {value / 60:.0f} minutes"
    if name == "clients":
        return plural(value, "client")
    return str(value) if name in ("state", "status") else f"{words} {cell(value)} {unit}".strip()


def all_told(row: Row, fields: Iterable[str]) -> str:
    known = [name for name in dict.fromkeys(fields) if row[name] not in (None, [])]
    return ", ".join(
        f"{cell(row[name])} {row['unit'] or ''}".strip() if name == "value" else told(name, row[name])
        for name in known
    )

"""Finding investigations by any part of any word, whatever its case and accents.

Each has one folded text, which a search must hold. An index of its short pieces picks the few that are worth
reading: FTS5 in SQLite, and pg_trgm in PostgreSQL. Only an investigation that has ended is indexed, since its
question may still lose a name, and an index forgets slowly.
"""

import re
import unicodedata
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, FromClause, Select, Text, column, select, table

from netops_report.cause_names import name_of
from netops_service.faults import FaultSummary
from netops_service.masking import storable
from netops_service.tables import investigations, texts
from netops_types.diagnosis import Draft
from netops_types.records import SavedFeedback

Terms = Sequence[tuple[str, str]]
# SQLite's. It keeps no text, so a row is deleted by giving its pieces again, and other pieces need a migration.
_pieces = table("search_pieces", column("rowid"), column("pieces", Text), column("search_pieces", Text))
# Chinese and Japanese have no spaces, so each of their characters stands alone, as each sign does.
_WORD_OR_SIGN = re.compile(r"[^\W_\u3040-\u9fff]+|\S")
_AROUND_A_TERM = "\"'\u2018\u2019\u201c\u201d,;?"
# Device names are made of common short pieces, so only long ones tell them apart.
_SHORT, _LONG, _MAX_TERMS = 3, 6, 20
_MAX_WALKED = 1000


def _folded(text: str) -> str:
    letters = unicodedata.normalize("NFKD", storable(text)).casefold()
    plain = letters if letters.isascii() else "".join(c for c in letters if not unicodedata.combining(c))
    return " ".join(_WORD_OR_SIGN.findall(plain))


def _padded(term: str) -> str:
    """One that is too short for a piece must begin a word, or be one."""
    return term if len(term) >= _SHORT else f" {term} "[:_SHORT]


def terms_in(*, words: str | None, site: str | None) -> Terms:
    """Each with the column that must hold it. A site's name is one term."""
    asked = [("words", each.strip(_AROUND_A_TERM) or each) for each in (words or "").split()[:_MAX_TERMS]]
    folded = ((name, _folded(text)) for name, text in [*asked, ("site", site or "")])
    return [(name, _padded(text)) for name, text in folded if text]


def entry_of(
    row: Mapping[Any, Any], answer: Draft | None, history: Iterable[SavedFeedback]
) -> dict[str, Any]:
    """For the index, from the investigation's own columns."""
    known = [row[name] for name in ("id", "question", "summary", "site", "author", "error")]
    if row["fault"]:
        fault = FaultSummary.model_validate_json(row["fault"])
        known += [fault.kind, name_of(fault.kind), *fault.entities, *fault.sites]
    if answer:
        known += [answer.subscriber, *(answer.impact.devices or ())]
        for cause in filter(None, [answer.root_cause, *answer.other_causes]):
            known += [cause.kind, name_of(cause.kind), cause.description, *cause.entities]
    for said in history:
        known += [said.author, said.comment, said.kind, said.kind and name_of(said.kind), *said.entities]
    distinct = dict.fromkeys(word for text in known if text for word in text.split())
    words, site = _folded(" ".join(distinct)), _folded(row["site"] or "")
    return {"number": row["number"], "words": f" {words} ", "site": f" {site} "}


def put(connection: Connection, entries: Sequence[dict[str, Any]]) -> None:
    forget(connection, [entry["number"] for entry in entries])
    connection.execute(texts.insert(), entries)
    if connection.dialect.name == "sqlite":
        connection.execute(_pieces.insert(), list(map(_in_pieces, entries)))


def forget(connection: Connection, numbers: Sequence[int]) -> None:
    deleting = texts.delete().where(texts.c.number.in_(numbers)).returning(texts)
    if (gone := connection.execute(deleting).mappings().all()) and connection.dialect.name == "sqlite":
        connection.execute(
            _pieces.insert(), [_in_pieces(each) | {"search_pieces": "delete"} for each in gone]
        )


def holds(entry: dict[str, Any], terms: Terms) -> bool:
    return all(term in entry[name] for name, term in terms)


def holding(
    connection: Connection, query: Select[Any], terms: Terms, bounds: tuple[int, int], *, is_rising: bool
) -> Iterator[Select[Any]]:
    """The same for a query of investigations, in order of their numbers. Try each until one fills the page."""

    def in_order(some: Select[Any], number: ColumnElement[int]) -> Select[Any]:
        return some.order_by(number if is_rising else number.desc())

    def held_by(source: FromClause) -> list[ColumnElement[bool]]:
        return [source.c[name].contains(term, autoescape=True) for name, term in terms]

    def led_by(source: FromClause) -> Select[Any]:
        # With the sum, the source must lead the join, and is read only as far as one page needs.
        joined = source.join(investigations, investigations.c.number == source.c.number + 0)
        return in_order(query.select_from(joined), source.c.number)

    if connection.dialect.name == "sqlite":
        wanted = " ".join({_token(piece) for _, term in terms for piece in _covering(term)})
        joined = _pieces.join(texts, texts.c.number == _pieces.c.rowid + 0)
        joined = joined.join(investigations, investigations.c.number == texts.c.number + 0)
        matching = _pieces.c.search_pieces.match(wanted), _pieces.c.rowid.between(*bounds), *held_by(texts)
        yield in_order(query.select_from(joined).where(*matching), _pieces.c.rowid)
        return
    # PostgreSQL's index has no order, so for common words its planner walks the rows instead: all of them, if the
    # words are never together. So we walk only the nearest, and then ask for an order that no walk gives.
    within = texts.c.number.between(*bounds)
    nearest = in_order(select(texts).where(within), texts.c.number).limit(_MAX_WALKED).subquery()
    yield led_by(nearest).where(*held_by(nearest))
    number = (texts.c.number + 0).label("number")
    yield led_by(in_order(select(number).where(within, *held_by(texts)), number).subquery())


def _in_pieces(entry: Mapping[Any, Any]) -> dict[str, Any]:
    text = entry["words"] + entry["site"]
    pieces = {text[at : at + size] for size in (_SHORT, _LONG) for at in range(len(text) - size + 1)}
    return {"rowid": entry["number"], "pieces": " ".join(map(_token, pieces))}


def _covering(term: str) -> list[str]:
    size = _LONG if len(term) >= _LONG else _SHORT
    return [term[at : at + size] for at in (*range(0, len(term) - size, size), len(term) - size)]


def _token(piece: str) -> str:
    """One word to FTS5, whatever signs the piece holds."""
    return f"{zlib.crc32(piece.encode()):x}"

"""Which sections hold which terms, in SQLite. Only changed files are read again.

Runbooks hold passwords, so the index keeps no text: a term is stored as its hash.
"""

import hashlib
import os
import sqlite3
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

from netops_rag.corpus import read, scan
from netops_rag.runbook import Runbook
from netops_rag.tokens import terms

Answer = TypeVar("Answer")
# Raise it with any change to the tables, the terms, their weights or what counts as public.
_VERSION = 2
_TITLE_WEIGHT = 2
_TABLES = """
create table if not exists files (id integer primary key, path blob unique, stamp text, is_public integer);
create table if not exists sections (id integer primary key, file integer, number integer, length integer);
create table if not exists postings (term integer, section integer, count integer, primary key (term, section))
    without rowid;
"""


def hashed(words: Iterable[str]) -> Counter[int]:
    return Counter(zlib.crc32(word.encode()) for word in words)


def ask_index(root: Path, cache: Path, ask: Callable[[sqlite3.Connection], Answer]) -> Answer:
    """It is brought up to date first. Damage may show only when `ask` reads it, which is then asked again."""
    name = hashlib.sha256(os.fsencode(root.resolve())).hexdigest()[:16]
    file = cache / f"{name}.v{_VERSION}.sqlite"
    try:
        cache.mkdir(parents=True, exist_ok=True, mode=0o700)
        with closing(_refreshed(root, str(file))) as database:
            return ask(database)
    except (OSError, sqlite3.Error):  # a cache that is damaged or cannot be written only costs time
        with suppress(OSError):
            file.unlink()
    with closing(_refreshed(root, ":memory:")) as database:
        return ask(database)


def _refreshed(root: Path, file: str) -> sqlite3.Connection:
    # The change time catches an edit that keeps the size and puts the old date back.
    stamps = {
        os.fsencode(path): f"{s.st_size} {s.st_mtime_ns} {s.st_ctime_ns}" for path, s in scan(root).items()
    }
    database = sqlite3.connect(file, timeout=60, isolation_level=None)
    try:
        database.executescript(f"pragma synchronous = off; {_TABLES}")
        if dict(database.execute("select path, stamp from files")) != stamps:
            database.execute("begin immediate")
            _update(database, root, stamps)
            database.execute("commit")
    except BaseException:
        database.close()
        raise
    return database


def _update(database: sqlite3.Connection, root: Path, stamps: dict[bytes, str]) -> None:
    known = dict(database.execute("select path, stamp from files"))
    if outdated := [(path,) for path, stamp in known.items() if stamps.get(path) != stamp]:
        database.executemany("delete from files where path = ?", outdated)
        database.execute("delete from sections where file not in (select id from files)")
        database.execute("delete from postings where section not in (select id from sections)")
    postings = []
    for path, stamp in stamps.items():
        # One that is skipped stays out of the table, so that it is named each time.
        if known.get(path) == stamp or not (runbook := read(root, os.fsdecode(path))):
            continue
        file = database.execute(
            "insert into files values (null, ?, ?, ?)", (path, stamp, runbook.is_public)
        ).lastrowid
        for number, counts in enumerate(_sections(runbook)):
            row = (file, number, counts.total())
            section = database.execute("insert into sections values (null, ?, ?, ?)", row).lastrowid
            postings += [(term, section, count) for term, count in counts.items()]
    database.executemany("insert into postings values (?, ?, ?)", sorted(postings))


def _sections(runbook: Runbook) -> Iterator[Counter[int]]:
    """Each carries its runbook's title and labels, which a section called "Check" would otherwise lack."""
    labels = f"{runbook.path.rpartition('.')[0].replace('/', ' ')} {runbook.fields.get('tags', '')}"
    shared = [*terms(runbook.title)] * _TITLE_WEIGHT + list(set(terms(labels)))
    for text in runbook.sections:
        yield hashed([*shared, *terms(text)])

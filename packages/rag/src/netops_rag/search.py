"""The runbooks that best fit a text, by BM25 over their sections."""

import math
import os
import sqlite3
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

from rank_bm25 import BM25Okapi

from netops_rag.corpus import read
from netops_rag.index import ask_index, hashed
from netops_rag.runbook import Runbook
from netops_rag.tokens import terms

_MAX_TERMS = 200
_POSTINGS = """
select term, section, count, length, number, path from postings
join sections on sections.id = section join files on files.id = file
where term in ({}) and is_public >= ?
"""


@dataclass(frozen=True)
class Hit:
    runbook: Runbook
    score: float
    sections: list[str]
    """Those that match, best first."""
    terms_matched: int


class _Weights(BM25Okapi):  # type: ignore[misc]
    """rank-bm25's scoring, for the sections that hold any of the terms, with the whole corpus's statistics."""

    def __init__(
        self, counts: list[dict[int, int]], lengths: list[int], total: int, mean_length: float
    ) -> None:
        self.k1, self.b = 1.2, 0.75
        self.doc_freqs, self.doc_len, self.corpus_size, self.avgdl = counts, lengths, len(counts), mean_length
        holding = Counter(term for section in counts for term in section)
        # Okapi's own weight is zero or less for a term in half of the sections, as most are in a small corpus.
        self.idf = {term: math.log(1 + (total - n + 0.5) / (n + 0.5)) for term, n in holding.items()}


def search(root: Path, cache: Path, query: str, limit: int, *, only_public: bool = False) -> list[Hit]:
    wanted = list(hashed(terms(query)))[:_MAX_TERMS]
    counts: defaultdict[int, dict[int, int]] = defaultdict(dict)
    places: dict[int, tuple[bytes, int, int]] = {}

    def read_postings(index: sqlite3.Connection) -> tuple[int, float]:
        counts.clear()
        total, mean_length = index.execute("select count(*), avg(length) from sections").fetchone()
        rows = index.execute(_POSTINGS.format(",".join("?" * len(wanted))), [*wanted, only_public])
        for term, section, count, length, number, path in rows:
            counts[section][term], places[section] = count, (path, number, length)
        return total, mean_length

    total, mean_length = ask_index(root, cache, read_postings)
    if not counts:
        return []

    weights = _Weights(list(counts.values()), [places[section][2] for section in counts], total, mean_length)
    by_file: defaultdict[bytes, list[tuple[float, int]]] = defaultdict(list)
    for section, score in zip(counts, weights.get_scores(wanted).tolist(), strict=True):
        by_file[places[section][0]].append((score, section))
    # The best section decides, and the next one adds a little.
    scores = {
        path: sum(
            score * share for (score, _), share in zip(sorted(found, reverse=True), (1, 0.3), strict=False)
        )
        for path, found in by_file.items()
    }
    hits = []
    for path in sorted(scores, key=lambda path: (-scores[path], path))[:limit]:
        runbook, best = (
            read(root, os.fsdecode(path)),
            [section for _, section in sorted(by_file[path], reverse=True)],
        )
        if runbook and (runbook.is_public or not only_public):  # it may have changed this instant
            texts = [
                runbook.sections[number]
                for section in best
                if (number := places[section][1]) < len(runbook.sections)
            ]
            hits.append(
                Hit(runbook, round(scores[path], 3), texts, len({term for s in best for term in counts[s]}))
            )
    return hits

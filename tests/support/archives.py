"""Databases of investigations, and what the service's list must do on either kind."""

import json
import sqlite3
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

from compatibility.record_samples import SAMPLES

from netops_service import search
from netops_service.database import Database
from netops_service.faults import FaultSummary
from netops_service.tables import investigations
from netops_types.diagnosis import Draft
from netops_types.records import SavedFeedback
from support.runs import run_of
from support.service import ASK, alert

_STREETS = "Alder Ash Beech Birch Cedar Elm Fir Hazel Holly Juniper Larch Lime Maple Oak Olive Pine Rowan Spruce Willow Yew"
_PLACES = "Commons Court École Hall Lofts Marina Mill Quay Row Wharf"


def finish(api, id, question="It is down", kind=None, entities=(), **fields):
    """With an answer that no run gave, which takes no time."""
    api.service.jobs.finish(id, run_of([], kind, entities, id=id, question=question, **fields), [], None)
    return id


def fill(url, count, alike=0):
    """Rows and their index as the service writes them, at 200 sites, one every five minutes. They have no runs.

    `alike` of them, evenly spread, blame the optics of s131-dev-12 at Oak Court.
    """
    rng, causes = (
        Random(1),
        {
            "switch-down": "is down",
            "ap-down": "is down",
            "port-errors": "counts errors",
            "optics": "has too little light",
        },
    )
    sites = [f"{first} {second}" for first in _STREETS.split() for second in _PLACES.split()]
    with closing(Database(url, Path())) as database:
        database.migrate()
        for first in range(1, count + 1, 1000):
            rows, entries = [], []
            for number in range(first, min(first + 1000, count + 1)):
                at, kind, place = (
                    time.time() - (count - number) * 300,
                    rng.choice([*causes]),
                    rng.randrange(len(sites)),
                )
                site, (blamed, *cut_off) = (
                    sites[place],
                    [f"s{place}-dev-{rng.randrange(40)}" for _ in range(5)],
                )
                if number * alike % count < alike:
                    site, kind, blamed = "Oak Court", "optics", "s131-dev-12"
                answer = Draft(
                    status="diagnosed",
                    confidence="high",
                    summary=f"{blamed} {causes[kind]}, and affects 4 devices.",
                    site=site,
                    root_cause={
                        "kind": kind,
                        "entities": [blamed],
                        "description": "Suspect power, hardware or cable.",
                    },
                    impact={"devices": cut_off},
                )
                history = [SavedFeedback(verdict="wrong", comment="A digger.")] * (
                    kind == "optics" and rng.random() < 0.3
                )
                rows.append(
                    answer.model_dump(include={"status", "confidence", "summary", "site"})
                    | dict.fromkeys(["created_at", "due_at", "finished_at"], at)
                    | {
                        "number": number,
                        "id": f"{datetime.fromtimestamp(at, UTC):%Y%m%d-%H%M%S}-{number:08x}",
                    }
                    | {
                        "state": "done",
                        "source": "api",
                        "attempts": 1,
                        "alerts": number % 2,
                        "author": None,
                        "error": None,
                    }
                    | {
                        "question": f"Ticket {rng.randrange(10**6)}: no Wi-Fi at {site} since this morning",
                        "progress": " " * 2000,
                    }
                    | {
                        "cause": kind,
                        "fault": FaultSummary.of(answer).model_dump_json(),
                        "verdict": "wrong" if history else None,
                    }
                    | {"closed_at": at if number % 2 else None}
                )
                entries.append(search.entry_of(rows[-1], answer, history))
            with database.writing() as connection:
                connection.execute(investigations.insert(), rows)
                search.put(connection, entries)
        if not database.file:
            with database.writing() as connection:  # as autovacuum does within a minute
                connection.exec_driver_sql("ANALYZE")


async def found(api, **filters):
    return [item["id"] for item in (await api.get(ASK, params=filters)).json()["items"]]


async def check_searching_and_paging(api):
    """The database must be empty."""
    school = await api.ask()
    finish(
        api,
        school,
        "Panne à l'ÉCOLE du village",
        "poe-failure",
        ["sw-7"],
        site="ÉCOLE Straße",
        impact={"devices": ["ap-gym"]},
    )
    tokyo = finish(api, await api.ask(), '东京机房断网 100% "r1"', "bgp-shutdown", ["r1"], confidence="low")
    (alerted,) = await api.fire(alert(site="Elm Row"))
    (resolved,) = await api.fire(alert(site="Ash Way"))
    await api.fire(alert(site="Ash Way", status="resolved"))
    await api.post(f"{ASK}/{tokyo}/feedback", json={"verdict": "wrong", "comment": "A digger again"})
    await api.post(f"{ASK}/{tokyo}/feedback", json={"verdict": "right"})
    today, everything = datetime.now(UTC).date(), [resolved, alerted, tokyo, school]
    for filters, expected in [
        *(
            ({"q": text}, [school])
            for text in (
                school,
                school[-8:],
                "école",
                "ECOLE",
                "village  panne",
                "poe-failure",
                "PoE failure",
                "ap-gym",
                "llag",
                "“sw-7”",
            )
        ),
        *(({"q": text}, [tokyo]) for text in ("机房", "%", "r1", "digger", 'digger "r1"')),
        ({"q": "row elm"}, [alerted]),
        *(({"q": text}, []) for text in ("village digger", "_", "r_", 'a"b OR *', "\0")),
        ({"site": "école strasse"}, [school]),
        ({"q": "fault", "confidence": "low", "cause": "bgp-shutdown"}, [tokyo]),
        ({"alerts": "open"}, [alerted]),
        ({"alerts": "closed"}, [resolved]),
        ({"since": today - timedelta(1), "until": today + timedelta(1)}, everything),
        ({"since": today + timedelta(2)}, []),
        ({"until": today - timedelta(2), "q": "fault"}, []),
        ({"after": school, "limit": 2}, [alerted, tokyo]),
        ({"before": alerted, "q": "fault", "limit": 1}, [tokyo]),
        ({"after": school, "q": "fault"}, [tokyo]),
    ]:
        assert await found(api, **filters) == expected, filters
    for filters, links in [
        ({"limit": 4}, []),
        ({"limit": 2}, ["older"]),
        ({"limit": 2, "before": alerted}, ["newer"]),
        ({"limit": 2, "after": tokyo}, ["older"]),
        ({"limit": 1, "after": school}, ["newer", "older"]),
    ]:
        page = (await api.get("/", params=filters)).text
        assert [name for name in ("newer", "older") if f'id="{name}"' in page] == links, filters
    assert api.service.jobs.prune(float("inf")) == 2
    assert await found(api, q="fault") == []


def rows_of_the_first_release():
    """By table, as release 0.1.0 stored them."""
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript((SAMPLES / "0.1.0/service.sql").read_text())
        database.row_factory = sqlite3.Row
        return {
            name: list(map(dict, database.execute(f"SELECT * FROM {name}")))
            for name in ("investigations", "results")
        }


async def check_the_first_releases_feedback(api):
    _, done = json.loads((SAMPLES / "0.1.0/service.json").read_text())["replies"]
    id, old = done["id"], done["feedback"]
    opened = await api.read(id)
    assert (opened["feedback"], opened["verdict"]) == (old, "wrong")
    assert opened["feedback_history"] == [old | {"author": None, "given_at": None}]
    assert [await found(api, q=text) for text in ("fuse", "switch down")] == [[id]] * 2
    assert api.service.feedback.accuracy().by_cause == {"switch-down": (0, 1)}
    await api.post(f"{ASK}/{id}/feedback", json={"verdict": "right"})
    assert [each["comment"] for each in (await api.read(id))["feedback_history"]] == ["A fuse.", ""]

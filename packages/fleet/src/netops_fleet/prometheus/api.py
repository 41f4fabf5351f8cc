"""Prometheus's HTTP API, and Alertmanager's list of silences."""

import json
import math
import re
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from netops_fleet.kit import Environment, FleetError, Http, Route, StatusError
from netops_fleet.kit.cache import BriefCache
from netops_fleet.kit.http import Query
from netops_fleet.kit.known_devices import KnownDevices
from netops_fleet.kit.permits import System
from netops_fleet.kit.rows import Row, data_rows, dig, number, table
from netops_text.plain import one_line

SERIES = Route("GET", "/api/v1/series", query=("match[]", "start", "end"))
RANGE = Route("GET", "/api/v1/query_range", query=("query", "start", "end", "step"))
ALERTS = Route("GET", "/api/v1/alerts")
RULES = Route("GET", "/api/v1/rules", query=("type",))
TARGETS = Route("GET", "/api/v1/targets", query=("state",))
SILENCES = Route("GET", "/api/v2/silences")
_LEAST_STEP_S = 60

Labels = dict[str, str]


class TimeSeries(NamedTuple):
    labels: Labels
    points: list[tuple[int, float]]
    """Seconds since 1970 and the value, oldest first."""


class Steps(NamedTuple):
    start: int
    end: int
    seconds: int

    @classmethod
    def over(cls, since: datetime, until: datetime, points: int) -> "Steps":
        """The last step falls on `until`, so that the last value is the newest."""
        end, span = int(until.timestamp()), (until - since).total_seconds()
        seconds = max(_LEAST_STEP_S, math.ceil(span / points))
        return cls(end - int(span // seconds) * seconds, end, seconds)


def one_of(label: str, values: Iterable[str]) -> str:
    """A matcher for exactly these. Each is escaped for the pattern, and that is quoted as PromQL and JSON quote."""
    return f"{label}=~{json.dumps('|'.join(map(re.escape, sorted(set(values)))), ensure_ascii=False)}"


class Prometheus(System):
    def __init__(self, environment: Environment) -> None:
        super().__init__(environment)
        token = environment.get("TOKEN")
        headers = {"Authorization": f"Bearer {token.strip()}"} if token else {}
        self._http = Http(environment, headers=headers, credentials="PROMETHEUS_TOKEN")
        url, setting = environment.get("ALERTMANAGER_URL"), environment.name("ALERTMANAGER_URL")
        # It is another server, so it does not get the token.
        self._alertmanager = Http(environment, url=url, setting=setting) if url else None
        self.known = KnownDevices(environment)
        self.cache = BriefCache(30)

    async def get(self, route: Route, query: Query | None = None) -> object:
        try:
            reply = table((await self._http.only(self.permits).send(route, query=query)).json())
        except StatusError as error:
            # A query that times out or loads too many samples says so.
            said = re.search(r'"error":"((?:[^"\\]|\\.)*)', error.body) if error.status > 403 else None
            raise FleetError(f"{error} It said: {one_line(said[1], 200)}") if said else error from None
        if reply.get("status") != "success":
            raise FleetError(f"{self._http.url} did not answer as Prometheus does. Check PROMETHEUS_URL.")
        return reply.get("data")

    async def rows(self, route: Route, key: str, query: Query | None = None) -> list[Row]:
        return data_rows(dig(await self.get(route, query), key), self._http.url)

    async def labels(self, selector: str, start: int, end: int) -> list[Labels]:
        return data_rows(
            await self.get(SERIES, {"match[]": selector, "start": start, "end": end}), self._http.url
        )

    async def history(self, expression: str, steps: Steps) -> list[TimeSeries]:
        query: Query = {"query": expression, "start": steps.start, "end": steps.end, "step": steps.seconds}
        found = []
        for row in await self.rows(RANGE, "result", query):
            points = [(int(at), value) for at, said in row["values"] if (value := number(said)) is not None]
            found += [TimeSeries(row["metric"], points)] if points else []
        return found

    async def silences(self) -> list[Row] | None:
        """None when no Alertmanager is set."""
        if self._alertmanager is None:
            return None
        return data_rows(
            (await self._alertmanager.only(self.permits).send(SILENCES)).json(), self._alertmanager.url
        )

    async def aclose(self) -> None:
        for connection in filter(None, (self._http, self._alertmanager)):
            await connection.aclose()

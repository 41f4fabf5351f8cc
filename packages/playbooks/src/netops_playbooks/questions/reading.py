"""Reading a table's rows, from every system that has them and as narrowly as the subjects allow."""

import asyncio
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, get_type_hints

from netops_network.tables import Answer, Provider, items
from netops_playbooks.case import Case, Router
from netops_playbooks.questions.rows import Row, Rows
from netops_playbooks.questions.subjects import Subjects
from netops_playbooks.sites import known_sites
from netops_text.names import name_key
from netops_types.capabilities import (
    COMMITS,
    DEVICES,
    ROUTER_LOG,
    ROUTERS,
    SITES,
    Capability,
    CapabilityQuery,
)
from netops_types.queries import MAX_ROWS
from netops_types.query import Query

_USUAL_SPAN = timedelta(days=1)
LONG_AGO = timedelta(days=14)
"""How far back "the last" of something is looked for."""


@dataclass
class Reading:
    case: Case
    query: Query
    subjects: Subjects

    def wanted(self, field: str) -> list[Any]:
        """The values that the query wants in that field, for a system that can choose the rows itself."""
        return [each.value for each in self.query.where if (each.field, each.op) == (field, "=")]

    def uses(self, *fields: str) -> bool:
        query = self.query
        used = {*query.columns, query.order_by, query.group_by, *(each.field for each in query.where)}
        return not used.isdisjoint(fields)

    def period(self, usual: timedelta = _USUAL_SPAN) -> dict[str, Any]:
        until = self.query.until or self.case.ticket.received_at + timedelta(seconds=1)
        since = self.query.since or until - usual
        return {"since": since.isoformat(timespec="seconds"), "until": until.isoformat(timespec="seconds")}

    async def routers(self) -> list[Router]:
        """Those that are named, or else those of the sites."""
        subjects = self.subjects
        if subjects.equipment or not subjects.sites:
            return subjects.routers
        keys = set(map(name_key, subjects.sites))
        found = await self.case.find_routers(" , ".join(subjects.sites))
        return [router for router in found if name_key(router.device.site or "") in keys]

    async def gather(
        self, *capabilities: Capability[..., Any], names_the_silent: bool = True, **arguments: Any
    ) -> Rows:
        """Each system gets those of the arguments that the capability takes."""
        asked: list[tuple[Provider, CapabilityQuery[Any]]] = []
        for capability in capabilities:
            takes = get_type_hints(capability.query).keys()
            given = {key: value for key, value in ({"limit": MAX_ROWS} | arguments).items() if key in takes}
            for system in self.case.providers(capability):
                places = await self._places(system)
                if capability in (ROUTER_LOG, COMMITS) and any("site" in place for place in places):
                    places = await self._devices_of_the_sites()
                keys = (
                    {*takes, "site"} if system.has(SITES) else takes
                )  # a controller takes one in any question
                narrowed = ({key: value for key, value in place.items() if key in keys} for place in places)
                asked += [(system, capability(**each | given)) for each in narrowed]
        return await self.ask_each(asked, names_the_silent=names_the_silent)

    async def ask_each(
        self, asked: Sequence[tuple[Provider, CapabilityQuery[Any]]], *, names_the_silent: bool = True
    ) -> Rows:
        answers: list[Answer[Any] | None] = await asyncio.gather(
            *(system.ask(each) for system, each in asked)
        )
        found, sites = (
            Rows(),
            {name_key(r.name): r.device.site for r in await self.routers()} if asked else {},
        )
        for (system, _), answer in zip(asked, answers, strict=True):
            if answer is None or all(answer.header is not each.header for each in found.answers):
                found.add(system.server, answer, names_the_silent=names_the_silent)
        for row in found.rows:
            row.values["site"] = row["site"] or sites.get(name_key(str(row["device"] or "")))
        return found

    async def _places(self, system: Provider) -> list[dict[str, Any]]:
        """The arguments that narrow a question to the subjects. There are none for a system that lacks them."""
        subjects, kinds = self.subjects, self.wanted("device_kind")
        if system.has(ROUTERS):
            if kinds and not {"router", "host"} & set(kinds):
                return []
            if not (subjects.equipment or subjects.sites):
                return [{}]
            own = [router.name for router in await self.routers() if router.system.server == system.server]
            return [{"devices": own}] if own else []
        if not system.has(SITES):
            if subjects.equipment:
                return [{"devices": [device.name for device in subjects.equipment]}]
            return [{"site": site} for site in subjects.sites] or [{}]
        if subjects.equipment:
            return list(self._of_devices(system))
        if subjects.sites and not subjects.scopes:
            known = await known_sites(" , ".join(subjects.sites), self.case.providers(SITES))
            subjects.scopes = [scope for name in subjects.sites for scope in known.called(name)]
        own_sites = [
            {"site": scope.site.id} for scope in subjects.scopes if scope.system.server == system.server
        ]
        return own_sites if subjects.sites else [{}]

    async def _devices_of_the_sites(self) -> list[dict[str, Any]]:
        """For an archive, which knows devices and no sites."""
        rows = (await self.gather(DEVICES)).rows
        names = [*(router.name for router in await self.routers()), *(row["name"] for row in rows)]
        return [{"devices": list(dict.fromkeys(names))}] if names else []

    def _of_devices(self, system: Provider) -> Iterator[dict[str, Any]]:
        own = [seen.record for each, seen in self.subjects.devices if each.server == system.server]
        for site in dict.fromkeys(device.site for device in own):
            yield {"site": site, "devices": [device.name for device in own if device.site == site]}

    async def with_devices(self, rows: list[Row]) -> None:
        """Give each row the kind and the site of its device."""
        wants_a_kind = self.uses("device_kind")
        if wants_a_kind or (self.uses("site") and not all(row["site"] for row in rows)):
            devices = await self.gather(DEVICES, ROUTERS, names_the_silent=False)
            known = {(name_key(row["name"]), name_key(row["site"] or "")): row for row in devices.rows}
            known |= {(name, ""): row for (name, _), row in known.items()}
            for row in rows:
                name = name_key(str(row["device"] or row["name"] or ""))
                if device := known.get((name, name_key(row["site"] or ""))) or known.get((name, "")):
                    row.values |= {
                        "device_kind": kind_of(device["kind"]),
                        "site": row["site"] or device["site"],
                    }

    async def below(self) -> list[str]:
        """The subjects' names, with those of all that hang from them."""
        names = [device.name for device in self.subjects.equipment]
        for system, seen in self.subjects.devices:
            if seen.record.behind_online:
                every = items(await system.ask(DEVICES(site=seen.record.site, limit=MAX_ROWS)))
                names += [
                    each.record.name for each in every if seen.record.name in (each.record.upstream or ())
                ]
        return names


def kind_of(kind: str | None) -> str | None:
    return "router" if kind == "gateway" else kind

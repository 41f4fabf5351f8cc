"""Asking every site of a controller, for a tool that is given none."""

import time
from collections import Counter
from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Any, TypeVar

from netops_fleet.kit import FleetError
from netops_fleet.kit.listing import listing, with_gaps
from netops_fleet.kit.queries import AtDevices
from netops_fleet.unifi.controller import Controller
from netops_text.plain import plural, some_of
from netops_types.facts import Listing

Query = TypeVar("Query", bound=AtDevices)
Read = Callable[[Controller, Query], Awaitable[Listing[Any]]]
# Of the time for which the caller waits.
_SHARE = 0.7


def or_every_site(order: Callable[[Any], Any]) -> Callable[[Read[Query]], Read[Query]]:
    """`order` puts the records that matter most first. Each then names its site."""

    def declare(read: Read[Query]) -> Read[Query]:
        @wraps(read)
        async def run(unifi: Controller, query: Query) -> Listing[Any]:
            sites = await unifi.sites()
            if query.site or query.devices or len(sites) < 2:
                return await read(unifi, query)
            deadline = time.monotonic() + unifi.environment.call_timeout_s * _SHARE
            records, total, counts, gaps = list[Any](), 0, Counter[str](), list[str]()
            for at, site in enumerate(sites):  # one at a time, to spare the controller
                if time.monotonic() > deadline:
                    late = some_of((each.name for each in sites[at:]), 3)
                    gaps.append(
                        f"Time ran out before {plural(len(sites) - at, 'site')}: {late}. Ask by site."
                    )
                    break
                try:
                    own = await read(unifi, query.model_copy(update={"site": site.id}))
                except FleetError as error:
                    gaps.append(f"{site.name}: {error}")
                    continue
                records += [each.model_copy(update={"site": site.name}) for each in own.items]
                gaps += [f"{site.name}: {gap}" for gap in own.gaps or ()]
                total += own.total
                counts.update(own.counts)
            if gaps and not (total or counts):
                raise FleetError(gaps[0])
            return with_gaps(listing(sorted(records, key=order), query.limit, total, counts=counts), gaps)

        return run

    return declare

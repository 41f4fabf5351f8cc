"""What Nautobot and NetBox share: their tools' arguments, their paging, and the roles of devices."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

from netops_fleet.kit.paging import all_pages
from netops_fleet.kit.queries import AtDevices, AtSite, Few, Interface, Ip, IpOrPrefix, OfDevices, Windowed
from netops_fleet.kit.rows import Row
from netops_text.names import words
from netops_types.facts import DeviceKind

_PAGE = 1000
_IDS_A_REQUEST = 50
_ROLES: dict[DeviceKind, set[str]] = {
    "access_point": {"ap", "wap", "point", "wireless", "wifi"},
    "switch": {"switch", "leaf", "spine"},
    "gateway": {"gateway", "firewall"},
    "router": {"router", "bng"},
}


class InSite(AtSite, Few):
    pass


class DeviceQuery(AtDevices):
    containing: str | None = None
    """Part of a name or serial."""
    status: str | None = None
    """Such as Active or Planned."""


class PortQuery(AtDevices):
    ports: list[Interface] | None = None


class PrefixQuery(InSite):
    containing: IpOrPrefix | None = None


class AddressQuery(OfDevices):
    address: Ip | None = None
    within: IpOrPrefix | None = None


class VlanQuery(InSite):
    vlan: int | None = None


class ChangeQuery(Windowed):
    containing: str | None = None
    """Part of an object's or a user's name."""


def kind_of_role(role: str | None) -> DeviceKind:
    return next((kind for kind, signs in _ROLES.items() if signs & set(words(role or ""))), "other")


async def every_row(page: Callable[[int, int], Awaitable[tuple[list[Row], int]]]) -> list[Row]:
    """`page(limit, offset)` gives some rows, and how many there are."""

    async def fetch(_page: int, offset: int) -> tuple[list[Row], bool]:
        found, count = await page(_PAGE, offset)
        return found, offset + len(found) < count

    return await all_pages(fetch)


async def in_batches(ids: Sequence[str], ask: Callable[[Sequence[str]], Awaitable[list[Row]]]) -> list[Row]:
    """A URL holds only so many. With no ids nothing is asked, since an empty filter matches everything."""
    batches = (ids[at : at + _IDS_A_REQUEST] for at in range(0, len(ids), _IDS_A_REQUEST))
    return [row for batch in await asyncio.gather(*map(ask, batches)) for row in batch]

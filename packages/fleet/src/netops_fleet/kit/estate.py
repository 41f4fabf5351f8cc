"""Reading a system's devices for the inventory, outside any server."""

from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from typing import TypeVar

from netops_fleet.kit.errors import MISREAD, FleetError
from netops_fleet.kit.http import Http, Route

Api = TypeVar("Api", bound=Http)


@asynccontextmanager
async def reading(api: Api, route: Route) -> AsyncIterator[Api]:
    """The connection, limited to this route and closed afterwards. Raises only FleetError."""
    async with aclosing(api):
        try:
            yield api.only([route])
        except MISREAD as error:  # its text may quote the reply, secrets and all
            raise FleetError(
                f"{api.url} sent its devices in an unknown form ({type(error).__name__})."
            ) from None

"""RouterOS 7 routers, reached over REST. There, POST runs any console command, so each is listed."""

import base64

from netops_fleet.kit import Environment, FleetError, Http, Route, StatusError
from netops_fleet.kit.driver import Driver
from netops_fleet.kit.http import Reply
from netops_fleet.kit.rows import Row, rows
from netops_inventory.records import InventoryDevice

_TESTS = ("/ping", "/traceroute", "/profile")


def menu(path: str, *filters: str) -> Route:
    return Route("GET", f"/rest/{path}", filters)


class Rest(Driver):
    def __init__(self, environment: Environment) -> None:
        super().__init__(environment)
        self._connections: dict[str, Http] = {}

    async def read(
        self, device: InventoryDevice, route: Route, where: dict[str, str | None] | None = None
    ) -> list[Row]:
        return _rows((await self._send(device, route, query=where)).json())

    async def read_if_there(self, device: InventoryDevice, route: Route) -> list[Row]:
        """Some menus come with a package, or with the hardware."""
        try:
            return await self.read(device, route)
        except StatusError as error:
            if error.status != 400 or "no such command" not in error.body:  # a timeout is a 400 too
                raise
            return []

    async def run(self, device: InventoryDevice, route: Route, body: object, takes_s: float = 0) -> list[Row]:
        reply = await self._send(device, route, body=body, takes_s=takes_s)
        return _rows(reply.json()) if reply.content else []

    async def aclose(self) -> None:
        for connection in self._connections.values():
            await connection.aclose()

    async def _send(
        self,
        device: InventoryDevice,
        route: Route,
        query: dict[str, str | None] | None = None,
        body: object = None,
        takes_s: float = 0,
    ) -> Reply:
        try:
            return await self._http(device).send(route, query=query, body=body, takes_s=takes_s)
        except StatusError as error:
            if error.status == 500 and "not allowed (9)" in error.body:
                raise FleetError(f"The group of {device.username} lacks the api policy. Grant it.") from None
            if error.status == 500 and "not enough permissions" in error.body:
                policy = "write" if route.writes else "test" if route.path.endswith(_TESTS) else "read"
                raise FleetError(
                    f"The group of {device.username} lacks the {policy} policy. Grant it."
                ) from None
            if error.status == 404:  # no record is ever asked for by its id
                raise FleetError(f"{error} REST needs RouterOS 7.1 or later.") from None
            raise

    def _http(self, device: InventoryDevice) -> Http:
        if device.name not in self._connections:
            host = f"[{device.host}]" if ":" in device.host else device.host
            login = base64.b64encode(f"{device.username}:{self.password(device)}".encode()).decode()
            self._connections[device.name] = Http(
                self.environment,
                url=f"{'https' if device.tls else 'http'}://{host}"
                + (f":{device.port}" if device.port else ""),
                headers={"Authorization": f"Basic {login}"},
                credentials=f"its username, {device.password_env}, and that its group has the rest-api policy",
                setting="the inventory",
            )
        return self._connections[device.name].only(self.permits)


def _rows(reply: object) -> list[Row]:
    """A menu with one row may come as an object or as a list."""
    return [reply] if isinstance(reply, dict) else rows(reply)

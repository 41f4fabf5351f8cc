"""One router's RouterOS 7 REST API."""

import base64
import secrets
from collections.abc import Callable

from netops_lab.loopback import Loopback, Request, Response, Row


class RouterOsApi(Loopback):
    reads_by_post = ("/rest/ping", "/ethernet/monitor", "/print")

    def __init__(self, name: str, menus: dict[str, list[Row]], ping: Callable[[Row], list[Row]]) -> None:
        """`menus` is by path, such as "ip/arp". `ping` answers a request's body."""
        super().__init__()
        self.name, self.menus, self.ping, self.password = name, menus, ping, secrets.token_hex(12)

    def inventory_entry(self, password_variable: str) -> str:
        return (
            f'[[device]]\nname = "{self.name}"\nplatform = "mikrotik"\nhost = "127.0.0.1"\nport = {self.port}\n'
            f'tls = false\nusername = "netops"\npassword_env = "{password_variable}"\n'
        )

    def respond(self, request: Request) -> Response:
        if (
            request.headers.get("authorization")
            != f"Basic {base64.b64encode(f'netops:{self.password}'.encode()).decode()}"
        ):
            return Response(401, {"error": 401, "message": "Unauthorized"})
        path = request.path.removeprefix("/rest/")
        if path == "ping":
            return Response(200, self.ping(request.body))
        if path.endswith("/print"):
            return Response(200, {"ret": str(len(self.menus.get(path.removesuffix("/print"), [])))})
        rows = self.menus.get(path, [])
        return Response(
            200,
            [
                row
                for row in rows
                if all(row.get(key, "false") == value for key, value in request.query.items())
            ],
        )

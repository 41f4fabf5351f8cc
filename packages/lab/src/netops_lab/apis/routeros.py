"""RouterOS 7's REST API."""

import base64
import re
import secrets
from collections.abc import Callable

from netops_lab.loopback import Loopback, Request, Response, Row

Menus = dict[str, list[Row]]
Ping = Callable[[Row], list[Row]]
_UNAUTHORIZED = Response(401, {"error": 401, "message": "Unauthorized"})


class RouterOsApi(Loopback):
    reads_by_post = ("/rest/ping", "/ethernet/monitor", "/print", "/tool/profile", "/tool/traceroute")

    def __init__(self, name: str, menus: Menus, ping: Ping) -> None:
        """`menus` is by path, such as "ip/arp". `ping` answers a request's body."""
        super().__init__()
        self.name, self.menus, self.ping, self.password = name, menus, ping, secrets.token_hex(12)

    def inventory_entry(self, password_variable: str) -> str:
        return (
            f'[[device]]\nname = "{self.name}"\nplatform = "mikrotik"\nhost = "127.0.0.1"\nport = {self.port}\n'
            f'tls = false\nusername = "netops"\npassword_env = "{password_variable}"\n'
        )

    def respond(self, request: Request) -> Response:
        if _login(request) != f"netops:{self.password}":
            return _UNAUTHORIZED
        return _serve(request, self.menus, self.ping)


class RouterOsFleet(Loopback):
    """Any number of routers on one port, told apart by their usernames."""

    reads_by_post = RouterOsApi.reads_by_post

    def __init__(self) -> None:
        super().__init__()
        self.password = secrets.token_hex(12)
        self.router: Callable[[str], tuple[Menus, Ping] | None] = lambda _: None
        """Gives None for one that cannot be reached."""

    def respond(self, request: Request) -> Response:
        name, _, password = _login(request).partition(":")
        if password != self.password:
            return _UNAUTHORIZED
        found = self.router(name)
        if found is None:
            raise ConnectionAbortedError
        return _serve(request, *found)


def _login(request: Request) -> str:
    return base64.b64decode(request.headers.get("authorization", "").removeprefix("Basic ")).decode()


def _serve(request: Request, menus: Menus, ping: Ping) -> Response:
    path = request.path.removeprefix("/rest/")
    if path == "ping":
        return Response(200, [_in_time(row, request.body) for row in ping(request.body)])
    if path.endswith("/print"):
        found = menus.get(path.removesuffix("/print"), [])
        if "count-only" in request.body:
            return Response(200, {"ret": str(len(found))})
        return Response(200, [row for row in found if _matches(row, request.body[".query"])])
    wanted = request.query.items()
    return Response(
        200,
        [row for row in menus.get(path, []) if all(row.get(key, "false") == value for key, value in wanted)],
    )


def _in_time(reply: Row, asked: Row) -> Row:
    """A reply that comes after the interval has passed counts as lost."""
    if _ms(reply.get("avg-rtt", "")) <= _ms(asked.get("interval", "1s")):
        return reply
    return {"host": asked["address"], "sent": reply["sent"], "received": "0", "status": "timeout"}


def _ms(time: str) -> float:
    units = {"s": 1000, "ms": 1, "us": 0.001}
    return sum(int(amount) * units[unit] for amount, unit in re.findall(r"(\d+)([mu]?s)", time))


def _matches(row: Row, words: list[str]) -> bool:
    """A query is a stack: `key=value` pushes, and each `|` after a `#` joins the top two. All must hold."""
    stack: list[bool] = []
    for word in words:
        if word.startswith("#"):
            for _ in range(word.count("|")):
                stack[-2:] = [any(stack[-2:])]
        else:
            key, _, value = word.partition("=")
            stack.append(row.get(key) == value)
    return all(stack)

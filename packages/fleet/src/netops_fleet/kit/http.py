"""The HTTP client. "GET only" is no guard, so each tool may use only the routes that it lists."""

import asyncio
import copy
import json
import ssl
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self
from urllib.parse import quote

import httpx2

from netops_fleet.kit.environment import Environment
from netops_fleet.kit.errors import FleetError, StatusError

MAX_REPLY_BYTES = 200 * 1024 * 1024
_MAX_THROTTLE_WAIT_S = 5
_MAX_CONNECTIONS = 8


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    """With a `{name}` for each value, which fills exactly one segment."""
    query: tuple[str, ...] = ()
    """The only query keys that may be sent."""
    writes: bool = False


@dataclass(frozen=True)
class Reply:
    status: int
    headers: Mapping[str, str]
    content: bytes

    def json(self, object_hook: Callable[[dict[str, Any]], Any] | None = None) -> Any:
        """Raises ValueError."""
        return json.loads(self.content.decode("utf-8-sig", errors="replace"), object_hook=object_hook)


class Http:
    """A connection to `<ID>_URL`. It can send nothing until `only` has given it routes."""

    def __init__(self, environment: Environment) -> None:
        self._environment = environment
        self._routes: frozenset[Route] = frozenset()
        self._timeout_s = environment.seconds("TIMEOUT_S", default=20)
        self.url = _base_url(environment)
        self._client = httpx2.AsyncClient(
            verify=_tls(environment),
            timeout=httpx2.Timeout(self._timeout_s, connect=min(5, self._timeout_s), pool=None),
            limits=httpx2.Limits(max_connections=_MAX_CONNECTIONS),
            trust_env=False,
        )

    def only(self, routes: Collection[Route]) -> Self:
        """The same connection and cookies, limited to these routes."""
        limited = copy.copy(self)
        limited._routes = frozenset(routes)
        return limited

    def check(self, route: Route) -> None:
        if route not in self._routes:
            raise FleetError(f"Refused: this tool may not use {route.method} {route.path}.")
        if route.writes and not self._environment.writable:
            raise FleetError(f"Refused: {self._environment.name('READONLY')} is not false.")

    async def send(
        self,
        route: Route,
        values: Mapping[str, str | int] | None = None,
        *,
        query: Mapping[str, str | int] | None = None,
        body: object = None,
        headers: Mapping[str, str] | None = None,
        prefix: str = "",
    ) -> Reply:
        """Raises StatusError for any status but 2xx. Redirects are never followed."""
        self.check(route)
        if unlisted := set(query or {}) - set(route.query):
            raise FleetError(f"Refused: {route.path} may not be sent the query key {min(unlisted)}.")
        path = prefix + route.path.format_map({key: _segment(value) for key, value in (values or {}).items()})
        request = self._client.build_request(
            route.method, self.url + path, params=query, json=body, headers=headers
        )
        reply = await self._exchange(request)
        if reply.status == 429 and not route.writes and (wait := _retry_after(reply)) <= _MAX_THROTTLE_WAIT_S:
            await asyncio.sleep(wait)
            reply = await self._exchange(request)
        if not 200 <= reply.status < 300:
            message = (
                f"{self.url} answered HTTP {reply.status} to {route.method} {path}. {self._advice(reply)}"
            )
            raise StatusError(message, reply.status, reply.content[:2000].decode(errors="replace"))
        return reply

    def forget_cookies(self) -> None:
        self._client.cookies.clear()

    async def aclose(self) -> None:
        await self._client.aclose()

    async def _exchange(self, request: httpx2.Request) -> Reply:
        try:
            response = await self._client.send(request, stream=True)
            try:
                content = bytearray()
                async for chunk in response.aiter_bytes():
                    content += chunk
                    if len(content) > MAX_REPLY_BYTES:
                        raise FleetError(
                            f"{self.url} sent more than {MAX_REPLY_BYTES >> 20} MiB in one reply."
                        )
            finally:
                await response.aclose()
        except httpx2.HTTPError as error:
            raise FleetError(self._explain(error)) from None
        return Reply(response.status_code, response.headers, bytes(content))

    def _explain(self, error: httpx2.HTTPError) -> str:
        name = self._environment.name
        cause: BaseException = error
        while not isinstance(cause, ssl.SSLError) and (deeper := cause.__cause__ or cause.__context__):
            cause = deeper
        if isinstance(cause, ssl.SSLCertVerificationError):
            return (
                f"The TLS certificate of {self.url} is not trusted ({cause.verify_message}). "
                f"Set {name('CA_FILE')} to its CA, or {name('VERIFY_TLS')}=false to skip the check."
            )
        if isinstance(error, httpx2.TimeoutException) and not isinstance(error, httpx2.ConnectTimeout):
            return (
                f"{self.url} timed out after {self._timeout_s:g} s. If it is slow, raise {name('TIMEOUT_S')}."
            )
        if isinstance(error, httpx2.LocalProtocolError):  # its text repeats the header, which may be a key
            return "A credential holds a character that cannot be sent in a header."
        if isinstance(cause, ssl.SSLError):
            return f"TLS with {self.url} failed ({cause.reason}). Check the scheme and port of {name('URL')}."
        why = "connection refused" if isinstance(cause, ConnectionRefusedError) else str(error) or "timed out"
        return f"Cannot reach {self.url}: {why.rstrip('.')}. Check {name('URL')}, and that the system is up."

    def _advice(self, reply: Reply) -> str:
        if reply.status in (401, 403):
            return "It refused the credentials, or they lack the right to do this."
        if reply.status == 429:
            return "It is limiting requests; try again shortly."
        if reply.status >= 500:
            return "The system itself is failing."
        return f"Check the scheme, port and path of {self._environment.name('URL')}."


def _base_url(environment: Environment) -> str:
    try:
        url = httpx2.URL(environment.require("URL").strip())
        usable = url.scheme in ("http", "https") and url.host and 0 < (url.port or 1) < 65536
    except httpx2.InvalidURL:
        usable = False
    if not usable:
        raise FleetError(f"{environment.name('URL')} is not a URL. Write it as https://host:port.")
    return str(url.copy_with(userinfo=b"", query=None, fragment=None)).rstrip("/")


def _tls(environment: Environment) -> ssl.SSLContext | bool:
    if not environment.flag("VERIFY_TLS", default=True):
        return False
    file = environment.get("CA_FILE")
    try:
        context = ssl.create_default_context(cafile=file and Path(file.strip()).expanduser())
    except OSError as error:
        why = "it holds no PEM certificate" if isinstance(error, ssl.SSLError) else error.strerror
        raise FleetError(f"{environment.name('CA_FILE')}: cannot read {file}: {why}.") from None
    return context


def _segment(value: str | int) -> str:
    text = str(value)
    if not text.strip(".") or not text.isprintable() or set(text) & set("/\\"):
        raise FleetError(f"Refused: {text!r} cannot be part of a path.")
    return quote(text, safe="")


def _retry_after(reply: Reply) -> int:
    wait = reply.headers.get("retry-after", "1")
    return int(wait) if wait.isdecimal() else 1

"""Who may ask: the bearer token, the cookie that a browser gets for it, or the user whom a listed proxy names."""

import asyncio
import hashlib
import hmac
import ipaddress
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple
from urllib.parse import urlsplit

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from netops_config.settings import Settings
from netops_service.errors import StoreError
from netops_service.sessions import COOKIE, Sessions
from netops_text.plain import one_line, printable
from netops_types import UsageError

TOKEN_VARIABLE = "NETOPS_API_TOKEN"
CHALLENGE = {"WWW-Authenticate": "Bearer"}
_CALLER, _MAX_NAME = "netops.caller", 200


class Caller(NamedTuple):
    admitted_by: Literal["token", "cookie", "proxy", "loopback"]
    name: str | None = None


class Proxies(NamedTuple):
    user_header: str
    addresses: Sequence[ipaddress.IPv4Network | ipaddress.IPv6Network]


def caller_of(request: Request) -> Caller | None:
    """None on a path that is open to all, and for one who was refused."""
    caller: Caller | None = request.scope.get(_CALLER)
    return caller


def api_token(settings: Settings) -> str | None:
    """Raises UsageError."""
    token = settings.variables.get(TOKEN_VARIABLE, "").strip()
    if not (token.isascii() and token.isprintable()):
        raise UsageError(f"{TOKEN_VARIABLE} holds a character that no header can carry. Copy it again.")
    return token or None


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def _same(given: str, right: str) -> bool:
    """Hashed first, so that the time does not show the length either."""
    return hmac.compare_digest(
        *(hashlib.sha256(text.encode(errors="replace")).digest() for text in (given, right))
    )


def _refuse_as_json(_: Request, status: int, detail: str) -> Response:
    return JSONResponse({"detail": detail}, status, CHALLENGE if status == 401 else None)


class Guard:
    """It answers before any of the body is read.

    Another site's page cannot use a cookie, or a service with no token: every route that changes anything takes
    only JSON, which a browser sends across sites only if we agree, and we never do.
    """

    def __init__(
        self,
        app: ASGIApp,
        token: str | None,
        *,
        public_url: str | None = None,
        proxies: Proxies | None = None,
        sessions: Sessions | None = None,
        open_paths: frozenset[str] = frozenset(),
        refuse: Callable[[Request, int, str], Response] = _refuse_as_json,
    ) -> None:
        self._app, self._token, self._proxies = app, token, proxies
        self._public_host = _host_of(public_url or "")
        self._sessions, self._open_paths, self._refuse = sessions, open_paths, refuse

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_guarded = scope["type"] == "http" and scope["path"] not in self._open_paths
        refusal = await self._refusal(Request(scope)) if is_guarded else None
        await (refusal or self._app)(scope, receive, send)

    async def _refusal(self, request: Request) -> Response | None:
        try:
            request.scope[_CALLER] = caller = await self._caller(request)
        except StoreError:
            return self._refuse(request, 503, StoreError.advice)
        if caller:
            return None
        if self._token is None:
            return self._refuse(request, 403, f"Without {TOKEN_VARIABLE}, use localhost or 127.0.0.1.")
        return self._refuse(request, 401, f"Send Authorization: Bearer, with the value of {TOKEN_VARIABLE}.")

    async def _caller(self, request: Request) -> Caller | None:
        name = self._named_by_a_proxy(request)
        scheme, _, given = request.headers.get("authorization", "").partition(" ")
        if self._token and _same(given.strip(), self._token) and scheme.lower() == "bearer":
            return Caller("token", name)
        if name:
            return Caller("proxy", name)
        if self._token is None:
            # A page can point its own name at 127.0.0.1, and would then count as the same site.
            host = _host_of(f"//{request.headers.get('host', 'localhost')}")
            is_ours = host and (is_loopback(host) or host == self._public_host)
            return Caller("loopback") if is_ours else None
        cookie = None if scheme else request.cookies.get(COOKIE)
        if not (cookie and self._sessions):
            return None
        return Caller("cookie") if await asyncio.to_thread(self._sessions.is_open, cookie) else None

    def _named_by_a_proxy(self, request: Request) -> str | None:
        """The peer is the connection's own. `listen` lets no header stand in for it."""
        if not (self._proxies and request.client):
            return None
        peer = ipaddress.ip_address(request.client.host)
        peer = getattr(peer, "ipv4_mapped", None) or peer
        # Of two, one is the browser's own, which a proxy has failed to remove.
        names = request.headers.getlist(self._proxies.user_header)
        if len(names) != 1 or not any(peer in listed for listed in self._proxies.addresses):
            return None
        return one_line(printable(names[0].encode("latin-1").decode(errors="replace")), _MAX_NAME) or None


def _host_of(url: str) -> str | None:
    try:
        return urlsplit(url).hostname
    except ValueError:
        return None

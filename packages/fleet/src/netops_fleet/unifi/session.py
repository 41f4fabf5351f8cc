"""Logging in to a controller, and staying logged in."""

import asyncio
import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from netops_fleet.kit import Environment, FleetError, Http, Route, StatusError
from netops_fleet.kit.http import Reply
from netops_fleet.unifi import routes

# Controllers lock an account after a few wrong passwords, so a refusal is remembered for a while.
_REFUSAL_MEMORY_S = 30


@dataclass
class _Login:
    prefix: str
    headers: dict[str, str]


class Session:
    def __init__(self, http: Http, environment: Environment) -> None:
        self._http = http.only([routes.FRONT_PAGE, routes.CLASSIC_LOGIN, routes.OS_LOGIN])
        self._key = (environment.get("API_KEY") or "").strip()
        self._credentials = {"username": environment.get("USERNAME"), "password": environment.get("PASSWORD")}
        if not self._key and not all(self._credentials.values()):
            raise FleetError("Set UNIFI_API_KEY, or UNIFI_USERNAME and UNIFI_PASSWORD.")
        if not self._key.isascii():
            raise FleetError("UNIFI_API_KEY holds a character that no key has. Copy it again.")
        self._login: _Login | None = None
        self._refusal: tuple[float, str] | None = None
        self._lock = asyncio.Lock()

    @property
    def uses_key(self) -> bool:
        return bool(self._key)

    async def send(self, http: Http, route: Route, values: Mapping[str, str | int], **request: Any) -> Reply:
        """Send through a tool's own limited connection. An expired login is renewed once."""
        http.check(route)
        login = await self._current(expired=None)
        try:
            reply = await http.send(route, values, prefix=login.prefix, headers=login.headers, **request)
        except StatusError as error:
            if error.status != 401 or self.uses_key:
                raise
            login = await self._current(expired=login)
            reply = await http.send(route, values, prefix=login.prefix, headers=login.headers, **request)
        login.headers |= _csrf(reply)
        return reply

    async def _current(self, expired: _Login | None) -> _Login:
        async with self._lock:
            if self._login is None or self._login is expired:
                self._login = None
                self._login = await self._log_in()
            return self._login

    async def _log_in(self) -> _Login:
        if self._refusal and time.monotonic() < self._refusal[0]:
            raise FleetError(self._refusal[1])
        self._http.forget_cookies()
        is_os = await self._looks_like_unifi_os()
        if self._key:
            return _Login(routes.PROXY if is_os is not False else "", {"X-API-Key": self._key})
        try:
            return await self._with_password(is_os=bool(is_os))
        except StatusError as error:
            if error.status != 404:
                raise
        # A proxy in front of the controller can change what its front page says.
        return await self._with_password(is_os=not is_os)

    async def _looks_like_unifi_os(self) -> bool | None:
        """UniFi OS serves its front page; the classic controller redirects. None if it does neither."""
        try:
            await self._http.send(routes.FRONT_PAGE)
        except StatusError as error:
            if error.status >= 500:
                raise
            return False if error.status < 400 else None
        return True

    async def _with_password(self, *, is_os: bool) -> _Login:
        try:
            route = routes.OS_LOGIN if is_os else routes.CLASSIC_LOGIN
            reply = await self._http.send(route, body=self._credentials)
        except StatusError as error:
            if error.status == 499 or "2fa" in error.body.lower():
                raise self._refuse(
                    "it asks for MFA. Use UNIFI_API_KEY, or a local account without it"
                ) from None
            if error.status in (401, 403) or "api.err." in error.body:
                raise self._refuse(f"HTTP {error.status}. Check UNIFI_USERNAME and UNIFI_PASSWORD") from None
            raise
        if b"api.err." in reply.content:
            raise self._refuse("check UNIFI_USERNAME and UNIFI_PASSWORD")
        return _Login(routes.PROXY if is_os else "", _csrf(reply))

    def _refuse(self, why: str) -> FleetError:
        self._refusal = (time.monotonic() + _REFUSAL_MEMORY_S, f"{self._http.url} refused the login: {why}.")
        return FleetError(self._refusal[1])


def _csrf(reply: Reply) -> dict[str, str]:
    token = reply.headers.get("x-updated-csrf-token") or reply.headers.get("x-csrf-token")
    return {"X-CSRF-Token": token} if token else {}

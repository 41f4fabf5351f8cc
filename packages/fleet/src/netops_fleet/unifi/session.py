"""Logging in to a controller, and staying logged in."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from netops_fleet.kit import Environment, FleetError, Http, Route, StatusError
from netops_fleet.kit.http import Reply
from netops_fleet.kit.login import Login, LoginRefusedError
from netops_fleet.unifi import routes

# While it starts, the classic controller answers every path with 200 and one of its own pages.
_CLASSIC_PAGE = re.compile(rb"<base\s+href=.?/manage/", re.IGNORECASE)


@dataclass
class _Ticket:
    prefix: str
    headers: dict[str, str]


class UnifiSession:
    def __init__(self, http: Http, environment: Environment) -> None:
        self._http = http.only([routes.FRONT_PAGE, routes.CLASSIC_LOGIN, routes.OS_LOGIN])
        self._key = (environment.get("API_KEY") or "").strip()
        self._credentials = {"username": environment.get("USERNAME"), "password": environment.get("PASSWORD")}
        if not self._key and not all(self._credentials.values()):
            raise FleetError("Set UNIFI_API_KEY, or UNIFI_USERNAME and UNIFI_PASSWORD.")
        self._login = Login(self._log_in, lambda error: error.status == 401 and not self.uses_key)

    @property
    def uses_key(self) -> bool:
        return bool(self._key)

    async def send(self, http: Http, route: Route, values: Mapping[str, str | int], **request: Any) -> Reply:
        """Send through a tool's own limited connection."""
        http.check(route)

        async def attempt(ticket: _Ticket) -> Reply:
            reply = await http.send(route, values, prefix=ticket.prefix, headers=ticket.headers, **request)
            ticket.headers |= _csrf(reply)
            return reply

        return await self._login.use(attempt)

    async def _log_in(self) -> _Ticket:
        self._http.forget_cookies()
        is_os = await self._looks_like_unifi_os()
        if self._key:
            return _Ticket(routes.PROXY if is_os is not False else "", {"X-API-Key": self._key})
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
            page = await self._http.send(routes.FRONT_PAGE)
        except StatusError as error:
            if error.status >= 500:
                raise
            return False if error.status < 400 else None
        return not _CLASSIC_PAGE.search(page.content)

    async def _with_password(self, *, is_os: bool) -> _Ticket:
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
        if _CLASSIC_PAGE.search(reply.content):
            raise FleetError(
                f"{self._http.url} answered the login with a web page: it may still be starting."
            )
        return _Ticket(routes.PROXY if is_os else "", _csrf(reply))

    def _refuse(self, why: str) -> FleetError:
        return LoginRefusedError(f"{self._http.url} refused the login: {why}.")


def _csrf(reply: Reply) -> dict[str, str]:
    token = reply.headers.get("x-updated-csrf-token") or reply.headers.get("x-csrf-token")
    return {"X-CSRF-Token": token} if token else {}

"""A UniFi controller on loopback. It serves whatever rows it is given: rendered ones, or recordings."""

import re
import secrets
import ssl
from dataclasses import dataclass, field

from netops_lab.loopback import Loopback, Request, Response, Row
from netops_lab.unifi import integration

_PROXY = "/proxy/network"
_INTEGRATION = f"{_PROXY}/integration/v1/sites"
_LISTS = {
    "stat/health": "health",
    "stat/device": "devices",
    "stat/sta": "clients",
    "stat/event": "events",
    "rest/networkconf": "networks",
    "rest/wlanconf": "wlans",
}


@dataclass(kw_only=True)
class SiteData:
    id: str
    name: str
    health: list[Row] = field(default_factory=list)
    devices: list[Row] = field(default_factory=list)
    clients: list[Row] = field(default_factory=list)
    networks: list[Row] = field(default_factory=list)
    wlans: list[Row] = field(default_factory=list)
    events: list[Row] = field(default_factory=list)
    system_log: list[Row] | None = None
    """When given, it replaces `events`, as on Network 10."""


def _ok(rows: list[Row]) -> Response:
    return Response(200, {"meta": {"rc": "ok"}, "data": rows})


def _error(status: int, name: str) -> Response:
    return Response(status, {"meta": {"rc": "error", "msg": f"api.err.{name}"}, "data": []})


class UnifiController(Loopback):
    reads_by_post = ("/login", "/system-log/all")

    def __init__(
        self, sites: list[SiteData], *, unifi_os: bool = True, tls: ssl.SSLContext | None = None
    ) -> None:
        super().__init__(tls)
        self.sites = sites
        self.username, self.password, self.api_key = "netops", secrets.token_hex(12), secrets.token_hex(16)
        self._unifi_os = unifi_os
        self.key_opens_own_api = True
        """If not, it opens only the Integration API."""
        self.expire_logins()

    @property
    def variables(self) -> dict[str, str]:
        """What unifi-mcp needs to log in."""
        return {"UNIFI_URL": self.url, "UNIFI_USERNAME": self.username, "UNIFI_PASSWORD": self.password}

    def expire_logins(self) -> None:
        self._cookie, self._csrf = f"TOKEN={secrets.token_hex(8)}", secrets.token_hex(8)

    def respond(self, request: Request) -> Response:
        if request.path == "/":
            return (
                Response(200, b"<html></html>")
                if self._unifi_os
                else Response(302, b"", {"Location": "/manage"})
            )
        if request.path == ("/api/auth/login" if self._unifi_os else "/api/login"):
            return self._log_in(request)
        if request.path.startswith(_PROXY) != self._unifi_os:
            return _error(404, "NotFound")
        has_key = self._unifi_os and request.headers.get("x-api-key") == self.api_key
        if has_key and request.path.startswith(_INTEGRATION):
            return self._serve_integration(request, request.path.removeprefix(_INTEGRATION))
        if not (has_key and self.key_opens_own_api):
            if request.headers.get("cookie") != self._cookie:
                return _error(401, "LoginRequired")
            if (
                self._unifi_os
                and request.method != "GET"
                and request.headers.get("x-csrf-token") != self._csrf
            ):
                return _error(403, "NoPermission")
        return self._serve(request, request.path.removeprefix(_PROXY))

    def _log_in(self, request: Request) -> Response:
        given = request.body or {}
        if (given.get("username"), given.get("password")) != (self.username, self.password):
            return (
                Response(403, {"message": "Invalid credentials"})
                if self._unifi_os
                else _error(400, "Invalid")
            )
        headers = {"Set-Cookie": f"{self._cookie}; Path=/"} | (
            {"x-csrf-token": self._csrf} if self._unifi_os else {}
        )
        return Response(200, _ok([]).body, headers)

    def _serve_integration(self, request: Request, path: str) -> Response:
        if not path:
            return integration.page(request, [{"id": site.id, "name": site.name} for site in self.sites])
        for site in self.sites:
            if path.startswith(devices := f"/{site.id}/devices"):
                return integration.serve_devices(request, site.devices, path.removeprefix(devices))
        return _error(404, "NotFound")

    def _serve(self, request: Request, path: str) -> Response:
        if path == "/api/self/sites":
            return _ok([{"name": site.id, "desc": site.name, "role": "admin"} for site in self.sites])
        found = re.fullmatch(r"/(?:api/s|v2/api/site)/([^/]+)/(.+)", path)
        if found is None:
            return _error(404, "NotFound")
        site = next((site for site in self.sites if site.id == found[1]), None)
        if site is None:
            return _error(400, "NoSiteContext")
        if (request.method, found[2]) == ("POST", "cmd/devmgr"):
            return _ok([])
        if (request.method, found[2]) == ("POST", "system-log/all") and site.system_log is not None:
            return _log_page(site.system_log, request.body)
        if found[2] in _LISTS and not (found[2] == "stat/event" and site.system_log is not None):
            return _ok(getattr(site, _LISTS[found[2]]))
        return _error(404, "NotFound")


def _log_page(log: list[Row], query: Row) -> Response:
    rows = [row for row in log if query["timestampFrom"] <= row["timestamp"] <= query["timestampTo"]]
    size = query["pageSize"]
    start = query["pageNumber"] * size
    return Response(200, {"data": rows[start : start + size], "total_page_count": -(-len(rows) // size)})

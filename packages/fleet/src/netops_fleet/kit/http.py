"""The HTTP client. "GET only" is no guard, so each tool may use only the routes that it lists."""

import asyncio
import json
import os
import re
import ssl
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

import httpx2

from netops_fleet.kit.environment import Environment
from netops_fleet.kit.errors import FleetError, StatusError, UnreachableError
from netops_fleet.kit.late_imports import FOR_HTTP, import_now
from netops_fleet.kit.network_errors import root_cause, unreachable
from netops_fleet.kit.permits import System
from netops_fleet.kit.rows import dig
from netops_formats.files import user_path
from netops_text.plain import one_line

import_now(FOR_HTTP)

MAX_REPLY_BYTES = 200 * 1024 * 1024
_MAX_THROTTLED_TRIES = 4
_MAX_CONNECTIONS = 8
# Some systems answer a bad login with 403, and only their words tell it from a missing permission.
_BAD_LOGIN = re.compile(
    r"invalid.(?:v\d.)?(?:token|credentials)|expired.token|credentials were not", re.IGNORECASE
)

Query = Mapping[str, str | int | Sequence[str | int] | None]


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    """With a `{name}` for each value, which fills exactly one segment."""
    query: tuple[str, ...] = ()
    """The only query keys that may be sent."""
    writes: bool = False

    def __str__(self) -> str:
        return f"{self.method} {self.path}"


@dataclass(frozen=True)
class Reply:
    url: str
    status: int
    headers: Mapping[str, str]
    content: bytes

    def json(self, object_hook: Callable[[dict[str, Any]], Any] | None = None) -> Any:
        try:
            return json.loads(self.content.decode("utf-8-sig", errors="replace"), object_hook=object_hook)
        except RecursionError:
            raise FleetError(f"{self.url} sent JSON that is nested too deeply to read.") from None
        except ValueError:
            page = (
                ", but with a web page, perhaps to log in" if self.content.lstrip().startswith(b"<") else ""
            )
            raise FleetError(
                f"{self.url} did not answer with JSON{page}. Check its address, and any proxy in front of it."
            ) from None


class Http(System):
    """A connection to `<ID>_URL`, or to `url`. `credentials` names what to check when a login is refused.

    `tls_name` is the name in its certificate, where that is not the URL's.
    """

    def __init__(
        self,
        environment: Environment,
        *,
        url: str | None = None,
        headers: Mapping[str, str] | None = None,
        repeated_headers: Sequence[tuple[str, str]] = (),
        tls: ssl.SSLContext | bool | None = None,
        tls_name: str | None = None,
        proxy: str | None = None,
        credentials: str = "the credentials",
        setting: str | None = None,
    ) -> None:
        super().__init__(environment)
        self._setting = setting or environment.name("URL")
        self._credentials = credentials
        self.url = _base_url(url or environment.require("URL"), self._setting)
        pairs = [*(headers or {}).items(), *repeated_headers]
        self._check_headers(pairs)
        self._extensions = {"sni_hostname": tls_name} if tls_name else {}
        self._proxy = _proxy(proxy, self._setting) if proxy else None
        self._client = httpx2.AsyncClient(
            headers=pairs,
            verify=_usual_tls(environment) if tls is None else tls,
            limits=httpx2.Limits(max_connections=_MAX_CONNECTIONS),
            proxy=self._proxy,
            trust_env=False,
        )

    async def send(
        self,
        route: Route,
        values: Mapping[str, str | int] | None = None,
        *,
        query: Query | None = None,
        body: object = None,
        headers: Mapping[str, str] | None = None,
        prefix: str = "",
        takes_s: float = 0,
    ) -> Reply:
        """Raises StatusError for any status but 2xx. Redirects are never followed.

        `takes_s` is how long the work that is asked for lasts, on top of the usual timeout.
        """
        self.check(route)
        if unlisted := set(query or {}) - set(route.query):
            raise FleetError(f"Refused: {route.path} may not be sent the query key {min(unlisted)}.")
        self._check_headers((headers or {}).items())
        path = prefix + route.path.format_map({key: _segment(value) for key, value in (values or {}).items()})
        params = {key: value for key, value in (query or {}).items() if value is not None}
        patience_s = self.environment.timeout_s
        timeout = httpx2.Timeout(patience_s + takes_s, connect=min(5, patience_s), pool=None)
        request = self._client.build_request(
            route.method,
            self.url + path,
            params=params,
            json=body,
            headers=headers,
            timeout=timeout,
            extensions=self._extensions,
        )
        reply = await self._exchange(request)
        for _ in range(1, 1 if route.writes else _MAX_THROTTLED_TRIES):
            if reply.status != 429 or (patience_s := patience_s - _retry_after(reply)) < 0:
                break
            await asyncio.sleep(_retry_after(reply))
            reply = await self._exchange(request)
        if not 200 <= reply.status < 300:
            said = reply.content[:2000].decode(errors="replace")
            message = f"{self.url} answered HTTP {reply.status} to {route.method} {path}. {self._advice(reply, said)}"
            raise StatusError(message, reply.status, said)
        return reply

    def forget_cookies(self) -> None:
        self._client.cookies.clear()

    async def aclose(self) -> None:
        await self._client.aclose()

    def _check_headers(self, pairs: Iterable[tuple[str, str]]) -> None:
        if not all(value.isascii() and value.isprintable() for _, value in pairs):
            raise FleetError(
                f"Check {self._credentials}: there is a character that cannot be sent in a header."
            )

    async def _exchange(self, request: httpx2.Request) -> Reply:
        try:
            response = await self._client.send(request, stream=True)
            try:
                content = bytearray()
                # A trickle never trips the read timeout.
                async with asyncio.timeout(request.extensions["timeout"]["read"]):
                    async for chunk in response.aiter_bytes():
                        content += chunk
                        if len(content) > MAX_REPLY_BYTES:
                            raise FleetError(
                                f"{self.url} sent more than {MAX_REPLY_BYTES >> 20} MiB in one reply."
                            )
            finally:
                await response.aclose()
        except (httpx2.HTTPError, TimeoutError) as error:
            raise self._explain(error) from None
        return Reply(self.url, response.status_code, response.headers, bytes(content))

    def _explain(self, error: Exception) -> FleetError:
        name, cause = self.environment.name, root_cause(error)
        if isinstance(cause, ssl.SSLCertVerificationError):
            return FleetError(
                f"The TLS certificate of {self.url} is not trusted ({cause.verify_message}). "
                f"Set {name('CA_FILE')} to its CA, or {name('VERIFY_TLS')}=false to skip the check."
            )
        if isinstance(error, httpx2.ReadTimeout | httpx2.WriteTimeout | TimeoutError):
            seconds = self.environment.timeout_s
            return UnreachableError(
                f"{self.url} timed out after {seconds:g} s. If it is slow, raise {name('TIMEOUT_S')}."
            )
        if isinstance(error, httpx2.LocalProtocolError):  # its text repeats the header, which may be a key
            return FleetError("A credential holds a character that cannot be sent in a header.")
        if isinstance(cause, ssl.SSLError) and cause.reason:
            return FleetError(
                f"TLS with {self.url} failed ({cause.reason}). Check the scheme and port in {self._setting}."
            )
        through = f" through the proxy {self._proxy.url}" if self._proxy else ""
        return unreachable(self.url + through, error, self._setting)

    def _advice(self, reply: Reply, said: str) -> str:
        if reply.status == 401 or (reply.status == 403 and _BAD_LOGIN.search(said)):
            return f"It refused the login. Check {self._credentials}."
        if reply.status == 403:
            return f"The account lacks the permission for this. Grant it. {explanation(said)}".strip()
        if reply.status == 429:
            return "It is limiting requests; try again shortly."
        if reply.status >= 500:
            return "The system itself is failing."
        if reply.status < 400:
            return (
                f"That is a redirect, perhaps to a login page. Check the scheme and path in {self._setting}."
            )
        return explanation(said) or f"Check the scheme, port and path in {self._setting}."


def explanation(body: str) -> str:
    """The system's own words for a refusal, and nothing else of its reply."""
    try:
        fields = dict(json.loads(body))
    except (RecursionError, TypeError, ValueError):
        return ""
    places = (("detail",), ("message",), ("ErrorDescription",), ("meta", "msg"))
    said = [words for keys in places if isinstance(words := dig(fields, *keys), str)]
    said += [f"{key}: {value[0]}" for key, value in fields.items() if value and isinstance(value, list)]
    return f"It said: {one_line(said[0], 300)}" if said else ""


def _base_url(given: str, setting: str) -> str:
    try:
        url = httpx2.URL(given.strip())
        usable = url.scheme in ("http", "https") and url.host and 0 < (url.port or 1) < 65536
    except httpx2.InvalidURL:
        usable = False
    if not usable:
        raise FleetError(f"{setting} is not a URL. Write it as https://host:port.")
    return str(url.copy_with(userinfo=b"", query=None, fragment=None)).rstrip("/")


def _proxy(url: str, setting: str) -> httpx2.Proxy:
    try:
        return httpx2.Proxy(url)
    except (ValueError, httpx2.InvalidURL):  # its text may hold the proxy's password
        raise FleetError(f"The proxy in {setting} is not an http://, https:// or socks5:// URL.") from None


def url_without(environment: Environment, *endings: str) -> str:
    """`<ID>_URL` without the API's own path, which some people include and some do not."""
    url = environment.require("URL").strip().rstrip("/")
    for ending in endings:
        url = url.removesuffix(ending)
    return url


def tls_settings(environment: Environment) -> ssl.SSLContext | bool:
    if not environment.flag("VERIFY_TLS", default=True):
        return False
    file = environment.get("CA_FILE")
    try:
        context = trusting(file=user_path(file.strip()) if file else None)
    except OSError as error:
        why = "it holds no PEM certificate" if isinstance(error, ssl.SSLError) else error.strerror
        raise FleetError(f"{environment.name('CA_FILE')}: cannot read {file}: {why}.") from None
    return context


def trusting(*, file: Path | None = None, pem: str | None = None) -> ssl.SSLContext:
    """These authorities, or else the system's, judged alike on every Python.

    From 3.13, Python demands extensions that older clusters' and appliances' own certificates lack.
    """
    context = ssl.create_default_context(cafile=file, cadata=pem)
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    context.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN
    return context


def _usual_tls(environment: Environment) -> ssl.SSLContext | bool:
    is_default = environment.flag("VERIFY_TLS", default=True) and not environment.get("CA_FILE")
    return _system_trust() if is_default else tls_settings(environment)


def _system_trust() -> ssl.SSLContext:
    return _trust_at(os.environ.get("SSL_CERT_FILE"), os.environ.get("SSL_CERT_DIR"))


@cache
def _trust_at(*_where_openssl_looks: str | None) -> ssl.SSLContext:
    """Shared, so never to be changed. Loading it takes 30 ms, and each router has a connection of its own."""
    return trusting()


_system_trust()  # before a fork, so that every server shares it


def _segment(value: str | int) -> str:
    text = str(value)
    if not text.strip(".") or not text.isprintable() or set(text) & set("/\\"):
        raise FleetError(f"Refused: {text!r} cannot be part of a path.")
    return quote(text, safe="")


def _retry_after(reply: Reply) -> int:
    wait = reply.headers.get("retry-after", "1")
    return int(wait) if wait.isdecimal() else 1

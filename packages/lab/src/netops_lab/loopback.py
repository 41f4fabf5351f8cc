"""The HTTP server on which every simulated API stands. It listens on loopback, and records what it is asked."""

import json
import ssl
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Self
from urllib.parse import parse_qs, urlsplit

Row = dict[str, Any]


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    lists: dict[str, list[str]]
    """The query, with every value of each key."""
    headers: dict[str, str]
    body: Any

    @property
    def query(self) -> dict[str, str]:
        return {key: values[-1] for key, values in self.lists.items()}

    def page(self, rows: list[Row], default_limit: int) -> list[Row]:
        start = int(self.query.get("offset", 0))
        return rows[start : start + int(self.query.get("limit", default_limit))]


@dataclass(frozen=True)
class Response:
    status: int
    body: object = None
    """Bytes go as they are; anything else as JSON."""
    headers: dict[str, str] = field(default_factory=dict)


class Loopback(ABC):
    reads_by_post: tuple[str, ...] = ()
    """The ends of the paths to which a POST changes nothing."""

    def __init__(self, tls: ssl.SSLContext | None = None) -> None:
        self.requests: list[Request] = []
        self.intercept: Callable[[Request], Response | None] = lambda _: None
        """Lets a test answer in the system's place."""
        self._tls = tls

    def __enter__(self) -> Self:
        self._server = _Server(self)
        if self._tls:
            self._server.socket = self._tls.wrap_socket(self._server.socket, server_side=True)
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.shutdown()
        self._server.server_close()

    @property
    def port(self) -> int:
        return self._server.server_port

    @property
    def url(self) -> str:
        return f"{'https' if self._tls else 'http'}://127.0.0.1:{self.port}"

    @property
    def writes(self) -> list[Request]:
        """Every request that is not known to be harmless, whether or not it was accepted."""
        return [request for request in self.requests if not self.only_reads(request)]

    def only_reads(self, request: Request) -> bool:
        return request.method == "GET" or (
            request.method == "POST" and request.path.endswith(self.reads_by_post)
        )

    @abstractmethod
    def respond(self, request: Request) -> Response: ...


class _Server(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, system: Loopback) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.system = system

    def handle_error(self, *_: object) -> None:
        """A client that hangs up, as an interrupted run does, is not news."""


class _Handler(BaseHTTPRequestHandler):
    server: _Server

    def _handle(self) -> None:
        url, sent = urlsplit(self.path), self.rfile.read(int(self.headers.get("content-length", 0)))
        headers = {name.lower(): value for name, value in self.headers.items()}
        request = Request(self.command, url.path, parse_qs(url.query), headers, json.loads(sent or "null"))
        system = self.server.system
        system.requests.append(request)
        response = system.intercept(request) or system.respond(request)
        body = response.body if isinstance(response.body, bytes) else json.dumps(response.body).encode()
        self.send_response(response.status)
        for name, value in {"Content-Type": "application/json", **response.headers}.items():
            self.send_header(name, value)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = _handle  # noqa: N815

    def log_message(self, *_: object) -> None:
        """Standard error belongs to the agent's progress."""

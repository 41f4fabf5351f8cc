"""A Kubernetes API server."""

import json
import re
import secrets
import ssl
from pathlib import Path

from netops_lab.loopback import Loopback, Request, Response, Row

_PATH = re.compile(r"/(?:api|apis/[^/]+)/v1(?:/namespaces/([^/]+))?/(\w+)(?:/([^/]+))?(/log)?")


class KubernetesApi(Loopback):
    def __init__(
        self, objects: dict[str, list[Row]], logs: dict[str, str], tls: ssl.SSLContext | None = None
    ) -> None:
        """`objects` is by plural, such as "pods", and `logs` by pod."""
        super().__init__(tls)
        self.objects, self.logs, self.token = objects, logs, secrets.token_hex(16)

    def write_kubeconfig(
        self, folder: Path, cluster: Row | None = None, user: Row | None = None
    ) -> dict[str, str]:
        """Gives the variables that point at it. `cluster` adds to its entry, and `user` replaces the token."""
        entries = {
            "cluster": {"server": self.url} | (cluster or {}),
            "user": user or {"token": self.token},
            "context": {"cluster": "lab", "user": "lab"},
        }
        config = {f"{kind}s": [{"name": "lab", kind: fields}] for kind, fields in entries.items()}
        (folder / "kubeconfig").write_text(json.dumps({"current-context": "lab", **config}))
        return {"KUBECONFIG": str(folder / "kubeconfig")}

    def only_reads(self, request: Request) -> bool:
        return request.method == "GET" and "secrets" not in request.path

    def respond(self, request: Request) -> Response:
        if request.headers.get("authorization") != f"Bearer {self.token}":
            return Response(401, {"kind": "Status", "reason": "Unauthorized", "code": 401})
        found = _PATH.fullmatch(request.path)
        if found is None:
            return Response(404, {"kind": "Status", "reason": "NotFound", "code": 404})
        namespace, plural, name, log = found.groups()
        if log:
            return Response(200, self.logs.get(name, "").encode(), {"Content-Type": "text/plain"})
        rows = self.objects.get(plural, [])
        if namespace:
            rows = [row for row in rows if row["metadata"].get("namespace") == namespace]
        if name:
            return Response(200, next(row for row in rows if row["metadata"]["name"] == name))
        start = int(request.query.get("continue", 0))
        end = start + int(request.query["limit"])
        # A filter may leave a page short, or empty, though more follow.
        field, _, wanted = request.query.get("fieldSelector", "").partition("=")
        page = [row for row in rows[start:end] if row.get(field, wanted) == wanted]
        return Response(200, {"metadata": {"continue": str(end)} if end < len(rows) else {}, "items": page})

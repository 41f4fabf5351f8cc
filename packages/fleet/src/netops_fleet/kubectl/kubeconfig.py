"""Where the API server is and how to trust it, from KUBECONFIG or the pod's service account."""

import base64
import ssl
import tempfile
from pathlib import Path
from urllib.parse import quote

import yaml

from netops_fleet.kit import Environment, FleetError
from netops_fleet.kit.http import tls_settings, trusting
from netops_fleet.kit.rows import Row, rows, table, text
from netops_formats.files import MIB, decode_text, read_bytes, user_path
from netops_types import UsageError

_SERVICE_ACCOUNT = Path("/var/run/secrets/kubernetes.io/serviceaccount")
_MAX_FILE_BYTES = 8 * MIB


def _read(path: Path) -> bytes:
    try:
        return read_bytes(path, _MAX_FILE_BYTES)
    except UsageError as error:
        raise FleetError(f"KUBECONFIG: {error}") from None


def cluster_and_user(environment: Environment) -> tuple[Row, Row]:
    """The current context's cluster and user. With several files, the first to define a name wins."""
    listed = environment.variable("KUBECONFIG")
    if listed is None:
        if not (host := environment.variable("KUBERNETES_SERVICE_HOST")):
            raise FleetError("KUBECONFIG is not set, and this is not a pod.")
        port = environment.variable("KUBERNETES_SERVICE_PORT") or 443
        server = f"https://{f'[{host}]' if ':' in host else host}:{port}"
        return {"server": server, "certificate-authority": _SERVICE_ACCOUNT / "ca.crt"}, {
            "tokenFile": _SERVICE_ACCOUNT / "token"
        }

    entries: dict[tuple[str, object], Row] = {}
    context = environment.get("CONTEXT")
    files = [user_path(name) for name in listed.split(":") if name]
    for file in [file for file in files if file.exists()] or files:  # as kubectl does
        try:
            document = table(yaml.safe_load(decode_text(_read(file))))
        except yaml.YAMLError as error:  # its text quotes the line, which may hold a token
            line = getattr(getattr(error, "problem_mark", None), "line", 0) + 1
            raise FleetError(f"KUBECONFIG: {file} is not valid YAML, near line {line}.") from None
        context = context or document.get("current-context")
        for kind in ("context", "cluster", "user"):
            for entry in rows(document.get(f"{kind}s")):
                fields = {
                    key: value for key, value in table(entry.get(kind)).items() if value not in (None, "")
                }
                paths = fields.keys() & {
                    "certificate-authority",
                    "client-certificate",
                    "client-key",
                    "tokenFile",
                }
                entries.setdefault(
                    (kind, entry.get("name")), fields | {key: file.parent / fields[key] for key in paths}
                )
    chosen = entries.get(("context", context), {})
    cluster = entries.get(("cluster", chosen.get("cluster")), {})
    if "server" not in cluster:
        raise FleetError(f"KUBECONFIG has no cluster for the context '{context or ''}'. Set KUBECTL_CONTEXT.")
    return cluster, entries.get(("user", chosen.get("user")), {})


def token_of(user: Row) -> str | None:
    """Read each time: a service account's is replaced on disk every hour."""
    return text(_read(user["tokenFile"]).decode() if "tokenFile" in user else user.get("token"))


def impersonation(user: Row) -> list[tuple[str, str]]:
    """The headers of a user that acts as another, who usually has fewer rights."""
    headers = [("User", user.get("as")), ("Uid", user.get("as-uid"))]
    headers += [("Group", group) for group in user.get("as-groups") or ()]
    headers += [
        (f"Extra-{quote(key, safe='')}", value)
        for key, values in table(user.get("as-user-extra")).items()
        for value in values
    ]
    return [(f"Impersonate-{name}", str(value)) for name, value in headers if value]


def _pem(fields: Row, key: str) -> bytes | None:
    if f"{key}-data" in fields:
        return base64.b64decode(fields[f"{key}-data"])
    return _read(fields[key]) if key in fields else None


def tls_of(environment: Environment, cluster: Row, user: Row) -> ssl.SSLContext:
    try:
        authority, own = _pem(cluster, "certificate-authority"), tls_settings(environment)
        context = own if isinstance(own, ssl.SSLContext) else trusting()
        if authority and not environment.get("CA_FILE"):
            context = trusting(pem=authority.decode())
        if own is False or cluster.get("insecure-skip-tls-verify") is True:
            context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        if (certificate := _pem(user, "client-certificate")) and (key := _pem(user, "client-key")):
            with tempfile.NamedTemporaryFile() as chain:  # ssl reads a key only from a file
                chain.write(certificate + b"\n" + key)
                chain.flush()
                context.load_cert_chain(chain.name, password="")
    except (ssl.SSLError, ValueError):
        raise FleetError("KUBECONFIG holds a certificate or a key that cannot be read.") from None
    return context

"""The clouds' own login plugins. A kubeconfig can name any program, so nothing else is ever run."""

import asyncio
import json
import os
import re
import shutil
import signal
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from fnmatch import fnmatchcase
from pathlib import PurePath

from netops_fleet.kit import Environment, FleetError
from netops_fleet.kit.cache import BriefCache
from netops_fleet.kit.rows import Row, dig, iso_time, rows, table, text
from netops_security.keys import holds_secret
from netops_security.redactor import RunRedactor
from netops_text.plain import one_line


@dataclass(frozen=True)
class Plugin:
    arguments: str
    """What they must match, each with a newline after it. These programs can do far more than log in."""
    variables: str
    """Not the cloud's whole prefix: AZURE_OPENAI_API_KEY and GOOGLE_API_KEY are a model's."""


_AWS_OPTIONS = r"(?:--(?:region|profile|output|cluster-name|cluster-id|role|role-arn)[=\n][^-\n].*\n)*"
_AWS = (
    "AWS_PROFILE AWS_REGION AWS_DEFAULT_* AWS_ACCESS_KEY_ID AWS_SECRET_ACCESS_KEY AWS_SESSION_TOKEN AWS_*_FILE "
    "AWS_CA_BUNDLE AWS_ROLE_* AWS_CONTAINER_* AWS_STS_* AWS_EC2_METADATA_* AWS_USE_*"
)
PLUGINS = {
    "aws": Plugin(rf"{_AWS_OPTIONS}eks\n{_AWS_OPTIONS}get-token\n{_AWS_OPTIONS}", _AWS),
    "aws-iam-authenticator": Plugin(r"token\n(?:.*\n)*", _AWS),
    "gke-gcloud-auth-plugin": Plugin(r"(?:.*\n)*", "CLOUDSDK_* GOOGLE_APPLICATION_CREDENTIALS"),
    # Another program of this name starts a browser of the kubeconfig's choice. Only Azure's has --server-id.
    "kubelogin": Plugin(
        r"get-token\n(?:.*\n)*--server-id[=\n](?:.*\n)*",
        "AAD_* AZURE_CLIENT_* AZURE_TENANT_ID AZURE_FEDERATED_TOKEN_FILE AZURE_AUTHORITY_HOST AZURE_CONFIG_DIR",
    ),
}
PROXIES = ("HTTPS_PROXY", "NO_PROXY", "https_proxy", "no_proxy")
_MACHINE = ("PATH", "HOME", "LANG", "TMPDIR", "SSL_CERT_FILE", "SSL_CERT_DIR")
_NAMES_A_PROGRAM = "CLOUDSDK_*PYTHON*"
_RENEWED_EARLY = timedelta(minutes=1)


class CloudLogin:
    """A token from the `exec` entry of a kubeconfig's user, kept until it expires or is refused."""

    def __init__(self, environment: Environment, entry: Row, cluster: Row) -> None:
        self._environment = environment
        self._name = PurePath(str(entry.get("command"))).name
        if self._name not in PLUGINS:
            raise FleetError(
                f"KUBECONFIG's user runs {self._name} to log in, and only {', '.join(PLUGINS)} are run. "
                "Give it a service account's token."
            )
        self._arguments = [str(argument) for argument in entry.get("args") or ()]
        if not all(map(str.isprintable, self._arguments)) or not re.fullmatch(
            PLUGINS[self._name].arguments, "".join(f"{argument}\n" for argument in self._arguments)
        ):
            raise FleetError(
                f"KUBECONFIG's user asks {self._name} for more than a token, so it is not run. "
                "Let the cloud's own tool write that user again."
            )
        self._variables = _variables(PLUGINS[self._name], environment, entry, cluster)
        self._token: str | None = None
        self._expires: datetime | None = None
        self._running = BriefCache(0)

    async def token(self) -> str:
        if self._token and (self._expires is None or datetime.now(UTC) < self._expires - _RENEWED_EARLY):
            return self._token
        return await self._running.get(self._name, self._log_in)

    def forget(self) -> None:
        self._token = None

    async def _log_in(self) -> str:
        output = await self._run()
        try:
            status = table(dig(json.loads(output), "status"))
        except ValueError:  # its text may be the token, so none of it is shown
            status = {}
        if not (token := text(status.get("token"))):
            raise FleetError(f"{self._name} gave no token. See whether kubectl can log in with KUBECONFIG.")
        self._token, self._expires = token, iso_time(status.get("expirationTimestamp"))
        return token

    async def _run(self) -> bytes:
        # By name: the folder that a kubeconfig gives could hold anything.
        program = shutil.which(self._name, path=self._variables.get("PATH"))
        if program is None:
            raise FleetError(f"KUBECONFIG's user logs in with {self._name}, which is not on the PATH.")
        try:
            process = await asyncio.create_subprocess_exec(
                program,
                *self._arguments,
                env=self._variables,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=asyncio.subprocess.PIPE,
                stderr=asyncio.subprocess.PIPE,
                start_new_session=True,  # it has no terminal to ask on, and its children end with it
            )
        except OSError as error:
            raise FleetError(f"{program} cannot be started: {error.strerror}.") from None
        try:
            output, errors = await asyncio.wait_for(process.communicate(), self._environment.timeout_s)
        except (TimeoutError, asyncio.CancelledError) as error:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            await process.wait()
            if isinstance(error, asyncio.CancelledError):
                raise
            raise FleetError(
                f"{self._name} timed out after {self._environment.timeout_s:g} s. If it waits for a person, "
                f"log in with kubectl first. If it is slow, raise {self._environment.name('TIMEOUT_S')}."
            ) from None
        if process.returncode:
            secrets = [value for name, value in self._variables.items() if holds_secret(name, value)]
            said = RunRedactor(os.urandom(32), secrets, hide_people=False).redact(
                errors.decode(errors="replace")
            )
            raise FleetError(f"{self._name} could not log in. It said: {one_line(said, 400) or 'nothing.'}")
        return output


def _variables(plugin: Plugin, environment: Environment, entry: Row, cluster: Row) -> dict[str, str]:
    own = [*plugin.variables.split(), *PROXIES]
    written = {
        name: str(row.get("value", ""))
        for row in rows(entry.get("env"))
        if not fnmatchcase(name := str(row.get("name")), _NAMES_A_PROGRAM)
    }
    spec: Row = {"interactive": False} | ({"cluster": cluster} if entry.get("provideClusterInfo") else {})
    request = {"apiVersion": entry.get("apiVersion"), "kind": "ExecCredential", "spec": spec}
    return (
        {name: os.environ[name] for name in _MACHINE if name in os.environ}
        | environment.matching(*_MACHINE, *own)
        | Environment("", written).matching(*own)
        | {"KUBERNETES_EXEC_INFO": json.dumps(request)}
    )

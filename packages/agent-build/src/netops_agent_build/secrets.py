"""The secrets that this installation holds, so that they are masked wherever they turn up, and the key of masks."""

import re
from contextlib import suppress
from urllib.parse import unquote, urlsplit

from netops_config.inventory import VARIABLE
from netops_config.paths import state_dir
from netops_config.servers import expand
from netops_config.settings import Settings
from netops_formats.files import user_path
from netops_inventory.reading import secret_variables
from netops_security.keys import WELL_KNOWN_COMMUNITIES, holds_secret
from netops_security.tokens import load_key
from netops_types import UsageError
from netops_types.tools import MASK_KEY_VARIABLE

# Shell variables whose names only look like a secret's.
_NOT_SECRETS = frozenset({"PWD", "OLDPWD", "GPG_KEY"})


def mask_key(settings: Settings) -> bytes:
    """Machines that share a database share it through the variable. Raises OSError and UsageError."""
    if not (given := settings.variables.get(MASK_KEY_VARIABLE, "").strip()):
        return load_key(state_dir() / "mask.key")
    if not re.fullmatch(r"(?:[0-9a-fA-F]{2}){32,}", given):
        raise UsageError(f"{MASK_KEY_VARIABLE} must be 64 hex digits. Make them with: openssl rand -hex 32")
    return bytes.fromhex(given)


def configured_secrets(settings: Settings) -> set[str]:
    named = [*settings.variables.items(), ("url", settings.llm.base_url or "")]
    named.append(("url", settings.service.database_url or ""))
    headers = [*settings.llm.headers.items()]
    for server in settings.mcp.server:
        named += [*server.env.items(), ("url", server.url or "")]
        headers += server.headers.items()
    for target in settings.service.notify:  # whoever knows a chat's webhook can post to it
        named.append(("url" if target.kind == "webhook" else "secret", target.url))
        headers += target.headers.items()
    if otlp := settings.observability.otlp:  # vendors give their keys such names as x-honeycomb-team
        named += [("secret", value) for value in otlp.headers.values()]
    named += [("authorization" if name.lower().endswith("auth") else name, value) for name, value in headers]
    named += [("secret", value) for value in _of_devices(settings)]
    # In Authorization = "Bearer ${GATEWAY}", only the header's name shows that the variable is a secret.
    named += [
        (name, settings.variables.get(variable, ""))
        for name, value in named
        for variable in re.findall(r"\$\{(\w+)\}", value)
    ]
    secrets = set()
    for name, value in named:
        if name not in _NOT_SECRETS and holds_secret(name, value) and "${" not in value:
            secrets |= {value.strip(), re.sub(r"^(?:Basic|Bearer|Token) ", "", value.strip())}
        elif "://" in value and "@" in value:
            secrets.add(_password_in(value))
    return secrets - {""}


def _of_devices(settings: Settings) -> list[str]:
    """An inventory may keep a community in OLT_RO, a name that shows nothing."""
    values = []
    tables = [settings.variables, *(server.env for server in settings.mcp.server)]
    for given in {table[VARIABLE] for table in tables if VARIABLE in table}:
        with suppress(UsageError):  # a server that needs this inventory is refused for it
            names = secret_variables(user_path(expand(given, VARIABLE, settings)))
            values += [table[name] for table in tables for name in names if name in table]
    return [value for value in values if value not in WELL_KNOWN_COMMUNITIES]


def _password_in(url: str) -> str:
    try:
        return unquote(urlsplit(url).password or "")
    except ValueError:
        return ""

"""The secrets that this installation holds, so that they are masked wherever they turn up."""

import re
from urllib.parse import unquote, urlsplit

from netops_config.settings import Settings
from netops_security.keys import holds_secret

# Shell variables whose names only look like a secret's.
_NOT_SECRETS = frozenset({"PWD", "OLDPWD", "GPG_KEY"})


def configured_secrets(settings: Settings) -> set[str]:
    named = [*settings.variables.items(), ("url", settings.llm.base_url or "")]
    headers = [*settings.llm.headers.items()]
    for server in settings.mcp.server:
        named += [*server.env.items(), ("url", server.url or "")]
        headers += server.headers.items()
    named += [("authorization" if name.lower().endswith("auth") else name, value) for name, value in headers]
    # In Authorization = "Bearer ${GATEWAY}", only the header's name shows that the variable is a secret.
    named += [
        (name, settings.variables.get(variable, ""))
        for name, value in named
        for variable in re.findall(r"\$\{(\w+)\}", value)
    ]
    secrets = set()
    for name, value in named:
        if name not in _NOT_SECRETS and holds_secret(name, value) and "${" not in value:
            secrets |= {value.strip(), value.strip().removeprefix("Bearer ").removeprefix("Token ")}
        elif "://" in value and "@" in value:
            secrets.add(_password_in(value))
    return secrets - {""}


def _password_in(url: str) -> str:
    try:
        return unquote(urlsplit(url).password or "")
    except ValueError:
        return ""

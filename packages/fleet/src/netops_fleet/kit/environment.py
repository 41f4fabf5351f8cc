"""A server's own variables: UNIFI_URL, UNIFI_VERIFY_TLS and so on."""

import math
import os
from collections.abc import Mapping
from fnmatch import fnmatchcase

from netops_fleet.kit.errors import FleetError
from netops_types.tools import CALL_TIMEOUT_VARIABLE

_TRUE = ("true", "1", "yes", "on")
_FALSE = ("false", "0", "no", "off")


class Environment:
    def __init__(self, prefix: str, variables: Mapping[str, str] | None = None) -> None:
        self._prefix = prefix.upper()
        self._variables = os.environ if variables is None else variables

    def name(self, key: str) -> str:
        return f"{self._prefix}_{key}"

    def get(self, key: str) -> str | None:
        return self.variable(self.name(key))

    def variable(self, name: str) -> str | None:
        """By its whole name."""
        value = self._variables.get(name, "")
        return value if value.strip() else None

    def secret(self, name: str | None, what: str) -> str | None:
        """A device's, whose entry names the variable."""
        if name and not self.variable(name):
            raise FleetError(f"{name}, which should hold its {what}, is not set.")
        return name and self.variable(name)

    def own(self) -> list[tuple[str, str]]:
        return [(name, value) for name, value in self._variables.items() if name.startswith(self.name(""))]

    def matching(self, *patterns: str) -> dict[str, str]:
        """By whole names, in which * stands for anything."""
        return {
            name: value
            for name, value in self._variables.items()
            if any(fnmatchcase(name, pattern) for pattern in patterns)
        }

    def require(self, key: str) -> str:
        if (value := self.get(key)) is None:
            raise FleetError(f"{self.name(key)} is not set.")
        return value

    def flag(self, key: str, *, default: bool) -> bool:
        value = (self.get(key) or str(default)).strip().lower()
        if value not in _TRUE + _FALSE:
            raise FleetError(f"{self.name(key)} must be true or false.")
        return value in _TRUE

    def seconds(self, key: str, *, default: float) -> float:
        return self._seconds(self.name(key), default)

    def _seconds(self, name: str, default: float) -> float:
        try:
            value = float(self.variable(name) or default)
        except ValueError:
            value = math.nan
        if not 0 <= value < math.inf:
            raise FleetError(f"{name} must be a number of seconds.")
        return value

    @property
    def timeout_s(self) -> float:
        return self.seconds("TIMEOUT_S", default=20)

    @property
    def call_timeout_s(self) -> float:
        """How long the caller waits for a tool's answer. The agent says, and other clients do not."""
        return self._seconds(CALL_TIMEOUT_VARIABLE, max(30, self.timeout_s * 1.5))

    @property
    def writable(self) -> bool:
        """Only a plain "false" opens the switch. A typo leaves it shut."""
        return (self.get("READONLY") or "").strip().lower() in _FALSE

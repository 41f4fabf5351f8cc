"""Each tool may do only what it lists: an HTTP route, a command, an RPC."""

import copy
from collections.abc import Collection
from typing import Protocol, Self

from netops_fleet.kit.environment import Environment
from netops_fleet.kit.errors import FleetError


class Permit(Protocol):
    @property
    def writes(self) -> bool: ...


class System:
    """A connection. It can do nothing until `only` has given it permits."""

    def __init__(self, environment: Environment) -> None:
        self.environment = environment
        self.permits: frozenset[Permit] = frozenset()

    def only(self, permits: Collection[Permit]) -> Self:
        """The same connection, limited to these. State that must be shared has to be mutable."""
        limited = copy.copy(self)
        limited.permits = frozenset(permits)
        return limited

    def check(self, permit: Permit) -> None:
        if permit not in self.permits:
            raise FleetError(f"Refused: this tool may not use {permit}.")
        if permit.writes and not self.environment.writable:
            raise FleetError(f"Refused: {self.environment.name('READONLY')} is not false.")

    async def aclose(self) -> None:
        """Called once, on the original."""

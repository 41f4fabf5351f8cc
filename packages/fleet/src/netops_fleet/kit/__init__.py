"""What every fleet server stands on. docs/fleet.md shows how to write one.

The names in `__all__` are public and stable. The sub-modules are internal.
"""

from netops_fleet.kit.environment import Environment
from netops_fleet.kit.errors import FleetError, StatusError
from netops_fleet.kit.http import Http, Route
from netops_fleet.kit.server import serve
from netops_fleet.kit.tools import Arguments, Tool, tool

__all__ = ["Arguments", "Environment", "FleetError", "Http", "Route", "StatusError", "Tool", "serve", "tool"]

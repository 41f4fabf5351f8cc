"""What every fleet server stands on. docs/writing-a-server.md shows how to use it.

The names in `__all__` are public and stable. The sub-modules are internal.
"""

from netops_fleet.kit.environment import Environment
from netops_fleet.kit.errors import FleetError, StatusError
from netops_fleet.kit.http import Http, Route
from netops_fleet.kit.listing import listing
from netops_fleet.kit.server import serve
from netops_fleet.kit.tools import Arguments, Tool, Write, tool

__all__ = [
    "Arguments",
    "Environment",
    "FleetError",
    "Http",
    "Route",
    "StatusError",
    "Tool",
    "Write",
    "listing",
    "serve",
    "tool",
]

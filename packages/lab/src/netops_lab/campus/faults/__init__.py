"""Every kind of fault, by name. To add one, write a function under `@fault` in the file of its layer."""

from netops_lab.campus.faults import (
    bridges,
    dhcp,
    dns,
    filters,
    hosts,
    links,
    nat,
    performance,
    protocols,
    routers,
    web,
)
from netops_lab.campus.faults.kind import FAULTS

__all__ = [
    "FAULTS",
    "bridges",
    "dhcp",
    "dns",
    "filters",
    "hosts",
    "links",
    "nat",
    "performance",
    "protocols",
    "routers",
    "web",
]

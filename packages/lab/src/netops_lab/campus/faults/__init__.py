"""Every kind of fault, by name. To add one, write a function under `@fault` in the file of its layer."""

from netops_lab.campus.faults import filters, hosts, links, performance, routers, servers
from netops_lab.campus.faults.kind import FAULTS

__all__ = ["FAULTS", "filters", "hosts", "links", "performance", "routers", "servers"]

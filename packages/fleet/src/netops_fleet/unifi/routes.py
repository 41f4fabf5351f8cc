"""Every request that the UniFi servers can make. UniFi OS puts PROXY before all but the login routes."""

from netops_fleet.kit import Route

PROXY = "/proxy/network"

FRONT_PAGE = Route("GET", "/")
CLASSIC_LOGIN = Route("POST", "/api/login")
OS_LOGIN = Route("POST", "/api/auth/login")

SITES = Route("GET", "/api/self/sites")
HEALTH = Route("GET", "/api/s/{site}/stat/health")
DEVICES = Route("GET", "/api/s/{site}/stat/device")
CLIENTS = Route("GET", "/api/s/{site}/stat/sta")
NETWORKS = Route("GET", "/api/s/{site}/rest/networkconf")
WLANS = Route("GET", "/api/s/{site}/rest/wlanconf")
EVENTS = Route("GET", "/api/s/{site}/stat/event", query=("within", "_limit", "_sort"))
SYSTEM_LOG = Route("POST", "/v2/api/site/{site}/system-log/all")  # a read, despite its method
COMMAND = Route("POST", "/api/s/{site}/cmd/devmgr", writes=True)

# The Integration API, for a key that the routes above refuse.
_PAGED = ("offset", "limit")
_SITE = "/integration/v1/sites/{site}"
V1_SITES = Route("GET", "/integration/v1/sites", _PAGED)
V1_DEVICES = Route("GET", _SITE + "/devices", _PAGED)
V1_DEVICE = Route("GET", _SITE + "/devices/{device}")
V1_STATISTICS = Route("GET", _SITE + "/devices/{device}/statistics/latest")
V1_CLIENTS = Route("GET", _SITE + "/clients", _PAGED)
V1_NETWORKS = Route("GET", _SITE + "/networks", _PAGED)
V1_WLANS = Route("GET", _SITE + "/wifi/broadcasts", _PAGED)
V1_DEVICE_ACTION = Route("POST", _SITE + "/devices/{device}/actions", writes=True)
V1_PORT_ACTION = Route("POST", _SITE + "/devices/{device}/interfaces/ports/{port}/actions", writes=True)

FOR_SITES = (SITES, V1_SITES)
FOR_DEVICES = (*FOR_SITES, DEVICES, V1_DEVICES, V1_DEVICE, V1_STATISTICS)
FOR_CLIENTS = (*FOR_DEVICES, CLIENTS, V1_CLIENTS)

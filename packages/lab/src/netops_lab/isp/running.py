"""The ISP's systems on loopback, each in its vendor's wire format."""

import json
import tempfile
from contextlib import ExitStack
from functools import lru_cache, partial
from pathlib import Path
from typing import Self

from netops_lab.apis.kubernetes import KubernetesApi
from netops_lab.apis.nautobot import NautobotApi
from netops_lab.apis.openwifi import OpenWifiApi, OpenWifiData
from netops_lab.apis.radius import write_radius
from netops_lab.apis.routeros import RouterOsFleet
from netops_lab.apis.uisp import UispApi
from netops_lab.apis.zabbix import ZabbixApi
from netops_lab.isp import (
    render_controllers,
    render_operations,
    render_records,
    render_routers,
    render_subscribers,
)
from netops_lab.isp.model import Isp
from netops_lab.loopback import Loopback, Request, Response
from netops_lab.unifi.server import UnifiController

SYSTEMS = ("unifi", "openwifi", "nautobot", "andrena", "aaa", "mikrotik", "kubectl", "zabbix")
# So that the servers see at once what `load` has put in place.
NO_CACHES = ("UNIFI_CACHE_S", "OPENWIFI_CACHE_S", "NAUTOBOT_CACHE_S")
_MANY_SITES = 100


class RunningIsp:
    """Use it with `with`. `load` puts another state of the same ISP in place, for the same servers."""

    def __init__(self, isp: Isp) -> None:
        self._isp = isp
        self._unifi, self._openwifi = UnifiController([]), OpenWifiApi(OpenWifiData())
        self._nautobot, self._uisp, self._zabbix = NautobotApi({}), UispApi({}), ZabbixApi({})
        self._routers, self._cluster = RouterOsFleet(), KubernetesApi({}, {})
        self.apis: dict[str, Loopback] = {
            "unifi": self._unifi,
            "openwifi": self._openwifi,
            "nautobot": self._nautobot,
            "andrena": self._uisp,
            "zabbix": self._zabbix,
            "mikrotik": self._routers,
            "kubectl": self._cluster,
        }
        self.variables: dict[str, str] = {}

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            self._folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="netops-isp-")))
            for id, api in self.apis.items():
                stack.enter_context(api).intercept = partial(self._unless_down, id)
            for each in (self._unifi, self._openwifi, self._nautobot, self._uisp, self._zabbix):
                self.variables |= each.variables
            self.variables |= self._cluster.write_kubeconfig(self._folder) | self._write_inventory()
            self.variables |= dict.fromkeys(NO_CACHES, "0")
            self.load(self._isp)
            self._exits = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._exits.close()

    def load(self, isp: Isp) -> None:
        self._isp = isp
        self._unifi.sites = render_controllers.unifi_sites(isp)
        self._openwifi.data = render_controllers.openwifi_data(isp)
        self._nautobot.tables = render_records.nautobot_tables(isp)
        self._uisp.tables = render_subscribers.uisp_tables(isp)
        self._zabbix.tables = render_operations.zabbix_tables(isp)
        self._cluster.objects, self._cluster.logs = render_operations.kubernetes_objects(isp)
        router = partial(render_routers.router, isp)
        self._routers.router = lru_cache(256)(router) if len(isp.places) > _MANY_SITES else router
        self.variables |= write_radius(self._folder, *render_subscribers.radius_tables(isp))
        if "aaa" in isp.down:
            (self._folder / "radius.db").write_bytes(b"")
            (self._folder / "radius.log").unlink()

    def _unless_down(self, id: str, _: Request) -> Response | None:
        return (
            Response(503, b"Service Unavailable", {"Content-Type": "text/plain"})
            if id in self._isp.down
            else None
        )

    def _write_inventory(self) -> dict[str, str]:
        entries = (
            f'[[device]]\nname = "{name}"\nusername = "{name}"\nplatform = "mikrotik"\nhost = "127.0.0.1"\n'
            f'port = {self._routers.port}\ntls = false\npassword_env = "ROUTER_PASSWORD"\n'
            + (f"site = {json.dumps(site)}\n" if site else "")
            for name, site in render_routers.router_names(self._isp).items()
        )
        (self._folder / "inventory.toml").write_text("".join(entries))
        return {
            "NETOPS_INVENTORY": str(self._folder / "inventory.toml"),
            "ROUTER_PASSWORD": self._routers.password,
        }

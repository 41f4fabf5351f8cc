"""What a user at a PC finds, and whether the whole campus is well."""

import re
from dataclasses import dataclass
from typing import Literal

from netops_lab.campus.nodes import NodeLab
from netops_lab.campus.plan import CampusPlan, WebSite
from netops_lab.campus.services import PAGE_BYTES

Fetch = Literal["whole", "part", "nothing"]
# A healthy fetch takes a few milliseconds.
_PATIENCE_S = 1.5


@dataclass(frozen=True)
class CampusUser:
    lab: NodeLab
    pc: str

    def fetch(self, *sites: WebSite, patience_s: float = _PATIENCE_S) -> list[Fetch]:
        """All at once, each on a connection of its own. Another server's page is nothing."""
        outputs = " ".join(f"-o /var/tmp/page{n} http://{site.name}/" for n, site in enumerate(sites))
        # curl would wait for a resolver that it has given up on.
        curl = f"curl -sZ --parallel-immediate -m {patience_s} {outputs} 2>/dev/null"
        self.lab.attempt(self.lab.on(self.pc, f"RES_OPTIONS='timeout:1 attempts:1' {curl}"))
        found: list[Fetch] = []
        for n, site in enumerate(sites):
            file = self.lab.file(self.pc, f"/var/tmp/page{n}")
            page = file.read_text() if file.exists() else ""
            file.unlink(missing_ok=True)
            is_right = page.startswith(f"<title>{site.server}<")
            found.append("nothing" if not is_right else "whole" if len(page) == PAGE_BYTES else "part")
        return found

    def loss_pct(self, address: str, count: int = 3, interval_s: float = 0.002) -> float:
        ping = f"ping -nq -c {count} -i {interval_s} -W 0.5 {address}"
        found = re.search(r"([\d.]+)% packet loss", self.lab.attempt(self.lab.on(self.pc, ping))[1])
        return float(found[1]) if found else 100


def failures(plan: CampusPlan, lab: NodeLab) -> list[str]:
    """Each site that does not open, on the first PC that has any."""
    sites = [site for each in plan.sites.values() for site in each] * 2
    for pc in plan.pcs:
        fetched = zip(sites, CampusUser(lab, pc).fetch(*sites), strict=True)
        if failed := sorted({f"{pc} cannot open {site.name}" for site, page in fetched if page != "whole"}):
            return failed
    return []


def is_converged(plan: CampusPlan, lab: NodeLab) -> bool:
    """Each router has every path to each LAN and to the outside, in both families."""
    lans = (*plan.lans, plan.server_lan)
    for family, homes in (
        ("ip", {lan.prefix: lan.router for lan in lans} | {"0.0.0.0/0": plan.edge}),
        ("ipv6", {f"{lan.stem6}::/64": lan.router for lan in lans} | {"::/0": plan.edge}),
    ):
        for router in plan.routers[:-1]:
            table = lab.show(router, "zebra", f"{family} route")
            for prefix, home in homes.items():
                installed = [route for route in table.get(prefix, ()) if route.get("installed")]
                paths = sum(bool(hop.get("fib")) for route in installed for hop in route["nexthops"])
                if paths != (1 if router in (home, *plan.cores) else 2):
                    return False
    return True

"""The demo's scenarios: five at one UniFi site, which start at once, and one for each class in the whole ISP."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime

from netops_lab.scenarios import SCENARIOS, scenario_incident
from netops_lab.unifi.render import render_world
from netops_lab.unifi.server import UnifiController

_BY_CLASS = {
    "slow-wifi": "the site's uplink is full",
    "ap-unreachable": "an access point has a link, but no lease",
    "whole-site-outage": "the building loses power",
    "no-internet": "everything is green, and the DHCP pool is empty",
    "billing-disconnect": "a subscriber has paid, and is still suspended",
    "ap-firmware-stale": "the trouble began with a version",
    "mpsk-rotation": "a new key never reached RADIUS",
    "controller-failure": "the controller's database has a full volume",
    "ipam-vlan-conflict": "a VLAN is missing from a trunk",
    "site-provisioning": "a planned access point is not cabled",
    "ap-swap": "the new unit is in the wrong venue",
    "bandwidth-validation": "RADIUS grants less than the plan",
    "tech-dispatch": "a broken cable needs a visit",
    "cert-rotation": "a certificate was renewed, but not loaded",
    "alert-tuning": "one restart raised an alert for every device behind it",
    "config-drift": "someone changed a router by hand",
}
DEMOS = {name: scenario.about for name, scenario in SCENARIOS.items()} | _BY_CLASS


@contextmanager
def running_demo(name: str, now: datetime) -> Iterator[tuple[str, Sequence[str], dict[str, str]]]:
    """Gives the ticket, the presets to enable, and their variables."""
    if name in SCENARIOS:
        incident = scenario_incident(name, now)
        with UnifiController(render_world(incident.world)) as controller:
            yield incident.ticket, ["unifi"], controller.variables
        return

    # Imported late, so that the first demo does not wait for them.
    from netops_lab.isp.catalogue import FAULTS
    from netops_lab.isp.incidents import staged_incident
    from netops_lab.isp.running import SYSTEMS, RunningIsp

    staged = staged_incident(next(iter(FAULTS[name])), now)
    with RunningIsp(staged.isp) as running:
        yield staged.ticket, SYSTEMS, running.variables

"""Faults above the sites: in a hub that several share, and in the uplinks of a site that has two."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from netops_lab.isp.generate import healthy_isp
from netops_lab.isp.model import Hub, Isp, IspSite
from netops_lab.isp.scene import Scene, TrueCause, blame

# A hub serves 24, which leaves six to the second.
_SITES = 30


@dataclass(frozen=True)
class HubIncident:
    isp: Isp
    cause: TrueCause
    dark: list[IspSite]


def _dead_hub(name: str, hub: Hub, start: datetime) -> TrueCause:
    hub.dead_since = start
    return blame("gateway-down", name)


def _upstream_cut(name: str, hub: Hub, start: datetime) -> TrueCause:
    hub.upstream_lost_since = start
    return blame("link-down", name)


HUB_FAULTS: dict[str, Callable[[str, Hub, datetime], TrueCause]] = {
    "dead-hub": _dead_hub,
    "upstream-cut": _upstream_cut,
}


def hub_incident(fault: str, now: datetime, seed: int = 0) -> HubIncident:
    """Six sites go dark behind one hub. The other hub's 24 are well."""
    isp = healthy_isp(seed, _SITES, now)
    well, name, start = isp.places[0].hub, isp.places[-1].hub, isp.ago(minutes=12)
    isp.hubs = {well: Hub("198.19.64.1"), name: Hub("198.19.64.5")}
    dark = [place for place in isp.places if place.hub == name]
    for place in dark:
        place.gateway.dead_since = start
    return HubIncident(isp, HUB_FAULTS[fault](name, isp.hubs[name], start), dark)


def cut_one_of_two_uplinks(place: IspSite, *, first: bool) -> None:
    """The other carries the site, and nobody notices."""
    place.router.link, place.router.second_link = ("dark", "up") if first else ("up", "dark")


def cut_both_uplinks(scene: Scene) -> TrueCause:
    place = scene.place
    place.router.link = place.router.second_link = "dark"
    place.gateway.dead_since = scene.start
    return blame("link-down", place.gateway, others=tuple(up.hub for up in place.uplinks))

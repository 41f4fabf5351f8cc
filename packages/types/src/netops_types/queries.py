"""The arguments that every provider of a capability takes. A server's tool may take more."""

from typing import Literal, Required, TypedDict

from netops_types.facts import DeviceKind, DeviceState, EventKind

MAX_ROWS, MAX_SITES = 500, 20_000


class Few(TypedDict, total=False):
    limit: int


class Period(TypedDict, total=False):
    """Both times are in ISO 8601."""

    since: str
    until: str


class AtSite(TypedDict, total=False):
    site: str | None


class OfDevices(Few, total=False):
    devices: list[str] | None


class Containing(Few, total=False):
    containing: str | None


class Search(Few, total=False):
    text: str | None


class History(Few, Period): ...


class InSite(AtSite, Few): ...


class AtDevices(AtSite, OfDevices): ...


class DeviceQuery(AtDevices, total=False):
    state: DeviceState | Literal["not_online"]
    kind: DeviceKind


class DeviceSearch(InSite):
    text: str


class SwitchPortQuery(InSite, total=False):
    device: Required[str]
    ports: list[int | str]


class ClientQuery(AtDevices, Search): ...


class SiteHistory(AtDevices, Period): ...


class EventQuery(SiteHistory, total=False):
    kinds: list[EventKind]


class SiteLogQuery(SiteHistory, Containing): ...


class SiteFilter(AtDevices, Containing): ...


class PlannedPortQuery(AtDevices, total=False):
    ports: list[str]


class PrefixQuery(InSite, Containing): ...


class AddressQuery(OfDevices, total=False):
    address: str
    within: str


class VlanQuery(InSite, total=False):
    vlan: int


class LogQuery(History, Containing): ...


class OfSubscriber(Few, total=False):
    subscriber: str | None


class ServiceQuery(OfSubscriber, total=False):
    status: Literal["active", "suspended"]


class SubscriberSearch(OfSubscriber, Search): ...


class SubscriberHistory(OfSubscriber, Period): ...


class AccountHistory(History):
    subscriber: str


class LoginQuery(History, total=False):
    username: str | None
    mac: str | None


class SessionQuery(LoginQuery, total=False):
    ip: str | None
    nas: str | None


class OfUsername(TypedDict):
    username: str


class GroupQuery(Few, total=False):
    group: str


class NasQuery(Few, total=False):
    addresses: list[str]
    names: list[str]


class RouterQuery(OfDevices, Search): ...


class RouterFilter(OfDevices, Containing): ...


class RouterHistory(OfDevices, Period): ...


class RouterLogQuery(RouterHistory, Containing): ...


class RouterSessionQuery(OfDevices, total=False):
    username: str


class PortQuery(OfDevices, total=False):
    ports: list[str]


class HostQuery(OfDevices, total=False):
    ip: str | None
    mac: str | None


class RouteQuery(OfDevices):
    destination: str


class PeerQuery(OfDevices, total=False):
    protocol: Literal["bgp", "ospf", "ospf6", "isis"]
    peer: str | None


class BgpRouteQuery(Few, total=False):
    device: Required[str]
    peer: Required[str]
    direction: Required[str]
    destination: str


class TraceQuery(TypedDict, total=False):
    device: Required[str]
    target: Required[str]
    source: str | None
    size: int | None
    dscp: int | None
    protocol: Literal["icmp", "udp", "tcp"]
    port: int | None


class PingOptions(TypedDict, total=False):
    source: str | None
    size: int | None
    dont_fragment: bool
    dscp: int | None


class PingQuery(PingOptions, total=False):
    device: Required[str]
    target: Required[str]
    count: int


class NameQuery(TypedDict, total=False):
    device: Required[str]
    name: Required[str]
    resolver: str | None
    type: Literal["A", "AAAA"]


class TcpQuery(TypedDict, total=False):
    device: Required[str]
    target: Required[str]
    port: Required[int]
    count: int
    source: str | None


class HttpQuery(TypedDict, total=False):
    device: Required[str]
    target: Required[str]
    port: int
    tls: bool
    address: str | None


class PathQuery(TypedDict):
    source: str
    destination: str


class OfRouter(TypedDict):
    router: str


class ObjectQuery(Containing, total=False):
    namespace: str | None


class PodLogQuery(LogQuery, total=False):
    namespace: Required[str | None]
    pod: Required[str]
    container: str | None
    previous: bool


class TriggerQuery(AtSite, Containing):
    devices: list[str]


class MetricQuery(TriggerQuery, Period): ...

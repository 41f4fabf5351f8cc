"""What can be asked of a system, whoever made it: each capability's name, query and record."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Generic, ParamSpec, Self

from netops_types import (
    access_facts,
    facts,
    host_facts,
    ops_facts,
    queries,
    router_facts,
    snapshot_facts,
    subscriber_facts,
)
from netops_types.facts import Record

Query = ParamSpec("Query")


@dataclass(frozen=True)
class Capability(Generic[Query, Record]):
    """Call it with its query's arguments to make a question: `PEERS(peer="192.0.2.2")`."""

    name: str
    query: Callable[Query, Mapping[str, object]]
    record: type[Record]
    is_listing: bool = True
    """False if its tool answers with one bare record."""

    def __call__(self, *args: Query.args, **kwargs: Query.kwargs) -> "CapabilityQuery[Record]":
        return CapabilityQuery(self, self.query(*args, **kwargs))


@dataclass(frozen=True)
class CapabilityQuery(Generic[Record]):
    capability: Capability[..., Record]
    arguments: Mapping[str, object]

    def at_site(self, site: str) -> Self:
        return replace(self, arguments={"site": site, **self.arguments})

    def of_devices(self, names: list[str]) -> Self:
        """Devices that the question already names are kept."""
        return replace(self, arguments={"devices": names, **self.arguments})

    def at_most(self, limit: int) -> Self:
        return replace(self, arguments={"limit": limit, **self.arguments})


# Wi-Fi and switch controllers
SITES = Capability("sites", queries.Search, facts.Site)
HEALTH = Capability("health", queries.AtSite, facts.Health)
DEVICES = Capability("devices", queries.DeviceQuery, facts.Device)
DEVICE_SEARCH = Capability("device_search", queries.DeviceSearch, facts.Device)
PORTS = Capability("ports", queries.SwitchPortQuery, facts.Port)
LINKS = Capability("links", queries.AtDevices, facts.Link)
RADIOS = Capability("radios", queries.AtDevices, facts.Radio)
CLIENTS = Capability("clients", queries.ClientQuery, facts.Client)
NETWORKS = Capability("networks", queries.AtSite, facts.ConfiguredNetwork)
EVENTS = Capability("events", queries.EventQuery, facts.Event)
SELF_TESTS = Capability("self_tests", queries.AtDevices, facts.Health)
COMMANDS = Capability("commands", queries.SiteHistory, ops_facts.Change)
DEVICE_LOG = Capability("device_log", queries.SiteLogQuery, facts.Event)
FIRMWARE = Capability("firmware", queries.AtDevices, ops_facts.Firmware)
DEVICE_CERTIFICATES = Capability("device_certificates", queries.AtDevices, ops_facts.Certificate)

# Sources of truth
PLANNED_SITES = Capability("planned_sites", queries.Search, facts.Site)
PLANNED_DEVICES = Capability("planned_devices", queries.SiteFilter, facts.Device)
PLANNED_PORTS = Capability("planned_ports", queries.PlannedPortQuery, facts.Port)
CABLES = Capability("cables", queries.AtDevices, router_facts.Neighbor)
CIRCUITS = Capability("circuits", queries.InSite, ops_facts.Circuit)
PREFIXES = Capability("prefixes", queries.PrefixQuery, ops_facts.Subnet)
ADDRESSES = Capability("addresses", queries.AddressQuery, ops_facts.Address)
VLANS = Capability("vlans", queries.VlanQuery, facts.ConfiguredNetwork)
CONFLICTS = Capability("conflicts", queries.InSite, ops_facts.Conflict)
RECORD_CHANGES = Capability("record_changes", queries.LogQuery, ops_facts.Change)

# Billing
SUBSCRIBERS = Capability("subscribers", queries.SubscriberSearch, subscriber_facts.Subscriber)
SERVICES = Capability("services", queries.ServiceQuery, subscriber_facts.Service)
INVOICES = Capability("invoices", queries.OfSubscriber, subscriber_facts.Invoice)
PAYMENTS = Capability("payments", queries.SubscriberHistory, subscriber_facts.Payment)
VISITS = Capability("visits", queries.SubscriberHistory, subscriber_facts.SupportCase)
ACCOUNT_CHANGES = Capability("account_changes", queries.AccountHistory, ops_facts.Change)

# RADIUS
LOGINS = Capability("logins", queries.LoginQuery, subscriber_facts.AuthEvent)
SESSIONS = Capability("sessions", queries.SessionQuery, subscriber_facts.Session)
DISCONNECTS = Capability("disconnects", queries.History, subscriber_facts.Disconnects)
ACCOUNTS = Capability("accounts", queries.OfUsername, subscriber_facts.RadiusAttribute)
RADIUS_GROUPS = Capability("radius_groups", queries.GroupQuery, subscriber_facts.RadiusAttribute)
NAS = Capability("nas", queries.NasQuery, subscriber_facts.Nas)
RADIUS_LOG = Capability("radius_log", queries.LogQuery, facts.Event)

# Routers
ROUTERS = Capability("routers", queries.RouterQuery, facts.Device)
ROUTER_PORTS = Capability("router_ports", queries.PortQuery, facts.Port)
OPTICS = Capability("optics", queries.PortQuery, facts.Port)
NEIGHBORS = Capability("neighbors", queries.OfDevices, router_facts.Neighbor)
HOSTS = Capability("hosts", queries.HostQuery, router_facts.Host)
LEASES = Capability("leases", queries.HostQuery, router_facts.Lease)
POOLS = Capability("pools", queries.OfDevices, router_facts.Pool)
ROUTES = Capability("routes", queries.RouteQuery, router_facts.RouteEntry)
KERNEL_ROUTES = Capability("kernel_routes", queries.RouteQuery, router_facts.RouteEntry)
BGP_ROUTES = Capability("bgp_routes", queries.BgpRouteQuery, router_facts.RouteEntry)
PEERS = Capability("peers", queries.PeerQuery, router_facts.Peer)
OSPF_INTERFACES = Capability("ospf_interfaces", queries.OfDevices, router_facts.OspfInterface)
QUEUES = Capability("queues", queries.RouterFilter, router_facts.Queue)
FIREWALL = Capability("firewall", queries.OfDevices, router_facts.FirewallRule)
RESOLVERS = Capability("resolvers", queries.OfDevices, router_facts.Resolver)
ROUTER_LOG = Capability("router_log", queries.RouterLogQuery, facts.Event)
ALARMS = Capability("alarms", queries.OfDevices, ops_facts.Alert)
ROUTER_SESSIONS = Capability("router_sessions", queries.RouterSessionQuery, subscriber_facts.Session)
COMMITS = Capability("commits", queries.RouterHistory, ops_facts.Change)
CONFIGURATION = Capability("configuration", queries.RouterFilter, router_facts.ConfigSection)
PING = Capability("ping", queries.PingQuery, router_facts.Probe)
TRACEROUTE = Capability("traceroute", queries.TraceQuery, router_facts.Hop)
PROTOCOL_PORTS = Capability("protocol_ports", queries.OfDevices, host_facts.ProtocolPort)
SENSORS = Capability("sensors", queries.OfDevices, host_facts.Sensor)

# Radios, OLTs and switches, which answer the routers' questions too
RADIO_LINKS = Capability("radio_links", queries.OfDevices, access_facts.RadioLink)
ONUS = Capability("onus", queries.RouterFilter, access_facts.Onu)
SPANNING_TREE = Capability("spanning_tree", queries.OfDevices, access_facts.SpanningTree)

# Hosts and servers, which answer the routers' questions too
SOCKETS = Capability("sockets", queries.OfDevices, host_facts.Socket)
NAME_RECORDS = Capability("name_records", queries.RouterFilter, host_facts.NameRecord)
KERNEL_SETTINGS = Capability("kernel_settings", queries.OfDevices, host_facts.KernelSetting)
PACKET_COUNTS = Capability("packet_counts", queries.OfDevices, host_facts.PacketCount)
RESOLVE = Capability("resolve", queries.NameQuery, host_facts.NameProbe)
CONNECT = Capability("connect", queries.TcpQuery, host_facts.TcpProbe)
FETCH = Capability("fetch", queries.HttpQuery, host_facts.HttpProbe)
# These send packets from a device.
PROBES = frozenset({PING.name, TRACEROUTE.name, RESOLVE.name, CONNECT.name, FETCH.name})

# Clusters
NODES = Capability("nodes", queries.ObjectQuery, ops_facts.ClusterObject)
WORKLOADS = Capability("workloads", queries.ObjectQuery, ops_facts.ClusterObject)
PODS = Capability("pods", queries.ObjectQuery, ops_facts.ClusterObject)
ENDPOINTS = Capability("endpoints", queries.ObjectQuery, ops_facts.ClusterObject)
VOLUMES = Capability("volumes", queries.ObjectQuery, ops_facts.ClusterObject)
POD_LOG = Capability("pod_log", queries.PodLogQuery, facts.Event)
CERTIFICATES = Capability("certificates", queries.ObjectQuery, ops_facts.Certificate)

# Monitoring
PROBLEMS = Capability("problems", queries.SiteFilter, ops_facts.Alert)
ALERT_HISTORY = Capability("alert_history", queries.SiteLogQuery, ops_facts.Alert)
MAINTENANCE = Capability("maintenance", queries.History, ops_facts.Maintenance)
TRIGGERS = Capability("triggers", queries.TriggerQuery, ops_facts.Trigger)
METRIC_HISTORY = Capability("metric_history", queries.MetricQuery, ops_facts.Metric)
PEAKS = Capability("peaks", queries.SiteHistory, ops_facts.Peak)

# Saved configurations, which say nothing of the network now
EXPECTED_PATH = Capability("expected_path", queries.PathQuery, snapshot_facts.ExpectedPath, is_listing=False)
SAVED_CONFIGURATION = Capability(
    "snapshot_configuration", queries.OfRouter, snapshot_facts.SavedConfiguration, is_listing=False
)
OF_A_SNAPSHOT = frozenset({EXPECTED_PATH.name, SAVED_CONFIGURATION.name})

BY_NAME = {each.name: each for each in list(globals().values()) if isinstance(each, Capability)}

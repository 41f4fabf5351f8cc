"""The tables that a question can be about, and what each meaning of its words stands for in each.

In `nouns` and `means`, `a=b` is a condition and anything else names fields. An empty one only fits the table.
A word that is a field's own name needs no entry.
"""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, get_args, get_origin

from netops_context.vocabulary import Term
from netops_network import symptoms
from netops_playbooks.questions import joins
from netops_playbooks.questions.reading import Reading
from netops_playbooks.questions.rows import Row, Rows
from netops_types import capabilities as can
from netops_types.capabilities import Capability

_ANYWHERE = "network site"
_OF_DEVICES = f"{_ANYWHERE} access_point switch router host other"
_OF_ROUTERS = f"{_ANYWHERE} router host switch"
_STATES = {"up": "up=true", "down": "up=false"}
_OWNERS = {"ap": "device_kind=access_point", "switch": "device_kind=switch", "router": "device_kind=router"}
_OWNERS |= {"host": "device_kind=host", "device": ""}


@dataclass(frozen=True, eq=False)
class Topic:
    name: str
    noun: str
    needs: tuple[Capability[..., Any], ...]
    nouns: Mapping[str, str]
    label: str
    """The fields that name a row."""
    columns: str
    means: Mapping[str, str] = field(default_factory=dict)
    about: str = _OF_DEVICES
    """The kinds of subject that it can be narrowed to."""
    measure: str | None = None
    """What "top" and "over 80" mean, with no field named. A higher value is worse, unless it is of LOW_IS_BAD."""
    read: Callable[[Reading], Awaitable[Rows]] | None = None
    has_history: bool = False
    is_unwell: Callable[[Row], object] = lambda row: False
    """The row shows a present fault."""

    @property
    def fields(self) -> set[str]:
        derived = (word.partition("=")[0] for each in self.means.values() for word in each.split())
        return {
            *self.columns.split(),
            *derived,
            "site",
            *(n for c in self.needs for n in c.record.model_fields),
        }

    def fields_in(self, unit: str) -> list[str]:
        """Those that "80 %" or "500 Mbit/s" could be of. A gauge has any unit but a rate."""
        gauge = ("value",) * (unit != "mbps")
        return [name for name in self.columns.split() if name.endswith(f"_{unit}") or name in gauge]

    @cached_property
    def values(self) -> dict[str, str]:
        """For each word that a field of few values can hold, the condition that it does."""
        fields = (pair for need in self.needs for pair in need.record.model_fields.items())
        return {
            value: f"{name}={value}"
            for name, info in fields
            for kind in (info.annotation, *get_args(info.annotation))
            if get_origin(kind) is Literal and name in self.columns.split()
            for value in get_args(kind)
        }

    def meaning_of(self, term: Term) -> str | None:
        own = sorted(
            (term.meanings - {"state", "site", "earlier", "secret", *self.nouns, *self.label.split()})
            & self.fields
        )
        for meanings in (self.nouns, self.means):
            if found := [value for name, value in meanings.items() if name in term.meanings]:
                return found[0] or next(iter(own if meanings is self.nouns else ()), "")
        return own[0] if own else None

    def field_called(self, word: str) -> str | None:
        """A word of the record's own: a field, such as "mtu", or one of a field's few values, such as "critical"."""
        if condition := self.values.get(word.lower()):
            return condition
        stem = word.lower().removesuffix("s")
        alike = (
            name
            for name in sorted(self.fields, key=len)
            if stem in (part.removesuffix("s") for part in name.split("_"))
        )
        return next(alike, None) if len(stem) > 2 else None

    async def rows(self, reading: Reading) -> Rows:
        return await (self.read(reading) if self.read else reading.gather(*self.needs))


LOW_IS_BAD = frozenset(
    {"signal_dbm", "median_signal_dbm", "rx_dbm", "tx_dbm", "free", "days_left", "speed_mbps"}
)

# Of two that explain as many of a question's words, the earlier is meant.
_TOPICS = [
    Topic(
        "devices",
        "device",
        (can.DEVICES, can.ROUTERS, can.PLANNED_DEVICES),
        nouns={
            "device": "",
            "ap": "kind=access_point",
            "switch": "kind=switch",
            "router": "kind=router",
            "host": "kind=host",
        },
        label="name",
        columns="kind state site upstream upstream_port model firmware ip mac serial clients last_seen uptime_s",
        means=_STATES
        | {
            "address": "ip",
            "client": "clients",
            "uptime": "uptime_s",
            "path": "upstream upstream_port above",
            "where": "site upstream upstream_port",
            "above": "upstream upstream_port",
            "disabled": "state=disabled",
            "outage": "up=false",
        },
        measure="clients",
        read=joins.devices,
        is_unwell=lambda row: row["state"] in ("disconnected", "no answer"),
    ),
    Topic(
        "radios",
        "radio",
        (can.RADIOS,),
        nouns={"radio": "", "ap": ""},
        label="device band",
        columns="site channel airtime_pct retry_pct clients weak_clients median_signal_dbm",
        means={
            "airtime": "airtime_pct",
            "load": "airtime_pct",
            "hot": "airtime_pct",
            "band": "",
            "retries": "retry_pct",
            "signal": "median_signal_dbm",
            "client": "clients",
            "worst": "",
            "best": "",
            "device": "clients",
        },
        about=f"{_ANYWHERE} access_point switch",
        measure="airtime_pct",
        is_unwell=lambda row: symptoms.is_unwell_radio(row.seen[0].record),
    ),
    Topic(
        "clients",
        "client",
        (can.CLIENTS,),
        nouns={"client": "", "device": ""},
        label="name",
        columns="device site mac ip signal_dbm ssid channel vlan",
        means={
            "signal": "signal_dbm",
            "address": "ip",
            "up": "",
            "ap": "device",
            "switch": "device",
            "wired": "wired=true",
            "wireless": "wired=false",
            "who": "",
            "where": "device site",
            "worst": "",
            "band": "band",
        },
        measure="signal_dbm",
        read=joins.clients,
    ),
    Topic(
        "sensors",
        "gauge",
        (can.SENSORS,),
        nouns={
            "cpu": "kind=cpu",
            "load": "kind=cpu",
            "memory": "kind=memory",
            "temperature": "kind=temperature",
            "disk": "kind=disk",
            "power": "kind=power",
            "battery": "kind=charge kind=runtime",
        },
        label="device name",
        columns="value unit limit state site",
        means=_OWNERS | {"free": ""},
        measure="value",
        is_unwell=lambda row: symptoms.is_at_its_limit(row.seen[0].record),
    ),
    Topic(
        "backhauls",
        "backhaul",
        (can.METRIC_HISTORY,),
        nouns={"backhaul": "", "far_end": "peer peer_port"},
        label="site device port",
        columns="load_pct load_mbps capacity_mbps circuit provider up",
        means=_STATES
        | {
            "load": "load_pct load_mbps capacity_mbps",
            "traffic": "load_mbps load_pct",
            "speed": "capacity_mbps",
            "size": "capacity_mbps",
            "circuit": "circuit",
            "address": "addresses",
            "router": "",
            "site": "",
            "light": "rx_dbm tx_dbm",
            "free": "load_pct",
            "hot": "load_pct load_mbps capacity_mbps",
        },
        about=f"{_ANYWHERE} router",
        measure="load_pct",
        read=joins.backhauls,
        has_history=True,
        is_unwell=lambda row: (row["load_pct"] or 0) >= 90,
    ),
    Topic(
        "ports",
        "port",
        (can.ROUTER_PORTS, can.PORTS, can.OPTICS),
        nouns={"port": "", "light": "rx_dbm tx_dbm"},
        label="device port",
        columns="up peer peer_port enabled speed_mbps addresses mtu vlans rx_dbm tx_dbm errors poe_watts label",
        means=_STATES
        | _OWNERS
        | {
            "speed": "speed_mbps",
            "address": "addresses",
            "vlan": "vlans",
            "disabled": "enabled=false",
            "free": "up=false",
            "power": "poe_watts",
            "traffic": "rx_bytes_per_s",
            "duplex": "full_duplex",
            "half_duplex": "full_duplex=false",
            "plugged": "peer peer_port",
            "neighbour": "peer peer_port",
            "load": "up=true",
            "signal": "rx_dbm",
        },
        about=_OF_ROUTERS,
        measure="errors",
        read=joins.ports,
    ),
    Topic(
        "uplinks",
        "uplink",
        (can.LINKS,),
        nouns={"uplink": ""},
        label="device",
        columns="site upstream upstream_port up speed_mbps full_duplex errors error_pct",
        means=_STATES
        | _OWNERS
        | {
            "speed": "speed_mbps",
            "duplex": "full_duplex",
            "half_duplex": "full_duplex=false",
            "above": "upstream upstream_port",
            "port": "",
        },
        about=f"{_ANYWHERE} access_point switch",
        measure="errors",
        read=joins.uplinks,
        is_unwell=lambda row: row["up"] is False or symptoms.is_unwell_link(row.seen[0].record),
    ),
    Topic(
        "peers",
        "session",
        (can.PEERS,),
        nouns={"peer": "", "bgp": "protocol=bgp", "ospf": "protocol=ospf", "isis": "protocol=isis"},
        label="device peer",
        columns="protocol state remote_as prefixes_accepted prefixes_sent uptime_s description last_error",
        means=_STATES
        | {
            "prefix": "prefixes_accepted",
            "route": "prefixes_accepted",
            "uptime": "uptime_s",
            "router": "",
            "address": "peer",
            "verdict": "up=true",
        },
        about=f"{_ANYWHERE} router",
        measure="prefixes_accepted",
        is_unwell=lambda row: row["up"] is False and not row["shutdown"],
    ),
    Topic(
        "neighbours",
        "neighbour",
        (can.NEIGHBORS, can.CABLES),
        nouns={"neighbour": ""},
        label="device port",
        columns="peer peer_port",
        means={"port": "", "plugged": "", "device": ""},
        read=joins.neighbours,
    ),
    Topic(
        "routes",
        "route",
        (can.ROUTES,),
        nouns={"route": ""},
        label="device prefix",
        columns="protocol next_hops active table",
        means={
            "default": "prefix=0.0.0.0/0",
            "router": "",
            "bgp": "protocol=bgp",
            "ospf": "protocol=ospf",
            "up": "active=true",
        },
        about=f"{_OF_ROUTERS} address",
        read=joins.routes,
    ),
    Topic(
        "pools",
        "pool",
        (can.POOLS,),
        nouns={"pool": ""},
        label="device name",
        columns="used_pct free used size ranges site",
        means={
            "load": "used_pct used size",
            "address": "",
            "lease": "used",
            "router": "",
            "prefix": "ranges",
        },
        about=_OF_ROUTERS,
        measure="used_pct",
        read=joins.pools,
        is_unwell=lambda row: row["free"] == 0,
    ),
    Topic(
        "leases",
        "lease",
        (can.LEASES,),
        nouns={"lease": ""},
        label="ip",
        columns="mac hostname status device",
        means={"address": "", "up": "status=bound"},
        about=_OF_ROUTERS,
    ),
    Topic(
        "arp",
        "ARP record",
        (can.HOSTS,),
        nouns={"arp": ""},
        label="ip",
        columns="mac device port vlan",
        means={"address": ""},
        about=_OF_ROUTERS,
    ),
    Topic(
        "talkers",
        "queue",
        (can.QUEUES,),
        nouns={"talker": "", "traffic": "rate_down_mbps rate_up_mbps"},
        label="name",
        columns="rate_down_mbps rate_up_mbps limit_down_mbps target device",
        means={
            "subscriber": "",
            "client": "",
            "load": "rate_down_mbps",
            "speed": "limit_down_mbps",
            "limit": "limit_down_mbps",
            "who": "",
        },
        about=f"{_ANYWHERE} router",
        measure="rate_down_mbps",
    ),
    Topic(
        "rules",
        "firewall rule",
        (can.FIREWALL,),
        nouns={"rule": ""},
        label="device rule",
        columns="chain action packets",
        about=_OF_ROUTERS,
    ),
    Topic(
        "resolvers",
        "resolver list",
        (can.RESOLVERS,),
        nouns={"resolver": "servers handed_out"},
        label="device",
        columns="servers handed_out",
        means={"host": "", "load": ""},
        about=_OF_ROUTERS,
    ),
    Topic(
        "radio_links",
        "radio link",
        (can.RADIO_LINKS,),
        nouns={"radio_link": "", "backhaul": ""},
        label="device peer",
        columns="up signal_dbm expected_dbm noise_dbm snr_db capacity_mbps frequency_mhz",
        means=_STATES
        | {
            "signal": "signal_dbm",
            "speed": "capacity_mbps",
            "client": "",
            "radio": "",
            "channel": "frequency_mhz",
        },
        measure="signal_dbm",
    ),
    Topic(
        "onus",
        "ONU",
        (can.ONUS,),
        nouns={"onu": ""},
        label="device port onu",
        columns="state rx_dbm label serial",
        means={
            "up": "state=online",
            "down": "state=no_light state=power_off state=offline",
            "light": "rx_dbm",
            "signal": "rx_dbm",
        },
        measure="rx_dbm",
    ),
    Topic(
        "sockets",
        "socket",
        (can.SOCKETS,),
        nouns={"socket": ""},
        label="device protocol port",
        columns="address program",
        about=_OF_ROUTERS,
    ),
    Topic(
        "alerts",
        "alert",
        (can.PROBLEMS, can.ALERT_HISTORY),
        nouns={"alert": ""},
        label="device name",
        columns="severity started acknowledged active repeats",
        means={
            "up": "",
            "acknowledged": "acknowledged=true",
            "unacknowledged": "acknowledged=false",
            "device": "",
            "host": "",
            "when": "started",
        },
        measure="started",
        read=joins.alerts,
        has_history=True,
    ),
    Topic(
        "changes",
        "change",
        (can.ROUTER_LOG, can.COMMITS, can.RECORD_CHANGES, can.EVENTS, can.COMMANDS),
        nouns={"change": ""},
        label="time device",
        columns="change by system",
        means={
            "who": "change by",
            "when": "",
            "configuration": "change by",
            "router": "",
            "device": "",
            "ap": "",
            "switch": "",
        },
        about=f"{_OF_DEVICES} subscriber",
        read=joins.changes,
        has_history=True,
    ),
    Topic(
        "events",
        "event",
        (can.EVENTS, can.ROUTER_LOG, can.DEVICE_LOG, can.ALERT_HISTORY),
        nouns={"event": ""},
        label="time device",
        columns="message repeats",
        means={
            "down": "kind=lost_contact",
            "restarts": "kind=restarted",
            "when": "",
            "errors": "severity=error",
        },
        read=joins.events,
        has_history=True,
    ),
    Topic(
        "maintenance",
        "maintenance window",
        (can.MAINTENANCE,),
        nouns={"maintenance": ""},
        label="name",
        columns="since until devices groups",
        means={"when": "", "up": ""},
        read=joins.maintenance,
        has_history=True,
    ),
    Topic(
        "subscribers",
        "subscriber",
        (can.SERVICES,),
        nouns={"subscriber": "", "plan": "plan"},
        label="account login",
        columns="subscriber_name status plan down_mbps suspended_since suspension_reason overdue owes up",
        means={
            "suspended": "status=suspended",
            "paid": "overdue=false",
            "overdue": "overdue=true",
            "balance": "owes",
            "up": "up=true",
            "down": "up=false",
            "speed": "down_mbps",
            "who": "",
            "invoice": "",
            "payment": "",
        },
        measure="owes",
        read=joins.subscribers,
        is_unwell=lambda row: row["status"] == "suspended" and row["overdue"] is False,
    ),
    Topic(
        "sessions",
        "session",
        (can.SESSIONS, can.ROUTER_SESSIONS),
        nouns={"session": ""},
        label="username",
        columns="state ip mac started ended end_cause nas down_bytes",
        means=_STATES
        | {
            "address": "ip",
            "traffic": "down_bytes",
            "login": "",
            "subscriber": "",
            "who": "",
            "when": "started ended",
            "disconnects": "ended end_cause",
        },
        about=f"{_OF_DEVICES} subscriber",
        measure="down_bytes",
        read=joins.sessions,
        has_history=True,
    ),
    Topic(
        "logins",
        "login",
        (can.LOGINS,),
        nouns={"login": ""},
        label="username",
        columns="result reason time repeats nas mac",
        means={"rejected": "result=reject", "subscriber": "", "who": "", "when": "time"},
        about=f"{_ANYWHERE} router subscriber",
        measure="repeats",
        read=joins.logins,
        has_history=True,
    ),
    Topic(
        "invoices",
        "invoice",
        (can.INVOICES,),
        nouns={"invoice": ""},
        label="number",
        columns="account status unpaid total due",
        means={"overdue": "overdue=true", "paid": "status=paid", "balance": "unpaid", "when": "due"},
        about="network subscriber",
        measure="unpaid",
        read=joins.of_accounts,
    ),
    Topic(
        "payments",
        "payment",
        (can.PAYMENTS,),
        nouns={"payment": ""},
        label="time",
        columns="account amount currency",
        means={"when": "", "paid": "", "who": ""},
        about="network subscriber",
        measure="amount",
        read=joins.of_accounts,
        has_history=True,
    ),
    Topic(
        "visits",
        "visit",
        (can.VISITS,),
        nouns={"visit": ""},
        label="time",
        columns="account status title",
        means={"when": ""},
        about="network subscriber",
        read=joins.of_accounts,
        has_history=True,
    ),
    Topic(
        "sites",
        "site",
        (can.SITES, can.PLANNED_SITES),
        nouns={"site": ""},
        label="name",
        columns="status",
        about="network",
        read=joins.sites,
    ),
    Topic(
        "circuits",
        "circuit",
        (can.CIRCUITS,),
        nouns={"circuit": ""},
        label="id",
        columns="sites provider commit_mbps status type",
        means={
            "speed": "commit_mbps",
            "size": "commit_mbps",
            "plugged": "",
            "site": "sites",
            "where": "sites",
        },
        about=_ANYWHERE,
        measure="commit_mbps",
    ),
    Topic(
        "prefixes",
        "prefix",
        (can.PREFIXES,),
        nouns={"prefix": ""},
        label="prefix",
        columns="sites vlan status description",
        means={"address": "", "load": "", "site": "sites", "who": "sites", "where": "sites"},
        about=f"{_ANYWHERE} address",
        read=joins.prefixes,
    ),
    Topic(
        "vlans",
        "VLAN",
        (can.VLANS,),
        nouns={"vlan": ""},
        label="vlan name",
        columns="sites",
        means={"load": "", "configuration": ""},
        about=_ANYWHERE,
    ),
    Topic(
        "networks",
        "network",
        (can.NETWORKS,),
        nouns={"ssid": "kind=wireless", "vlan": "vlan"},
        label="name",
        columns="kind vlan subnet security enabled site",
        means={"prefix": "subnet", "load": "", "configuration": ""},
        read=joins.networks,
        about=_ANYWHERE,
    ),
    Topic(
        "certificates",
        "certificate",
        (can.CERTIFICATES, can.DEVICE_CERTIFICATES),
        nouns={"certificate": ""},
        label="name",
        columns="expires days_left",
        means=_OWNERS | {"expiry": "days_left expires", "when": "expires"},
        measure="days_left",
        read=joins.certificates,
        is_unwell=lambda row: (row["days_left"] or 0) < 0,
    ),
    Topic(
        "pods",
        "pod",
        (can.PODS,),
        nouns={"pod": ""},
        label="name",
        columns="namespace healthy problem restarts last_exit started",
        means={
            "up": "healthy=true",
            "down": "healthy=false",
            "rejected": "healthy=false",
            "verdict": "healthy=true",
        },
        about="network",
        measure="restarts",
        is_unwell=lambda row: row["healthy"] is False,
    ),
    Topic(
        "configuration",
        "section",
        (can.CONFIGURATION,),
        nouns={"configuration": ""},
        label="device section",
        columns="lines",
        about="router host switch",
    ),
]
TOPICS = {topic.name: topic for topic in _TOPICS}

"""What an investigation concludes, and the evidence that it rests on."""

from datetime import datetime
from enum import StrEnum
from typing import Any, Literal, NewType, Self

from pydantic import BaseModel, Field, field_validator

from netops_text.names import name_key
from netops_types.budget import CanonicalUsage, TerminatedBy

SCHEMA_VERSION = 1
NOT_ENABLED = "not enabled"
RUNBOOKS = "runbooks"

ToolCallId = NewType("ToolCallId", str)
Status = Literal["diagnosed", "no_fault_found", "inconclusive", "answered"]
Confidence = Literal["high", "medium", "low"]


def at_most(confidence: Confidence, ceiling: Confidence) -> Confidence:
    order = ("low", "medium", "high")
    return confidence if order.index(confidence) <= order.index(ceiling) else ceiling


class CauseKind(StrEnum):
    """The one vocabulary of root causes, shared by playbooks and models."""

    GATEWAY_DOWN = "gateway-down"
    SWITCH_DOWN = "switch-down"
    AP_DOWN = "ap-down"
    NOT_REPORTING = "not-reporting"  # its controller lost it, but its link is alive
    DEVICE_UNREACHABLE = "device-unreachable"  # lost, and nothing says whether it is down
    DEVICE_BUSY = "device-busy"  # upgrading or provisioning
    FLAPPING = "flapping"
    SITE_UNREACHABLE = "site-unreachable"
    WAN_DOWN = "wan-down"
    LINK_DOWN = "link-down"
    PORT_DISABLED = "port-disabled"
    POE_FAILURE = "poe-failure"
    POE_BUDGET = "poe-budget"
    OVERHEATING = "overheating"
    HARDWARE_FAULT = "hardware-fault"
    RADAR = "radar"
    RADIO_FADE = "radio-fade"
    RADIO_MISALIGNED = "radio-misaligned"
    SECTOR_DOWN = "sector-down"
    PON_DOWN = "pon-down"
    ONU_NO_LIGHT = "onu-no-light"
    LOW_LIGHT = "low-light"
    CUSTOMER_POWER = "customer-power"
    ON_BATTERY = "on-battery"
    NEW_ROOT_BRIDGE = "new-root-bridge"
    MAC_FLAPPING = "mac-flapping"
    WIRELESS_UPLINK = "wireless-uplink"
    CONTROLLER_ADDRESS = "controller-address"
    STALE_SESSION = "stale-session"
    RADIUS_IGNORES_NAS = "radius-ignores-nas"
    LOGGED_FAULT = "logged-fault"
    AIRTIME_CONGESTION = "airtime-congestion"
    INTERFERENCE = "interference"
    WEAK_SIGNAL = "weak-signal"
    HIGH_RETRIES = "high-retries"
    UPLINK_SPEED = "uplink-speed"
    DUPLEX_MISMATCH = "duplex-mismatch"
    PORT_ERRORS = "port-errors"
    BGP_AS_MISMATCH = "bgp-as-mismatch"
    BGP_SHUTDOWN = "bgp-shutdown"
    BGP_SESSION_DOWN = "bgp-session-down"
    OSPF_TIMER_MISMATCH = "ospf-timer-mismatch"
    OSPF_AREA_MISMATCH = "ospf-area-mismatch"
    OSPF_PASSIVE = "ospf-passive"
    OSPF_ADJACENCY_DOWN = "ospf-adjacency-down"
    MTU_MISMATCH = "mtu-mismatch"
    BLACKHOLE_ROUTE = "blackhole-route"
    WRONG_ROUTE = "wrong-route"
    ROUTE_FILTER = "route-filter"
    ROUTE_NOT_ANNOUNCED = "route-not-announced"
    FIREWALL_DROP = "firewall-drop"
    PACKET_LOSS = "packet-loss"
    FORWARDING_DISABLED = "forwarding-disabled"
    DAEMON_DOWN = "daemon-down"
    CABLE_FAULT = "cable-fault"
    NO_LEASE = "no-lease"
    POWER_FAILURE = "power-failure"
    OPTICS = "optics"
    BACKHAUL_FULL = "backhaul-full"
    NO_DEFAULT_ROUTE = "no-default-route"
    DHCP_POOL_EXHAUSTED = "dhcp-pool-exhausted"
    ROGUE_DHCP = "rogue-dhcp"
    DNS_FAILURE = "dns-failure"
    MTU_BLACK_HOLE = "mtu-black-hole"
    NAT_MISSING = "nat-missing"
    SWITCHING_LOOP = "switching-loop"
    RADIUS_DOWN = "radius-down"
    RADIUS_SECRET = "radius-secret"
    UNKNOWN_NAS = "unknown-nas"
    SUSPENDED_FOR_DEBT = "suspended-for-debt"
    PAID_BUT_SUSPENDED = "paid-but-suspended"
    SERVICE_NOT_ACTIVE = "service-not-active"  # suspended for another reason, ended, or not yet begun
    BILLING_RADIUS_MISMATCH = "billing-radius-mismatch"
    OLD_KEY = "old-key"
    KEY_NOT_IN_RADIUS = "key-not-in-radius"
    KEY_NOT_ON_AP = "key-not-on-ap"
    PLAN_RATE_LIMIT = "plan-rate-limit"
    RADIUS_RATE_MISMATCH = "radius-rate-mismatch"
    QUEUE_MISMATCH = "queue-mismatch"
    FIRMWARE_BEHIND = "firmware-behind"
    UPGRADE_FAILED = "upgrade-failed"
    FIRMWARE_REGRESSION = "firmware-regression"
    CRASH_LOOP = "crash-loop"
    OUT_OF_MEMORY = "out-of-memory"
    VOLUME_FULL = "volume-full"
    NO_ENDPOINTS = "no-endpoints"
    PREFIX_OVERLAP = "prefix-overlap"
    DUPLICATE_ADDRESS = "duplicate-address"
    DUPLICATE_VLAN = "duplicate-vlan"
    VLAN_MISSING = "vlan-missing"
    NOT_CABLED = "not-cabled"
    NOT_ADDRESSED = "not-addressed"
    NOT_ADOPTED = "not-adopted"
    STALE_SERIAL = "stale-serial"
    WRONG_SITE = "wrong-site"
    CERT_EXPIRED = "cert-expired"
    CERT_EXPIRING = "cert-expiring"
    CERT_NOT_LOADED = "cert-not-loaded"
    ALERT_FLAPPING = "alert-flapping"
    ALERT_DUPLICATES = "alert-duplicates"
    ALERT_IN_MAINTENANCE = "alert-in-maintenance"
    CONFIG_DRIFT = "config-drift"
    WRONG_ADDRESS = "wrong-address"
    WRONG_GATEWAY = "wrong-gateway"
    WRONG_RESOLVER = "wrong-resolver"
    WRONG_ARP_ENTRY = "wrong-arp-entry"
    DUPLICATE_MAC = "duplicate-mac"
    PORT_BLOCKED = "port-blocked"
    RATE_LIMIT = "rate-limit"
    LINK_DELAY = "link-delay"
    SETTING_MISMATCH = "setting-mismatch"
    WRONG_NAT = "wrong-nat"
    DHCP_FAILURE = "dhcp-failure"
    WRONG_DHCP_OPTION = "wrong-dhcp-option"
    WRONG_DNS_RECORD = "wrong-dns-record"
    SERVICE_DOWN = "service-down"
    SERVICE_ERROR = "service-error"
    SERVICE_SLOW = "service-slow"
    CPU_SATURATED = "cpu-saturated"
    MEMORY_FULL = "memory-full"
    DISK_FULL = "disk-full"
    TABLE_FULL = "table-full"
    RECENT_CHANGE = "recent-change"  # it differs from a sweep, and no check knows why that matters
    OTHER = "other"


# Why a call failed, where its server says: none of the devices that it asked could be reached, or the system
# has never heard of what was asked about.
Failure = Literal["no_answer", "not_found"]


class Evidence(BaseModel):
    """One tool call and its result, redacted and never trimmed."""

    id: str
    tool_call_id: ToolCallId
    tool: str
    arguments: dict[str, Any]
    output: str
    is_error: bool
    failure: Failure | None = Field(default=None, exclude_if=lambda failure: failure is None)

    @property
    def is_runbook(self) -> bool:
        return self.tool.startswith(f"{RUNBOOKS}__")


class Citation(BaseModel):
    evidence: str
    quote: str
    verified: bool = False


class Claim(BaseModel):
    text: str
    citations: list[Citation] = Field(default_factory=list)
    verified: bool = False
    inference: bool = False
    """The model's own reasoning, which code did not check: the model said so, or code could not."""
    borrowed: bool = False
    """The playbooks' own, added to a model's answer that had no proof."""
    problems: list[str] = Field(default_factory=list)
    """Why the claim is not verified."""


class RootCause(BaseModel):
    kind: CauseKind
    entities: list[str]
    """What is at fault, not its victims."""
    description: str = ""

    @field_validator("kind", mode="before")
    @classmethod
    def _unknown_is_other(cls, kind: object) -> CauseKind:
        # A label outside the vocabulary is no reason to lose the answer, or a stored run.
        try:
            return CauseKind(str(kind).lower().replace("_", "-"))
        except ValueError:
            return CauseKind.OTHER

    def is_same_as(self, other: "RootCause | None") -> bool:
        if other is None or self.kind != other.kind:
            return False
        return set(map(name_key, self.entities)) == set(map(name_key, other.entities))


class OtherCause(RootCause):
    """A second fault, or a rival reading of the same one."""

    by: Literal["playbook", "model"]


class NotChecked(BaseModel, frozen=True):
    """A system that failed or is off, or, with no server, a layer that was not tested."""

    server: str | None
    reason: str


def _is_unknown(value: object) -> bool:
    return value is None


class Impact(BaseModel):
    """What a fault affects. What is unknown is left out."""

    sites: list[str] | None = Field(default=None, exclude_if=_is_unknown)
    devices: list[str] | None = Field(default=None, exclude_if=_is_unknown)
    clients: int | None = Field(default=None, exclude_if=_is_unknown)
    subscribers: int | None = Field(default=None, exclude_if=_is_unknown)


Cell = bool | int | float | str | None


class Table(BaseModel):
    title: str
    columns: list[str]
    rows: list[list[Cell]]
    evidence: list[str]
    """The ids of the results that its rows come from."""


class RunbookLink(BaseModel):
    path: str
    title: str


class Draft(BaseModel):
    """An answer as a playbook or a model gives it."""

    status: Status
    summary: str
    root_cause: RootCause | None = None
    confidence: Confidence
    doubts: list[str] = Field(default_factory=list)
    """Why the confidence is not higher."""
    checked: list[str] = Field(default_factory=list)
    """What was tested, and found well."""
    other_causes: list[OtherCause] = Field(default_factory=list)
    impact: Impact = Field(default_factory=Impact)
    tables: list[Table] = Field(default_factory=list)
    started_at: datetime | None = None
    recovered_at: datetime | None = None
    """Of the fault, where known, as is `started_at`."""
    claims: list[Claim] = Field(default_factory=list)
    next_steps: list[str] = Field(default_factory=list)
    not_checked: list[NotChecked] = Field(default_factory=list)
    notes: list[str] = Field(default_factory=list)
    """Things seen on the way, and warnings about the answer. Notes are not verified."""
    site: str | None = None
    subscriber: str | None = None
    """What the playbooks found the ticket to be about, as is `site`."""

    def doubted(self, reason: str, ceiling: Confidence = "medium") -> Self:
        """Confidence never falls without a reason that the user sees."""
        update = {"confidence": at_most(self.confidence, ceiling), "doubts": [*self.doubts, reason]}
        return self.model_copy(update=update)


class Diagnosis(Draft):
    """A checked answer, with everything needed to check it again."""

    schema_version: int = SCHEMA_VERSION
    run_id: str
    question: str
    backend: str
    model: str | None
    answered_by: Literal["model", "playbook"] | None
    """A model's run is answered by the playbooks when the model fails."""
    incident_class: str
    terminated_by: TerminatedBy
    error: str | None = None
    iterations: int
    usage: CanonicalUsage
    cost_usd: float | None
    """None only in a run that an earlier release stored, for a model with no price."""
    unpriced: bool = False
    """The model has no price, so its cost is at the dearest known one."""
    demo: bool = False
    """It is about a simulated network, and not the operator's."""
    runbooks: list[RunbookLink] = Field(default_factory=list)
    inherited_calls: int = 0
    """How much of its evidence came from the run that it follows."""
    evidence: list[Evidence]

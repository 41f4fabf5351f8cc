"""Vendor-neutral records of the access network: radio links, fibre and bridges. The rules of `facts` hold."""

from typing import Literal

from netops_types.facts import Fact

NO_PON_PORT = "unknown"
"""Some OLTs do not say on which port an ONU was, once it is offline."""


class RadioLink(Fact):
    """One end of a link. A sector has a row for each station, or one with no `peer` if it has none."""

    device: str
    peer: str | None = None
    """Its name, or else its MAC."""
    up: bool | None = None
    signal_dbm: float | None = None
    """As this end hears it."""
    expected_dbm: float | None = None
    """What the radio itself works out from the distance and the antennas."""
    remote_signal_dbm: float | None = None
    noise_dbm: float | None = None
    snr_db: float | None = None
    chains_dbm: list[float] | None = None
    """The signal of each polarisation."""
    capacity_mbps: float | None = None
    role: Literal["backhaul", "sector", "station"] | None = None
    """Of this end. A `station` is a subscriber's radio, or the far end of a backhaul that cannot tell."""
    frequency_mhz: float | None = None
    distance_m: int | None = None
    uptime_s: int | None = None
    peer_mac: str | None = None
    peer_ip: str | None = None
    port: str | None = None


class Onu(Fact):
    """A subscriber's end of a passive fibre, as its OLT sees it."""

    device: str
    port: str
    """The OLT's PON port."""
    onu: str
    """Its number on that port, or else its serial."""
    state: Literal["online", "no_light", "power_off", "offline", "disabled"] | None = None
    """`power_off` is a dying gasp. `offline` has no known reason."""
    rx_dbm: float | None = None
    """What the ONU receives."""
    olt_rx_dbm: float | None = None
    tx_dbm: float | None = None
    label: str | None = None
    serial: str | None = None
    mac: str | None = None
    distance_m: int | None = None


class SpanningTree(Fact):
    device: str
    root: str | None = None
    """The root bridge's MAC."""
    is_root: bool | None = None
    root_priority: int | None = None
    root_port: str | None = None
    changes: int | None = None
    """Of topology, since the device started."""
    last_change_s: int | None = None
    mac: str | None = None
    vlan: int | None = None
    """None for the common tree."""

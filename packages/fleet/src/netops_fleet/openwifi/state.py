"""An access point's state messages and configuration, as neutral records."""

import json
from collections.abc import Iterator
from statistics import median_low

from netops_fleet.kit.rows import Row, dig, mac, present, rows, table, text, whole
from netops_types.facts import Client, Link, Network, Radio
from netops_types.symptoms import MIN_PACKETS, WEAK_SIGNAL_DBM


def document(value: object) -> Row:
    """The specification says that these are strings of JSON, and the services send objects."""
    return table(json.loads(value) if isinstance(value, str) and value.strip() else value)


def _associations(state: Row) -> Iterator[tuple[Row, Row, Row]]:
    """Each with its SSID and interface."""
    for interface in rows(state.get("interfaces")):
        for ssid in rows(interface.get("ssids")):
            yield from ((station, ssid, interface) for station in rows(ssid.get("associations")))


def radios_of(device: str, state: Row, earlier: Row | None) -> Iterator[Radio]:
    """Airtime counters run from boot, so with no earlier sample the present airtime is unknown."""
    before = {radio.get("phy"): radio for radio in rows(dig(earlier, "radios"))}
    for radio in rows(state.get("radios")):

        def grown(key: str, now: Row = radio) -> int | None:
            new, old = whole(now.get(key)), whole(before.get(now.get("phy"), {}).get(key))
            return new - old if new is not None and old is not None and new >= old else None

        active, busy, received, sent = map(grown, ("active_ms", "busy_ms", "receive_ms", "transmit_ms"))
        stations = [
            station for station, ssid, _ in _associations(state) if ssid.get("phy") == radio.get("phy")
        ]
        signals = [signal for station in stations if (signal := whole(station.get("rssi")))]
        packets, retries = (
            sum(whole(dig(each, "deltas", key)) or 0 for each in stations)
            for key in ("tx_packets", "tx_retries")
        )
        channel = whole(radio.get("channel"))
        yield Radio(
            device=device,
            band="6 GHz"
            if "6G" in (radio.get("band") or [])
            else (channel and ("2.4 GHz" if channel <= 14 else "5 GHz")) or None,
            channel=channel,
            airtime_pct=round(100 * busy / active) if active and busy is not None else None,
            own_airtime_pct=round(100 * (received + sent) / active)
            if active and received is not None and sent is not None
            else None,
            retry_pct=round(min(100, 100 * retries / packets), 1) if packets >= MIN_PACKETS else None,
            clients=len(stations),
            weak_clients=sum(signal < WEAK_SIGNAL_DBM for signal in signals) if signals else None,
            median_signal_dbm=median_low(signals) if signals else None,
        )


def clients_of(device: str, state: Row) -> Iterator[Client]:
    channels = {radio.get("phy"): whole(radio.get("channel")) for radio in rows(state.get("radios"))}
    for station, ssid, interface in _associations(state):
        address = mac(station.get("station"))
        known = next((row for row in rows(interface.get("clients")) if mac(row.get("mac")) == address), {})
        yield Client(
            name=address or "unnamed",
            signal_dbm=whole(station.get("rssi")) or None,
            device=device,
            wired=False,
            mac=address,
            ip=text(station.get("ipaddr_v4")) or next(iter(known.get("ipv4_addresses") or []), None),
            ssid=text(ssid.get("ssid")),
            channel=channels.get(ssid.get("phy")),
            detail=present(connected_s=whole(station.get("connected"))),
        )


def uplink_of(device: str, state: Row) -> Iterator[Link]:
    """Some firmware reports no carrier on the port that it is reporting through, so only "up" is believed."""
    ports = table(dig(state, "link-state", "upstream") or dig(state, "link-state", "wan")).values()
    live = next((port for port in ports if dig(port, "carrier")), None)
    yield Link(
        device=device,
        up=True if live else None,
        speed_mbps=whole(dig(live, "speed")),
        full_duplex={"full": True, "half": False}.get(dig(live, "duplex")),
        clients=sum(1 for _ in _associations(state)),
    )


def ssids_of(configuration: Row) -> Iterator[Network]:
    for interface in rows(configuration.get("interfaces")):
        for ssid in rows(interface.get("ssids")):
            keys = sorted(str(row.get("key")) for row in rows(ssid.get("multi-psk")))
            yield Network(
                name=text(ssid.get("name")) or "unnamed",
                kind="wireless",
                vlan=whole(dig(interface, "vlan", "id")),
                subnet=text(dig(interface, "ipv4", "subnet")),
                security=text(dig(ssid, "encryption", "proto")),
                secret=text(dig(ssid, "encryption", "key")),
                detail=present(
                    radius=dig(ssid, "radius", "authentication", "host"),
                    radius_secret=dig(ssid, "radius", "authentication", "secret"),
                    personal_keys_count=len(keys) or None,
                    # One mask for the whole set, so that access points can be compared.
                    personal_keys_secret=" ".join(keys) or None,
                ),
            )

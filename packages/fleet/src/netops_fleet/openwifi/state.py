"""An access point's state messages and configuration, as neutral records."""

import json
from collections.abc import Iterator
from statistics import median_low

from netops_fleet.kit.rows import Row, dig, mac, number, present, rows, table, text, whole
from netops_fleet.kit.sensors import percentage
from netops_network.symptoms import MIN_PACKETS, WEAK_SIGNAL_DBM
from netops_types.facts import Client, ConfiguredNetwork, Health, Link, Radio
from netops_types.host_facts import Sensor

# Older firmware puts a radio's counters beside its channel. Newer firmware surveys each frequency.
_SURVEYED = {"active_ms": "time", "busy_ms": "busy", "receive_ms": "time_rx", "transmit_ms": "time_tx"}


def document(value: object) -> Row:
    """The specification says that these are strings of JSON, and the services send objects."""
    return table(json.loads(value) if isinstance(value, str) and value.strip() else value)


def _associations(state: Row) -> Iterator[tuple[Row, Row, Row]]:
    """Each with its SSID and interface. A mesh peer, or the far end of a wireless uplink, is no client."""
    for interface in rows(state.get("interfaces")):
        for ssid in rows(interface.get("ssids")):
            if ssid.get("mode") not in ("mesh", "station"):
                yield from ((station, ssid, interface) for station in rows(ssid.get("associations")))


def _carries(radio: Row, ssid: Row) -> bool:
    """Radios that share one chip add their band to its path, and their SSIDs do not."""
    return radio.get("phy") in (ssid.get("phy"), f"{ssid.get('phy')}:{ssid.get('band')}")


def _counters(radio: Row) -> list[int | None]:
    primary = next(iter(radio.get("frequency") or []), None)
    survey = next((row for row in rows(radio.get("survey")) if row.get("frequency") == primary), {})
    return [whole(radio.get(old, survey.get(new))) for old, new in _SURVEYED.items()]


def radios_of(device: str, state: Row, earlier: Row | None) -> Iterator[Radio]:
    """Airtime counters are running totals for one channel. With no earlier sample of it, airtime is unknown."""
    before = {(radio.get("phy"), radio.get("channel")): radio for radio in rows(dig(earlier, "radios"))}
    for radio in rows(state.get("radios")):
        then = before.get((radio.get("phy"), radio.get("channel")), {})
        active, busy, received, sent = (
            new - old if new is not None and old is not None and new >= old else None
            for new, old in zip(_counters(radio), _counters(then), strict=True)
        )
        stations = [station for station, ssid, _ in _associations(state) if _carries(radio, ssid)]
        signals = [signal for station in stations if (signal := whole(station.get("rssi")))]
        deltas = [table(each.get("delta_counters") or each.get("deltas")) for each in stations]
        packets, retries = (
            sum(whole(each.get(key)) or 0 for each in deltas) for key in ("tx_packets", "tx_retries")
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
    for station, ssid, interface in _associations(state):
        address, lease = mac(station.get("station")), station.get("ipaddr_v4")
        radio = next((radio for radio in rows(state.get("radios")) if _carries(radio, ssid)), {})
        known = next((row for row in rows(interface.get("clients")) if mac(row.get("mac")) == address), {})
        yield Client(
            name=address or "unnamed",
            signal_dbm=whole(station.get("rssi")) or None,
            device=device,
            wired=False,
            mac=address,
            ip=text(dig(lease, "address") or lease) or next(iter(known.get("ipv4_addresses") or []), None),
            ssid=text(ssid.get("ssid")),
            channel=whole(radio.get("channel")),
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


def sensors_of(device: str, state: Row) -> Iterator[Sensor]:
    """The kernel gives its caches back when a program needs them, so they count as free."""
    unit = table(state.get("unit"))
    memory, loads = table(unit.get("memory")), unit.get("cpu_load")
    size, spare = (
        whole(memory.get("total")),
        [whole(memory.get(key)) for key in ("free", "cached", "buffered")],
    )
    if size and spare[0] is not None:
        yield from percentage(device, "memory", "memory", size - sum(filter(None, spare)), size)
    if isinstance(loads, list) and loads:  # the first is of all cores together
        yield from percentage(device, "cpu", "processor", number(loads[0]))


def health_of(device: str, check: Row) -> Health:
    sanity = whole(check.get("sanity"))
    interfaces = table(document(check.get("values") or check.get("data")).get("interfaces"))
    failed = []
    for name, tests in interfaces.items():
        for test, passed in table(tests).items():
            failed += [f"{name} {test}"] * (passed is False)
            # The tests of RADIUS and of the SSIDs have a result for each SSID.
            failed += [f"{name} {test} {ssid}" for ssid, result in table(passed).items() if result is False]
    return Health(
        part="self-test",
        status=None if sanity is None else "ok" if sanity == 100 else "warning" if sanity >= 50 else "error",
        device=device,
        detail=present(sanity=sanity, failed=failed),
    )


def ssids_of(configuration: Row) -> Iterator[ConfiguredNetwork]:
    for interface in rows(configuration.get("interfaces")):
        for ssid in rows(interface.get("ssids")):
            keys = sorted(str(row.get("key")) for row in rows(ssid.get("multi-psk")))
            yield ConfiguredNetwork(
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

"""Radios and clients, as neutral records."""

from collections import defaultdict
from statistics import median_low

from netops_fleet.kit.rows import Row, flag, mac, number, rows, text, total, whole
from netops_fleet.unifi.inventory import SiteDevices
from netops_network.symptoms import MIN_PACKETS, WEAK_SIGNAL_DBM
from netops_types.facts import Client, Radio

_BANDS = {"ng": "2.4 GHz", "na": "5 GHz", "6e": "6 GHz", "ad": "60 GHz"}


def radios_of(site: SiteDevices, clients: list[Row]) -> list[Radio]:
    """The radios of the devices that are online."""
    signals: defaultdict[tuple[str | None, str], list[int]] = defaultdict(list)
    for client in clients:
        if signal := _signal(client):
            guess = "ng" if (whole(client.get("channel")) or 36) <= 14 else "na"
            signals[site.name_of(client.get("ap_mac")), text(client.get("radio")) or guess].append(signal)
    radios = []
    for device in (device for device in site.devices.values() if device.state == "online"):
        for row in rows(site.rows[device.name].get("radio_table_stats")):
            band = text(row.get("radio")) or ""
            heard = signals[device.name, band]
            radio = Radio(
                device=device.name,
                band=_BANDS.get(band, band or None),
                channel=whole(row.get("channel")),
                airtime_pct=whole(row.get("cu_total")),
                own_airtime_pct=total(row, "cu_self_rx", "cu_self_tx"),
                retry_pct=_retry_pct(row),
                clients=len(heard) or whole(row.get("num_sta")),
                weak_clients=sum(signal < WEAK_SIGNAL_DBM for signal in heard) if heard else None,
                median_signal_dbm=median_low(heard) if heard else None,
                upstream=device.upstream,
            )
            radios.append(radio)
    return radios


def _retry_pct(radio: Row) -> float | None:
    packets, retries = whole(radio.get("tx_packets")), whole(radio.get("tx_retries"))
    if packets is None or retries is None:
        return number(radio.get("tx_retries_pct"))
    return round(min(100, 100 * retries / packets), 1) if packets >= MIN_PACKETS else None


def _signal(client: Row) -> int | None:
    """`signal` is in dBm. `rssi` is not."""
    signal = whole(client.get("signal"))
    return signal if signal and signal < 0 and not client.get("is_wired") else None


def client_of(row: Row, site: SiteDevices) -> Client:
    wired, address = flag(row.get("is_wired")), mac(row.get("mac"))
    attached_to = row.get("sw_mac" if wired else "ap_mac")
    detail = {
        "satisfaction": whole(row.get("satisfaction")),
        "port": whole(row.get("sw_port")) if wired else None,
    }
    return Client(
        name=text(row.get("name")) or text(row.get("hostname")) or address or "unnamed",
        signal_dbm=_signal(row),
        device=site.name_of(attached_to) or mac(attached_to),
        wired=wired,
        mac=address,
        ip=text(row.get("ip")),
        ssid=text(row.get("essid")),
        channel=whole(row.get("channel")),
        vlan=whole(row.get("vlan")) or None,
        detail={key: value for key, value in detail.items() if value is not None} or None,
    )

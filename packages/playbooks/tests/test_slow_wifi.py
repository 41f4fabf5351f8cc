import pytest

from support.sites import SmallSite, row, verdict

pytestmark = pytest.mark.anyio
SLOW = "Wi-Fi is slow at Oak Court"


@pytest.mark.parametrize(
    ("radio", "signal", "expected"),
    [
        ({"own_airtime_pct": 85, "retry_pct": 25}, -55, ("airtime-congestion", "high")),
        ({"own_airtime_pct": 85}, -55, ("airtime-congestion", "medium")),
        ({"foreign_airtime_pct": 80, "retry_pct": 40}, -55, ("interference", "high")),
        ({"retry_pct": 40}, -83, ("weak-signal", "high")),
        ({"retry_pct": 40}, -55, ("high-retries", "medium")),
    ],
)
async def test_the_air(radio, signal, expected):
    site = SmallSite()
    vars(site["ap-gym"].radios[0]).update(radio)
    for client in site["ap-gym"].radios[0].clients:
        client.signal_dbm = signal
    assert await verdict(site, SLOW) == (expected[0], ["ap-gym"], expected[1])


@pytest.mark.parametrize(
    ("cable", "expected"),
    [
        ({"speed_mbps": 100}, ("uplink-speed", "high")),
        ({"speed_mbps": 100, "half_duplex": True}, ("duplex-mismatch", "high")),
        ({"errors": 2_000_000}, ("port-errors", "medium")),
    ],
)
async def test_a_cable_above_the_tickets_device(cable, expected):
    site = SmallSite()
    vars(site["sw-1"].cable).update(cable)
    assert await verdict(site, "ap-gym is slow") == (expected[0], ["sw-1", "sw-core"], expected[1])
    assert await verdict(site, "ap-pool is slow") == "no_fault_found"


async def test_what_is_normal_is_no_fault():
    site = SmallSite()
    site["ap-gym"].cable.errors = 9000
    site["ap-pool"].cable.speed_mbps = site["gw-1"].cable.speed_mbps = 100
    site["ap-lobby"].radios[0].clients[0].signal_dbm = -88
    data = site.data()
    row(data, "ap-pool")["uplink"]["max_speed"] = 100
    assert await verdict(data, SLOW) == "no_fault_found"
    assert "DHCP" in verdict.diagnosis.not_checked[0].reason


async def test_two_like_faults_lower_the_confidence_unless_the_ticket_chooses():
    site = SmallSite().crowd("ap-gym").crowd("ap-pool")
    assert (await verdict(site, SLOW))[2] == "medium"
    assert await verdict(site, f"{SLOW} by the pool") == ("airtime-congestion", ["ap-pool"], "high")
    assert await verdict(site, f"{SLOW} in the lobby") == "no_fault_found"


async def test_a_client_in_the_ticket_leads_to_its_access_point():
    site = SmallSite().crowd("ap-pool")
    client = site["ap-gym"].radios[0].clients[1]
    client.signal_dbm = -86
    assert await verdict(site, f"{client.mac} is slow") == ("weak-signal", ["ap-gym"], "medium")


async def test_radios_that_report_nothing_are_not_healthy():
    data = SmallSite().data()
    for device in data.devices:
        device["radio_table_stats"] = []
    assert await verdict(data, SLOW) == "inconclusive"


async def test_an_unclear_ticket_runs_every_check():
    assert (await verdict(SmallSite().crowd("ap-gym"), "Residents are unhappy"))[0] == "airtime-congestion"
    assert (await verdict(SmallSite().crowd("ap-gym").kill("sw-2"), "Residents are unhappy"))[
        0
    ] == "switch-down"

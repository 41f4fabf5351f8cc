"""The rules of a host's journey that need no network. The others are in tests/real."""

from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from netops_context.ticket import parse_ticket
from netops_network.tables import Seen
from netops_playbooks.journey.errand import read_errand
from netops_playbooks.journey.filters import holds_back
from netops_playbooks.journey.flow import Flow
from netops_playbooks.journey.service import bad_answer
from netops_routing.running import firewall
from netops_types.host_facts import HttpProbe
from netops_types.router_facts import FirewallRule, Queue

HOSTS = {"pc_1": "10.0.1.2", "pc_2": "10.0.2.2", "pc_3": "10.0.3.2", "web_a": "10.9.1.2", "web_b": "10.9.2.2"}
ESTATE = {
    "hosts": list(HOSTS),
    "network": SimpleNamespace(routers=list(HOSTS), unseen=[]),
    "routed": SimpleNamespace(routers=[]),
    "map": SimpleNamespace(
        owner={address: name for name, address in HOSTS.items()}.get, ports_with=lambda _: []
    ),
    "address_of": lambda name, _: HOSTS[name],
}


@pytest.mark.parametrize(
    ("text", "tried"),
    [
        (
            "pc_1 talks to pc_2 but not to pc_3 or web_a",
            [("pc_1", "pc_2", None), ("pc_1", "pc_3", None), ("pc_1", "web_a", None)],
        ),
        ("pc_1 and pc_2 cannot reach web_a", [("pc_1", "web_a", None), ("pc_2", "web_a", None)]),
        ("Nobody gets to the servers 10.9.1.2 and 10.9.2.2", [("web_a", None, None), ("web_b", None, None)]),
        ("Pages from web_a hang on pc_2", [("pc_2", "web_a", None)]),
        ("Pings from web_a get lost at pc_2", [("web_a", "pc_2", None)]),
        ("10.9.2.2:8000 is down", [(None, "web_b", 8000)]),
        ("The app on 10.9.2.2 port 8000 is dead, says pc_3", [("pc_3", "web_b", 8000)]),
    ],
)
def test_every_end_that_a_ticket_names_is_tried(text, tried):
    ticket = parse_ticket(text, datetime(2026, 5, 4, 3, tzinfo=UTC))
    errand = read_errand(SimpleNamespace(ticket=ticket, **ESTATE))
    readings = [errand, *errand.others]
    assert [(each.source, each.device, each.service and each.service.port) for each in readings] == tried


def page(**fields):
    return HttpProbe(device="pc_1", target="10.9.1.2", port=80, **fields)


@pytest.mark.parametrize(
    ("dropped", "fetched", "is_in_the_way"),
    [
        (0, page(status=200, bytes=250_000, transfer_ms=600), True),
        (0, page(status=200, bytes=25_000, transfer_ms=4000), False),
        (0, page(failed_at="first_byte"), False),
        (0, None, False),
        (12, page(status=200, bytes=25_000, transfer_ms=4000), True),
    ],
)
def test_a_shaper_explains_only_what_it_drops_or_holds_to_its_rate(dropped, fetched, is_in_the_way):
    shaper = Queue(device="r1", name="tbf", limit_down_mbps=4, dropped=dropped)
    assert holds_back(shaper, fetched) is is_in_the_way


@pytest.mark.parametrize(("status", "kind"), [(503, "service-error"), (200, "service-slow")])
def test_an_error_that_comes_late_is_an_error(status, kind):
    way = SimpleNamespace(server="web_a", flow=Flow("pc_1", "10.9.1.2"), estate=SimpleNamespace(**ESTATE))
    late = page(status=status, first_byte_ms=3000, bytes=100)
    found = bad_answer(way, Seen(late, "E1", late.model_dump(exclude_none=True)))
    assert (found.kind, found.confidence) == (kind, "medium")


@pytest.mark.parametrize(
    ("rule", "exempts"),
    [
        ("ip daddr 203.0.112.0/23 accept", True),
        ("ip saddr 10.0.0.0/8 ip daddr 10.0.0.0/8 accept", False),  # only the source is in it
        ("ip saddr 192.168.0.0/16 accept", False),
        ("-m policy --dir out --pol ipsec -d 203.0.113.0/24 -j ACCEPT", False),
    ],
)
def test_a_rule_exempts_from_nat_only_what_goes_its_way(rule, exempts):
    record = FirewallRule(device="edge", table="ip nat", chain="postrouting", rule=rule, action="accept")
    assert (
        firewall.exempts(record, firewall.Packet("tcp", 80, ("203.0.113.9", "10.1.1.2")), "10.1.1.2")
        is exempts
    )


def test_an_ipv6_address_to_translate_to_is_no_port():
    assert firewall.translated_to("snat to 2001:db8::1") == ("2001:db8::1", None)
    assert firewall.translated_to("dnat to [2001:db8::1]:8080") == ("2001:db8::1", 8080)

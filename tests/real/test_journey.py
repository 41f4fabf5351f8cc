"""The playbooks on the campus, with a fault at each step of a user's way. `netops-eval campus` runs every kind."""

import asyncio

import pytest

from netops_agent_build import load_settings
from netops_eval.bundled import diagnose_in_process
from netops_eval.campus import SYSTEMS, run_campus
from netops_lab.campus import services
from netops_lab.campus.cases import campus_case
from netops_lab.campus.network import within
from netops_lab.campus.nodes import PACKAGES
from support.real.machine import need_packages

pytestmark = pytest.mark.real

KINDS = [
    "dhcp-wrong-gateway",
    "pc-stale-hosts-entry",
    "pc-wrong-static-arp",
    "router-drops-http",
    "nat-leaves-out-lan",
    "lan-left-out-of-igp",
    "web-server-down",
    "web-redirects-to-closed-port",
    "pc-keeps-ipsec-policy",
    "dns-cache-holds-old-address",
    "dns-answer-outgrows-udp",
    "nat-exemption-too-wide",
    "pc-remembers-icmp-redirect",
    "gateway-advertises-low-hop-limit",
]


def results(kinds, **options):
    need_packages(*PACKAGES.values())
    settings = load_settings(overrides={"llm": {"backend": "playbook"}})
    found = list(run_campus(settings, range(len(kinds)), kinds, **options))
    assert [each.fault for each in found] == kinds
    assert [claim for each in found for claim in each.diagnosis.claims if not claim.verified] == []
    return found


def test_each_fault_is_laid_to_whoever_caused_it():
    misses = [each for each in results(KINDS) if not (each.score.right and each.score.kind_is_right)]
    assert [(each.fault, each.diagnosis.summary) for each in misses] == []


def test_a_router_that_sends_marked_packets_into_a_tunnel_is_placed():
    # A tunnel's link address has four bytes. The router is found; the reason is not.
    [found] = results(["qos-mark-collides-with-vpn-rule"])
    assert found.score.right, found.diagnosis.summary


def test_a_healthy_campus_is_cleared():
    assert [each.diagnosis.status for each in results(KINDS[:2], healthy=True)] == ["no_fault_found"] * 2


def test_routers_alone_do_not_clear_a_host():
    (found,) = results(["pc-wrong-gateway"], routers_only=True)
    assert found.diagnosis.status == "inconclusive"


def test_what_healthy_networks_have_is_not_blamed():
    """Rationed pings and Docker's bridge, which hide no dead server either."""
    need_packages(*PACKAGES.values())
    settings = load_settings(overrides={"llm": {"backend": "playbook"}})
    with campus_case(0, "web-server-down", healthy=True) as case:
        campus, plan = case.campus, case.campus.plan
        pc, site = plan.lans[0].hosts[0], plan.sites["inside"][0]

        def ask(ticket):
            return asyncio.run(diagnose_in_process(settings, ticket, SYSTEMS, case.variables))

        campus.filter(plan.gateway, "forward", "icmp type echo-request limit rate over 5/second counter drop")
        campus.run(
            site.server,
            "ip link add docker0 type bridge; ip address add 172.17.0.1/16 dev docker0; ip link set docker0 up\n"
            "sysctl -qw net.ipv4.ip_forward=1",
        )
        assert ask(f"{pc} can't open http://{site.name}").status == "no_fault_found"
        assert ask(f"{pc} can't open http://{site.name}/shop/cart").status == "inconclusive"
        campus.stop(site.server, "web")
        cause = ask(f"{pc} can't open the website on {site.server}").root_cause
        assert (cause.kind, cause.entities) == ("service-down", [site.server])


@pytest.mark.parametrize(
    ("dropped", "said"),
    [("tcp sport 80", "do not arrive at"), ("tcp sport 80 meta length > 600", "is slow or breaks off for")],
)
def test_a_circuit_that_drops_only_replies_is_placed_though_no_device_shows_it(dropped, said):
    """By the ports' counts if nothing gets through, and else by asking for the page from each router."""
    need_packages(*PACKAGES.values())
    settings = load_settings(overrides={"llm": {"backend": "playbook"}})
    with campus_case(0, "web-server-down", healthy=True) as case:
        plan = case.campus.plan
        ends = plan.edge, plan.routers[-1]
        case.campus.filter(
            None, "forward", f'iifname "{case.campus.circuit(*ends)}*" {dropped} drop', "bridge"
        )
        ticket = f"{plan.pcs[0]} can't open http://{plan.sites['outside'][0].name}"
        diagnosis = asyncio.run(diagnose_in_process(settings, ticket, SYSTEMS, case.variables))
    assert set(diagnosis.root_cause.entities) == set(ends)
    assert said in diagnosis.summary
    assert all(claim.verified for claim in diagnosis.claims)


def test_the_ticket_chooses_the_users_end_and_a_proxy_leads_to_its_back_end():
    need_packages(*PACKAGES.values())
    settings = load_settings(overrides={"llm": {"backend": "playbook"}})
    with campus_case(0, "web-server-down", healthy=True) as case:
        campus, plan = case.campus, case.campus.plan
        pc, front = plan.pcs[0], plan.sites["inside"][0]
        back = next(site for site in plan.sites["inside"] if site.server != front.server)

        def blamed(ticket):
            return asyncio.run(
                diagnose_in_process(settings, ticket, SYSTEMS, case.variables)
            ).root_cause.entities

        campus.serve(
            services.web_server(plan, front.server, f"location / {{ proxy_pass http://{back.address}; }}")
        )
        campus.stop(back.server, "web")
        assert blamed(f"{pc} can't open http://{front.name}") == [back.server]
        assert blamed(f"The page on {back.server} does not open for {pc}") == [back.server]
        campus.run(pc, "ip route delete default")
        assert blamed(f"{pc} reaches {plan.lans[0].hosts[1]} but nothing else") == [pc]


def test_a_blocked_name_a_dead_redirect_and_a_router_whose_frr_has_stopped():
    need_packages(*PACKAGES.values())
    settings = load_settings(overrides={"llm": {"backend": "playbook"}})
    with campus_case(0, "web-server-down", healthy=True) as case:
        campus, plan = case.campus, case.campus.plan
        (inside, _), (outside,) = plan.sites["inside"], plan.sites["outside"]

        def cause(target):
            ticket = f"{plan.pcs[0]} can't open http://{target}"
            diagnosis = asyncio.run(diagnose_in_process(settings, ticket, SYSTEMS, case.variables))
            assert all(claim.verified for claim in diagnosis.claims)
            return diagnosis.root_cause.kind, *diagnosis.root_cause.entities

        campus.serve(services.provider_resolver(plan).edited(outside.address, "0.0.0.0"))
        assert cause(outside.name) == ("wrong-dns-record", plan.provider)
        campus.serve(services.web_server(plan, inside.server, f"return 301 http://old.{plan.zone}/;"))
        assert cause(inside.name) == ("service-error", inside.server)
        campus.run(plan.edge, "kill $(cat /run/frr/*.pid)")
        assert within(20, lambda: not campus.run(plan.provider, f"ip route show {plan.public_prefix}"))
        assert cause(outside.address) == ("daemon-down", plan.edge)

from ipaddress import ip_interface
from types import SimpleNamespace

import pytest

from netops_eval.campus import nearest_truth
from netops_eval.scoring import score
from netops_lab.campus.faults import FAULTS
from netops_lab.campus.plan import draw_plan
from netops_types import CauseKind, RootCause


def test_a_seed_gives_one_plan_and_one_ticket():
    tickets = [FAULTS["web-server-down"].draw_scene(draw_plan(seed), seed).ticket for seed in (3, 3, 4)]
    assert draw_plan(3) == draw_plan(3) != draw_plan(4)
    assert tickets[0] == tickets[1] != tickets[2]


@pytest.mark.parametrize("seed", range(8))
def test_nothing_is_given_twice_and_a_cables_ends_share_a_subnet(seed):
    plan = draw_plan(seed)
    ports = [port for cable in plan.cables for port in cable]
    given = [each for p in ports for each in (p.mac, p.ip, p.ip6, (p.node, p.name)) if each]
    assert len(given) == len(set(given))
    assert sorted({port.node for port in ports}) == sorted(
        plan.routers + plan.switches + plan.servers + plan.pcs
    )
    for near, far in plan.cables:
        for ends in ((near.address, far.address), (near.address6, far.address6)):
            assert not all(ends) or ip_interface(ends[0]).network == ip_interface(ends[1]).network


def test_a_ticket_names_its_pc_and_no_other_node():
    plan = draw_plan(0)
    nodes = {port.node for cable in plan.cables for port in cable}
    for seed, fault in enumerate(FAULTS.values()):
        scene = fault.draw_scene(plan, seed)
        assert {node for node in nodes if node in scene.ticket} == {scene.pc}


@pytest.mark.parametrize(
    ("kind", "entities", "located", "kind_is_right"),
    [
        ("cable-fault", ["r2"], True, True),
        ("packet-loss", ["r1", "r2", "s1"], True, True),
        ("link-down", ["r1"], True, False),
        ("packet-loss", ["s1"], False, True),
        ("packet-loss", ["r1", "r3"], False, True),
    ],
)
def test_any_one_culprit_and_any_one_kind_is_right(kind, entities, located, kind_is_right):
    causes = (CauseKind.PACKET_LOSS, CauseKind.CABLE_FAULT)
    case = SimpleNamespace(causes=causes, culprits=("r1", "r2"), others=("s1",))
    cause = RootCause(kind=kind, entities=entities)
    answer = SimpleNamespace(status="diagnosed", root_cause=cause, confidence="high", claims=[])
    scored = score(nearest_truth(case, answer), answer)
    assert (scored.located, scored.kind_is_right) == (located, kind_is_right)

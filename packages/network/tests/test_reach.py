from netops_network.reach import Onward, Outage, left_with_one_way, reaching

RING = [Onward(*pair, needs=frozenset({(pair[0], pair[1])})) for pair in ("ab", "bc", "cd", "da")]
WAYS = [*RING, Onward("e", "c")]


def left(outage):
    return [way for way in WAYS if not outage.cuts(way)]


def test_a_ring_survives_one_cut_and_loses_its_redundancy():
    after = left(Outage(ports=frozenset({("a", "b")})))
    assert reaching("a", after) == set("abcde")
    assert left_with_one_way("a", WAYS, after) == set("bcde")


def test_what_hangs_from_a_ring_goes_with_its_router():
    assert reaching("a", left(Outage(frozenset("c")))) == set("abd")


def test_a_default_route_leads_one_way():
    ways = [Onward("b", "a", is_both_ways=False)]
    assert (reaching("a", ways), reaching("b", ways)) == ({"a", "b"}, {"b"})

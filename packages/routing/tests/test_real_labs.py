"""Real routers' configurations and tables, and small cases that were once answered wrongly in silence."""

import subprocess
import sys

import pytest

from netops_routing.snapshot import load_snapshot
from netops_routing.trace import trace
from support.shared import ROOT

SHARED = ROOT.parent / "shared"
pytestmark = pytest.mark.skipif(
    not (SHARED / "data/routing-labs").exists(), reason="there is no ../shared/data"
)


@pytest.mark.parametrize(
    ("case", "source", "destination", "outcome", "caveat"),
    [
        ("cumulus-addresses-elsewhere", "r1", "10.0.0.2", "no_route", "No port has an address"),
        ("eos-aggregate-from-static", "r1", "198.51.100.200", "blackhole", None),
        ("eos-taken-for-frr", "r1", "192.0.2.2", "delivered", None),
        ("eos-undefined-route-map", "r1", "192.0.2.2", "delivered", None),
        ("frr-ospf-unnumbered", "r1", "198.51.102.7", "delivered", None),
        ("frr-ospf6-link-local", "r1", "2001:db8::2", "no_route", "eth1 runs OSPF with no subnet"),
        ("ios-secondary-before-primary", "r1", "198.51.100.7", "delivered", None),
        ("nxos-svi-with-no-member", "n1", "198.51.100.7", "no_route", None),
    ],
)
def test_the_small_cases(case, source, destination, outcome, caveat):
    found = trace(load_snapshot(SHARED / "cases/routing" / case), source, destination)
    assert found.outcome == outcome
    assert caveat in found.summary if caveat else "Caveat" not in found.summary


@pytest.mark.parametrize(
    ("file", "address", "elsewhere"),
    [
        ("routeros-l009.rsc", "192.0.2.7", "exits"),
        ("junos-srx300.conf", "192.168.1.7", "no_route"),
        ("ios-c9200l.cfg", "10.42.11.7", "no_route"),
    ],
)
def test_files_as_oxidized_saved_them(home, file, address, elsewhere):
    (home / "net").mkdir()
    (home / "net" / file).write_bytes((SHARED / "data/vendors/configs" / file).read_bytes())
    snapshot = load_snapshot(home / "net")
    (name,) = snapshot.names
    near, far = (trace(snapshot, name, each) for each in (address, "8.8.8.8"))
    assert (near.outcome, far.outcome, near.warnings + far.warnings) == ("delivered", elsewhere, [])
    assert "Caveat" in far.summary  # each gets its default route by DHCP, or as a switch does


@pytest.mark.slow
def test_the_labs_meet_their_targets():
    done = subprocess.run(
        [sys.executable, ROOT / "benchmarks/routing_labs.py"], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr

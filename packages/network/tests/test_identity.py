"""A port is found under another system's spelling, and never taken for its neighbour."""

import subprocess
import sys

import pytest

from netops_network.identity import find_port, same_port, spellings


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("Gi1/0/24", "GigabitEthernet1/0/24", True),
        ("gig 1/0/24", "GI1/0/24", True),
        ("Te1/1/1.100", "TenGigabitEthernet1/1/1.100", True),
        ("Po1", "port-channel1", True),
        ("Vl10", "Vlan10", True),
        ("Ether 01", "ether1", True),
        ("Gi1/0/24", "GigabitEthernet1/0/2", False),
        ("Gi1/0/1", "Te1/0/1", False),
        ("Gi1/0/1", "Gi1/0.1", False),
        ("Gi1/0/1", "Gi1/0/1.10", False),
        ("PO1", "Po1", False),
        ("ether1", "sfp1", False),
        ("wan", "lan", False),
    ],
)
def test_two_names_of_a_port(one, other, expected):
    assert same_port(one, other) is same_port(other, one) is expected


def test_the_exact_name_wins_and_an_ambiguous_one_finds_nothing():
    ports = {"eth1": "kernel", "Ethernet1": "front", "7": "seventh"}
    found = [find_port(name, ports) for name in ("eth1", "Ethernet1", "Et1", 7, None)]
    assert found == ["kernel", "front", None, "seventh", None]


def test_the_spellings_to_search_for():
    assert list(spellings("GigabitEthernet0/1")) == ["GigabitEthernet0/1", "Gi0/1"]
    assert list(spellings("sfp-sfpplus1")) == ["sfp-sfpplus1"]


def test_names_that_agree_or_plainly_differ_do_not_load_netutils():
    code = """
import sys
from netops_network.identity import find_port, spellings
find_port("ether1", {"ether1": 1}), find_port("ether9", {"ether1": 1}), next(spellings("Gi1"))
sys.exit("netutils" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0

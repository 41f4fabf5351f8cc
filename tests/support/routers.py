"""Small networks for the routing engine, from a few words."""

import textwrap

from netops_routing.changes import Edit
from netops_routing.snapshot import load_snapshot


def write_network(folder, links, *, frr=False, **lines):
    """`links` is "a-b b-c". The nth is 10.0.n.0/30 on port n of both ends, and the first end is .1.

    Router x, the nth letter, has the loopback 9.9.9.n. Its keyword gives its other lines, split by ";".
    """
    pairs = [link.split("-") for link in links.split()]
    folder.mkdir(exist_ok=True)
    for name in sorted({name for pair in pairs for name in pair} | lines.keys()):
        ports = {
            "lo" if frr else "Loopback0": f"9.9.9.{ord(name) - 96}" + ("/32" if frr else " 255.255.255.255")
        }
        for number, pair in enumerate(pairs, 1):
            if name in pair:
                address = f"10.0.{number}.{pair.index(name) + 1}" + ("/30" if frr else " 255.255.255.252")
                ports[f"eth{number}" if frr else f"GigabitEthernet0/{number}"] = address
        text = f"{'frr version 8.4' if frr else 'version 15.2'}\nhostname {name}\n!\n"
        text += "".join(f"interface {port}\n ip address {address}\n!\n" for port, address in ports.items())
        (folder / f"{name}.cfg").write_text(
            text + textwrap.dedent(lines.get(name, "")).replace(";", "\n") + "\nend\n"
        )
    return folder


def network(folder, links, **options):
    return load_snapshot(write_network(folder, links, **options))


def bgp(asn, *more, **peers):
    """bgp(1, n1_2=2) has the neighbour 10.0.1.2 in AS 2. bgp(1, b=1) has b's loopback."""
    lines = [f"router bgp {asn}"]
    for key, remote in peers.items():
        address = "10.0." + key[1:].replace("_", ".") if "_" in key else f"9.9.9.{ord(key) - 96}"
        lines += [f" neighbor {address} remote-as {remote}"]
        lines += [] if "_" in key else [f" neighbor {address} update-source Loopback0"]
    return ";".join([*lines, *(f" {line}" for line in more), "!;"])


def typed(snapshot, **lines):
    return snapshot.changed([Edit(device=name, add_lines=text.split(";")) for name, text in lines.items()])


def paths(trace):
    return ["".join(path) for path in trace.paths]


def saved(folder, **texts):
    """A snapshot of files in any dialect, each named by its keyword."""
    folder.mkdir(exist_ok=True)
    for name, text in texts.items():
        (folder / f"{name}.cfg").write_text(textwrap.dedent(text).lstrip("\n"))
    return load_snapshot(folder)


def plainly(trace):
    """Its outcome and paths, for an answer that must have no caveat."""
    assert trace.not_modelled + trace.warnings == []
    return trace.outcome, *paths(trace)

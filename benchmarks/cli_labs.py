"""The path walk on the recordings in ../shared/data/cli-labs, behind real SSH servers.

From every VRF of every router to every address of its lab, the walk's hops must be those of a second reading, which
shares no code with the product: addresses and VRFs from the saved configurations, and routes word by word.
Then some tickets are asked. No probe was recorded, so none may get an all-clear, and none whose tables lead there
and back a cause. Takes the labs' folder, if it is elsewhere. Exits 1 at any miss.
"""

import asyncio
import json
import os
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import aclosing
from dataclasses import dataclass
from ipaddress import IPv4Network, ip_address, ip_network
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from netops_agent_build import build_agent, load_settings
from netops_playbooks.answer import draft_of
from netops_playbooks.case import Case
from netops_playbooks.paths.ends import End
from netops_playbooks.paths.routers import RoutedNetwork
from netops_playbooks.paths.walk import walk_to
from netops_types.diagnosis import Draft
from support import cisco
from support.agents import InProcess, toolbox_of
from support.shared import ROOT

TICKETS_PER_LAB, ADDRESSES_PER_RUN = 6, 15
IP = r"\d+\.\d+\.\d+\.\d+"
Place = tuple[str, str]
"""A router and a VRF."""
Way = tuple[tuple[str, ...], str]
"""The routers passed, and how it ends."""


@dataclass(frozen=True)
class Hop:
    kind: str
    """`attached`, `drop`, `via` or `tunnel`."""
    via: str = ""
    vrf: str = ""
    vni: int = 0


class Lab:
    def __init__(self, folder: Path) -> None:
        self.devices = cisco.recorded(folder)
        self.addresses: list[tuple[Place, str]] = []
        self.tables: dict[Place, dict[IPv4Network, list[Hop]]] = {}
        self.vnis: dict[tuple[str, int], str] = {}
        for device in self.devices:
            for command, said in device.replies.items():
                if command == "show running-config":
                    self._read_configuration(device.name, said)
                elif " route" in command and "json" in command:
                    self._read_json(device.name, json.loads(said))
                elif " route" in command:
                    self._read_text(device.name, said)

    def _read_configuration(self, router: str, text: str) -> None:
        for body in re.findall(r"^interface .*((?:\n .*)*)", text, re.MULTILINE):
            vrf = re.search(r"^ +(?:ip )?vrf (?:forwarding |member )?(\S+)", body, re.MULTILINE)
            for address in re.findall(rf"^ +ip(?:v4)? address (?:virtual )?({IP})", body, re.MULTILINE):
                self.addresses.append(((router, vrf[1] if vrf else "default"), address))
        for vrf_name, vni in re.findall(r"vxlan vrf (\S+) vni (\d+)", text):
            self.vnis[router, int(vni)] = vrf_name

    def _read_json(self, router: str, reply: dict) -> None:
        for vrf, table in reply["vrfs"].items():
            for prefix, route in table["routes"].items():
                self.tables.setdefault((router, vrf), {})[ip_network(prefix)] = [
                    Hop("tunnel", via["vtepAddr"], vni=via["vni"])
                    if "vtepAddr" in via
                    else (Hop("via", via["nexthopAddr"], vrf) if via.get("nexthopAddr") else Hop("attached"))
                    for via in route["vias"]
                ] or [Hop("drop")]

    def _read_text(self, router: str, text: str) -> None:
        vrf, length, hops = "default", "", list[Hop]()
        for line in text.splitlines():
            words = line.replace(",", " ").split()
            if named := re.search(r'Routing Table: (\S+)|for VRF "(.*)"|^VRF: (\S+)', line):
                vrf = "".join(named.groups(""))
            elif "subnetted" in words:
                length = words[0].partition("/")[2]
            elif not line.startswith("Gateway"):
                if not line.startswith(" ") and (prefix := re.search(rf"({IP})(?:/(\d+))?", line)):
                    network = ip_network(f"{prefix[1]}/{prefix[2] or length}")
                    hops = self.tables.setdefault((router, vrf), {}).setdefault(network, [])
                via = re.search(rf"(?:\] |\*)via ({IP})(?: \((\w+)\)|%(\w+))?", line)
                if "Null0" in words:
                    hops.append(Hop("drop"))
                elif "directly" in words or (via and words[-1] in ("direct", "local")):
                    hops.append(Hop("attached"))
                elif via:
                    hops.append(Hop("via", via[1], via[2] or via[3] or vrf))

    def hops(self, place: Place, address: str) -> list[Hop]:
        covering = [net for net in self.tables.get(place, ()) if ip_address(address) in net]
        return self.tables[place][max(covering, key=lambda net: net.prefixlen)] if covering else []

    def holders(self, address: str, but: Place) -> list[Place]:
        """Those that have it on the same subnet. The same VRF's come first."""
        wire = self.subnet(but, address)
        places = [
            p for p, own in self.addresses if own == address and p != but and self.subnet(p, own) == wire
        ]
        return [place for place in places if place[1] == but[1]] or places

    def subnet(self, place: Place, address: str) -> IPv4Network | None:
        attached = (net for net, hops in self.tables.get(place, {}).items() if Hop("attached") in hops)
        return min((net for net in attached if ip_address(address) in net), default=None)

    def is_on(self, place: Place, address: str) -> bool:
        return any(hop.kind == "attached" for hop in self.hops(place, address))

    def gateways(self, router: str, hop: Hop) -> Iterator[Hop]:
        if hop.kind != "via" or self.is_on((router, hop.vrf), hop.via):
            yield hop
        else:
            for under in self.hops((router, hop.vrf), hop.via):
                yield from self.gateways(router, under)

    def ways(self, place: Place, address: str, passed: tuple[Place, ...] = ()) -> set[Way]:
        router, hops = place[0], self.hops(place, address)
        if place in passed or not hops:
            return {((router,), "loop" if hops else "no_route")}
        if (place, address) in self.addresses and self.is_on(place, address):
            return {((router,), "delivered")}
        found = set()
        for hop in (each for given in hops for each in self.gateways(router, given)):
            onward: list[tuple[tuple[str, ...], Place]] = []
            if hop.kind == "tunnel":
                for routers, ending in self.ways((router, "default"), hop.via):
                    if ending == "delivered":
                        onward.append((routers[:-1], (routers[-1], self.vnis[routers[-1], hop.vni])))
                    else:
                        found.add((routers, ending))
            elif hop.kind == "drop":
                found.add(((router,), "drop"))
            elif hop.kind == "attached" and any(
                (p[0], own) == (router, address) for p, own in self.addresses
            ):
                found.add(((router,), "delivered"))  # its own, leaked from another VRF
            elif holders := self.holders(hop.via or address, (router, hop.vrf or place[1])):
                onward.append(((router,), holders[0]))
            else:
                found.add(((router,), "left" if hop.via else "delivered"))
            for before, far in onward:
                found |= {(before + rest, end) for rest, end in self.ways(far, address, (*passed, place))}
        return found

    @property
    def starts(self) -> dict[Place, str]:
        return {place: address for place, address in self.addresses if self.is_on(place, address)}


async def score(folder: Path, home: Path, tally: Counter[tuple[str, bool]]) -> None:
    lab = Lab(folder)
    if not lab.devices:
        return
    platform, targets = lab.devices[0].platform, sorted({address for _, address in lab.addresses})

    def note(what: str, is_right: bool, story: str) -> None:
        tally[what, is_right] += 1
        if not is_right and tally[what, False] <= 5:
            print(f"  miss in {folder.name}: {story}")

    async def walk_some(case: Case) -> Draft:
        network = await RoutedNetwork(case).discover()
        for address in batch:
            for (router, vrf), source in lab.starts.items():
                own = None if vrf == "default" else vrf
                walk = await walk_to(network, router, End(network.map.owner(address), address), source, own)
                got, expected = {(p.routers, p.outcome) for p in walk.paths}, lab.ways((router, vrf), address)
                what = f"walks, {platform}, {'in a VRF' if own else 'global'}"
                story = f"{router} ({vrf}) to {address}: {sorted(got)}, and not {sorted(expected)}"
                note(what, got == expected, story)
                if any(len(routers) > 1 for routers, _ in expected):
                    tally[f"{what}, that pass a link", got == expected] += 1
        return draft_of("inconclusive", "Only walked.", [], [], "Nothing.")

    settings = load_settings(overrides={"llm": {"backend": "playbook"}})
    async with (
        cisco.running(home, *lab.devices) as variables,
        aclosing(toolbox_of("cli", variables)) as toolbox,
        build_agent(settings, tools=InProcess(toolbox, "cli")) as agent,
    ):
        for at in range(0, len(targets), ADDRESSES_PER_RUN):
            batch = targets[at : at + ADDRESSES_PER_RUN]
            await agent._run("Walk.", job=walk_some)
        alone = [(p, a) for p, a in lab.addresses if [own for _, own in lab.addresses].count(a) == 1]
        pairs = [(a, b) for a in alone for b in alone if a[0][0] != b[0][0] and lab.is_on(*a)]
        for (here, source), (there, target) in Random(0).sample(pairs, min(TICKETS_PER_LAB, len(pairs))):
            ticket = f"{source} cannot reach {target}"
            answer = await agent.diagnose(ticket)
            is_well = {end for _, end in lab.ways(here, target) | lab.ways(there, source)} == {"delivered"}
            is_right = answer.status != "no_fault_found" and not (is_well and answer.root_cause)
            what = "tickets, tables " + ("whole" if is_well else "broken")
            note(what, is_right, f"{ticket}: {answer.summary}")
            if "-v" in sys.argv:
                print(f"  {ticket} ({what}): {answer.status}, {answer.confidence}. {answer.summary}")


def main() -> int:
    given = [Path(word) for word in sys.argv[1:] if word != "-v"]
    labs, tally = given[0] if given else ROOT.parent / "shared/data/cli-labs", Counter[tuple[str, bool]]()
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {f"XDG_{name}_HOME": home for name in ("CONFIG", "STATE", "CACHE")}
        for folder in sorted(each.parent for each in labs.glob("*/show")):
            asyncio.run(score(folder, Path(home), tally))
    for what in sorted({what for what, _ in tally}):
        print(f"{what}: {tally[what, True]} of {tally[what, True] + tally[what, False]}")
    if not tally:
        print(f"No lab is in {labs}.")
    return int(not tally or any(count for (_, is_right), count in tally.items() if not is_right))


if __name__ == "__main__":
    sys.exit(main())

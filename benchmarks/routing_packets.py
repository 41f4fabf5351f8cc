"""IS-IS, filters and NAT against real FRR and nftables, on seeded random networks.

Every router's next hops must be FRR's. Then packets are sent between the routers' LANs, and each must come out where
the engine says, with the addresses and port that it says, or else not at all. It needs root, except with
--replay. Exits 1 on any difference.
"""

import json
import shlex
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from routing_against_frr import Compared, run

from netops_lab.frr.lab import FrrLab
from netops_routing.question import PacketOptions
from netops_routing.snapshot import load_snapshot
from netops_routing.trace import routing_tables, trace

PACKETS, HOSTS, PORTS = 150, (10, 200), (22, 53, 80, 443, 8080)
# isisd may wait this long before it sends its first full LSP.
FIRST_LSP_SECONDS, QUIET_SECONDS, LIMIT_SECONDS = 34, 4, 120
SENDER = Path(__file__).with_name("routing_packets_sender.py")


@dataclass
class IsisRouter:
    number: int
    area: int
    kind: str
    ports: dict[str, str] = field(default_factory=dict)
    """The address of each link's port."""
    circuit_types: dict[str, str] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return f"r{self.number}"


def draw_routers(random: Random) -> tuple[list[IsisRouter], list[tuple[IsisRouter, IsisRouter]]]:
    kinds = random.choice(
        [
            ["level-2-only"],
            ["level-1"],
            ["level-1", "level-1-2", "level-1-2"],
            ["level-1", "level-1-2", "level-1-2", "level-2-only"],
        ]
    )
    areas = 1 if kinds == ["level-1"] else random.randint(1, 2)
    routers = [
        IsisRouter(n, random.randint(1, areas), random.choice(kinds)) for n in range(1, random.randint(5, 8))
    ]
    links = [(router, random.choice(routers[:at])) for at, router in enumerate(routers) if at]
    links += [(*random.sample(routers, 2),) for _ in range(random.randint(2, len(routers)))]
    for number, ends in enumerate(links):
        # Both ends get it. With only one, what FRR 8.4 does follows no standard, and the engine gives a caveat.
        kind = random.choice(["level-1", "level-2-only"]) if random.random() < 0.25 else None
        for host, router in enumerate(ends, 1):
            router.ports[f"eth{number}"] = f"172.16.{number}.{host}"
            if kind and all(each.kind in (kind, "level-1-2") for each in ends):
                router.circuit_types[f"eth{number}"] = kind
    return routers, links


def frr_lines(random: Random, router: IsisRouter) -> list[str]:
    n, passive = router.number, [" ip router isis 1", " isis passive"]
    lines = [
        "frr defaults traditional",
        f"hostname {router.name}",
        "router isis 1",
        " lsp-gen-interval 1",
        " spf-interval 1",
    ]
    lines += [f" is-type {router.kind}", f" net 49.{router.area:04}.0000.0000.{n:04}.00"]
    lines += [" set-overload-bit"] * (random.random() < 0.1)
    level = "level-1" if router.kind == "level-1" else "level-2"
    if has_static := random.random() < 0.4:
        lines += [f" redistribute ipv4 static {level} metric {random.choice([1, 15, 40])}"]
    if router.kind != "level-1-2" and random.random() < 0.15:
        lines += [f" default-information originate ipv4 {level} always metric {random.choice([1, 30])}"]
    lines += ["exit", *["ip route 192.0.2.0/24 Null0"] * has_static]
    lines += ["interface lo", f" ip address 10.255.0.{n}/32", *passive, "exit"]
    lines += ["interface lan0", f" ip address 10.{n}.0.1/24", *passive, "exit"]
    for port, address in router.ports.items():
        lines += [
            f"interface {port}",
            f" ip address {address}/30",
            " ip router isis 1",
            " isis network point-to-point",
        ]
        lines += [" isis hello-interval 1", f" isis metric {random.choice([5, 10, 10, 10, 20, 100])}"]
        if kind := router.circuit_types.get(port):
            lines += [f" isis circuit-type {kind}"]
        lines += [" isis passive"] * (random.random() < 0.04) + ["exit"]
    return lines


def nftables_text(random: Random, router: IsisRouter, routers: list[IsisRouter]) -> str:
    def lan() -> int:
        return random.choice(routers).number

    def addresses() -> str:
        return random.choice(
            [
                f"10.{lan()}.0.0/24",
                f"10.{lan()}.0.0/25",
                f"10.{lan()}.0.5-10.{routers[-1].number + 1}.0.99",
                "@listed",
                f"{{ 10.{lan()}.0.10, 172.16.0.0/16 }}",
            ]
        )

    def service() -> str:
        ports = random.choice([random.choice(PORTS), "{ 22, 443 }", "1-1023", "!= 53"])
        return random.choice(
            [f"tcp dport {ports}", f"udp dport {ports}", "ip protocol icmp", "meta l4proto udp"]
        )

    def test(*ways: str) -> str:
        port = f'{random.choice(ways)} {random.choice(["", "!= "])}"{random.choice(["lan0", "eth*", *router.ports])}"'
        choices = [
            port,
            f"ip saddr {random.choice(['', '', '!= '])}{addresses()}",
            f"ip daddr {addresses()}",
            service(),
        ]
        return " ".join(each for each in choices if random.random() < 0.55) or service()

    def chain(name: str, head: str, most: int, rule: Callable[[], str]) -> list[str]:
        rules = [rule() for _ in range(random.randint(0, most))]
        return [f"  chain {name} {{", *(f"    {each}" for each in [head, *rules] if each), "  }"]

    def forwarded() -> str:
        target = f"10.{lan()}.0.{random.choice(HOSTS)}{random.choice(['', ':8080'])}"
        service = f"{random.choice(['tcp', 'udp'])} dport {random.choice(['1-100', 443])}"
        return f"ip daddr 10.{router.number}.0.1 {service} dnat to {target}"

    def hidden() -> str:
        when, address = test("oifname"), f"10.{router.number}.0.{random.choice([77, 130])}"
        return f"{when} {random.choice(['masquerade', f'snat to {address}'])}"

    policy = "drop" if random.random() < 0.08 else "accept"
    lines = [
        "table ip site {",
        "  set listed {",
        "    type ipv4_addr",
        "    flags interval",
        f"    elements = {{ 10.{lan()}.0.128/25,",
        "      172.16.0.0/22 }",
        "  }",
    ]
    lines += chain(
        "early",
        "type filter hook prerouting priority raw; policy accept;",
        1,
        lambda: f"{test('iifname')} drop" if random.random() < 0.3 else "counter",
    )
    lines += chain(
        "inner", "", 3, lambda: f"{test('iifname', 'oifname')} {random.choice(['accept', 'return', 'drop'])}"
    )
    verdicts = ["accept", "accept", "counter drop", "reject", "jump inner", "goto inner"]
    lines += chain(
        "forward",
        f"type filter hook forward priority filter; policy {policy};\n    ct state established,related accept",
        3,
        lambda: f"{test('iifname', 'oifname')} {random.choice(verdicts)}",
    )
    lines += chain("inwards", "type nat hook prerouting priority dstnat; policy accept;", 3, forwarded)
    lines += chain("outwards", "type nat hook postrouting priority srcnat; policy accept;", 2, hidden)
    return "\n".join([*lines, "}", ""])


def draw_packets(random: Random, routers: list[IsisRouter]) -> list[dict[str, object]]:
    found = []
    for _ in range(PACKETS):
        (near, far), protocol = random.sample(routers, 2), random.choice(["tcp", "tcp", "udp", "icmp"])
        source, destination = (
            f"10.{near.number}.0.{random.choice(HOSTS)}",
            f"10.{far.number}.0.{random.choice([*HOSTS, *HOSTS, 1])}",
        )
        port = None if protocol == "icmp" else random.choice(PORTS)
        found.append(
            {"router": near.name, "from": source, "to": destination, "protocol": protocol, "port": port}
        )
    return found


def record(seed: int, folder: Path) -> None:
    random = Random(f"packets:{seed}")
    routers, links = draw_routers(random)
    configurations = {router.name: frr_lines(random, router) for router in routers}
    script = [
        f"ip link add eth{n} netns {a.name} type veth peer eth{n} netns {b.name}"
        for n, (a, b) in enumerate(links)
    ]
    for router in routers:
        (home := folder / "configs" / router.name).mkdir(parents=True, exist_ok=True)
        (home / "frr.conf").write_text("\n".join(configurations[router.name]) + "\n")
        (home / "nftables.conf").write_text(rules := nftables_text(random, router, routers))
        batch = [f"link set {port} up" for port in ("lan0", *router.ports)]
        batch += [
            f"neigh add 10.{router.number}.0.{host} lladdr 02:00:00:00:00:02 dev lan0" for host in HOSTS
        ]
        script += [
            f"ip link add {router.name} up type veth peer lan0 netns {router.name} address 02:00:00:00:00:01"
        ]
        script += [
            f"printf '%s\\n' {shlex.join(batch)} | ip -n {router.name} -batch -",
            f"echo {shlex.quote(rules)} | ip netns exec {router.name} nft -f -",
        ]
    packets = draw_packets(random, routers)
    with FrrLab(configurations) as lab:
        lab.shell("\n".join(script))
        lab.start(configurations, ("zebra", "staticd", "isisd"))
        tables = settled(lab, routers)
        arrivals = json.loads(
            lab.shell(shlex.join([sys.executable, "-I", "-S", str(SENDER), json.dumps(packets)]))
        )
    (folder / "after.json").write_text(
        json.dumps({"tables": tables, "packets": list(zip(packets, arrivals, strict=True))}, indent=1)
    )


def settled(lab: FrrLab, routers: list[IsisRouter]) -> dict[str, dict[str, list[str]]]:
    owners = {address: router.name for router in routers for address in router.ports.values()}
    limit, last = time.monotonic() + LIMIT_SECONDS, None
    time.sleep(FIRST_LSP_SECONDS)
    while time.monotonic() < limit:
        tables = {
            router.name: {
                prefix: sorted(
                    {
                        "blackhole" if hop.get("unreachable") else owners.get(hop.get("ip"), "connected")
                        for hop in route["nexthops"]
                        if hop.get("active")
                    }
                )
                for prefix, routes in lab.show(router.name, "zebra", "ip route").items()
                for route in routes
                if route.get("selected")
            }
            for router in routers
        }
        if tables == last:
            return tables
        last = tables
        time.sleep(QUIET_SECONDS)
    raise TimeoutError(f"The routers did not settle in {LIMIT_SECONDS} s.")


def routes(folder: Path) -> Iterator[Compared]:
    snapshot, real = load_snapshot(folder), json.loads((folder / "after.json").read_text())
    for router, computed in routing_tables(snapshot).items():
        for prefix in sorted(real["tables"][router].keys() | computed.keys()):
            yield f"{router} {prefix}", real["tables"][router].get(prefix), computed.get(prefix)
    for packet, arrived in real["packets"]:
        found = trace(
            snapshot,
            packet["router"],
            packet["to"],
            packet=PacketOptions(packet["from"], packet["protocol"], packet["port"]),
        )
        # One for a router itself comes out on no LAN.
        possible = {
            None if each.partition(" to ")[2].split()[0].endswith(".1") else each for each in found.arrives_as
        }
        possible |= {None} if found.outcome != "delivered" else set()
        # The kernel takes one of several equal paths, and they may differ in what they do to it.
        kind = (
            "packet (one of several ends)"
            if len(possible) > 1
            else "packet (dropped)"
            if arrived is None
            else "packet"
        )
        sent = " ".join(str(each) for each in packet.values())
        yield (
            f"{kind}: {sent}",
            [arrived],
            [arrived] if arrived in possible and not found.not_modelled else [*possible, *found.not_modelled],
        )


if __name__ == "__main__":
    sys.exit(run(__doc__, record, routes, at_once=10))

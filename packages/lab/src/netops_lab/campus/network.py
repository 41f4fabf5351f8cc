"""A running campus, and the changes that a fault can make to it. Each change records how it is undone."""

import os
import shlex
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from netops_lab.campus import probes, services, snmp_switches, wiring
from netops_lab.campus.nodes import NodeLab
from netops_lab.campus.plan import CampusPlan
from netops_lab.campus.services import CampusDaemon


def within(seconds: float, condition: Callable[[], object]) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.2)
    return True


class Campus:
    def __init__(self, plan: CampusPlan, lab: NodeLab) -> None:
        self.plan, self.lab = plan, lab
        self.variables = lab.variables
        self.is_reusable = True
        """A fault clears it if it leaves a trace that would pass for the next case's cause."""
        self._undo = ExitStack()
        self._to_renew: set[str] = set()
        self._healthy = {(each.node, each.name): each for each in services.servers(plan)}
        self._log_sizes: dict[Path, int] = {}

    def run(self, node: str | None, script: str, undo: str | None = None) -> str:
        """On a node, or with None on the circuits' hidden equipment."""
        if undo:
            self._undo.callback(self.run, node, undo)
        return self.lab.shell(self.lab.on(node, script) if node else script)

    def configure(self, router: str, lines: list[str], undo: list[str] | None = None) -> None:
        """With no `undo`, the next case gets a new campus."""
        self.lab.configure(router, *lines)
        if undo:
            self._undo.callback(self.lab.configure, router, *undo)
        else:
            self.is_reusable = False

    def filter(
        self, node: str | None, hook: str, rule: str, family: str = "inet", kind: str = "filter"
    ) -> None:
        """One nftables rule, in a table of its own."""
        chain = f"chain {hook} {{ type {kind} hook {hook} priority -5; {rule}; }}"
        table = f"table {family} site"
        self.run(node, f"nft {shlex.quote(f'{table} {{ {chain}; }}')}", undo=f"nft delete {table}")

    def repeat(self, script: str) -> None:
        """Again and again, where no node sees it. The next case gets a new campus."""
        self.run(None, f"(while :; do {script}; done) &>/dev/null &")
        self.is_reusable = False

    def circuit(self, near: str, far: str) -> str:
        """The hidden bridge between two nodes. Its ports are NAMEa and NAMEb."""
        return self.plan.circuits[frozenset((near, far))]

    def write(self, node: str, path: str, text: str) -> None:
        file = self.lab.file(node, path)
        self._undo.callback(file.write_text, file.read_text())
        file.write_text(text)

    def serve(self, service: CampusDaemon) -> None:
        """Start a service, in the place of the node's own of that name."""
        self.stop(service.node, service.name)
        self._undo.callback(self._kill, service.node, service.name)
        self._start(service)
        # Or else its start would pass for the fault.
        listening = f"ss -Hltun sport = :{service.port}"
        if service.port and not within(15, lambda: self.run(service.node, listening)):
            raise RuntimeError(f"The {service.name} service of {service.node} did not start.")

    def stop(self, node: str, name: str) -> None:
        if healthy := self._healthy.get((node, name)):
            self._kill(node, name)
            self._undo.callback(self._start, healthy)

    def power_off(self, node: str) -> None:
        """Its ports lose their link, and it takes no login."""
        names = [port.name for port in self.plan.ports(node)]
        off = "".join(f"ip link set {name} down; " for name in names) + f": >/run/lab/{node}/off"
        self.restore_later(node)
        self.run(node, off, undo=f"rm /run/lab/{node}/off")

    def renew(self, pc: str) -> None:
        """The PC asks for a new lease now, and again when the fault is gone."""
        self._to_renew.add(pc)
        self._ask_for_lease(pc)

    def restore_later(self, node: str) -> None:
        """When the fault is gone, bring the node's ports up, with their own addresses and routes."""
        if node in self.plan.pcs:
            self._to_renew.add(node)
        self._undo.callback(self.lab.shell, wiring.addressing(self.plan, node))

    def address_of(self, host: str) -> str:
        words = self.lab.shell(f"ip -n {host} -4 -brief address show dev eth0").split()
        return words[2].partition("/")[0] if words[2:] else ""

    def start(self, *extra: CampusDaemon) -> None:
        wiring.build(self.plan, self.lab)
        self._start(*self._healthy.values(), *wiring.noise(self.plan), *extra)
        self._to_renew = set(self.plan.pcs)
        if not self._settle(60):
            raise RuntimeError(
                f"The campus did not start: {', '.join(probes.failures(self.plan, self.lab))}."
            )
        # The routers' start was seconds ago, as it would not be in a real network.
        self.lab.shell("truncate -s 0 /run/lab/*/frr.log")
        self._log_sizes = {log: log.stat().st_size for log in self._logs()}

    def repair(self) -> bool:
        """Undo the fault, and take it out of the logs. False if this campus can serve no other case."""
        if not self.is_reusable:
            return False
        self._undo.close()
        # A flow keeps the translation that it began with.
        self.run(self.plan.edge, "conntrack --flush")
        nodes = (*self.plan.pcs, *self.plan.servers, self.plan.gateway, self.plan.server_gateway)
        self.lab.shell(
            "\n".join(
                f"ip -n {node} -batch - <<<$'neigh flush nud all\\nroute flush cache'" for node in nodes
            )
        )
        if not self._settle(15):
            return False
        for log in self._logs():
            os.truncate(log, min(log.stat().st_size, self._log_sizes.get(log, 0)))
        return True

    def _settle(self, seconds: float) -> bool:
        if not within(seconds, lambda: probes.is_converged(self.plan, self.lab)):
            return False
        while self._to_renew:
            self._ask_for_lease(self._to_renew.pop())
        return within(seconds, lambda: not probes.failures(self.plan, self.lab))

    def _logs(self) -> list[Path]:
        folder = self.lab.path("/run/lab")
        return [log for each in ("*/frr.log", "*/var/log/**/*log") for log in folder.glob(each)]

    def _ask_for_lease(self, pc: str) -> None:
        self._kill(pc, "dhclient")
        self.lab.shell(f"ip -n {pc} -4 address flush dev eth0")
        self._start(services.dhcp_client(pc))

    def _start(self, *started: CampusDaemon) -> None:
        script = []
        for service in started:
            for path, text in service.files.items():
                file = self.lab.file(service.node, path)
                file.parent.mkdir(exist_ok=True)
                file.write_text(text)
            start = (
                f"setsid {service.command} &>/dev/null & echo $! >/run/lab/{service.node}/{service.name}.pid"
            )
            script.append(self.lab.on(service.node, start))
        self.lab.shell("\n".join(script))

    def _kill(self, node: str, name: str) -> None:
        file = self.lab.path(f"/run/lab/{node}/{name}.pid")
        if file.exists():
            group = f"-{file.read_text().strip()}"
            self.run(node, f"while kill -TERM -- {group} && kill -CONT -- {group}; do sleep 0.02; done")
            file.unlink()


@contextmanager
def running_campus(plan: CampusPlan, *, snmp_only_switches: bool = False) -> Iterator[Campus]:
    """Raises UsageError, naming the package or privilege that is missing."""
    with NodeLab(plan.routers, [*plan.switches, *plan.servers, *plan.pcs]) as lab, ExitStack() as relays:
        campus = Campus(plan, lab)
        if snmp_only_switches:
            campus.variables = relays.enter_context(snmp_switches.reached_by_snmp(plan, lab))
        campus.start(*snmp_switches.services(plan) if snmp_only_switches else ())
        yield campus

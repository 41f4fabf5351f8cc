"""Probes from a Linux device. A name is looked up first, so that the address which is checked is the one probed."""

import re
from collections.abc import Iterable

from netops_fleet.kit import FleetError
from netops_fleet.kit.getters import getter
from netops_fleet.kit.rows import Row
from netops_fleet.kit.ssh import Command, Output
from netops_fleet.kit.targets import check_target, forbidden_kind, is_address, refusal
from netops_fleet.linux import commands, names, probe_replies, queries
from netops_fleet.linux.shell import Shell, parts_of
from netops_inventory.records import InventoryDevice
from netops_types.host_facts import HttpProbe, NameProbe, TcpProbe
from netops_types.router_facts import Hop, Probe

# At 10 ms or less, ping spins on the processor. Before 2021 it gave an ordinary user no less than 200 ms.
_FASTEST_S, _SLOWEST_S, _MOST_SLOW_PINGS = 0.011, 0.2, 15
# More are sent by several at once, to end in time.
_ONE_PING = 100
_TRACE_METHODS = {"icmp": ("-I", None), "udp": ("-U", 33434), "tcp": ("-T", 80)}


class Probes(Shell):
    @getter(commands.LOOK_UP, commands.ASK_RESOLVER, commands.RESOLVERS)
    async def resolve(self, device: InventoryDevice, query: queries.NameQuery) -> Iterable[NameProbe]:
        """Look a name up from a device: as its programs do, or at one resolver."""
        if query.resolver is None:
            results = await self._look_up(device, query.name, query.type)
        else:
            resolver = await self._checked_resolver(device, query.resolver)
            output = await self._send(device, commands.ASK_RESOLVER, resolver, query.name, query.type)
            results = probe_replies.name_results(parts_of(output), query.type)
        return [
            NameProbe(
                device=device.name, name=query.name, resolver=query.resolver, type=query.type, **results
            )
        ]

    @getter(commands.LOOK_UP, commands.CONNECT)
    async def connect(self, device: InventoryDevice, query: queries.TcpQuery) -> Iterable[TcpProbe]:
        """Open and close TCP connections to one port. Each has its own source port, so many find one bad path."""
        address = await self._address(device, query.target, query.source)
        parts = await self.parts(
            device, commands.CONNECT, address, query.port, query.count, query.source or ""
        )
        results = probe_replies.tcp_results(parts, query.count) | _named(query.target, address)
        return [
            TcpProbe(
                device=device.name, target=query.target, port=query.port, attempts=query.count, **results
            )
        ]

    @getter(commands.LOOK_UP, commands.FETCH)
    async def fetch(self, device: InventoryDevice, query: queries.HttpQuery) -> Iterable[HttpProbe]:
        """`GET /` from a device: the status, and the time of each phase. No body, and no redirect is followed."""
        port = query.port or (443 if query.tls else 80)
        known: Row = {"device": device.name, "target": query.target, "port": port}
        address = query.address or query.target
        if not is_address(address):
            found = await self._look_up(device, address, None)
            known["name_ms"] = found["ms"]
            if not found["addresses"]:
                return [HttpProbe(**known, failed_at="name", error=found["result"])]
            address = found["addresses"][0]
        host = f"[{query.target}]" if ":" in query.target else query.target
        scheme = "https" if query.tls else "http"
        parts = await self.parts(
            device, commands.FETCH, await self._checked(device, address), port, scheme, host
        )
        results = probe_replies.http_results(parts, tls=query.tls)
        results["redirect"] = probe_replies.redirect_of(
            f"{scheme}://{host}:{port}/", results.get("redirect", "")
        )
        return [HttpProbe(**known, address=address, **results)]

    @getter(commands.LOOK_UP, commands.PING)
    async def ping(self, device: InventoryDevice, query: queries.PingQuery) -> Iterable[Probe]:
        """Ping from a device. 200 pings show 2% loss; a size with dont_fragment finds an MTU fault."""
        address = await self._address(device, query.target, query.source)
        payload = query.model_copy(update={"target": address}).payload_bytes
        options = ["-s", str(payload)]
        # BusyBox's ping has no -M, so a plain ping goes without.
        options += ["-M", "do"] if query.dont_fragment else ["-M", "dont"] if query.size else []
        options += ["-I", query.source] if query.source else []
        options += ["-Q", str(query.dscp << 2)] if query.dscp else []

        async def send(count: int, interval_s: float) -> str:
            counts = " ".join(str(min(_ONE_PING, left)) for left in range(count, 0, -_ONE_PING))
            return (
                await self._send(device, commands.PING, address, counts, "-i", f"{interval_s:.3f}", *options)
            ).text

        said = await send(query.count, min(_SLOWEST_S, max(_FASTEST_S, 0.6 / query.count)))
        if "cannot flood" in said:
            said = await send(min(query.count, _MOST_SLOW_PINGS), _SLOWEST_S)
        # Having no route is a finding. Not being able to run ping is a failure.
        if "transmitted" not in said and not re.match("ping: (connect|sendto):", said):
            Output(1, said, "").checked("ping")
        results = probe_replies.ping_results(said) | _named(query.target, address)
        return [query.probe(device.name, **results).model_copy(update={"dscp": query.dscp})]

    @getter(commands.LOOK_UP, commands.TRACEROUTE)
    async def traceroute(self, device: InventoryDevice, query: queries.TraceQuery) -> Iterable[Hop]:
        """The hops from a device to a target, for packets of one protocol, port, size and DSCP."""
        address = await self._address(device, query.target, query.source)
        method, usual_port = _TRACE_METHODS[query.protocol]
        options = [method, *(["-p", str(query.port or usual_port)] if usual_port else [])]
        options += ["-s", query.source] if query.source else []
        options += ["-t", str(query.dscp << 2)] if query.dscp else []
        options += ["-F"] if query.size else []
        output = await self._send(device, commands.TRACEROUTE, address, query.size or "", *options)
        if unsent := re.search(r"(?:connect|send): (.+)", output.errors):
            return [Hop(device=device.name, hop=0, error=unsent[1])]
        if output.status == commands.NO_SUCH_PROGRAM:
            raise FleetError("It has no traceroute. Install it, or trace from its gateway.")
        return probe_replies.hops_of(device.name, output.checked("traceroute"))

    async def _look_up(self, device: InventoryDevice, name: str, kind: str | None) -> Row:
        return probe_replies.name_results(await self.parts(device, commands.LOOK_UP, name, kind or ""), kind)

    async def _address(self, device: InventoryDevice, target: str, source: str | None) -> str:
        if is_address(target):
            return await self._checked(device, target)
        found = await self._look_up(device, target, source and ("AAAA" if ":" in source else "A"))
        if not found["addresses"]:
            raise FleetError(f"{device.name} cannot look up {target}: {found['result'].replace('_', ' ')}.")
        return await self._checked(device, found["addresses"][0])

    async def _checked(self, device: InventoryDevice, address: str) -> str:
        port = await check_target(self, device, address)
        return f"{address}%{port}" if port and address.startswith("fe") else address

    async def _checked_resolver(self, device: InventoryDevice, address: str) -> str:
        """A device's own resolver is often a stub on its loopback, and in a cloud the metadata address."""
        try:
            return await self._checked(device, address)
        except FleetError:
            if forbidden_kind(address) not in ("a multicast", "a broadcast"):
                parts = await self.parts(device, commands.RESOLVERS)
                for own in (*names.configured_resolvers(parts), *names.own_resolvers(parts)):
                    if own.partition("%")[0] == address:
                        return own
            raise

    async def _send(self, device: InventoryDevice, script: Command, address: str, *more: str | int) -> Output:
        output = await self.run(device, script, arguments=[address, *map(str, more)])
        if output.status == commands.IS_BROADCAST:
            raise refusal(address, "a broadcast")
        return output


def _named(target: str, address: str) -> Row:
    return {} if is_address(target) else {"address": address.partition("%")[0]}

"""Reading one agent's values and tables, within bounds. What could not be read whole is in `gaps`."""

import re
import time
from collections.abc import Iterable, Sequence

from netops_fleet.kit.errors import FleetError, UnreachableError
from netops_fleet.snmp.channel import Channel, Read, SnmpReply
from netops_formats import snmp_wire as wire
from netops_formats.snmp_wire import Oid
from netops_security.keys import WELL_KNOWN_COMMUNITIES

Value = int | bytes | str | None
"""A number; octets or an address; or a dotted OID."""
Column = dict[Oid, Value]
"""By index."""

MAX_ROWS = 20_000
# So that a reply usually fits in one Ethernet frame.
_OIDS_AT_ONCE, _VALUES_AT_ONCE = 24, 48
_NO_ACCESS = (6, 16)
_UNSIGNED = (wire.COUNTER32, wire.GAUGE, wire.TICKS, wire.COUNTER64)


class SnmpSession:
    def __init__(self, channel: Channel, *, has_bulk: bool, seconds: float, secrets: Iterable[str]) -> None:
        self.gaps: list[str] = []
        self._channel, self._has_bulk = channel, has_bulk
        self._deadline = time.monotonic() + seconds
        self._answered_for: set[int | None] = set()
        self._has_stopped = False
        self._values_at_once = _VALUES_AT_ONCE
        self._walked: dict[tuple[str, int | None], Column] = {}
        self._secrets = [secret.encode() for secret in secrets if secret not in WELL_KNOWN_COMMUNITIES]

    async def get(self, *oids: str) -> list[Value]:
        """None for each that the agent lacks."""
        found = await self._each(Read.GET, oids)
        if others := [oid for oid, binding in found.items() if binding[0] != wire.pack_oid(oid)]:
            self.gaps.append(f"its agent was asked for {others[0]}, and answered for something else.")
            return [None] * len(oids)
        return [self._value(*found[oid][1:]) if oid in found else None for oid in oids]

    async def present(self, roots: Iterable[str]) -> set[str]:
        """Those under which the agent has anything."""
        found = await self._each(Read.NEXT, list(roots))
        return {root for root, binding in found.items() if _is_under(binding, wire.pack_oid(root))}

    async def walk(self, *roots: str, vlan: int | None = None) -> list[Column]:
        """Side by side, so that a row's values are of one moment. A session reads each column once."""
        new = {root: Column() for root in roots if (root, vlan) not in self._walked}
        self._walked |= {(root, vlan): column for root, column in new.items()}
        places = {root: wire.pack_oid(root) for root in new}
        while places and not self._has_stopped:
            asked = list(places)[: min(_OIDS_AT_ONCE, self._values_at_once)]
            read = Read.BULK if self._has_bulk else Read.NEXT
            reply = await self._ask(read, [places[root] for root in asked], vlan)
            if not reply.error:
                for number, root in enumerate(asked):
                    bindings = reply.bindings[number :: len(asked)]
                    if not self._fill(root, new[root], bindings):
                        del places[root]
                    elif bindings:
                        places[root] = bindings[-1][0]
            elif refused := self._refused(reply, asked):
                del places[refused]
        return [self._walked[root, vlan] for root in roots]

    def _fill(self, root: str, column: Column, bindings: Sequence[wire.Binding]) -> bool:
        """Whether there is more. Rows out of order are common and harmless; one that comes again is a loop."""
        prefix = wire.pack_oid(root)
        for oid, tag, value in bindings:
            if tag == wire.END_OF_MIB:
                return False
            if not oid.startswith(prefix):
                if wire.unpack_numbers(oid) < wire.unpack_numbers(
                    prefix
                ):  # only what follows a table ends it
                    self.gaps.append(f"its agent went backwards in table {root}, so that may lack rows.")
                return False
            if (index := wire.unpack_numbers(oid[len(prefix) :])) in column or not index:
                self.gaps.append(f"its agent loops in table {root}, so that may lack rows.")
                return False
            if len(column) == MAX_ROWS:
                self.gaps.append(f"only the first {MAX_ROWS} rows of table {root} were read.")
                return False
            column[index] = self._value(tag, value)
        return True

    async def _each(self, read: Read, oids: Sequence[str]) -> dict[str, wire.Binding]:
        waiting, found = dict.fromkeys(oids), dict[str, wire.Binding]()
        while waiting and not self._has_stopped:
            asked = list(waiting)[: min(_OIDS_AT_ONCE, self._values_at_once)]
            reply = await self._ask(read, [wire.pack_oid(oid) for oid in asked], None)
            if not reply.error:
                for oid, binding in zip(asked, reply.bindings, strict=False):
                    found[oid] = binding
                    del waiting[oid]
            elif refused := self._refused(reply, asked):
                del waiting[refused]
        return found

    def _refused(self, reply: SnmpReply, asked: list[str]) -> str | None:
        """The OID to give up, or None to ask again for less."""
        if (reply.error == wire.TOO_BIG or not reply.error_index) and self._values_at_once > 1:
            self._values_at_once //= 2
            return None
        oid = asked[(max(reply.error_index, 1) - 1) % len(asked)]
        if reply.error != wire.NO_SUCH_NAME:  # which is how v1 says that there is no more
            self.gaps.append(f"its agent gave error {reply.error} for {oid}.")
        return oid

    async def _ask(self, read: Read, oids: list[bytes], vlan: int | None) -> SnmpReply:
        """One that has answered is not down, so what it gave is kept when it then fails or is too slow."""
        repetitions = self._values_at_once // len(oids) if read is Read.BULK else 0
        try:
            if self._answered_for and time.monotonic() > self._deadline:
                raise FleetError("time ran out. SNMP_TIMEOUT_S gives it more.")
            reply = await self._channel.ask(read, oids, repetitions, vlan)
            if reply.error in _NO_ACCESS:
                raise FleetError("its agent knows this login, and denies it access.")
        except FleetError as error:
            if not self._answered_for:
                raise
            # A firewall may drop a reply that comes in fragments, and a slow agent may need too long for it.
            is_silent = isinstance(error, UnreachableError) and vlan in self._answered_for
            if is_silent and self._values_at_once == _VALUES_AT_ONCE:
                self._values_at_once //= 4
                return SnmpReply(wire.TOO_BIG, 0, [])
            where = wire.unpack_oid(oids[0]) + (f" of VLAN {vlan}" if vlan else "")
            self.gaps.append(f"it was read only as far as {where}: {error}")
            self._has_stopped = True
            return SnmpReply(0, 0, [])
        self._answered_for.add(vlan)
        return reply if reply.error or reply.bindings else SnmpReply(wire.TOO_BIG, 0, [])

    def _value(self, tag: int, packed: bytes) -> Value:
        if tag == wire.INTEGER:
            return int.from_bytes(packed, signed=True)
        if tag in _UNSIGNED:  # some agents leave out the zero byte that keeps a large one positive
            return int.from_bytes(packed)
        if tag == wire.OCTETS:
            for secret in self._secrets:
                if secret in packed:  # people write it into a description, or a location
                    packed = _masked(packed, secret)
            return packed
        if tag == wire.OID:
            return wire.unpack_oid(packed)
        return packed if tag == wire.IP_ADDRESS else None


def _is_under(binding: wire.Binding, root: bytes) -> bool:
    oid, tag, _ = binding
    return tag < wire.NO_SUCH_OBJECT and oid != root and oid.startswith(root)


def _masked(text: bytes, secret: bytes) -> bytes:
    """Where it stands as a word. A short one is too easily a part of a name, as "isp" is of "isp-core"."""
    joined = rb"[A-Za-z0-9]" if len(secret) >= 8 else rb"[A-Za-z0-9./-]"
    return re.sub(rb"(?<!%b)%b(?!%b)" % (joined, re.escape(secret), joined), b"[secret]", text)

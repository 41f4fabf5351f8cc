"""Asking an agent one question, with a community: v1 and v2c."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, closing, suppress
from enum import IntEnum
from typing import NamedTuple, Protocol

from netops_fleet.kit.errors import FleetError, UnreachableError
from netops_formats import snmp_wire as wire

TRIES = 3


class Read(IntEnum):
    """All that a channel can send."""

    GET = wire.GET
    NEXT = wire.GET_NEXT
    BULK = wire.GET_BULK


class SnmpReply(NamedTuple):
    error: int
    error_index: int
    bindings: Sequence[wire.Binding]


class Channel(Protocol):
    async def ask(self, read: Read, oids: Sequence[bytes], repetitions: int, vlan: int | None) -> SnmpReply:
        """`vlan` chooses that VLAN's bridge, as Cisco has it. Raises FleetError."""


class _Inbox(asyncio.DatagramProtocol):
    def __init__(self) -> None:
        self.queue = asyncio.Queue[wire.SnmpMessage | Exception]()

    def datagram_received(self, data: bytes, _: object) -> None:
        with suppress(ValueError):
            self.queue.put_nowait(wire.decode(data))

    def error_received(self, error: Exception) -> None:
        self.queue.put_nowait(error)


class CommunityChannel:
    def __init__(
        self, udp: asyncio.DatagramTransport, inbox: _Inbox, version: str, community: str, wait_s: float
    ) -> None:
        self._udp, self._inbox, self._version = udp, inbox, version
        self._community, self._wait_s = community, wait_s
        self._where = "{}, UDP port {}".format(*udp.get_extra_info("peername"))

    async def ask(self, read: Read, oids: Sequence[bytes], repetitions: int, vlan: int | None) -> SnmpReply:
        community = self._community + (f"@{vlan}" if vlan else "")
        version, id = wire.V1 if self._version == "1" else wire.V2C, secrets.randbits(31)
        asked = [(oid, wire.NULL, b"") for oid in oids]
        request = wire.encode(wire.SnmpMessage(version, community.encode(), read, id, 0, repetitions, asked))
        for _ in range(TRIES):
            self._udp.sendto(request)
            with suppress(TimeoutError):
                async with asyncio.timeout(self._wait_s):
                    return await self._reply_to(id)
        raise UnreachableError(
            f"no answer from {self._where}. It is down or filtered, or the community or the version "
            f"({self._version}) is wrong: an agent says nothing to a wrong community."
        )

    async def _reply_to(self, id: int) -> SnmpReply:
        while True:
            heard = await self._inbox.queue.get()
            if isinstance(heard, ConnectionError):
                raise FleetError(f"no SNMP agent listens at {self._where}.")
            if isinstance(heard, Exception):
                raise UnreachableError(f"cannot reach {self._where}: {heard}.")
            if (heard.kind, heard.id) == (wire.RESPONSE, id):  # not a late answer to an earlier question
                return SnmpReply(heard.error, heard.error_index, heard.bindings)


@asynccontextmanager
async def community_channel(
    host: str, port: int, version: str, community: str, wait_s: float
) -> AsyncIterator[Channel]:
    try:
        udp, inbox = await asyncio.get_running_loop().create_datagram_endpoint(
            _Inbox, remote_addr=(host, port)
        )
    except OSError as error:
        raise UnreachableError(f"cannot reach {host}: {error.strerror}.") from None
    with closing(udp):
        yield CommunityChannel(udp, inbox, version, community, wait_s)

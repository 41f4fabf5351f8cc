"""Asking an agent one question, as a user: v3, by pysnmp. Imported only for a device that needs it."""

from collections.abc import Sequence
from typing import Any

from pyasn1.codec.ber import encoder
from pysnmp.error import PySnmpError
from pysnmp.hlapi.v3arch import asyncio as hlapi
from pysnmp.proto import errind

from netops_fleet.kit.errors import FleetError, UnreachableError
from netops_fleet.snmp.channel import TRIES, Read, SnmpReply
from netops_formats import snmp_wire as wire
from netops_inventory.records import SnmpLogin

_AUTH = {
    "md5": hlapi.USM_AUTH_HMAC96_MD5,
    "sha": hlapi.USM_AUTH_HMAC96_SHA,
    "sha224": hlapi.USM_AUTH_HMAC128_SHA224,
    "sha256": hlapi.USM_AUTH_HMAC192_SHA256,
    "sha384": hlapi.USM_AUTH_HMAC256_SHA384,
    "sha512": hlapi.USM_AUTH_HMAC384_SHA512,
}
_PRIV = {
    "des": hlapi.USM_PRIV_CBC56_DES,
    "aes": hlapi.USM_PRIV_CFB128_AES,
    "aes192": hlapi.USM_PRIV_CFB192_AES_BLUMENTHAL,
    "aes256": hlapi.USM_PRIV_CFB256_AES_BLUMENTHAL,
    "aes192c": hlapi.USM_PRIV_CFB192_AES,
    "aes256c": hlapi.USM_PRIV_CFB256_AES,
}
_ADVICE = {
    errind.UnknownUserName: "it does not know that username",
    errind.WrongDigest: "the passphrase in auth_env, or the method in auth, is wrong",
    errind.DecryptionError: "the passphrase in priv_env, or the cipher in priv, is wrong",
    errind.UnsupportedSecurityLevel: "that user needs another choice of auth_env and priv_env",
}
_SHORTEST_PASSPHRASE = 8


class UsmUser:
    """An engine holds one pair of keys for a username, so each login has its own."""

    def __init__(self, settings: SnmpLogin, auth: str | None, priv: str | None) -> None:
        if any(len(phrase) < _SHORTEST_PASSPHRASE for phrase in (auth, priv) if phrase):
            raise FleetError(f"an SNMPv3 passphrase has at least {_SHORTEST_PASSPHRASE} characters.")
        self.engine = hlapi.SnmpEngine()
        self.keys = hlapi.UsmUserData(
            settings.username,
            auth and auth.encode(),
            priv and priv.encode(),
            _AUTH[settings.auth] if auth else hlapi.USM_AUTH_NONE,
            _PRIV[settings.priv] if priv else hlapi.USM_PRIV_NONE,
        )

    async def channel(self, host: str, settings: SnmpLogin, wait_s: float) -> "UserChannel":
        udp = hlapi.Udp6TransportTarget if ":" in host else hlapi.UdpTransportTarget
        try:
            target = await udp.create((host, settings.port), timeout=wait_s, retries=TRIES - 1)
        except PySnmpError:
            raise UnreachableError(f"cannot reach {host}: its address is not known.") from None
        return UserChannel(self, target, settings.context, f"{host}, UDP port {settings.port}")

    def close(self) -> None:
        self.engine.close_dispatcher()


def _binding(oid: Any, value: Any) -> wire.Binding:
    packed = encoder.encode(value)
    return wire.pack_oid(str(oid)), packed[0], packed[2 + max(0, packed[1] - 0x80) :]


class UserChannel:
    def __init__(self, user: UsmUser, target: Any, context: str, where: str) -> None:
        self._user, self._target, self._context, self._where = user, target, context, where

    async def ask(self, read: Read, oids: Sequence[bytes], repetitions: int, vlan: int | None) -> SnmpReply:
        context = hlapi.ContextData(contextName=(f"vlan-{vlan}" if vlan else self._context).encode())
        send = {Read.GET: hlapi.get_cmd, Read.NEXT: hlapi.next_cmd, Read.BULK: hlapi.bulk_cmd}[read]
        failure, error, error_index, bindings = await send(
            self._user.engine,
            self._user.keys,
            self._target,
            context,
            *((0, repetitions) if read is Read.BULK else ()),
            *(hlapi.ObjectType(hlapi.ObjectIdentity(wire.unpack_oid(oid))) for oid in oids),
            lookupMib=False,
        )
        if isinstance(failure, errind.RequestTimedOut):
            raise UnreachableError(
                f"no answer from {self._where}. It is down or filtered, or priv_env, priv or context is wrong: "
                "many agents say nothing to those."
            )
        if failure:
            raise FleetError(f"it refused the SNMPv3 login: {_ADVICE.get(type(failure), failure)}.")
        return SnmpReply(int(error), int(error_index), [_binding(*each) for each in bindings])

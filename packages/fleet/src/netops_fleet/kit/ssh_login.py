"""Logging in as ssh does: by ~/.ssh/config, jump hosts and the agent. Host keys are always checked."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import asyncssh
from asyncssh import SSHClientConnection, SSHKey

from netops_fleet.kit.environment import Environment
from netops_fleet.kit.errors import FleetError, UnreachableError
from netops_fleet.kit.network_errors import unreachable
from netops_inventory.records import InventoryDevice

_LEGACY = {
    "kex_algs": "+diffie-hellman-group14-sha1,diffie-hellman-group-exchange-sha1,diffie-hellman-group1-sha1",
    "encryption_algs": "+aes128-cbc,aes192-cbc,aes256-cbc,3des-cbc",
    "server_host_key_algs": "+ssh-rsa",
}
# Whatever ~/.ssh/config says, a device gets nothing of this machine.
_NEVER = {"agent_forwarding": False, "x11_forwarding": False, "send_env": [], "env": {}, "request_pty": True}
_MAX_HOPS = 5
# After a jump host's failure, the devices behind it do not each try it again.
_REST_S = 5


def unknown_host_key(what: str, known_hosts: Path) -> FleetError:
    return FleetError(
        f"The host key of {what} is not in {known_hosts}, or has changed. `doctor --accept-new-keys` adds a new one."
    )


def refused_login(device: InventoryDevice) -> FleetError:
    credential = "key_file" if device.key_file else device.password_env or "that the SSH agent holds its key"
    return FleetError(
        f"It refused the login of {device.username or 'this user'}. Check its username and {credential}."
    )


@dataclass(frozen=True)
class SshHop:
    host: str
    port: int | None = None
    username: str | None = None


class _KeyWitness(asyncssh.SSHClient):
    """It is asked only about a key that is not known, and trusts none."""

    def __init__(self, known: asyncssh.SSHKnownHosts, new_keys: dict[str, SSHKey]) -> None:
        self._known, self._new_keys = known, new_keys

    def validate_host_public_key(self, host: str, addr: str, port: int, key: SSHKey) -> bool:
        if not any(self._known.match(host, addr, port if port != 22 else None)):  # or else it has changed
            self._new_keys[host if port == 22 else f"[{host}]:{port}"] = key
        return False


class Logins:
    def __init__(self, known_hosts: Path, environment: Environment) -> None:
        self.new_keys: dict[str, SSHKey] = {}
        """Those that were offered by hosts of which none is known, by their names in known_hosts."""
        self._file, self._environment = known_hosts, environment
        self._known: tuple[int, asyncssh.SSHKnownHosts] | None = None
        self._keys: dict[Path, SSHKey] = {}
        self._open: dict[object, SSHClientConnection] = {}
        self._failed: dict[object, tuple[float, FleetError]] = {}
        self._locks: defaultdict[object, asyncio.Lock] = defaultdict(asyncio.Lock)
        config = Path.home() / ".ssh" / "config"
        self._config = [config] if config.is_file() else None

    async def to(self, device: InventoryDevice, port: int | None = None) -> SSHClientConnection:
        """Raises FleetError."""
        async with self._locks[device.name]:
            if device.name not in self._open or self._open[device.name].is_closed():
                place, key = SshHop(device.host, device.port or port, device.username), self._key(device)
                password = self._environment.secret(device.password_env, "password")
                options: dict[str, Any] = {"password": password, **(_LEGACY if device.legacy_ssh else {})}
                if key or password:  # each key that is tried in vain counts against the account
                    options |= {"client_keys": [key] if key else None, "agent_path": None}
                try:
                    self._open[device.name] = await self._connect(place, await self.way_to(device), options)
                except asyncssh.PermissionDenied:
                    raise refused_login(device) from None
            return self._open[device.name]

    async def way_to(self, device: InventoryDevice) -> SSHClientConnection | None:
        """Its last jump host, if it has any. Raises FleetError."""
        way = None
        for hop in self._hops(SshHop(device.host, device.port, device.username), device.proxy_jump):
            way = await self._jump(hop, way, device)
        return way

    def drop(self, device: InventoryDevice) -> None:
        if connection := self._open.pop(device.name, None):
            connection.close()

    def close(self) -> None:
        for connection in reversed(self._open.values()):
            connection.close()

    def configured(self, place: SshHop) -> asyncssh.SSHClientConnectionOptions:
        """What ~/.ssh/config makes of it. Raises FleetError."""
        try:
            return asyncssh.SSHClientConnectionOptions(
                config=self._config,
                host=place.host,
                port=place.port or (),
                username=place.username or (),
                known_hosts=None,
            )
        except (OSError, ValueError) as error:
            raise FleetError(f"Cannot use ~/.ssh/config: {error}.") from None

    def _hops(self, place: SshHop, stated: str | None, depth: int = 0) -> list[SshHop]:
        """As in ssh, the first may have jump hosts of its own."""
        text = stated or (self._config and self.configured(place).tunnel)
        if not isinstance(text, str) or text == "none":
            return []
        if depth > _MAX_HOPS:
            raise FleetError(
                "The ProxyJump lines of ~/.ssh/config lead in a circle. Give the jump host `ProxyJump none`."
            )
        parts = [urlsplit(f"//{each.strip().removeprefix('ssh://')}") for each in text.split(",")]
        hops = [SshHop(each.hostname or "", each.port, each.username) for each in parts]
        return [*self._hops(hops[0], None, depth + 1), *hops]

    async def _jump(
        self, hop: SshHop, way: SSHClientConnection | None, device: InventoryDevice
    ) -> SSHClientConnection:
        """One connection serves all the devices behind it. It is offered keys, and never a device's password."""
        name, now = (hop, way, device.key_file), asyncio.get_running_loop().time
        async with self._locks[name]:
            if name in self._open and not self._open[name].is_closed():
                return self._open[name]
            if name in self._failed and now() - self._failed[name][0] < _REST_S:
                raise self._failed[name][1]
            keys = [*filter(None, [self._key(device)]), *(self.configured(hop).client_keys or ())]
            try:
                self._open[name] = await self._connect(hop, way, {"client_keys": keys or ()})
            except (asyncssh.PermissionDenied, FleetError) as error:
                said = error if isinstance(error, FleetError) else "It refused every key."
                # No UnreachableError, since this says nothing of the device.
                self._failed[name] = now(), FleetError(f"Its jump host {hop.host} failed. {said}")
                raise self._failed[name][1] from None
            return self._open[name]

    async def _connect(
        self, place: SshHop, way: SSHClientConnection | None, own: dict[str, Any]
    ) -> SSHClientConnection:
        known, what = self._known_hosts(), f"{place.host} port {place.port or 22}"
        options = {"agent_path": self._environment.variable("SSH_AUTH_SOCK"), **_NEVER, **own}
        try:
            return await asyncssh.connect(
                place.host,
                place.port or (),
                username=place.username or (),
                config=self._config,
                tunnel=way,
                known_hosts=known,
                client_factory=lambda: _KeyWitness(known, self.new_keys),
                connect_timeout=min(8, self._environment.timeout_s),
                keepalive_interval=15,
                **options,
            )
        except asyncssh.HostKeyNotVerifiable:
            raise unknown_host_key(what, self._file) from None
        except asyncssh.KeyExchangeFailed as error:
            offered = error.reason.partition(" and received ")[2] or error.reason
            advice = "" if "kex_algs" in own else " If it is old, give its entry legacy_ssh = true."
            raise FleetError(f"No algorithm is shared with {what}. It offers: {offered}.{advice}") from None
        except asyncssh.PermissionDenied:
            raise
        except asyncssh.ChannelOpenError as error:
            is_refused = error.code == asyncssh.OPEN_ADMINISTRATIVELY_PROHIBITED
            kind = FleetError if is_refused else UnreachableError
            raise kind(f"Its jump host cannot reach {what}: {error.reason}.") from None
        except (OSError, asyncssh.Error) as error:
            raise unreachable(what, error, "the inventory") from None
        except ValueError as error:
            raise FleetError(f"Cannot use ~/.ssh/config: {error}.") from None

    def _known_hosts(self) -> asyncssh.SSHKnownHosts:
        try:
            changed = self._file.stat().st_mtime_ns if self._file.exists() else 0
            if not self._known or self._known[0] != changed:
                self._known = changed, asyncssh.read_known_hosts([str(self._file)] if changed else [])
        except OSError as error:
            raise FleetError(f"Cannot read {self._file}: {error.strerror}.") from None
        except ValueError as error:
            raise FleetError(f"Cannot use {self._file}: {error}.") from None
        return self._known[1]

    def _key(self, device: InventoryDevice) -> SSHKey | None:
        if (file := device.key_file) and file not in self._keys:
            passphrase = self._environment.secret(device.key_passphrase_env, "key's passphrase")
            try:
                self._keys[file] = asyncssh.read_private_key(file, passphrase)
            except OSError as error:
                raise FleetError(f"Cannot read {file}: {error.strerror}.") from None
            except ValueError as error:
                raise FleetError(
                    f"Cannot use {file}: {error}. A passphrase goes in key_passphrase_env."
                ) from None
        return self._keys[file] if file else None

"""Junos routers, reached over NETCONF. ncclient blocks, so each exchange runs in a thread."""

import asyncio
import socket
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import paramiko
from lxml import etree
from ncclient import NCClientError, manager, transport
from ncclient.operations import RaiseMode, TimeoutExpiredError

from netops_fleet.junos.xml import Element, find_all, parse, value
from netops_fleet.kit import Environment, FleetError
from netops_fleet.kit.driver import Driver
from netops_fleet.kit.network_errors import unreachable
from netops_fleet.kit.ssh_login import Logins, SshHop, refused_login, unknown_host_key
from netops_inventory.records import InventoryDevice

_PORT = 830


@dataclass(frozen=True)
class Rpc:
    name: str
    arguments: tuple[str, ...] = ()
    """The only child elements that may be sent."""
    writes: bool = False

    def __str__(self) -> str:
        return f"<{self.name}>"


GET_CONFIG = Rpc("get-config")


class RpcRefusedError(FleetError):
    """The router answered, and will not or cannot do it."""


class _Session(transport.SSHSession):  # type: ignore[misc]
    def load_known_hosts(self, filename: str | None = None) -> None:
        """ncclient would also trust ~/.ssh/known_hosts, and only the inventory's file counts."""
        if filename:
            super().load_known_hosts(filename)


class Netconf(Driver):
    def __init__(self, environment: Environment) -> None:
        super().__init__(environment)
        self._sessions: dict[str, manager.Manager] = {}
        self._logins = Logins(self.known_hosts, environment)
        self._relays: dict[str, tuple[object, Path]] = {}
        self._exits = ExitStack()
        # In a shared pool, a few routers that hang would keep all the others waiting for a thread.
        self._threads: defaultdict[str, ThreadPoolExecutor] = defaultdict(lambda: ThreadPoolExecutor(1))

    async def call(self, device: InventoryDevice, rpc: Rpc, **arguments: str | int | bool | None) -> Element:
        """An argument's underscores are hyphens. True gives an empty element, and None or False none."""
        self.check(rpc)
        request = etree.Element(rpc.name)
        for name, given in arguments.items():
            if (tag := name.replace("_", "-")) not in rpc.arguments:
                raise FleetError(f"Refused: {rpc} may not be sent <{tag}>.")
            if given not in (None, False):
                etree.SubElement(request, tag).text = None if given is True else str(given)
        await self._relay(device)
        exchange = self._threads[device.name].submit(self._exchange, device, request)
        reply = parse(await asyncio.wrap_future(exchange))
        for error in (*find_all(reply, "rpc-error"), *find_all(reply, "error")):
            said = value(error, "error-message") or value(error, "message") or value(error, "error-tag")
            if said and value(error, "error-severity") != "warning":
                if "denied" in said.lower():
                    raise RpcRefusedError(
                        f"The account lacks the permission for {rpc}. Grant it in its login class."
                    )
                raise RpcRefusedError(f"It refused {rpc}: {said}.")
        return reply

    async def aclose(self) -> None:
        for name in list(self._sessions):
            self._drop(name)
        for thread in self._threads.values():
            thread.shutdown(wait=False, cancel_futures=True)
        self._logins.close()
        self._exits.close()

    async def _relay(self, device: InventoryDevice) -> None:
        """ncclient passes a jump host by a socket in a folder that only this user can enter."""
        way = await self._logins.way_to(device)
        if way and self._relays.get(device.name, (None,))[0] is not way:
            path = Path(self._exits.enter_context(TemporaryDirectory()), "relay")
            await way.forward_local_path_to_port(str(path), device.host, device.port or _PORT)
            self._relays[device.name] = way, path

    def _exchange(self, device: InventoryDevice, request: Element) -> str:
        port = device.port or _PORT
        try:
            if device.name not in self._sessions or not self._sessions[device.name].connected:
                self._sessions[device.name] = self._connect(device, port)
            session = self._sessions[device.name]
            reply = (
                session.get_config("running") if request.tag == GET_CONFIG.name else session.dispatch(request)
            )
            return str(reply.xml)
        except transport.errors.SSHUnknownHostError:
            raise unknown_host_key(f"{device.host} port {port}", self.known_hosts) from None
        except transport.AuthenticationError:
            raise refused_login(device) from None
        except (OSError, EOFError, NCClientError, TimeoutExpiredError, paramiko.SSHException) as error:
            self._drop(device.name)
            raise unreachable(f"NETCONF on {device.host} port {port}", error, "the inventory") from None

    def _connect(self, device: InventoryDevice, port: int) -> manager.Manager:
        timeout_s, password = self.environment.timeout_s, self.password(device)
        password = password or self.secret(
            device.key_passphrase_env, "key's passphrase"
        )  # paramiko tries it as both
        if device.key_file and not device.key_file.is_file():
            raise FleetError(f"Cannot read {device.key_file}: there is no such file.")
        uses_own_keys = not (device.key_file or password)
        handler = manager.make_device_handler(None)
        session = _Session(handler)
        session.load_known_hosts(str(self.known_hosts) if self.known_hosts.exists() else None)
        # ncclient hides why a socket would not open.
        if device.name in self._relays:
            connection = socket.socket(socket.AF_UNIX)
            connection.connect(str(self._relays[device.name][1]))
        else:
            connection = socket.create_connection((device.host, port), timeout=min(8, timeout_s))
        try:
            session.connect(
                device.host,
                port,
                timeout=timeout_s,
                username=device.username or self._logins.configured(SshHop(device.host)).username,
                password=password,
                key_filename=device.key_file and str(device.key_file),
                allow_agent=uses_own_keys,
                look_for_keys=uses_own_keys,
                sock=connection,
            )
        except BaseException:
            connection.close()
            raise
        opened = manager.Manager(session, handler, timeout=timeout_s, raise_mode=RaiseMode.NONE)
        opened.huge_tree = True
        return opened

    def _drop(self, name: str) -> None:
        if session := self._sessions.pop(name, None):
            with suppress(OSError, NCClientError):
                session._session.close()

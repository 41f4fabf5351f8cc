"""Junos routers, reached over NETCONF. ncclient blocks, so each exchange runs in a thread."""

import asyncio
import socket
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass

import paramiko
from lxml import etree
from ncclient import NCClientError, manager, transport
from ncclient.operations import RaiseMode, TimeoutExpiredError

from netops_fleet.junos.xml import Element, find_all, parse, value
from netops_fleet.kit import Environment, FleetError
from netops_fleet.kit.driver import Driver
from netops_fleet.kit.network_errors import unreachable
from netops_fleet.kit.ssh import refused_login, unknown_host_key
from netops_types.inventory import InventoryDevice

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


class RefusedError(FleetError):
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
        exchange = self._threads[device.name].submit(self._exchange, device, request)
        reply = parse(await asyncio.wrap_future(exchange))
        for error in (*find_all(reply, "rpc-error"), *find_all(reply, "error")):
            said = value(error, "error-message") or value(error, "message") or value(error, "error-tag")
            if said and value(error, "error-severity") != "warning":
                if "denied" in said.lower():
                    raise RefusedError(
                        f"The account lacks the permission for {rpc}. Grant it in its login class."
                    )
                raise RefusedError(f"It refused {rpc}: {said}.")
        return reply

    async def aclose(self) -> None:
        for name in list(self._sessions):
            self._drop(name)
        for thread in self._threads.values():
            thread.shutdown(wait=False, cancel_futures=True)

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
            raise unknown_host_key(device, port, self.known_hosts) from None
        except transport.AuthenticationError:
            raise refused_login(device) from None
        except (OSError, EOFError, NCClientError, TimeoutExpiredError, paramiko.SSHException) as error:
            self._drop(device.name)
            raise unreachable(f"NETCONF on {device.host} port {port}", error, "the inventory") from None

    def _connect(self, device: InventoryDevice, port: int) -> manager.Manager:
        timeout_s, password = self.environment.timeout_s, self.password(device)
        for file in filter(None, (self.known_hosts, device.key_file)):
            if not file.is_file():
                raise FleetError(f"Cannot read {file}: there is no such file.")
        handler = manager.make_device_handler(None)
        session = _Session(handler)
        session.load_known_hosts(str(self.known_hosts))
        # ncclient hides why a socket would not open.
        connection = socket.create_connection((device.host, port), timeout=min(8, timeout_s))
        try:
            session.connect(
                device.host,
                port,
                timeout=timeout_s,
                username=device.username,
                password=password,
                key_filename=device.key_file and str(device.key_file),
                allow_agent=False,
                look_for_keys=False,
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

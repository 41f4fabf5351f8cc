"""A set of routers that lives for one `with` block, and leaves no process, namespace or file."""

import json
import os
import shlex
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self

from netops_lab.frr import supervisor
from netops_types import UsageError

_PATH = "/usr/sbin:/usr/bin:/sbin:/bin"
PACKAGES = {
    "/usr/lib/frr/zebra": "frr",
    "ip": "iproute2",
    "nft": "nftables",
    "ping": "iputils-ping",
    "traceroute": "traceroute",
    "sshd": "openssh-server",
    "unshare": "util-linux",
}
DAEMONS = ("zebra", "staticd", "ospfd", "bgpd")
SSHD = "/usr/sbin/sshd -i -f /run/lab/sshd_config -E /run/lab/sshd.log"
_PREPARE = """
for folder in /etc/frr /var/tmp; do mount -t tmpfs -o mode=755 tmpfs $folder; done
chmod 1777 /var/tmp; mkdir -p /run/lab /run/netns /run/frr /run/sshd; cd /run/lab
{{ cat /etc/passwd; echo 'netops:*:0:0::/run/lab:/bin/sh'; }} >passwd; mount --bind passwd /etc/passwd
printf '%s\\n' 'HostKey {folder}/host' 'AuthorizedKeysFile {folder}/key.pub' 'StrictModes no' 'UsePAM no' \\
    'PasswordAuthentication no' 'SetEnv VTYSH_PAGER=cat' >sshd_config
"""
_ROUTER = """
ip netns add {name}; ip -n {name} link set lo up
ip netns exec {name} sysctl -qw net.ipv4.ip_forward=1 net.ipv4.icmp_ratelimit=0
ip netns exec {name} sysctl -qw net.ipv4.conf.{{all,default}}.rp_filter=0
ip netns exec {name} sysctl -qw net.ipv6.conf.all.forwarding=1 net.ipv6.conf.default.accept_dad=0
mkdir /etc/frr/{name} /run/frr/{name}; chown frr:frr /etc/frr/{name} /run/frr/{name}
touch /etc/frr/{name}/vtysh.conf
# The log's path must be right both here and as a login sees it.
mkdir /run/lab/{name}; chown frr:frr /run/lab/{name}
"""


class FrrLab:
    _packages = PACKAGES
    # A login shell gets no `vtysh -N`, so the router's folders go over the default ones, for this sshd alone.
    _login = (
        "exec ip netns exec $0 sh -c "
        f'"mount --bind /run/frr/$0 /run/frr && mount --bind /etc/frr/$0 /etc/frr && exec {SSHD}"'
    )

    def __init__(self, routers: Iterable[str], sites: Mapping[str, str] | None = None) -> None:
        """`sites` gives the inventory the site of each router that has one."""
        self._routers, self._sites = list(routers), sites or {}

    def __enter__(self) -> Self:
        """Raises UsageError, naming the package or privilege that is missing."""
        if missing := [
            package for program, package in self._packages.items() if not shutil.which(program, path=_PATH)
        ]:
            raise UsageError(f"The FRR lab needs these packages: {' '.join(missing)}.")
        isolate = ["unshare", "--net", "--mount", "--pid", "--fork", "--mount-proc", "--kill-child"]
        if os.geteuid() != 0 or subprocess.run([*isolate, "true"], capture_output=True).returncode:
            raise UsageError(
                "The FRR lab needs root, with CAP_SYS_ADMIN and CAP_NET_ADMIN, to make namespaces."
            )
        with ExitStack() as stack:
            self._folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="netops-lab-")))
            listeners = {
                name: stack.enter_context(socket.create_server(("127.0.0.1", 0))) for name in self._routers
            }
            self._write_inventory({name: listener.getsockname()[1] for name, listener in listeners.items()})
            descriptors = {name: listener.fileno() for name, listener in listeners.items()}
            start = [
                "sh",
                "-c",
                'mount -t tmpfs -o mode=755 tmpfs /run && exec "$@"',
                "-",
                sys.executable,
                "-I",
                "-S",
            ]
            self._process = stack.enter_context(
                subprocess.Popen(
                    [*isolate, *start, supervisor.__file__, json.dumps(descriptors), self._login],
                    env={"PATH": _PATH},
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    text=True,
                    pass_fds=list(descriptors.values()),
                    start_new_session=True,
                )
            )
            self.shell(_PREPARE.format(folder=self._folder))
            self._add_nodes()
            self._exits = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._exits.close()

    def _add_nodes(self) -> None:
        self.shell("".join(_ROUTER.format(name=name) for name in self._routers))

    def _platform(self, name: str) -> str:
        return "frr"

    def daemon_command(self, router: str, daemon: str) -> str:
        return f"ip netns exec {router} /usr/lib/frr/{daemon} -d -N {router} -P 0 --limit-fds 1024"

    def path(self, inside: str) -> Path:
        """A file of the lab, as this process reaches it."""
        return Path(f"/proc/{self._process.pid}/root{inside}")

    @property
    def variables(self) -> dict[str, str]:
        return {"NETOPS_INVENTORY": str(self._folder / "inventory.toml")}

    def attempt(self, script: str) -> tuple[int, str]:
        """Run a script in the lab, where `ip netns exec ROUTER` reaches a router."""
        assert self._process.stdin and self._process.stdout
        print(json.dumps(script), file=self._process.stdin, flush=True)
        status, output = json.loads(self._process.stdout.readline())
        return status, output

    def shell(self, script: str) -> str:
        status, output = self.attempt(script)
        if status:
            raise RuntimeError(f"A script failed in the FRR lab: {output}")
        return output

    def start(
        self,
        configurations: dict[str, list[str]],
        daemons: Iterable[str] | Mapping[str, Iterable[str]] = DAEMONS,
    ) -> None:
        """`daemons` are those of every router, or of each."""
        # From FRR 9, zebra and staticd get their configuration through mgmtd.
        scripts, first = [], ["mgmtd"] * Path("/usr/lib/frr/mgmtd").exists()
        each = daemons if isinstance(daemons, Mapping) else dict.fromkeys(configurations, tuple(daemons))
        for name, lines in configurations.items():
            names = " ".join([*first, *each[name]])
            text = "\n".join([f"hostname {name}", f"log file /run/lab/{name}/frr.log", *lines])
            scripts.append(
                f"(echo {shlex.quote(text)} >/etc/frr/{name}/frr.conf; for daemon in {names}; do "
                f"{self.daemon_command(name, '$daemon')}; done; "
                f"vtysh -N {name} -b) & jobs+=($!)"
            )
        self.shell("\n".join([*scripts, 'for job in "${jobs[@]}"; do wait $job; done']))

    def configure(self, router: str, *lines: str) -> None:
        self.shell(
            shlex.join(
                ["vtysh", "-N", router, *(word for line in ("configure", *lines) for word in ("-c", line))]
            )
        )

    def show(self, router: str, daemon: str, command: str) -> Any:
        """A daemon's JSON, from the socket that vtysh uses. Starting vtysh costs too much for polling."""
        with socket.socket(socket.AF_UNIX) as connection:
            connection.settimeout(60)
            connection.connect(str(self.path(f"/run/frr/{router}/{daemon}.vty")))
            connection.sendall(f"show {command} json\0".encode())
            reply = b""
            # A reply ends with three zero bytes and a status.
            while reply[-4:-1] != b"\0\0\0":
                if not (part := connection.recv(1 << 16)):
                    raise RuntimeError(f"{daemon} on {router} ended during `show {command}`.")
                reply += part
        if reply[-1]:
            raise RuntimeError(f"{daemon} on {router} refused `show {command}`: {reply[:-4].decode()}")
        return json.loads(reply[:-4].strip() or "{}")

    def _write_inventory(self, ports: dict[str, int]) -> None:
        for key in ("host", "key"):
            subprocess.run(["ssh-keygen", "-qN", "", "-t", "ed25519", "-f", self._folder / key], check=True)
        host_key = (self._folder / "host.pub").read_text()
        (self._folder / "known_hosts").write_text(
            "".join(f"[127.0.0.1]:{port} {host_key}" for port in ports.values())
        )
        entries = (
            f'[[device]]\nname = "{name}"\nplatform = "{self._platform(name)}"\n'
            f'host = "127.0.0.1"\nport = {port}\nusername = "netops"\nkey_file = "key"\n'
            + (f"site = {json.dumps(self._sites[name])}\n" if name in self._sites else "")
            for name, port in ports.items()
        )
        (self._folder / "inventory.toml").write_text("\n".join(['known_hosts = "known_hosts"\n', *entries]))

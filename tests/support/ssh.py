"""One SSH server that stands in for a router: it answers shell commands and NETCONF from canned replies."""

import re
from contextlib import asynccontextmanager

import asyncssh

_END = "]]>]]>"
_BASE = "urn:ietf:params:xml:ns:netconf:base:1.0"
_HELLO = f'<hello xmlns="{_BASE}"><capabilities><capability>urn:ietf:params:netconf:base:1.0</capability></capabilities><session-id>1</session-id></hello>'


def parts(outputs):
    """The reply to one of linux-mcp's scripts. A part that fails has (status, errors)."""
    named = {name: each if isinstance(each, tuple) else (0, each) for name, each in outputs.items()}
    text = "".join(
        f"\x1e{name}\n{'' if status else said}\x1f{status}" for name, (status, said) in named.items()
    )
    return 0, text, "".join(f"\x1e{name}\n{said if status else ''}" for name, (status, said) in named.items())


class FakeRouter:
    def __init__(self, replies):
        """`replies` is by RPC name, or by a part of a command. A command that fails has (status, errors)."""
        self.replies, self.heard = replies, []

    @property
    def writes(self):
        return [
            said
            for said in self.heard
            if re.search(r"clear|configure|link set|edit-config|<(\w+:)?commit|request-", said)
        ]

    async def _serve(self, process):
        if process.subsystem != "netconf":
            self.heard.append(process.command)
            reply = next((reply for part, reply in self.replies.items() if part in process.command), "{}")
            status, text, *errors = reply if isinstance(reply, tuple) else (0, reply)
            process.stderr.write("".join(errors))
            (process.stderr if status else process.stdout).write(text)
            return process.exit(status)
        process.stdout.write(_HELLO + _END)
        try:
            await process.stdin.readuntil(_END)
            while request := await process.stdin.readuntil(_END):
                self.heard.append(request)
                id, name = re.search(r'message-id="([^"]+)"[^>]*><(?:\w+:)?([\w-]+)', request).groups()
                body = re.sub(r"</?rpc-reply[^>]*>|<\?xml[^>]*>", "", self.replies.get(name, "<ok/>"))
                process.stdout.write(
                    f'<rpc-reply xmlns="{_BASE}" xmlns:junos="urn:junos" message-id="{id}">{body}</rpc-reply>{_END}'
                )
        except (EOFError, asyncssh.Error):
            process.exit(0)

    @asynccontextmanager
    async def running(self, folder, platform, more_inventory=""):
        """Gives the variables of an inventory in which it is r1."""
        host, key = (asyncssh.generate_private_key("ssh-ed25519") for _ in range(2))
        allowed = asyncssh.import_authorized_keys(key.export_public_key().decode())
        async with asyncssh.listen(
            "127.0.0.1",
            0,
            server_host_keys=[host],
            authorized_client_keys=allowed,
            process_factory=self._serve,
            line_editor=False,
        ) as server:
            key.write_private_key(folder / "key")
            (folder / "known_hosts").write_text(
                f"[127.0.0.1]:{server.get_port()} {host.export_public_key().decode()}"
            )
            (folder / "inventory.toml").write_text(
                f'known_hosts = "known_hosts"\n[[device]]\nname = "r1"\nplatform = "{platform}"\nhost = "127.0.0.1"\n'
                f'port = {server.get_port()}\nusername = "netops"\nkey_file = "key"\n{more_inventory}'
            )
            yield {"NETOPS_INVENTORY": str(folder / "inventory.toml")}

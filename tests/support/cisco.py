"""SSH servers that stand in for Cisco and Arista devices: one shell for each connection, and no exec channel."""

import json
import re
from contextlib import AsyncExitStack, asynccontextmanager, suppress

import asyncssh

REFUSAL = "          ^\n% Invalid input detected at '^' marker.\n"
PLATFORMS = {"ios": "ios", "iosxe": "ios", "iosxr": "iosxr", "nx": "nxos", "arista": "eos"}
_PROMPTS = {"ios": "{}>", "iosxr": "RP/0/RP0/CPU0:{}#", "nxos": "\r{}# ", "eos": "{}#"}


class FakeCli:
    def __init__(self, platform, replies, name="r1"):
        """`replies` is by command; one that ends in * is for all that begin so. A reply may be a coroutine function."""
        self.name, self.platform, self.replies = name, platform, dict(replies)
        self.prompt, self.banner = _PROMPTS[platform].format(name), "####\nAuthorised use only#\n"
        self.heard, self.shells = [], []

    @property
    def writes(self):
        reads = ("show ", "terminal length ", "terminal width ", "ping", "traceroute")
        return [line for line in self.heard if not line.startswith(reads)]

    def reply_to(self, line):
        begun = (r for key, r in self.replies.items() if key.endswith("*") and line.startswith(key[:-1]))
        return self.replies.get(line, next(begun, "" if line.startswith("terminal ") else REFUSAL))

    async def _serve(self, process):
        connection = process.get_extra_info("connection")
        if process.command or any(each.get_extra_info("connection") is connection for each in self.shells):
            return connection.close()
        self.shells.append(process)
        process.stdout.write(self.banner.replace("\n", "\r\n") + self.prompt)
        with suppress(asyncssh.Error, OSError):
            while line := (await process.stdin.readline()).strip():
                self.heard.append(line)
                process.stdout.write(f"{line}\r\n")
                reply = self.reply_to(line)
                reply = await reply(process) if callable(reply) else reply
                text = json.dumps(reply, indent=1) if isinstance(reply, dict) else reply
                process.stdout.write("".join(f"{each}\r\n" for each in text.splitlines()) + self.prompt)
        return process.exit(0)


@asynccontextmanager
async def running(folder, *devices):
    """Gives the variables of an inventory that holds them."""
    host, key = (asyncssh.generate_private_key("ssh-ed25519") for _ in range(2))
    allowed = asyncssh.import_authorized_keys(key.export_public_key().decode())
    key.write_private_key(folder / "key")
    known, inventory = "", 'known_hosts = "known_hosts"\n'
    async with AsyncExitStack() as servers:
        for device in devices:
            listening = asyncssh.listen(
                "127.0.0.1",
                0,
                server_host_keys=[host],
                authorized_client_keys=allowed,
                process_factory=device._serve,
                line_editor=False,
            )
            port = (await servers.enter_async_context(listening)).get_port()
            known += f"[127.0.0.1]:{port} {host.export_public_key().decode()}"
            inventory += (
                f'[[device]]\nname = "{device.name}"\nplatform = "{device.platform}"\nhost = "127.0.0.1"\n'
                f'port = {port}\nusername = "netops"\nkey_file = "key"\n'
            )
        (folder / "known_hosts").write_text(known)
        (folder / "inventory.toml").write_text(inventory)
        yield {"NETOPS_INVENTORY": str(folder / "inventory.toml")}


def recorded(lab):
    """The Cisco and Arista devices of one folder of cli-labs. A command that was not recorded is refused."""
    devices = []
    for name, system in json.loads((lab / "show" / "host_nos.txt").read_text()).items():
        if system in PLATFORMS:
            files = [*(lab / "show" / name).glob("*.txt"), *(lab / "configs" / name).glob("*.txt")]
            # A VRF's name may hold an underscore.
            parts = {file: re.split(r"(?<=route_vrf_)(?!all(?:_|$))", file.stem) for file in files}
            replies = {a.replace("_", " ") + "".join(b): f.read_text() for f, (a, *b) in parts.items()}
            devices.append(FakeCli(PLATFORMS[system], replies, name))
    return devices

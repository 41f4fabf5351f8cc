"""A real OpenSSH jump host, and real sshd behind it on many loopback addresses."""

import getpass
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import SimpleNamespace

OLD = "KexAlgorithms diffie-hellman-group1-sha1\nCiphers aes128-cbc\nHostKeyAlgorithms ssh-rsa"


def new_key(path, passphrase="", kind="ed25519"):
    subprocess.run(["ssh-keygen", "-qN", passphrase, "-a", "1", "-t", kind, "-f", path], check=True)
    return path


@contextmanager
def sshd(folder, name, *lines, addresses=("127.0.0.1",), kind="ed25519", port=None):
    """It takes the keys of folder/authorized_keys."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = port or free.getsockname()[1]
    key, log, config = (
        new_key(folder / f"{name}_key", kind=kind),
        folder / f"{name}.log",
        folder / f"{name}.conf",
    )
    listens = [f"ListenAddress {each}:{port}" for each in addresses]
    usual = "StrictModes no\nUsePAM no\nPasswordAuthentication no\nPidFile none\nMaxStartups 100\nLogLevel VERBOSE"
    config.write_text(
        "\n".join([*lines, *listens, f"HostKey {key}", f"AuthorizedKeysFile {folder}/authorized_keys", usual])
    )
    Path("/run/sshd").mkdir(exist_ok=True)
    with subprocess.Popen(["/usr/sbin/sshd", "-D", "-f", config, "-E", log]) as process:
        try:
            while not (log.exists() and log.read_text().count("Server listening") == len(addresses)):
                assert process.poll() is None, log.read_text()
                time.sleep(0.02)
            yield SimpleNamespace(port=port, log=log, key=Path(f"{key}.pub").read_text())
        finally:
            process.terminate()


@contextmanager
def behind_a_bastion(folder, *lines, passphrase="", **options):
    """`lines` configure the devices' sshd."""
    key = new_key(folder / "id", passphrase)
    (folder / "authorized_keys").write_text(Path(f"{key}.pub").read_text())
    with ExitStack() as stack:
        bastion = stack.enter_context(sshd(folder, "bastion"))
        devices = stack.enter_context(sshd(folder, "device", *lines, **options))
        user = getpass.getuser()
        yield SimpleNamespace(
            bastion=bastion, devices=devices, key=key, user=user, jump=f"{user}@127.0.0.1:{bastion.port}"
        )


@contextmanager
def many_devices(folder, addresses):
    """Gives their port. One sshd listens on 16 addresses at most."""
    with ExitStack() as stack:
        port = None
        for at in range(0, len(addresses), 16):
            port = stack.enter_context(
                sshd(folder, f"d{at}", addresses=addresses[at : at + 16], port=port)
            ).port
        yield port

"""Process 1 of the lab's namespaces. When its input closes it ends, and the kernel ends everything else.

It runs each line of its input as a shell script. The routers' listening sockets were opened outside, on
the host's loopback, so no fault can cut a router off from its management and no link leaves the lab.
"""

import json
import socket
import subprocess
import sys
import threading

# A login shell gets no `vtysh -N`, so the router's folders go over the default ones, for this sshd alone.
_SSHD = """mount --bind /run/frr/$0 /run/frr && mount --bind /etc/frr/$0 /etc/frr &&
exec /usr/sbin/sshd -i -f /run/lab/sshd_config -E /run/lab/sshd.log"""


def _accept(router: str, listener: socket.socket) -> None:
    while True:
        connection, _ = listener.accept()
        with connection:
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            command = ["ip", "netns", "exec", router, "sh", "-c", _SSHD, router]
            subprocess.Popen(
                command, stdin=connection.fileno(), stdout=connection.fileno(), stderr=subprocess.DEVNULL
            )


def main() -> None:
    for router, descriptor in json.loads(sys.argv[1]).items():
        threading.Thread(target=_accept, args=(router, socket.socket(fileno=descriptor)), daemon=True).start()
    for line in sys.stdin:
        # A file, because a daemon that the script starts would hold a pipe open.
        with open("/run/output", "w+") as output:  # noqa: PTH123
            script = ["bash", "-ec", json.loads(line)]
            status = subprocess.run(script, stdin=subprocess.DEVNULL, stdout=output, stderr=output).returncode
            output.seek(0)
            print(json.dumps([status, output.read()]), flush=True)


if __name__ == "__main__":
    main()

"""Process 1 of the lab's namespaces. When its input closes it ends, and the kernel ends everything else.

It runs each line of its input as a shell script. The routers' listening sockets were opened outside, on
the host's loopback, so no fault can cut a router off from its management and no link leaves the lab.
"""

import json
import socket
import subprocess
import sys
import threading


def _accept(login: str, router: str, listener: socket.socket) -> None:
    while True:
        connection, _ = listener.accept()
        with connection:
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            command = ["sh", "-c", login, router]
            subprocess.Popen(
                command, stdin=connection.fileno(), stdout=connection.fileno(), stderr=subprocess.DEVNULL
            )


def main() -> None:
    for router, descriptor in json.loads(sys.argv[1]).items():
        listener = socket.socket(fileno=descriptor)
        threading.Thread(target=_accept, args=(sys.argv[2], router, listener), daemon=True).start()
    for line in sys.stdin:
        # A file, because a daemon that the script starts would hold a pipe open.
        with open("/run/output", "w+") as output:  # noqa: PTH123
            script = ["bash", "-ec", json.loads(line)]
            status = subprocess.run(script, stdin=subprocess.DEVNULL, stdout=output, stderr=output).returncode
            output.seek(0)
            print(json.dumps([status, output.read()]), flush=True)


if __name__ == "__main__":
    main()

"""The probes that run on a device which has Python. This file's text is sent there, and never imported here.

It must suit Python 3.6, and start quickly. Each probe prints lines of a key and a value.
"""

import contextlib
import errno
import os
import select
import signal
import socket
import sys
import time

LOOK_UP_S, FETCH_S, MOST_BYTES = 7, 5, 256 << 10
# A connection is given up before its lost SYN is sent again, which would hide the loss.
CONNECT_S = 0.9
# As a browser opens, and as the smallest usual queue of a server holds.
AT_ONCE = 5


def since(began: float) -> float:
    return round((time.monotonic() - began) * 1000, 2)


def opened(address: str, port: str, kind: int) -> "tuple[socket.socket, tuple[object, ...]]":
    family, _, _, _, place = socket.getaddrinfo(
        address.encode(), int(port), 0, kind, 0, socket.AI_NUMERICHOST
    )[0]
    return socket.socket(family, kind), place


def look_up(name: str, kind: str) -> None:
    family, began = {"A": socket.AF_INET, "AAAA": socket.AF_INET6}.get(kind, 0), time.monotonic()
    signal.alarm(LOOK_UP_S)  # over TCP, the C library waits for minutes
    try:
        for found in socket.getaddrinfo(name.encode(), None, family, socket.SOCK_STREAM):
            print("address", found[4][0])
        print("result answer")
    except socket.gaierror as error:
        failure = "timeout" if since(began) > 1900 else "server_failure"
        known = {socket.EAI_NONAME: "no_such_name", socket.EAI_NODATA: "no_data"}
        print("result", known.get(error.errno or 0, failure))
    print("ms", since(began))


def ask(resolver: str, name: str, kind: str) -> None:
    labels = b"".join(bytes([len(label)]) + label for label in name.rstrip(".").encode().split(b"."))
    question = labels + bytes([0, 0, 1 if kind == "A" else 28, 0, 1])
    query = os.urandom(2) + b"\1\0\0\1" + bytes(6) + question
    began = time.monotonic()
    try:
        link, place = opened(resolver, "53", socket.SOCK_DGRAM)
        link.settimeout(2)
        link.connect(place)
        link.send(query)
        reply = link.recv(4096)
    except OSError as error:
        print("result", "unreachable" if error.errno else "timeout")
        return
    print("ms", since(began))
    if reply[2] & 2:
        print("truncated yes")
    at, found = len(query), False
    for _ in range(reply[7]):
        while 0 < reply[at] < 192:
            at += reply[at] + 1
        at += 2 if reply[at] else 1
        size = int.from_bytes(reply[at + 8 : at + 10], "big")
        if reply[at : at + 2] == question[-4:-2]:
            family, found = socket.AF_INET if size == 4 else socket.AF_INET6, True
            print("address", socket.inet_ntop(family, reply[at + 10 : at + 10 + size]))
        at += 10 + size
    results = {0: "answer" if found else "no_data", 3: "no_such_name", 5: "refused"}
    print("result", results.get(reply[3] & 15, "server_failure"))


def connect(address: str, port: str, count: str, source: str) -> None:
    waiting: dict[socket.socket, float] = {}
    for first in range(0, int(count), AT_ONCE):
        for _ in range(min(AT_ONCE, int(count) - first)):
            link, place = opened(address, port, socket.SOCK_STREAM)
            link.setblocking(False)
            if source:
                link.bind((source, 0))
            began, status = time.monotonic(), link.connect_ex(place)
            if status in (0, errno.EINPROGRESS):
                waiting[link] = began
            else:
                print("failed", os.strerror(status))
        made = collect(waiting, 0.1 if first + AT_ONCE < int(count) else CONNECT_S)
        hang_up(made, 0.5 if first + AT_ONCE < int(count) else 0)
    for _late in waiting:
        print("failed timed out")


def collect(waiting: "dict[socket.socket, float]", seconds: float) -> "list[socket.socket]":
    made, deadline = [], time.monotonic() + seconds
    while waiting and time.monotonic() < deadline:
        for link in select.select([], list(waiting), [], 0.02)[1]:
            status, ms = link.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR), since(waiting.pop(link))
            print("failed " + os.strerror(status) if status else "ms " + str(ms))
            print("source", link.getsockname()[0])
            made += [] if status else [link]
        for link in [each for each, began in waiting.items() if time.monotonic() - began > CONNECT_S]:
            print("failed timed out")
            del waiting[link]
            link.close()
    return made


def hang_up(links: "list[socket.socket]", seconds: float) -> None:
    """Wait for the server's own word. It shows that these have left its queue, so that the next do not fill it."""
    deadline = time.monotonic() + seconds
    for link in links:
        with contextlib.suppress(OSError):
            link.shutdown(socket.SHUT_WR)
    for link in links:
        select.select([link], [], [], max(0, deadline - time.monotonic()))
        link.close()


def fetch(address: str, port: str, scheme: str, host: str) -> None:
    phase, began, size = "connect", time.monotonic(), 0
    deadline = began + FETCH_S

    def enter(following: str) -> None:
        nonlocal phase, began
        print(phase + "_ms", since(began))
        phase, began = following, time.monotonic()

    def receive() -> bytes:
        link.settimeout(max(0.001, deadline - time.monotonic()))
        return link.recv(1 << 16)

    try:
        link, place = opened(address, port, socket.SOCK_STREAM)
        link.settimeout(2)
        began = time.monotonic()
        link.connect(place)
        if scheme == "https":
            enter("tls")
            import ssl

            context, began = ssl.create_default_context(), time.monotonic()
            link = context.wrap_socket(link, server_hostname=host.strip("[]"))
        enter("first_byte")
        host += "" if port == {"http": "80", "https": "443"}[scheme] else ":" + port
        lines = ["GET / HTTP/1.1", "Host: " + host, "User-Agent: netops-agent", "Connection: close", "", ""]
        link.sendall("\r\n".join(lines).encode())
        reply = receive()
        if not reply:
            raise OSError("closed with no reply")
        while b"\r\n\r\n" not in reply and len(reply) < 1 << 16 and reply.startswith(b"HTTP/"):
            more = receive()
            reply += more
            if not more:
                break
        head, _, body = reply.partition(b"\r\n\r\n")
        words = head.lower().split()
        if not (head.startswith(b"HTTP/") and words[1:] and words[1].isdigit()):
            raise OSError("the reply is not HTTP")
        print("status", int(words[1]))
        location = head.lower().partition(b"\nlocation:")[2].partition(b"\r")[0].split()
        print("redirect", b"".join(location[:1]).decode("ascii", "ignore"))
        enter("transfer")
        stated = head.lower().partition(b"\ncontent-length:")[2].partition(b"\r")[0].strip()
        size, wanted = len(body), min(int(stated), MOST_BYTES) if stated.isdigit() else MOST_BYTES
        while size < wanted:
            body = receive()
            size += len(body)
            if not body and stated.isdigit():
                raise OSError("closed before the end")
            if time.monotonic() > deadline:
                raise OSError("timed out")
            if not body:
                break
        enter("")
    except (OSError, ValueError) as error:
        print("failed_at", phase)
        print("error", getattr(error, "verify_message", None) or getattr(error, "strerror", None) or error)
    if phase in ("transfer", ""):
        print("bytes", size)


if __name__ == "__main__":
    try:
        globals()[sys.argv[1]](*sys.argv[2:])
    except OSError as failure:  # such as a source that is not the device's own
        sys.exit(str(failure))

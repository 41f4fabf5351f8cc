"""How long redaction takes, by kind of text and by size. Exits 1 if ten times the text takes over 15 times as long.

    scripts/benchmark redaction_speed

It needs only `netops_security`, so another release's Python can run it for comparison.
"""

import json
import sys
import time
from collections.abc import Callable

from netops_security.redactor import RunRedactor

ROUNDS, KILOBYTES = 5, 50


def device(n: int) -> str:
    mac, ip = f"02:00:00:00:{n // 256 % 256:02x}:{n % 256:02x}", f"10.{n // 256 % 256}.{n % 256}.9"
    record = {"name": f"ap-floor-{n}", "kind": "access_point", "state": "online", "mac": mac, "ip": ip}
    seen = f"2026-12-01T03:{n // 60 % 60:02}:{n % 60:02}Z"
    return json.dumps(record | {"last_seen": seen, "upstream": [f"sw-{n // 20}"], "serial": f"S{n:09}"})


def configuration(n: int) -> str:
    return (
        f"interface GigabitEthernet1/0/{n}\n description uplink to sw-{n}\n encapsulation dot1q {n}\n"
        f" ip address 10.{n % 250}.0.1 255.255.255.0\n ip ospf cost 10\n no shutdown\n!\nrouter bgp 64500\n"
        f" neighbor 10.{n % 250}.0.2 remote-as {64501 + n}\n neighbor 10.{n % 250}.0.2 password 7 Zq7x{n}\n!"
    )


def log(n: int) -> str:
    return (
        f"Dec 29 08:{n % 60:02}:01 gw-1 dhcp,info lease 100.64.0.{n % 250} assigned to 06:2B:00:00:00:2A\n"
        f"Dec 29 08:{n % 60:02}:02 gw-1 interface,info ether{n % 8} link up (speed 1G, full duplex)\n"
        f"Dec 29 08:{n % 60:02}:03 gw-1 pppoe,ppp,error user unit{n} authentication failed"
    )


def lines(line: Callable[[int], str], kilobytes: int, between: str = "\n") -> str:
    return between.join(map(line, range(kilobytes * 1000 // len(line(100)))))


TEXTS: dict[str, Callable[[int], str]] = {
    "a list of devices": lambda size: f'{{"items": [{lines(device, size, ", ")}]}}',
    "a configuration": lambda size: lines(configuration, size),
    "a log": lambda size: lines(log, size),
    "a list of secrets": lambda size: lines(lambda n: f"user{n} password=pw-{n:024}", size),
}


def milliseconds(text: str) -> float:
    def once() -> float:
        started = time.process_time()
        RunRedactor(b"k" * 32).redact(text)
        return 1000 * (time.process_time() - started)

    return min(once() for _ in range(ROUNDS))


def main() -> int:
    missed = False
    for kind, text in TEXTS.items():
        usual, tenfold = milliseconds(text(KILOBYTES)), milliseconds(text(10 * KILOBYTES))
        missed |= tenfold > 15 * usual
        print(f"{kind:<18} {KILOBYTES} kB: {usual:6.1f} ms   {10 * KILOBYTES} kB: {tenfold:6.1f} ms")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())

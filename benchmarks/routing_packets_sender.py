"""For routing_packets.py, inside its lab: sends each packet into its router's LAN, and prints what comes out on any."""

import json
import socket
import struct
import sys
import time

NUMBERS = {"icmp": 1, "tcp": 6, "udp": 17}
# From a host to its router, whose addresses the lab has fixed.
ETHERNET = bytes.fromhex("020000000001 020000000002 0800")
MARK, FIRST_PORT = 0x48, 40_000


def with_checksum(data: bytes, at: int, before: bytes = b"") -> bytes:
    total = sum(struct.unpack(f"!{len(before + data) // 2}H", before + data)) % 0xFFFF
    return data[:at] + struct.pack("!H", 0xFFFF - total) + data[at + 2 :]


def frame(number: int, packet: dict) -> bytes:
    """Its number is its IP id, which NAT leaves alone. It also makes each packet a connection of its own."""
    protocol, ends = (
        NUMBERS[packet["protocol"]],
        socket.inet_aton(packet["from"]) + socket.inet_aton(packet["to"]),
    )
    if protocol == 1:
        body = with_checksum(struct.pack("!BBHHH", 8, 0, 0, number, 1), 2)
    else:
        rest = (
            struct.pack("!IIBBHHH", 1, 0, 0x50, 2, 1024, 0, 0) if protocol == 6 else struct.pack("!HH", 8, 0)
        )
        body = struct.pack("!HH", FIRST_PORT + number, packet["port"]) + rest
        body = with_checksum(body, 16 if protocol == 6 else 6, ends + struct.pack("!HH", protocol, len(body)))
    header = struct.pack("!BBHHHBBH", 0x45, MARK, 20 + len(body), number, 0, 64, protocol, 0) + ends
    return ETHERNET + with_checksum(header, 10) + body


def main() -> None:
    packets, names = json.loads(sys.argv[1]), {number: name for name, number in NUMBERS.items()}
    arrivals = [None] * len(packets)
    with socket.socket(socket.AF_PACKET, socket.SOCK_RAW, socket.htons(0x0800)) as wire:
        wire.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 22)
        for number, packet in enumerate(packets):
            wire.sendto(frame(number, packet), (packet["router"], 0))
            time.sleep(0.002)
        wire.settimeout(1.5)
        try:
            while ip := wire.recv(2048)[14:]:
                number, is_reply = int.from_bytes(ip[4:6]), ip[9] == 1 and ip[20] != 8
                if ip[1] == MARK and number < len(packets) and not is_reply and (ip[9] != 6 or ip[33] == 2):
                    port = "" if ip[9] == 1 else f" port {int.from_bytes(ip[22:24])}"
                    arrivals[number] = (
                        f"{names[ip[9]]} from {socket.inet_ntoa(ip[12:16])} to {socket.inet_ntoa(ip[16:20])}{port}"
                    )
        except TimeoutError:
            print(json.dumps(arrivals))


if __name__ == "__main__":
    main()

"""A layer 1 topology file. It can pass a gigabyte, so it is cut into pieces that are parsed when needed."""

import json
import re
from codecs import BOM_UTF8
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from netops_formats.files import MIB, decode_text, read_bytes
from netops_routing.reading.spelling import port_name
from netops_types import UsageError

End = tuple[str, str]
"""A device and its port, folded to lower case."""

MAX_TOPOLOGY_BYTES = 8192 * MIB
_READ_WHOLE_BYTES = 2**17
# A question parses a few pieces, and loading notes the devices of each. So only a large file has large pieces.
_PIECE_BYTES, _SMALLEST_PIECE_BYTES, _PIECES = 2**15, 2**12, 256
_START = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{\s*"edges"\s*:\s*\[')
_EDGE_END = re.compile(rb"\}\s*\}\s*,")
_HOST = re.compile(rb'"hostname" ?: ?"([^"]*+)"')


def end_of(device: str, port: str) -> End:
    return device.lower(), port_name(port).lower().removesuffix(".0")  # Junos's unit 0 is the port itself


class Cables:
    def __init__(self, file: Path) -> None:
        """Raises UsageError, here or when a damaged piece is first needed."""
        self.file, self._data = file, read_bytes(file, MAX_TOPOLOGY_BYTES)
        self._spans: list[slice] = []
        self._parsed: dict[int, dict[End, End]] = {}
        self._pieces_of: dict[str, list[int]] = defaultdict(list)
        if not self._cut():
            self._parsed[0] = self._read(decode_text(self._data))
            self._pieces_of = {device: [0] for device, _ in self._parsed[0]}

    def _cut(self) -> bool:
        data = self._data
        opening = _START.match(data)
        is_plain = (
            opening
            and _HOST.search(data, 0, _PIECE_BYTES)
            and b"\\" not in data
            and data.removeprefix(BOM_UTF8).isascii()
        )
        if len(data) < _READ_WHOLE_BYTES or not (opening and is_plain):
            return False
        start, last = opening.end(), data.rfind(b"]")
        if data[last + 1 :].strip() != b"}":
            return False
        size = min(_PIECE_BYTES, max(_SMALLEST_PIECE_BYTES, len(data) // _PIECES))
        while start < last:
            found = _EDGE_END.search(data, start + size, last)
            end = found.end() - 1 if found else last
            for device in set(_HOST.findall(data, start, end)):
                self._pieces_of[device.decode().lower()].append(len(self._spans))
            self._spans.append(slice(start, end))
            start = end + 1
        return True

    def _read(self, text: str) -> dict[End, End]:
        try:
            found = {
                end_of(near["hostname"], near["interfaceName"]): end_of(far["hostname"], far["interfaceName"])
                for near, far in ((edge["node1"], edge["node2"]) for edge in json.loads(text)["edges"])
            }
        except (ValueError, RecursionError) as error:
            raise UsageError(f"{self.file}: is not valid JSON: {error}.") from None
        except (LookupError, TypeError, AttributeError):
            shape = "{edges: [{node1: {hostname, interfaceName}, node2: {hostname, interfaceName}}]}"
            raise UsageError(f"{self.file}: is not a topology, which is {shape}.") from None
        return found | {far: near for near, far in found.items()}

    def _piece(self, number: int) -> dict[End, End]:
        if number not in self._parsed:
            self._parsed[number] = self._read(f'{{"edges": [{self._data[self._spans[number]].decode()}]}}')
        return self._parsed[number]

    def far_end(self, near: End, likely: str = "") -> End | None:
        """Naming the device that is likely there spares most of the reading."""
        return next((far for piece in self._pieces(near[0], likely) if (far := piece.get(near))), None)

    def _pieces(self, device: str, likely: str) -> Iterator[dict[End, End]]:
        own = self._pieces_of.get(device, [])
        yield from map(self._piece, set(own).intersection(self._pieces_of.get(likely.lower(), ())))
        yield from map(self._piece, own)

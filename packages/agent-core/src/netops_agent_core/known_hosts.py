"""The names and addresses that a model may probe. One that it made up could carry data out of the network."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network
from typing import Any

from netops_agent_core.probes import destinations, one_spelling
from netops_network.listings import records_in
from netops_text.names import find_addresses
from netops_text.plain import compact_json
from netops_types import Evidence

_NAME = re.compile(r"(?=.*[a-z])[\w-]{1,63}(?:\.[\w-]{1,63}){0,20}")
_JSON_ESCAPE = re.compile(r"\\(?:[nrt]|u[0-9a-f]{4})")
_RESOLVER_FIELDS = ("servers", "handed_out", "resolvers")


@dataclass(frozen=True)
class _Sent:
    arguments: str


class KnownHosts:
    def __init__(self, ticket: str, earlier: Iterable[Evidence] = ()) -> None:
        self._ticket = ticket
        self._history: list[_Sent | Evidence] = []
        for item in earlier:
            self.sent(item.arguments)
            self.received(item)

    def sent(self, arguments: Mapping[str, Any]) -> None:
        self._history.append(_Sent(compact_json(list(arguments.values()))))

    def received(self, evidence: Evidence) -> None:
        if not evidence.is_error:
            self._history.append(evidence)

    def refusal(self, arguments: Mapping[str, Any]) -> str | None:
        """Why a model may not send this probe. Raises BadProbeError."""
        hosts = destinations(arguments)
        source = {"source": one_spelling(str(arguments["source"]))} if arguments.get("source") else {}
        for key, host in (hosts | source).items():
            if not all(map(self._is_known, host.split("%", 1))):  # an IPv6 address may name its port
                return (
                    f"its {key} is not a name or an address that stands whole in the ticket or in a result, "
                    "nor in a connected subnet"
                )
        # Or a ticket could name a stranger's server, and have any word of the evidence sent to it.
        name = hosts.get("name") or hosts["target"]
        for key in ("resolver", "address"):
            if key in hosts and not (_stands_in(name, self._ticket) or self._is_ours(hosts[key])):
                return f"a name that is not in the ticket goes only to a {key} that is the network's own"
        return None

    def _is_known(self, host: str) -> bool:
        if _stands_in(host, self._ticket) or self._is_connected(host):
            return True
        for step in self._history:
            if isinstance(step, Evidence):
                if _stands_in(host, step.output):
                    return True
            elif _could_be_echoed(host, step.arguments):
                return False  # whatever shows it later, a log included, may only repeat the call
        return False

    def _is_ours(self, address: str) -> bool:
        resolvers = (one_spelling(each) for row in self._rows() for each in _texts(row, *_RESOLVER_FIELDS))
        return self._is_connected(address) or address in resolvers

    def _is_connected(self, host: str) -> bool:
        try:
            address = ip_address(host)
        except ValueError:
            return False
        return any(address in subnet for subnet in self._subnets())

    def _subnets(self) -> Iterator[IPv4Network | IPv6Network]:
        for row in self._rows():
            for address in _texts(row, "addresses") if "port" in row else ():
                with suppress(ValueError):
                    yield ip_network(address, strict=False)

    def _rows(self) -> Iterator[dict[str, Any]]:
        results = (step for step in self._history if isinstance(step, Evidence))
        return (found.record for found in records_in(results))


def _texts(row: Mapping[str, Any], *fields: str) -> list[str]:
    lists = (row[field] for field in fields if isinstance(row.get(field), list))
    return [each for values in lists for each in values if isinstance(each, str)]


def _is_address(host: str) -> bool:
    with suppress(ValueError):
        return bool(ip_address(host))
    return False


def _stands_in(host: str, text: str) -> bool:
    """corp.test does not stand in web.corp.test, nor the other way round."""
    text = _JSON_ESCAPE.sub(" ", text)
    if _is_address(host):
        return any(normal == host for _, normal in find_addresses(text))
    whole = rf"(?<![\w-])(?<![\w-]\.){re.escape(host)}(?![\w-]|\.[\w-])"
    return bool(_NAME.fullmatch(host) and re.search(whole, text, re.IGNORECASE))


def _could_be_echoed(host: str, arguments: str) -> bool:
    """A server may cut, join or respell its arguments before it repeats them."""
    if _is_address(host):
        return _stands_in(host, arguments) or str(int(ip_address(host))) in arguments
    return _letters(host) in _letters(arguments)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, _JSON_ESCAPE.sub("", text).casefold()))

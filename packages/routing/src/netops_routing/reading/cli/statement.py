"""One line of a configuration, and the block that it may open."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

from netops_routing.model.protocols import Redistribution
from netops_routing.model.router import RouterConfig
from netops_routing.model.settings import Source, Statements
from netops_routing.reading.spelling import port_name
from netops_routing.reading.values import NotModelledError, number

FAMILIES = {"ip": 4, "ipv4": 4, "ipv6": 6}
PROTOCOLS = {
    "connected": "connected",
    "direct": "connected",
    "static": "static",
    "bgp": "bgp",
    "isis": "isis",
}
PROTOCOLS |= {
    "ospf": "ospf",
    "ospf6": "ospf",
    "ospfv3": "ospf",
    "ospf3": "ospf",
    "eigrp": "eigrp",
    "rip": "rip",
}
_OPTIONS = {"route-map", "route-policy", "metric", "metric-type", "tag", "match", "subnets", "include"}
_ALONE = {"always", "match", "internal", "subnets", "level-1", "level-2", "level-1-2", "level-2-only", "ip"}
_ALONE |= {"include", "leaked", "include-connected", "nssa-external", "level"}


@dataclass(slots=True)
class Statement:
    words: Sequence[str]
    """Spelt out, and without a leading "no"."""
    is_negated: bool
    source: Source
    found_nothing: bool = False
    """It is a "no" line, and what it names was not there."""

    def put(self, settings: Statements, key: object, value: Callable[[], object] = lambda: True) -> None:
        """The value is read late, since a "no" line may leave it out."""
        if self.is_negated:
            self.found_nothing = settings.pop(key, None) is None
        else:
            settings[key] = (value(), self.source)

    def switch(self, settings: Statements, key: object) -> None:
        """For a setting whose "no" differs from its absence. IOS-XR says it with a last word."""
        settings[key] = (
            not self.is_negated and self.words[-1] not in ("disable", "inheritance-disable"),
            self.source,
        )


@dataclass(slots=True)
class Mode:
    """A mode of the command line."""

    read: Callable[[Statement], "Mode | bool"] | None
    """It gives False for a line that is not its own. With None, what is indented below is passed over."""
    title: str = ""
    about: Hashable = "traffic"
    """What an unknown line in it could change."""
    table: str | None = None
    rest: Sequence[str] = ()
    """A statement in it that was typed on the line that opens it."""
    is_unmodelled: bool = False
    ends_at: str = ""
    """For a block whose lines are kept as they are, the word that closes it."""
    indent: int = 0
    is_flat: bool = True
    """No line in it was indented, so one that is level with it may be its own."""
    has_flat_lines: bool = False


def port_named(config: RouterConfig, words: Sequence[str], source: Source) -> str:
    """In a change, "Te0/0/0/1" is whichever port begins and ends so."""
    name = port_name("".join(words), is_frr=config.dialect.is_frr)
    if name in config.ports or not source.is_typed or config.dialect.is_frr:
        return name
    typed = "".join(words).lower()
    kind = typed.rstrip("0123456789/.:")
    start, place = {"be": "bundle-ether"}.get(kind, kind), typed[len(kind) :]
    alike = (each for each in config.ports if each.lower().startswith(start))
    return next((each for each in alike if each[len(each.rstrip("0123456789/.:")) :] == place), name)


def read_redistribute(
    config: RouterConfig, line: Statement, settings: Statements, key: object, words: Sequence[str]
) -> None:
    """IOS adds the options to the statement, or takes them off. The others replace it."""
    given, old = redistribution(without_process(words)), settings.value(key)
    if (
        config.dialect.name != "Cisco IOS"
        or old is None
        or (line.is_negated and given._replace(words=given.words - {"subnets"}) == Redistribution())
    ):
        line.put(settings, key, lambda: given)
        return
    fields = {"policy": "route-map", "metric": "metric", "metric_type": "metric-type", "tag": "tag"}
    values = {
        name: getattr(Redistribution() if line.is_negated else given, name)
        for name, word in fields.items()
        if word in words
    }
    kept = old.words if line.is_negated else old.words | given.words
    settings[key] = (old._replace(**values, words=kept), line.source)
    if line.is_negated:  # some releases remove the whole statement
        raise NotModelledError


def without_process(words: Sequence[str]) -> Sequence[str]:
    return words[1:] if words and words[0] not in _OPTIONS and words[0] not in _ALONE else words


def redistribution(words: Sequence[str]) -> Redistribution:
    """From the words after the protocol."""
    found, rest = Redistribution(), list(words)
    while rest:
        match rest:
            case ["route-map", name, *rest]:
                found = found._replace(policy=name)
            case ["route-policy", *call]:
                found, rest = found._replace(policy="".join(call)), []
            case ["metric", value, *rest]:
                found = found._replace(metric=number(value))
            case ["metric-type", ("1" | "2") as value, *rest]:
                found = found._replace(metric_type=int(value))
            case ["metric-type", "internal", *rest]:
                pass
            case ["tag", value, *rest]:
                found = found._replace(tag=number(value))
            case ["external", ("1" | "2") as value, *rest]:
                found = found._replace(words=found.words | {f"external {value}"})
            case ["external", *rest]:
                found = found._replace(words=found.words | {"external 1", "external 2"})
            case [word, *rest] if word in _ALONE:
                found = found._replace(words=found.words | {word})
            case _:
                raise NotModelledError
    return found

"""What a change does to a router's statements that no path shows."""

from collections.abc import Iterator

from netops_routing.loaded import Snapshot
from netops_routing.model.router import RouterConfig, Vrf
from netops_routing.model.rules import Criterion, Effect, RuleSet
from netops_routing.model.settings import Source, quoted
from netops_routing.routes import Caveat

_DECIDING = ("accept", "reject", "return", "default", "skip", "call", "unknown", "steer", "mark", "dnat")


def edited_routers(before: Snapshot, after: Snapshot) -> Iterator[tuple[RouterConfig, RouterConfig]]:
    for name, new in after.outlines.items():
        old = before.outlines.get(name)
        if old and (old.text, old.beside, old.typed) != (new.text, new.beside, new.typed):
            yield old.router, new.router


def unread_differences(old: RouterConfig, new: RouterConfig) -> Iterator[Caveat]:
    """A statement that is not modelled may matter when it goes, as well as when it comes."""
    was, now = _unread(old), _unread(new)
    for text, source in now.items():
        if text not in was and not source.is_typed:
            yield Caveat(new.name, quoted(text), source)
    for text, source in was.items():
        if text not in now:
            yield Caveat(new.name, f"the change removes {quoted(text)}", source)
    yield from _in_vpns(old, new)
    for name, port in new.ports.items():
        if not (port.addresses and name in old.ports) or port.is_shut:
            continue
        if (tag := old.ports[name].settings.value("tag")) != port.settings.value("tag"):
            text = f"the VLAN tag of {name} was {tag or 'none'}, and whatever it is cabled to must follow"
            yield Caveat(new.name, text, port.source)
        vlan = ("vlan", int(name[4:])) if name[:4] == "Vlan" and name[4:].isdecimal() else None
        if vlan in old.settings and vlan not in new.settings:
            yield Caveat(new.name, f"the change removes the VLAN of {name}", old.settings.source(vlan))


def _in_vpns(old: RouterConfig, new: RouterConfig) -> Iterator[Caveat]:
    """No path crosses a VPN, so none shows what a VRF has stopped giving or taking."""
    for table, vrf in old.vrfs.items():
        if table and (notes := vrf.notes("vpn")):
            was, now = (_shared(each) for each in (vrf, new.vrfs.get(table)))
            if any(each not in now for each in was):
                yield Caveat(new.name, f"the change alters what {table} shares over its VPN", notes[0].source)


def _shared(vrf: Vrf | None) -> list[object]:
    return (
        [
            (key, gist(vrf.config, vrf.config.policy(value)) if key[1].endswith("policy") else None)
            for key, (value, _) in vrf.settings.items()
            if key[1] in ("import target", "export target", "import policy", "export policy")
        ]
        if vrf
        else []
    )


def _unread(config: RouterConfig) -> dict[str, Source]:
    return {each.text: each.source for each in config.unmodelled} | config.passed_over


def has_new_refusals(old: RouterConfig, new: RouterConfig) -> bool:
    known = [each.why for each in old.rejected]
    found = [each.why for each in new.rejected]
    return any(each.source.is_typed or found.count(each.why) > known.count(each.why) for each in new.rejected)


def filters_differ(old: RouterConfig, new: RouterConfig) -> bool:
    was, now = (gist(each, (*each.hooks, *each.chains.values())) for each in (old, new))
    return was != now


def gist(config: RouterConfig, rules: object, called: tuple[str, ...] = ()) -> object:
    """What some rules let through, without their places in a file or the attributes that they set."""
    match rules:
        case Source():
            return None
        case Effect("call", name, _) | Criterion("policy", name) if name not in called:
            return name, gist(config, config.policy(name), (*called, name))
        case Effect(kind, value, _):
            return kind, None if kind in ("accept", "reject") else gist(config, value, called)
        case RuleSet():
            return rules.permits, gist(config, rules.steps, called)
        case tuple() | list():
            kept = (each for each in rules if not isinstance(each, Effect) or each.kind in _DECIDING)
            return [gist(config, each, called) for each in kept]
    return rules

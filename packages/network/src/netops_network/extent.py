"""Which devices' trouble an answer accounts for."""

from collections.abc import Collection, Iterable

from netops_network.listings import records_in
from netops_text.names import name_key
from netops_text.plain import plural
from netops_types.causes import CAUSES
from netops_types.diagnosis import Draft, Evidence, Impact

_WHOLE_SITE = "*"


def extent_of(answer: Draft, evidence: Iterable[Evidence]) -> set[str]:
    """Its culprits and the devices that it found disconnected, as keys for `covers`."""
    if (cause := answer.root_cause) is None:
        return set()
    culprits = set(map(name_key, cause.entities))
    keys = culprits | (
        {_WHOLE_SITE} if CAUSES[cause.kind].extent == "site" and answer.confidence != "low" else set()
    )
    for found in records_in(evidence):
        if found.record.get("state") == "disconnected" or name_key(found.subject) in culprits:
            keys |= {
                name_key(str(name)) for name in (found.subject, *map(found.record.get, ("ip", "mac"))) if name
            }
    return keys - {""}


def covers(extent: Collection[str], device: str | None) -> bool:
    return _WHOLE_SITE in extent or name_key(device or "") in extent


def in_words(impact: Impact) -> str:
    """Such as "9 devices, 70 clients and 8 subscribers". Empty if nothing is known."""
    sites = len(impact.sites or ())
    counts = {"site": sites if sites > 1 else None, "device": len(impact.devices or ()) or None}
    counts |= {"client": impact.clients, "subscriber": impact.subscribers}
    *first, last = [plural(count, noun) for noun, count in counts.items() if count is not None] or [""]
    return f"{', '.join(first)} and {last}" if first else last

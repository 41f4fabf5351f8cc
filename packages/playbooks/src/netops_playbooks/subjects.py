"""Reading a site's worst records together with those of the ticket's own devices."""

from netops_network.tables import Answer, Seen, items
from netops_playbooks.scope import Scope
from netops_types.capabilities import LINKS, Capability
from netops_types.facts import Record

_WORST = 10


async def site_and_subjects(
    scope: Scope, capability: Capability[..., Record]
) -> tuple[Answer[Record] | None, list[Seen[Record]]]:
    """The answer for the whole site, and every record seen."""
    answer = await scope.system.ask(capability(site=scope.site.id, limit=_WORST))
    if answer is None:
        return None, []
    seen = list(answer.items)
    subjects = scope.named or scope.hinted
    if subjects and answer.listing.omitted:
        # A cable further up can be the cause, and a radio cannot. Another controller's switches are unknown here.
        looks_up = capability is LINKS and scope.switches is None
        above = [name for device in subjects for name in device.upstream or ()] if looks_up else []
        names = list(dict.fromkeys([device.name for device in subjects] + above))
        more = await scope.system.ask(capability(site=scope.site.id, devices=names, limit=_WORST))
        known = [item.record for item in seen]
        seen += [item for item in items(more) if item.record not in known]
    return answer, seen

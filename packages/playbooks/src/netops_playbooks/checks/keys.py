"""A Wi-Fi key on its way from billing to RADIUS, the access points and the client. Only masks are compared."""

import re
from collections import defaultdict
from datetime import timedelta

from netops_network.tables import Seen, items
from netops_playbooks.case import Account, Case, check
from netops_playbooks.checks.billing import last_login, radius_account, who
from netops_playbooks.checks.history import around
from netops_playbooks.confidence import corroborated_if, inferred
from netops_playbooks.findings import Finding, Survey, blame, of_subscriber, on_record, survey_of
from netops_text.names import find_addresses
from netops_text.plain import plural, some_of
from netops_types import CauseKind, IncidentClass
from netops_types.capabilities import ACCOUNTS, COMMANDS, DEVICE_LOG, NETWORKS
from netops_types.facts import ConfiguredNetwork, Event

_HOLDS_THE_KEY = re.compile(r"psk|tunnel-password", re.IGNORECASE)
WRONG_PASSWORD = re.compile(r"password|mschap|\b(?:ch|p)ap\b", re.IGNORECASE)


@check("Wi-Fi keys", needs=[ACCOUNTS, NETWORKS], stage="subscriber", topics=[IncidentClass.MPSK_ROTATION])
async def check_keys(case: Case) -> Survey | None:
    """`key-not-in-radius`, `key-not-on-ap`, `old-key`: the masks of the key in billing, RADIUS and each
    access point, and failed handshakes.
    """
    account, is_asked = case.account, IncidentClass.MPSK_ROTATION in case.ticket.topics
    if not account and not (is_asked and case.scopes):
        return None
    logs = [
        await scope.system.ask(DEVICE_LOG(site=scope.site.id, containing=text, **around(case.ticket.window)))
        for scope in case.scopes
        if (tool := scope.system.tool(DEVICE_LOG)) and (text := tool.patterns.get("wrong_key"))
    ]
    failures = {mac: seen for seen in items(*logs) for _, mac in find_addresses(seen.record.message)}
    networks = await case.ask_controllers(NETWORKS()) if case.scopes and (is_asked or failures) else []
    keyed = [seen for seen in items(*networks) if seen.record.devices]
    uneven = await _uneven(case, keyed)
    if account:
        own = next((failures[mac] for mac in sorted(account.macs) if mac in failures), None)
        if uneven and own and own.record.device in uneven.entities:
            return survey_of(of_subscriber(uneven))
        return await _of_account(case, account, own) + survey_of(uneven and on_record(uneven))
    if not keyed and not failures:
        return None
    clear = [s.shows(f"Every access point has the same keys for {s.record.name}.", "name") for s in keyed[:1]]
    cause = uneven or (_old_keys(failures) if failures else None)
    return survey_of(cause and on_record(cause), clear=clear)


async def _uneven(case: Case, networks: list[Seen[ConfiguredNetwork]]) -> Finding | None:
    def keys(seen: Seen[ConfiguredNetwork]) -> object:
        return seen.record.secret, (seen.record.detail or {}).get("personal_keys_secret")

    by_name: defaultdict[object, list[Seen[ConfiguredNetwork]]] = defaultdict(list)
    for seen in networks:  # the most common form comes first
        by_name[seen.server, seen.record.name].append(seen)
    forms = next((forms for forms in by_name.values() if len(set(map(keys, forms))) > 1), None)
    if forms is None:
        return None
    answers = await case.ask_controllers(COMMANDS(**around(case.ticket.window, timedelta(days=7))))
    failed = {
        s.record.target: s for s in items(*answers) if s.record.failed and s.record.action == "configure"
    }
    missed = [form for form in forms if failed.keys() & set(form.record.devices or ())]
    behind = missed[0] if missed else next(form for form in forms if keys(form) != keys(forms[0]))
    names = behind.record.devices or []
    push = next((failed[name] for name in names if name in failed), None)
    other = next(form for form in forms if keys(form) != keys(behind))
    text = f"{behind.record.name} has other keys on {some_of(names, 3)} than elsewhere."
    differs = behind.shows(text, "devices", "detail")
    differs.citations += other.shows("", "devices", "detail").citations
    return blame(CauseKind.KEY_NOT_ON_AP, names).because(
        f"The keys of {behind.record.name} never reached {some_of(names, 3)}.",
        [differs, push and push.shows(f"The last push to {push.record.target} failed.", "failed")],
        f"Push the configuration to {some_of(names, 3)} again, and see that it is applied.",
        basis=corroborated_if(push, "No failed push was seen."),
    )


async def _of_account(case: Case, account: Account, failure: Seen[Event] | None) -> Survey:
    attributes = items(await radius_account(case, account))
    held = [
        seen for seen in attributes if seen.record.secret and _HOLDS_THE_KEY.search(seen.record.attribute)
    ]
    issued = account.service.record.secret if account.service else None
    login, label = await last_login(case, account), account.label
    witness = failure and failure.shows(f"{failure.record.device} saw its client use a wrong key.", "message")
    if login and login.record.result == "reject" and WRONG_PASSWORD.search(login.record.reason or ""):
        witness = witness or login.shows("RADIUS rejected its password.", "reason")
    comparison = None
    if held and issued and account.service:
        is_same = issued in (seen.record.secret for seen in held)
        which = "the key" if is_same else "another key than the one"
        comparison = held[0].shows(f"RADIUS holds {which} that billing issued.", "secret")
        comparison.citations += account.service.shows("", "secret").citations
        if not is_same:
            cause = blame(CauseKind.KEY_NOT_IN_RADIUS, [label]).because(
                f"The key of {label} never reached RADIUS.",
                [*who(account), comparison, witness],
                f"Set {held[0].record.attribute} of {held[0].record.owner_id} to the key in billing.",
                explanation="Until then only the old key works.",
                basis=corroborated_if(witness, "No failed login with that key was seen."),
            )
            return survey_of(of_subscriber(cause) if witness else on_record(cause))
    is_online = account.session is not None and account.session.record.state == "online"
    if witness is None:
        return survey_of(clear=[comparison])
    name = login and login.shows(f"Its login is {login.record.username}.", "username")
    unsure = "The keys could not be compared, or another of the subscriber's devices is online."
    cause = blame(CauseKind.OLD_KEY, [label]).because(
        f"A client of {label} is using an old or mistyped key.",
        [*who(account), witness, comparison, name],
        "Have the subscriber forget the network on that device, and join again with the new key.",
        basis=corroborated_if(comparison and not is_online, unsure),
    )
    # Someone who is online has a working key, and perhaps one forgotten device.
    return survey_of(on_record(cause) if is_online else of_subscriber(cause))


def _old_keys(failures: dict[str, Seen[Event]]) -> Finding:
    macs = list(failures)
    return blame(CauseKind.OLD_KEY, macs, harmless=len(macs) == 1).because(
        f"{plural(len(macs), 'client')} failed to join with a wrong key.",
        [s.shows(f"{s.record.device} saw {mac} use a wrong key.", "message") for mac, s in failures.items()][
            :3
        ],
        "Have their owners forget the network, and join again with the new key.",
        "If the new key fails too, ask again with one of their account numbers.",
        basis=inferred("The devices were not traced to subscribers."),
    )

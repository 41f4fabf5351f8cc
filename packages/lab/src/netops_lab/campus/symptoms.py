"""What a user complains of: the tickets that say it, and the probe that shows it to be true."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from netops_lab.campus.plan import CampusPlan, WebSite
from netops_lab.campus.probes import CampusUser


@dataclass(frozen=True)
class Symptom:
    is_seen: Callable[[CampusUser, WebSite, CampusPlan], bool]
    tickets: tuple[str, ...]


def _is_offline(user: CampusUser, _: WebSite, plan: CampusPlan) -> bool:
    return set(user.fetch(*plan.sites["inside"], *plan.sites["outside"])) == {"nothing"}


def _fails_at_times(user: CampusUser, site: WebSite, _: CampusPlan) -> bool:
    # Less than a second, after which a lost SYN or query is sent again.
    fetched = user.fetch(*[site] * 16, patience_s=0.9)
    return 0 < fetched.count("whole") < len(fetched)


def _starts_late(user: CampusUser, site: WebSite, _: CampusPlan) -> bool:
    return user.fetch(site, patience_s=0.9) == ["nothing"] and user.fetch(site, patience_s=4) == ["whole"]


def _fails_in_spells(user: CampusUser, site: WebSite, _: CampusPlan) -> bool:
    fetched = set()
    for _attempt in range(10):
        fetched.update(user.fetch(site))
        time.sleep(0.4)
    return {"whole", "nothing"} <= fetched


CANNOT_OPEN = Symptom(
    lambda user, site, _: user.fetch(site, site) == ["nothing"] * 2,
    (
        "{pc} can't open http://{name}",
        "{name} does not load on {pc}. It worked yesterday.",
        "User at {pc} says that http://{name}/ is down",
        "cannot get to {name} from {pc}, pls check",
    ),
)
CANNOT_REACH = Symptom(
    lambda user, site, _: user.loss_pct(site.address) == 100 and user.fetch(site) == ["nothing"],
    ("{pc} cannot reach {address}", "{address} is unreachable from {pc}", "{pc} can't ping {address}"),
)
NO_NETWORK = Symptom(
    _is_offline,
    ("{pc} has no network", "Nothing works on {pc} since this morning", "{pc} is offline, no site opens"),
)
HANGS = Symptom(
    lambda user, site, _: user.loss_pct(site.address) == 0 and user.fetch(site) != ["whole"],
    (
        "http://{name} never finishes loading on {pc}",
        "{pc} can't open http://{name}",
        "The browser on {pc} just spins on {name}",
    ),
)
SLOW = Symptom(
    lambda user, site, _: user.fetch(site) == ["part"],
    (
        "the site at {name} is very slow from {pc}",
        "http://{name} takes ages to load on {pc}",
        "{pc}: downloads from {name} crawl",
    ),
)
SOMETIMES = Symptom(
    _fails_at_times,
    (
        "http://{name} sometimes hangs on {pc}, and a reload often helps",
        "{name} works only some of the time from {pc}",
        "{pc} gets intermittent timeouts to http://{name}",
    ),
)
LOSSY = Symptom(
    lambda user, site, _: 1 <= user.loss_pct(site.address, 400) < 100,
    (
        "The connection from {pc} to {name} is flaky",
        "{pc} sees stalls now and then when using http://{name}",
        "Calls from {pc} to {address} are choppy",
    ),
)
DROPS_OUT = Symptom(
    lambda user, site, _: 10 <= user.loss_pct(site.address, 30, 0.1) <= 90,
    (
        "{pc} keeps losing its connection to {name}",
        "http://{name} comes and goes on {pc}",
        "{address} drops out every few seconds from {pc}",
    ),
)
STARTS_LATE = Symptom(
    _starts_late,
    (
        "http://{name} takes seconds to start loading on {pc}",
        "{pc} waits a long time before {name} opens",
        "the site at {name} is very slow from {pc}",
    ),
)
FAILS_IN_SPELLS = Symptom(
    _fails_in_spells,
    (
        "http://{name} comes and goes on {pc}",
        "{name} works only some of the time from {pc}",
        "{pc} gets errors from http://{name} on and off",
    ),
)

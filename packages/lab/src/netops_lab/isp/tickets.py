"""Tickets for the whole ISP: vague, misspelt, and often wrong about the cause."""

import re
from random import Random

from netops_lab.isp.scene import Scene
from netops_lab.rewording import Complaint, named, names_at_site
from netops_lab.tickets import WORDINGS, fill_in

_WORDINGS = WORDINGS | {
    "site_alert": (
        "All the APs at {site} went red {when}, but nobody has called",
        "[FIRING] SiteDevicesDisconnected\nsite: {site}",
        "{site} shows as completely offline {when}. Is it real?",
    ),
    "green": (
        "Everything is green at {site}, but residents say there is no internet",
        "{site}: phones join the wifi and then nothing loads {when}",
        "New devices can't get online at {site} {when}",
        "Lots of calls from {site}, connected without internet. All APs look fine.",
    ),
    "some_pages": (
        "At {site} some websites load and others hang forever {when}",
        "{site}: ping works but VPNs and uploads stall",
        "Residents of {site} say the internet is half broken",
    ),
    "one_slow": (
        "{who} says that everything is slow {when}",
        "Streaming keeps buffering for {who}, at {site}",
    ),
    "cut_off": (
        "{who} has no internet {when}",
        "{who} rang, says they paid and are still cut off",
        "{who} at {site} can't get online, the router is probably broken",
        "Is this a billing thing? {who} lost service {when}",
    ),
    "free_ride": (
        "{who} is suspended, yet still passing traffic",
        "Finance asks why {who}, suspended last week, still uses data",
    ),
    "plan": (
        "{who} pays for {plan} Mbps and gets a fraction of it",
        "Please validate the bandwidth of {who}",
        "{who} at {site}: speed test is far below the plan",
        "{who} thinks that we are throttling them",
    ),
    "key": (
        "{who} can't join the wifi since the key rotation",
        "{who} gets 'incorrect password' at {site}",
        "MPSK problem for {who}, phone won't connect {when}",
        "{who} has no connection {when}",
    ),
    "firmware": (
        "Is the firmware at {site} up to date?",
        "Quarterly check: outdated APs at {site}",
        "Did last night's upgrade reach everything at {site}?",
    ),
    "since_upgrade": (
        "Wifi at {site} has been flaky since the upgrade",
        "{site}: clients keep getting kicked off {when}, new firmware maybe?",
    ),
    "controller": (
        "The {controller} controller is down {when}, customers seem unaffected",
        "Can't log in to the {controller} dashboard, 503",
        "{controller} portal times out, so I can't see {site}",
        "We have no view of the APs at {site} {when}",
    ),
    "ipam": (
        "Check {site} for IP or VLAN conflicts before Friday's change",
        "The IPAM export for {site} failed validation",
        "Something overlaps in the addressing of {site}",
    ),
    "launch": (
        "{site} goes live on Monday. Is anything missing?",
        "Provisioning check for {site} please",
        "The installers have left {site}, what is blocking the handover?",
    ),
    "swap": (
        "{device} at {site} was swapped this morning, is everything in order?",
        "We replaced an AP at {site} and something isn't right",
        "RMA done at {site} ({device}). Please verify.",
    ),
    "dispatch": (
        "{device} at {site} is offline. Do we need to send someone?",
        "No wifi {where} at {site}. Truck roll, or can it be fixed remotely?",
        "Should I dispatch a tech to {site} for {device}?",
    ),
    "certificates": (
        "Do any certificates at {site} expire soon?",
        "TLS audit for {site}",
        "Cert rotation is due at {site}, what needs it?",
    ),
    "alerts": (
        "The alerts from {site} are too noisy",
        "I was paged over and over for {site} last night, for nothing",
        "Can we tune the Zabbix triggers for {site}?",
    ),
    "drift": (
        "Does {site} still match Nautobot?",
        "Config drift check for {site}, and who changed what",
        "Audit the configuration at {site} against the source of truth",
    ),
}
_CONTROLLERS = {"unifi": "UniFi", "openwifi": "OpenWiFi"}
# Only a complaint invites a guess.
_GUESSED = ("slow", "device_down", "area_down", "site_down", "green", "cut_off", "drops")
_GUESSES = (
    " Probably the firmware again.",
    " I bet a cert expired.",
    " Is it a VLAN thing?",
    " Maybe the controller is broken?",
    " Must be the weather.",
)


def write_ticket(scene: Scene, complaint: str, *, is_tidy: bool = False) -> str:
    rng, subscriber = scene.rng, scene.subscriber
    name = f"{subscriber.first_name} {subscriber.last_name}"
    who = rng.choice(
        [f"Account {subscriber.account}", f"Customer {name}", name, f"{subscriber.username}@mail.example"]
    )
    fields = {
        "who": who,
        "plan": subscriber.plan_mbps,
        "controller": _CONTROLLERS[scene.place.controller],
    }
    wording = _WORDINGS[complaint][0] if is_tidy else rng.choice(_WORDINGS[complaint])
    if not is_tidy:
        wording += rng.choice(_GUESSES) if complaint in _GUESSED and rng.random() < 0.25 else ""
        wording = _misspell(wording, rng) if rng.random() < 0.25 else wording
    text = fill_in(rng, wording, scene.place.site, scene.victim, scene.start, scene.isp.now, **fields)
    site = scene.place.site.name
    return text.replace(site, _misspell(site, rng)) if not is_tidy and rng.random() < 0.1 else text


def complaint_in(ticket: str, scene: Scene, kind: str) -> Complaint:
    each, site = scene.subscriber, scene.place.site
    who = named(
        ticket, "who", each.account, f"{each.first_name} {each.last_name}", f"{each.username}@mail.example"
    )
    about = who | named(ticket, "site", site.name) if who else names_at_site(ticket, site, scene.victim)
    return Complaint(
        kind, about | {"plan": str(each.plan_mbps), "controller": _CONTROLLERS[scene.place.controller]}
    )


def _misspell(text: str, rng: Random) -> str:
    words = list(re.finditer(r"(?<![{\w])[A-Za-z]{6,}", text))
    if not words:
        return text
    word = rng.choice(words)
    at = rng.randrange(word.start() + 1, word.end() - 2)
    slip = rng.choice([text[at + 1], text[at] * 2 + text[at + 1], text[at + 1] + text[at]])
    return text[:at] + slip + text[at + 2 :]

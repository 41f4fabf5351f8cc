"""From the text of a ticket to its site, devices, addresses and time."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from itertools import chain, zip_longest

from netops_context.classify import classify, says_what_is_wrong, speaks_of_access_points
from netops_context.complaint import complaint_in
from netops_context.mail import MailMessage, messages_in
from netops_context.paths import path_words
from netops_context.places import may_be_places, places_in, rooms_in
from netops_context.subscribers import authors, labelled, possible_names
from netops_context.symptoms import is_about_a_name, out_of_sight, reports_a_loss
from netops_context.window import incident_window
from netops_text.names import find_addresses
from netops_types import IncidentClass, UsageError
from netops_types.ticket import Ticket

MAX_TICKET_CHARACTERS = 100_000

_SITE_FIELD = re.compile(
    r"""(?:^|[{,\s])"?site(?:[_ ]name)?"? ?[:=] *["']?([^\n"',;}]{1,80})""", re.IGNORECASE
)
_SITE_FIELD_QUOTED = re.compile(
    r"""(?:^|[{,\s])"?site(?:[_ ]name)?"? ?[:=] *"([^\n"]{1,80})\"""", re.IGNORECASE
)
_ALERTING = re.compile(r"^alerting devices: (.+)", re.MULTILINE)
_SITE_QUOTED = re.compile(r"""\bsite ["'\u201c\u2018]([^\n"'\u201d\u2019]{1,80})""", re.IGNORECASE)
_SITE_WORDS = re.compile(r"(\b\w+ )?(?<![\w-])site ((?:\w[\w-]*(?:\.\w+)* ?){1,4})", re.IGNORECASE)
# Words that follow "site" without being its name, and words before it that rule a name out.
_NOT_A_SITE = frozenset(
    re.findall(
        r"\w+",
        """a after again all an and any ap aps appears are as at back because been but by can cannot check contact
        dark dead did disconnected does down fine for from gateway go goes going gone got had has have health
        healthy i if in is isn issue issues it just keep keeps last look looks lost manager no not now off
        offline ok okay on online or out outage please pls problem problems reports right say says seem seems
        show shows since slow so staff status still stopped switch team tech that the there this to today
        tonight unreachable up visit was went were what when where which why wide wifi with working""",
    )
)
_NO_NAME_FOLLOWS = frozenset(
    {"whole", "entire", "the", "this", "that", "our", "on", "which", "their", "every"}
)
_DEVICE = re.compile(
    r"(?<![\w-])(?:\w+-)*(?:[wu]?ap|u?sw|gw|switch|rtr)(?:[-_]?\d\w*|[-_]\w+)(?:[-_]\w+)*", re.IGNORECASE
)
_NOT_A_DEVICE = re.compile(
    r"^u(?:ap|sw)-(?:ac|pro|lite|flex|nano|iw|ent|agg|\d+(?:$|-poe))|"  # models, not names
    r"^(?:per|multi|single|non|inter)-|^[a-z]+[-_]"
    r"(?:related|side|level|wide|over|specific|based|ports?|down|off\w*|on|unreachable|swap|name|mac|firmware.*)$",
    re.IGNORECASE,
)
_ASKS_FOR_LIST = re.compile(
    r"\b(?:which|what|list|show|how many|any)\b[^.?\n]{0,30}"
    r"\b(?:w?aps?|access.?points?|devices?|switch(?:es)?)\b"
    r"|\b(?:anything|what(?:'s| is)) (?:down|offline|disconnected)\b",
    re.IGNORECASE,
)
_ABOUT_MANY = re.compile(
    r"\b(?:whole|entire|every(?:one|body)|no ?(?:one|body)|residents|tenants|customers|users|guests"
    r"|every site|all (?:the |our )?sites"
    # Whoever is named may only be passing it on.
    r"|neighbou?rs?|on behalf of (?:the|all|our)|(?:reported|raised|opened) by"
    r"|reporter|manager|concierge|caretaker|landlord)\b",
    re.IGNORECASE,
)
_A_CLIENT = re.compile(r"\b(?:client|laptop|phone|tv|printer|camera|pc)\b", re.IGNORECASE)
_LOGINS = re.compile(
    r"\b(?:radius|pppoe|802\.1x|authenticat\w+|logins?|(?:log|sign)(?:ging|ing)? ?(?:in|on))\b(?! ?to the)",
    re.IGNORECASE,
)
_CJK = "\u3040-\u30ff\u4e00-\u9fff\uac00-\ud7a3"
_SCRIPTS_MEET = re.compile(f"(?<=[{_CJK}])(?=[A-Za-z0-9])|(?<=[A-Za-z0-9])(?=[{_CJK}])")
_MAX_MESSAGES, _MAX_READINGS = 50, 3
_POINTS_BELOW = re.compile(
    r"\b(?:below|fyi|forward\w*|following|attached|this(?! (?:morning|afternoon|evening|week))|same|still|again"
    r"|update|news)\b",
    re.IGNORECASE,
)
_CLOSED = re.compile(
    r"\b(?:(?:was|is|been|now|have|has|we) (?:resolved|fixed|restored|closed)|closing (?:this|the|your))\b",
    re.IGNORECASE,
)


def parse_ticket(
    text: str,
    now: datetime,
    *,
    since: str | None = None,
    until: str | None = None,
    incident_class: IncidentClass | None = None,
    personal: Iterable[str] = (),
) -> Ticket:
    """`personal` are the names, e-mail addresses and phone numbers that the redactor found in it."""
    if not text.strip():
        raise UsageError("QUESTION is empty. Describe the incident, or pass - and pipe the ticket in.")
    if len(text) > MAX_TICKET_CHARACTERS:
        raise UsageError(f"QUESTION is longer than {MAX_TICKET_CHARACTERS:,} characters. Shorten the ticket.")
    flat = "\n".join(" ".join(line.split()) for line in _composed(text).strip().split("\n"))
    personal = [next((w for w in each.split() if "@" in w), each) for each in map(_composed, personal)]

    def read(messages: list[MailMessage]) -> Ticket:
        body = "\n".join(message.body for message in messages)
        site = _stated_site(body)
        # A site called "Slow River" says nothing of the class.
        nameless = re.sub(rf"\b{re.escape(site)}\b", "X", body) if site else body
        complaint = complaint_in(body)
        devices, reading = _devices(complaint), classify(nameless, incident_class)
        is_of_devices = incident_class or devices or speaks_of_access_points(complaint)
        return Ticket(
            text=text,
            body=body,
            complaint=complaint,
            received_at=now,
            window=incident_window(body, now, since, until),
            **reading._asdict(),
            subscribers=tuple(labelled(complaint, personal)),
            authors=tuple(
                name for message in reversed(messages) for name in authors(message.author, personal)
            ),
            names=(names := tuple(possible_names(complaint, set(devices)))),
            is_about_a_name=is_about_a_name(complaint, names),
            reports_a_loss=reports_a_loss(complaint),
            reports_lost_devices=reading.symptom == IncidentClass.AP_UNREACHABLE and bool(is_of_devices),
            is_about_a_client=bool(_A_CLIENT.search(complaint)),
            is_about_logins=bool(_LOGINS.search(complaint)),
            path=path_words(complaint),
            rooms=rooms_in(complaint),
            out_of_sight=out_of_sight(complaint),
            site=site,
            places=tuple(place for place in places_in(complaint) if place not in personal),
            may_be_places=tuple(place for place in may_be_places(complaint) if place not in personal),
            devices=tuple(dict.fromkeys(devices)),
            alerting=tuple(name for line in _ALERTING.findall(body)[:1] for name in line.strip().split(", ")),
            addresses=tuple(dict.fromkeys(normal for _, normal in find_addresses(body))),
            is_about_many=bool(_ABOUT_MANY.search(complaint)),
            asks_for_list=bool(_ASKS_FOR_LIST.search(body)),
        )

    *shorter, whole = _readings(messages_in(flat), personal) or [[MailMessage(flat)]]
    return replace(read(whole), shorter_readings=tuple(map(read, shorter[:_MAX_READINGS])))


def _readings(thread: list[MailMessage], personal: list[str]) -> list[list[MailMessage]]:
    """The newest message, with more and more of those before it, until one plainly says where the trouble is."""
    readings: list[list[MailMessage]] = []
    kept: list[MailMessage] = []
    says_what = says_where = False
    for message in thread[:_MAX_MESSAGES]:
        if (says_what or says_where) and _CLOSED.search(message.body):
            continue
        kept = [*kept, message]
        says_what = says_what or says_what_is_wrong(message.body)
        says_where = says_where or _names_something(complaint_in(message.body), personal)
        if message.body.endswith(":") or (not says_what and _POINTS_BELOW.search(message.body)):
            continue  # it only passes on what follows
        readings.append(kept)
        if says_where:
            break
    return readings if kept in readings or not kept else [*readings, kept]


def _names_something(complaint: str, personal: list[str]) -> bool:
    return bool(
        _stated_site(complaint)
        or places_in(complaint)
        or _devices(complaint)
        or find_addresses(complaint)
        or labelled(complaint, personal)
        or IncidentClass.CONTROLLER_FAILURE in classify(complaint).topics
    )


def _devices(complaint: str) -> list[str]:
    return [name for name in _DEVICE.findall(complaint) if not _NOT_A_DEVICE.search(name)]


def _composed(text: str) -> str:
    """A Mac may paste an accent apart from its letter. Chinese and Japanese put no space around a Latin word."""
    return _SCRIPTS_MEET.sub(" ", unicodedata.normalize("NFC", text))


def _stated_site(text: str) -> str | None:
    for found in chain(_SITE_FIELD_QUOTED.finditer(text), _SITE_QUOTED.finditer(text)):
        if name := found[1].strip():
            return name
    for found in _SITE_FIELD.finditer(text):
        if name := _leading_name(found[1]):
            return name
    for found in _SITE_WORDS.finditer(text):
        if (found[1] or "").strip().lower() not in _NO_NAME_FOLLOWS and (name := _leading_name(found[2])):
            return name
    return None


def _leading_name(text: str) -> str | None:
    name: list[str] = []
    said = [word.strip(".?!") for word in text.split()]
    for word, following in zip_longest(said, said[1:], fillvalue=""):
        # "site A" and "site Slow River" are names; "site a mess" and "Site Down" are not.
        opens_a_name = (
            not name and word.istitle() and following.istitle() and following.lower() not in _NOT_A_SITE
        )
        if word.lower() in _NOT_A_SITE and word != "A" and not opens_a_name:
            break
        name.append(word)
    return " ".join(name).strip() or None

"""A run for other readers: an update for customers, and the start of a postmortem."""

from datetime import UTC, datetime

from netops_network.extent import in_words
from netops_report import wording
from netops_report.markdown import corrections_in_markdown, escaped, timeline_in_markdown
from netops_text.plain import one_line, printable, some_of
from netops_types import Diagnosis, RootCause, UsageError
from netops_types.causes import CAUSES
from netops_types.records import StoredRun

_IN_PLAIN_WORDS = {
    "power": "a loss of power to our equipment",
    "link": "a fault on one of our network links",
    "radio": "poor Wi-Fi conditions",
    "device": "a fault in our equipment",
    "host": "a network setting",
    "routing": "a fault in our network",
    "service": "a fault in one of our network services",
    "subscriber": "a problem with the account's settings",
    "controller": "a fault in our management systems",
    "records": "a setting in our systems",
}


def _time(time: datetime) -> str:
    return f"{time.astimezone(UTC):%H:%M UTC on %-d %B}"


def _as_corrected(run: StoredRun) -> Diagnosis:
    """Customers are not told what a person has marked as wrong."""
    diagnosis, said = run.diagnosis, run.feedback
    if said is None or said.verdict == "right":
        return diagnosis
    update: dict[str, object]
    if said.nothing_was_wrong:
        update = {"status": "no_fault_found", "root_cause": None}
    elif said.kind:
        cause = RootCause(kind=said.kind, entities=said.entities)
        update = {"status": "diagnosed", "root_cause": cause, "confidence": "medium"}
    elif diagnosis.status == "no_fault_found":
        update = {"status": "inconclusive"}
    else:
        update = {"confidence": "low"}
    return diagnosis.model_copy(update=update)


def for_customers(run: StoredRun) -> str:
    """Of fixed sentences, so that no device, address or account can stand in it. It promises no time."""
    diagnosis = _as_corrected(run)
    if diagnosis.status == "answered":
        raise UsageError(
            "That run answered a question. A customer update needs the diagnosis of a complaint."
        )
    sites = diagnosis.impact.sites or list(filter(None, [diagnosis.site]))
    at = f" at {printable(one_line(some_of(sites, 5)))}" if sites else ""
    if diagnosis.root_cause is None:
        found = (
            "Our checks found no fault"
            if diagnosis.status == "no_fault_found"
            else "We have not found a cause yet"
        )
        sentences = [
            f"We have looked into the service{at}.",
            f"{found}.",
            "If the trouble goes on, please tell us when and where it happens.",
        ]
    else:
        cause, is_over = CAUSES[diagnosis.root_cause.kind], diagnosis.recovered_at is not None
        what = {"outage": "interrupted", "slowness": "slower than usual"}.get(cause.effect, "unreliable")
        since = f" It began at about {_time(diagnosis.started_at)}." if diagnosis.started_at else ""
        be = "was" if is_over else "may be" if cause.effect == "none" else "is"
        whom = "this account" if cause.extent == "subscriber" else "some customers"
        is_sure = diagnosis.confidence == "high" and not cause.is_vague
        sentences = [
            f"Service{at} {be} {what} for {whom}.{since}",
            f"{'The cause is' if is_sure else 'The likely cause is'} {_IN_PLAIN_WORDS[cause.layer]}."
            if diagnosis.confidence != "low"
            else "We are looking for the cause.",
            f"It was restored at {_time(diagnosis.recovered_at)}."
            if diagnosis.recovered_at
            else "We are working on it, and will update you.",
            "We are sorry for the trouble.",
        ]
    return "DEMO, on a simulated network. " * diagnosis.demo + " ".join(sentences) + "\n"


def as_postmortem(run: StoredRun) -> str:
    """In Markdown."""
    diagnosis, impact = run.diagnosis, run.diagnosis.impact
    began, ended = diagnosis.started_at, diagnosis.recovered_at
    times = [f"Began: {_time(began) if began else 'not known'}", f"Investigated: {_time(run.started_at)}"]
    times.append(f"Recovered: {_time(ended) if ended else 'not seen in this run'}")
    times += [f"Lasted: {(ended - began).total_seconds() / 60:.0f} minutes"] if began and ended else []
    sections = {
        "Cause": [
            f"{label}: {text}"
            for label, text in wording.headlines(diagnosis)
            if not label.startswith(("Site", "Impact"))
        ]
        or ["No cause was found."],
        "Impact": [
            in_words(impact) or "Not known.",
            *(
                f"{name}: {', '.join(listed)}"
                for name, listed in (("Sites", impact.sites), ("Devices", impact.devices))
                if listed
            ),
        ],
        "Duration": times,
        "Evidence": [
            f"{wording.mark(claim)}: {claim.text} ({', '.join(each.evidence for each in claim.citations)})"
            for claim in diagnosis.claims
        ],
        **{
            heading: items
            for heading, items in wording.lists(diagnosis).items()
            if heading in ("Not checked", "Next steps")
        },
    }
    blocks = [
        f"## Postmortem: {escaped(diagnosis.summary)}",
        wording.verdict(diagnosis),
        *corrections_in_markdown(run),
        f"> {escaped(diagnosis.question)}",
    ]
    for heading, items in sections.items():
        blocks += [f"### {heading}", "\n".join(f"- {escaped(item)}" for item in items)] if items else []
        blocks += timeline_in_markdown(run) if heading == "Duration" else []
    return "\n\n".join([*blocks, escaped(wording.footer(diagnosis))]) + "\n"

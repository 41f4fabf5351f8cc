"""From what was asked to the Ticket that a run works on."""

from dataclasses import replace
from datetime import datetime

from netops_agent_build.follow_up import Thread, in_hand, says_what_is_wrong
from netops_context.question import read_question
from netops_context.ticket import parse_ticket
from netops_security.redactor import RunRedactor
from netops_security.tokens import PERSONAL_TOKEN
from netops_text.plain import suggest, well_formed
from netops_types import IncidentClass, UsageError
from netops_types.ticket import Ticket


def class_named(slug: str | None) -> IncidentClass | None:
    try:
        return None if slug is None else IncidentClass(slug)
    except ValueError:
        raise UsageError(
            f"--incident-class: there is no class '{slug}'. {suggest(slug or '', IncidentClass)}"
        ) from None


def read_ticket(
    question: str,
    redactor: RunRedactor,
    thread: Thread | None,
    now: datetime,
    since: str | None,
    until: str | None,
    given_class: IncidentClass | None,
) -> Ticket:
    """Raises UsageError."""
    parse_ticket(question, now, since=since, until=until)  # refuse it before any work is spent on it

    def read(said: str) -> Ticket:
        # Playbooks never leave this machine, so they may know who called, but not their password.
        text = redactor.restore(redactor.redact_ticket(well_formed(said)))
        # Whoever is only greeted, or only shaped like a name, is not given as the subscriber.
        personal = [detail for detail in redactor.pseudonyms.values() if detail not in redactor.guessed]
        personal += PERSONAL_TOKEN.findall(text)  # a captured ticket has only pseudonyms
        ticket = parse_ticket(
            text, now, since=since, until=until, incident_class=given_class, personal=personal
        )
        return replace(ticket, aliases=redactor.aliases())

    flags = {"since": since, "until": until, "incident_class": given_class and given_class.value}
    ticket = replace(read(question), flags={name: value for name, value in flags.items() if value})
    if thread is None:
        return ticket
    earlier = [read(each.question) for each in reversed(thread.diagnoses)]
    if redactor.aliases():  # an earlier result may have shown a guess to be a site or a device
        for item in thread.last.diagnosis.evidence:
            redactor.redact(item.output)
    complaints = [each for each in earlier if says_what_is_wrong(each) and not read_question(each)]
    # An alert's words may name no trouble. That it was diagnosed shows that it was a complaint.
    answered = zip(reversed(earlier), thread.diagnoses, strict=True)
    complaints = (
        complaints or [each for each, answer in answered if answer.root_cause and not read_question(each)][:1]
    )
    return in_hand(
        ticket,
        (complaints or earlier)[0 if complaints or read_question(earlier[0]) else -1],
        thread,
        redactor.restore,
    )

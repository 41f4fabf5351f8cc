"""A ticket as a mail thread: its messages, each without its headers and signature."""

import re
from dataclasses import dataclass, field
from itertools import groupby

_QUOTE_MARKS = re.compile(r"(?:> ?)*")
_HEADER = re.compile(
    r"\*?(?:(?P<sender>from|von|de|van)|(?P<subject>subject|betreff|objet|asunto|assunto|onderwerp)"
    r"|to|b?cc|date|sent|reply-to|importance|message-id|received|return-path|mime-version|content-type"
    r"|an|datum|gesendet|à|envoyé|para|fecha|data|enviad[oa](?: el| em)?|aan|verzonden) ?:\*? ?(?P<value>.*)",
    re.IGNORECASE,
)
_ANSWERED = re.compile(r"(?:(?:re|fwd?|aw|wg|tr|rv|enc) ?: ?)+", re.IGNORECASE)
_DIVIDER = re.compile(
    r"-{2,} ?(?:original|forwarded|ursprüngliche|weitergeleitete|mensaje|mensagem|message)\b[^:]{0,60}--"
    r"|begin forwarded message:",
    re.IGNORECASE,
)
# "On 3 Dec, Ann wrote:". Mail programs break a long one in two.
_ATTRIBUTION = re.compile(
    r"^((?:> ?)*+)(?:On|Am|Le|El|Em|Op) (?=[^\n]{0,40}\d)([^\n]{0,200}?(?:\n[^\n]{0,100}?)??"
    r"\b(?:wrote|schrieb|écrit|escribió|escreveu|schreef)\b[^\n:]{0,100}):$",
    re.MULTILINE,
)
_WROTE = "\0"
_SIGN_OFF = re.compile(
    r"(?:^|(?<=[.!?] ))(?:-- ?$|(?:kind |best |warm )?regards\b|(?:yours )?sincerely\b|sent from my\b"
    r"|get outlook for\b|mit freundlichen grü|(?:viele|beste) grüße|cordialement|saludos|atenciosamente"
    r"|this (?:e-?mail|message)\b[^.\n]{0,60}\bconfidential"
    r"|(?:(?:many )?thanks|thank you|cheers|best)(?:[,.!]?$|,(?-i:(?: [A-Z][\w.'-]*){1,3})(?:$|,| [|(-])))",
    re.IGNORECASE | re.MULTILINE,
)
# A signature with no sign-off: a paragraph that opens with a name and a job.
_NAME_AND_JOB = re.compile(
    r"(?<=\n\n)[A-Z][\w'.-]+(?: [A-Z][\w'.-]+){1,2}(?: \| |, | - |\n)(?:[A-Z][\w&-]* ){0,4}"
    r"(?:Manager|Director|Engineer|Technician|Coordinator|Administrator|Officer|Supervisor|Agent|Assistant)\b"
)
_GREETING = re.compile(r"(?:hi|hello|hey|dear|good \w+)\b[^\n.]{0,30}[,!]?\s*", re.IGNORECASE)


@dataclass(frozen=True)
class MailMessage:
    body: str
    author: str = ""
    """Whatever says who wrote it: its From line and its signature."""


@dataclass
class _Lines:
    body: list[str] = field(default_factory=list)
    sender: str = ""
    subject: str = ""


def messages_in(text: str) -> list[MailMessage]:
    """Newest first. A subject that begins "Re:" is as old as the thread, and comes last."""
    found = [each for _, parts in sorted(_by_depth(text).items()) for each in parts]
    stale = [
        MailMessage(each.subject[answered.end() :])
        for each in found
        if (answered := _ANSWERED.match(each.subject))
    ]
    return [message for message in [*map(_signed, found), *stale] if message.body]


def _by_depth(text: str) -> dict[int, list[_Lines]]:
    """A reply may stand above what it quotes, below it, or between its lines."""
    lines = []
    for line in _ATTRIBUTION.sub(_on_one_line, text.replace(_WROTE, " ")).split("\n"):
        marks = _QUOTE_MARKS.match(line)
        assert marks
        lines.append((marks[0].count(">"), line[marks.end() :]))
    found: dict[int, list[_Lines]] = {}
    for at, (depth, line) in enumerate(lines):
        if line.startswith(_WROTE):  # it belongs to the quote that follows it
            lines[at] = next((deep for deep, rest in lines[at + 1 : at + 4] if rest), depth), line
    for depth, run in groupby(lines, key=lambda line: line[0]):
        _add([line for _, line in run], found.setdefault(depth, [_Lines()]))
    return found


def _on_one_line(attribution: re.Match[str]) -> str:
    return attribution[1] + _WROTE + attribution[2].replace("\n", " ")


def _add(lines: list[str], messages: list[_Lines]) -> None:
    for is_header, group in groupby(lines, key=lambda line: bool(_HEADER.fullmatch(line))):
        run = list(group)
        headers = list(filter(None, map(_HEADER.fullmatch, run)))
        sender = next((each["value"] for each in headers if each["sender"]), "")
        subject = next((each["value"] for each in headers if each["subject"]), "")
        # "From: r1" and "To: r2" are the ends of a path, and an alert may have a "Date:".
        if is_header and (subject or "@" in sender):
            if sender:
                messages.append(_Lines(sender=sender))
            messages[-1].subject = subject
            continue
        for line in run:
            if line.startswith(_WROTE):
                messages.append(_Lines(sender=line[1:]))
            elif _DIVIDER.fullmatch(line):
                messages.append(_Lines())
            else:
                messages[-1].body.append(line)


def _signed(lines: _Lines) -> MailMessage:
    text = "\n".join(lines.body).strip()
    greeting = _GREETING.match(text)
    start = greeting.end() + 1 if greeting else 1  # "Hi, thanks!" ends nothing
    ends = [found.start() for each in (_SIGN_OFF, _NAME_AND_JOB) if (found := each.search(text, start))]
    end = min(ends, default=len(text))
    subject = "" if _ANSWERED.match(lines.subject) else lines.subject
    return MailMessage(f"{subject}\n{text[:end]}".strip(), f"{lines.sender}\n{text[end:]}".strip())

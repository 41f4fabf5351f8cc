"""A diagnosis to paste into a ticket. Nothing from a ticket, device or model becomes markup, a link or a mention."""

import re

from netops_report import wording
from netops_types import Diagnosis
from netops_types.text import one_line, printable

_MARKUP = re.compile(r"[\\`*\[\]|~$!#]|(?<![^\W_])_|_(?![^\W_])|^[-+=]")
_NUMBERED = re.compile(r"^(\d+)([.)])(?= |$)")
# Trackers make links and mentions of these whatever the escapes, but not inside code.
_LIVE = re.compile(r"(\S*(?:://|\bwww\.|@)\S*)")


def code(text: str) -> str:
    line = printable(one_line(text))
    fence = "`" * (1 + max(map(len, re.findall("`+", line)), default=0))
    return f"{fence} {line} {fence}" if len(fence) > 1 or not line else f"`{line}`"


def escaped(text: str) -> str:
    def plain(part: str) -> str:
        return _MARKUP.sub(r"\\\g<0>", part).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")

    parts = _LIVE.split(printable(one_line(text)))
    joined = "".join(code(part) if at % 2 else plain(part) for at, part in enumerate(parts))
    return _NUMBERED.sub(r"\1\\\2", joined)


def as_markdown(diagnosis: Diagnosis) -> str:
    blocks = [
        f"## {wording.verdict(diagnosis)}",
        f"> {escaped(diagnosis.question)}",
        escaped(diagnosis.summary),
    ]
    blocks += [f"**{label}:** {escaped(text)}" for label, text in wording.headlines(diagnosis)]
    lines = []
    for claim in diagnosis.claims:
        problems = f" ({escaped('; '.join(claim.problems))})" if claim.problems else ""
        mark = wording.mark(claim) if claim.verified else f"**{wording.mark(claim)}**"
        lines.append(f"- {mark}: {escaped(claim.text)}{problems}")
        lines += [f"  - {escaped(citation.evidence)}: {code(citation.quote)}" for citation in claim.citations]
    blocks += ["### Claims", "\n".join(lines)] if lines else []
    for heading, items in wording.lists(diagnosis).items():
        blocks += [f"### {heading}", "\n".join(f"- {escaped(item)}" for item in items)]
    blocks += [f"**Runbook:** {escaped(link.title)} ({code(link.path)})" for link in diagnosis.runbooks]
    return "\n\n".join([*blocks, escaped(wording.footer(diagnosis))]) + "\n"

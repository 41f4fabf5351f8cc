"""A finished investigation as each kind of webhook takes it."""

import html
import re
from collections.abc import Callable
from typing import Any

from netops_report import wording
from netops_report.markdown import escaped
from netops_service.views import Investigation
from netops_text.plain import one_line, plural, printable

_MAX_CLAIMS, _MAX_QUOTES, _MAX_STEPS, _MAX_GAPS = 5, 2, 3, 3


def message(kind: str, found: Investigation, link: str | None) -> dict[str, Any]:
    if kind == "slack":
        text = _as_text(found, _for_slack, "*", link and f"<{link}|Open the report>")
        return {"text": text, "unfurl_links": False, "unfurl_media": False}
    if kind == "mattermost":
        return {"text": _as_text(found, _for_mattermost, "**", link and f"[Open the report]({link})")}
    # The evidence stays behind the token.
    return found.model_dump(mode="json", exclude={"diagnosis": {"evidence"}}) | {"url": link}


def _as_text(found: Investigation, safe: Callable[[str], str], bold: str, link: str | None) -> str:
    def said(text: str, limit: int = 300) -> str:
        return safe(one_line(printable(text), limit))

    diagnosis = found.diagnosis
    heading = wording.verdict(diagnosis) if diagnosis else "FAILED, with no diagnosis"
    lines = [f"{bold}{heading}{bold}", said(diagnosis.summary if diagnosis else found.error or "", 600)]
    if diagnosis:
        lines += [f"{label}: {said(text)}" for label, text in wording.headlines(diagnosis)]
        lines += [f"Note: {said(found.note)}"] if found.note else []
        for claim in wording.most_telling(diagnosis.claims, _MAX_CLAIMS):
            lines.append(f"{wording.mark(claim)}: {said(claim.text)}")
            for each in claim.citations[:_MAX_QUOTES]:
                where = "Quote from" if each.verified else "NOT FOUND in"
                lines.append(f"{where} {said(each.evidence, 12)}: {said(each.quote, 200)}")
        if (more := len(diagnosis.claims) - _MAX_CLAIMS) > 0:
            lines.append(f"The report has {plural(more, 'more claim')}.")
        lines += [f"Next: {said(step)}" for step in diagnosis.next_steps[:_MAX_STEPS]]
        lists = wording.lists(diagnosis)
        lines += [f"Checked: {said(checked)}" for checked in lists.get("Checked", [])]
        gaps = lists.get("Not checked", [])
        lines += [f"Not checked: {said(gap, 200)}" for gap in gaps[:_MAX_GAPS]]
    origin = f"From {plural(found.alerts, 'alert')}" if found.alerts else "Asked"
    lines.append(f"{origin}{', since resolved' if found.closed_at else ''}: {said(found.question)}")
    return "\n".join([*lines, link or f"Investigation {found.id}"])


def _defused(text: str) -> str:
    """Both chats make mentions and links of bare words, whatever is escaped. These only look like them."""
    text = text.replace("@", "\uff20").replace("://", "[:]//")
    return re.sub(r"\b(www)\.", r"\1[.]", text, flags=re.IGNORECASE)


def _for_slack(text: str) -> str:
    # Slack has no escape for its emphasis, with which a ticket could pass for our heading.
    return html.escape(_defused(text).replace("*", "\u2217").replace("`", "'"), quote=False)


def _for_mattermost(text: str) -> str:
    return escaped(_defused(text))

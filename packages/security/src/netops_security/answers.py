"""Making an answer safe to store and to show. A model can write anything."""

from netops_text.plain import printable
from netops_types.diagnosis import Draft
from netops_types.ports import Redactor

_MAX_CHARACTERS = 4000


def safe_answer(draft: Draft, redactor: Redactor) -> Draft:
    def clean(text: str) -> str:
        return printable(redactor.redact(text))[:_MAX_CHARACTERS]

    safe = draft.model_copy(deep=True)
    safe.summary = clean(safe.summary)
    safe.next_steps = [clean(step) for step in safe.next_steps]
    safe.notes = [clean(note) for note in safe.notes]
    safe.not_checked = [gap.model_copy(update={"reason": clean(gap.reason)}) for gap in safe.not_checked]
    safe.site, safe.subscriber = (name and clean(name) for name in (safe.site, safe.subscriber))
    safe.impact.sites = safe.impact.sites and [clean(site) for site in safe.impact.sites]
    safe.impact.devices = safe.impact.devices and [clean(name) for name in safe.impact.devices]
    for table in safe.tables:
        table.title, table.columns = clean(table.title), [clean(name) for name in table.columns]
        table.rows = [[clean(cell) if isinstance(cell, str) else cell for cell in row] for row in table.rows]
    safe.checked = [clean(sentence) for sentence in safe.checked]
    safe.doubts = [clean(doubt) for doubt in safe.doubts]
    for cause in filter(None, [safe.root_cause, *safe.other_causes]):
        cause.description = clean(cause.description)
        cause.entities = [clean(entity) for entity in cause.entities]
    for claim in safe.claims:
        claim.text = clean(claim.text)
        claim.problems = [clean(problem) for problem in claim.problems]
        # A verified quote is a piece of redacted evidence, and must still match it.
        for citation in (citation for citation in claim.citations if not citation.verified):
            citation.evidence, citation.quote = clean(citation.evidence), clean(citation.quote)
    return safe

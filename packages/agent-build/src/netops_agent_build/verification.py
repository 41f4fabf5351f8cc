"""Checking a stored run again."""

from netops_agent_core.citations import check_draft
from netops_types.records import StoredRun, fingerprints


def what_no_longer_holds(run: StoredRun) -> list[str]:
    diagnosis = run.diagnosis
    now = fingerprints(diagnosis.evidence)
    problems = [
        f"{id} has been {'removed' if id not in now else 'added' if id not in run.fingerprints else 'altered'}."
        for id in run.fingerprints | now
        if run.fingerprints.get(id) != now.get(id)
    ]
    checked = check_draft(diagnosis, diagnosis.evidence, diagnosis.question)
    for number, (before, after) in enumerate(zip(diagnosis.claims, checked.draft.claims, strict=True), 1):
        if before.verified and not after.verified:
            problems.append(f"Claim {number} no longer holds: {'; '.join(after.problems)}.")
    if checked.draft.confidence == "low" != diagnosis.confidence and not problems:
        problems += [f"The answer no longer holds: {problem}." for problem in checked.problems]
    return problems


def as_it_stands(run: StoredRun) -> StoredRun:
    """For showing: a report outlives any warning that was printed beside it."""
    if not (problems := what_no_longer_holds(run)):
        return run
    diagnosis, now = run.diagnosis, fingerprints(run.diagnosis.evidence)
    intact = [item for item in diagnosis.evidence if run.fingerprints.get(item.id) == now[item.id]]
    again = check_draft(diagnosis, intact, diagnosis.question).draft.claims
    claims = [new if old.verified else old for old, new in zip(diagnosis.claims, again, strict=True)]
    notes = [f"This run has changed since it was stored. {problems[0]}", *diagnosis.notes]
    update = {"claims": claims, "confidence": "low", "notes": notes}
    return run.model_copy(update={"diagnosis": diagnosis.model_copy(update=update)})

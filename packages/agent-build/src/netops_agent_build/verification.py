"""Checking a stored run again."""

from collections.abc import Mapping

from netops_agent_core.drafts import check_draft
from netops_types.records import StoredRun, answer_fingerprints, fingerprints


def what_no_longer_holds(run: StoredRun) -> list[str]:
    diagnosis = run.diagnosis
    problems = [
        f"{id} has been {how}." for id, how in _changes(run.fingerprints, fingerprints(diagnosis.evidence))
    ]
    # Only what is false counts: what a later release cannot read was not made untrue by that.
    checked = check_draft(diagnosis, diagnosis.evidence, diagnosis.question, is_by_code=True)
    for number, (before, after) in enumerate(zip(diagnosis.claims, checked.claims, strict=True), 1):
        if before.verified and after.is_false:
            problems.append(f"Claim {number} no longer holds: {'; '.join(after.claim.problems)}.")
    if checked.draft.confidence == "low" != diagnosis.confidence and not problems:
        problems += [f"The answer no longer holds: {problem}." for problem in checked.problems]
    return problems + [f"The answer's {field} has been {how}." for field, how in _edits(run)]


def as_it_stands(run: StoredRun) -> StoredRun:
    """For showing: a report outlives any warning that was printed beside it."""
    if not (problems := what_no_longer_holds(run)):
        return run
    diagnosis, now = run.diagnosis, fingerprints(run.diagnosis.evidence)
    intact = [item for item in diagnosis.evidence if run.fingerprints.get(item.id) == now[item.id]]
    is_as_written = "claims" not in dict(_edits(run))
    again = check_draft(diagnosis, intact, diagnosis.question, is_by_code=is_as_written).draft.claims
    claims = [new if old.verified else old for old, new in zip(diagnosis.claims, again, strict=True)]
    doubted = diagnosis.doubted(f"This run has changed since it was stored. {problems[0]}", "low")
    return run.model_copy(update={"diagnosis": doubted.model_copy(update={"claims": claims})})


def _edits(run: StoredRun) -> list[tuple[str, str]]:
    stored = run.answer_fingerprints
    return [] if stored is None else _changes(stored, answer_fingerprints(run.diagnosis))


def _changes(then: Mapping[str, str], now: Mapping[str, str]) -> list[tuple[str, str]]:
    return [
        (name, "removed" if name not in now else "added" if name not in then else "altered")
        for name in {**then, **now}
        if then.get(name) != now.get(name)
    ]

"""Checking a stored run again."""

from collections.abc import Mapping

from netops_agent_core.drafts import check_draft, check_playbooks_draft
from netops_types.records import StoredRun, answer_fingerprints, fingerprints


def what_no_longer_holds(run: StoredRun) -> list[str]:
    diagnosis = run.diagnosis
    problems = [
        f"{id} has been {how}." for id, how in _changes(run.fingerprints, fingerprints(diagnosis.evidence))
    ]
    # Only what is not in the evidence counts. A later release reads a sentence otherwise, and that changes no run.
    checked = check_playbooks_draft(diagnosis, diagnosis.evidence, diagnosis.question)
    for number, (before, after) in enumerate(zip(diagnosis.claims, checked.claims, strict=True), 1):
        if before.verified and after.is_invented:
            problems.append(f"Claim {number} no longer holds: {'; '.join(after.claim.problems)}.")
    has_its_ticks = all(
        new.claim.verified for old, new in zip(diagnosis.claims, checked.claims, strict=True) if old.verified
    )
    if diagnosis.confidence != "low" and has_its_ticks and not problems and run.answer_fingerprints is None:
        problems += [f"The answer no longer holds: {flaw.reason}." for flaw in checked.flaws]
    return problems + [f"The answer's {field} has been {how}." for field, how in _edits(run)]


def as_it_stands(run: StoredRun) -> StoredRun:
    """For showing: a report outlives any warning that was printed beside it."""
    if not (problems := what_no_longer_holds(run)):
        return run
    diagnosis, now = run.diagnosis, fingerprints(run.diagnosis.evidence)
    intact = [item for item in diagnosis.evidence if run.fingerprints.get(item.id) == now[item.id]]
    check = check_draft if "claims" in dict(_edits(run)) else check_playbooks_draft
    again = check(diagnosis, intact, diagnosis.question).draft.claims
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

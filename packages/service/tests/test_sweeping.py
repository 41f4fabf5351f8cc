"""The service's own sweeps."""

from datetime import timedelta

import pytest

from netops_observability.store import RunStore
from netops_observability.sweeps import SweepStore
from support.agents import state_dir
from support.service import ASK, Receiver, in_process_service, until

pytestmark = pytest.mark.anyio


async def test_they_are_kept_apart_tell_nobody_and_go_after_a_week():
    sweeps = SweepStore(state_dir())
    with Receiver() as receiver:
        async with in_process_service(sweep_every_s=0.05, notify=[{"url": receiver.url}]) as api:
            await until(lambda: sweeps.newest_first()[1:])
            assert (await api.get(ASK)).json()["items"] == []
    run = sweeps.newest_first()[-1].load()
    assert run.diagnosis.root_cause.entities == ["sw-2"]
    assert (receiver.requests, RunStore(state_dir()).ids()) == ([], [])
    assert not (state_dir() / "runs.jsonl").read_text()

    later = run.started_at + timedelta(days=8)
    diagnosis = run.diagnosis.model_copy(update={"run_id": f"{later:%Y%m%d-%H%M%S}-00000000"})
    sweeps.save(run.model_copy(update={"started_at": later, "diagnosis": diagnosis}))
    assert len(sweeps.newest_first()) == 1

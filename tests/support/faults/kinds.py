"""The faults. Each arranges its trial, runs it, and says what it excuses."""

import asyncio
import fcntl
import itertools
import signal
from contextlib import suppress
from dataclasses import replace

import psutil

from support.faults import checks, models
from support.faults.disk import PAGE, SmallDisk
from support.faults.servers import RUBBISH

_SHORT_WAIT_S, _LONGER_WAIT_S = 1.5, 4
_END_RECORD_BYTES = 1000
_REFUSED, _INTERRUPTED = 2, 130


async def _with_bad_servers(trial, how):
    rng, relays = trial.rng, trial.relays
    relays.how = how
    if rng.random() < 0.2:
        relays.at_start = [rng.choice(trial.network.deciding)]
    else:
        relays.share = rng.choice([0.1, 0.2, 0.4])
        if trial.usual:  # a question makes too few calls to leave it to chance
            relays.aimed_at = rng.choice(sorted({call.tool for call in trial.usual.evidence}))
    if rng.random() < 0.25 and trial.job == "complaint":
        trial.use_a_model()
    trial.timeout_s = _LONGER_WAIT_S if trial.usual else _SHORT_WAIT_S
    return await trial.run()


async def server_dies(trial):
    return await _with_bad_servers(trial, "die")


async def server_hangs(trial):
    return await _with_bad_servers(trial, "hang")


async def server_sends_rubbish(trial):
    return await _with_bad_servers(trial, trial.rng.choice(list(RUBBISH)))


async def real_server_is_killed_or_frozen(trial):
    """A bundled server's own process, as it asks its system something."""
    id = trial.rng.choice([id for id in trial.network.deciding if id in trial.network.apis])
    number, countdown = trial.rng.choice([signal.SIGKILL, signal.SIGSTOP]), trial.rng.randint(1, 4)
    api, requests = trial.network.apis[id], itertools.count(1)
    as_usual = api.intercept

    def intercept(request):
        for process in checks.working_in(trial.folder) if next(requests) == countdown else ():
            if process.info["name"] == f"{id}-mcp":
                with suppress(psutil.NoSuchProcess):
                    process.send_signal(number)
                    trial.struck = True
        return as_usual(request)

    api.intercept, trial.real_servers, trial.timeout_s = intercept, [id], _SHORT_WAIT_S
    return await trial.run()


async def _with_real_servers(trial, is_victim, pause_s):
    number = trial.rng.choice([signal.SIGKILL, signal.SIGSTOP])

    async def strike():
        while not (victims := list(filter(is_victim, checks.working_in(trial.folder)))):
            await asyncio.sleep(0.02)
        await asyncio.sleep(pause_s)
        with suppress(psutil.NoSuchProcess):
            trial.rng.choice(victims).send_signal(number)
            trial.struck = True

    trial.real_servers, trial.timeout_s = trial.network.systems, _LONGER_WAIT_S
    return await trial.run(strike)


async def fork_is_killed_or_frozen(trial):
    """Every server is real. One is struck as it starts, or in its first calls."""
    names = [f"{id}-mcp" for id in trial.rng.sample(trial.network.systems, 3)]
    return await _with_real_servers(trial, lambda each: each.info["name"] in names, trial.rng.uniform(0, 0.5))


async def fork_parent_is_killed_or_frozen(trial):
    """Before it has forked, between two forks, or after the last."""

    def is_parent(process):
        is_of_the_family = "netops_mcp_client.fork_parent" in (process.info["cmdline"] or ())
        return is_of_the_family and not process.info["name"].endswith("-mcp")

    return await _with_real_servers(trial, is_parent, trial.rng.uniform(0, 2))


async def _with_a_bad_model(trial, replies):
    rng = trial.rng
    before = [[("recall_evidence", {"id": "E1"})]] * rng.randint(0, 1)
    api = trial.use_a_model(before, [rng.choice(replies)] * rng.choice([1, 99]))
    trial.env |= {
        "NETOPS_LLM__TIMEOUT_S": str(models.PATIENCE_S),
        "NETOPS_CONTEXT__PREFETCH": str(rng.random() < 0.75),
    }
    after = await trial.run()
    trial.struck = len(api.requests) > len(before)
    return after


async def model_errors(trial):
    return await _with_a_bad_model(trial, models.ERRORS)


async def model_cuts_off(trial):
    return await _with_a_bad_model(trial, models.CUTS)


async def signal_arrives(trial):
    """At any moment from the interpreter's start to the servers' end, and sometimes again and again."""
    rng = trial.rng
    number = rng.choice([signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
    records, delay_s = rng.choice([(0, 1.5), (1, 1), (rng.randint(2, 20), 0.05), (10**6, 0.6)])
    pauses = [rng.uniform(0, delay_s), *(rng.uniform(0, 0.2) for _ in range(rng.choice([0, 0, 1, 8])))]
    if rng.random() < 0.25:
        trial.use_a_model()

    async def send():
        await trial.after_records(records)
        for pause in pauses:
            await asyncio.sleep(pause)
            trial.signal(number)
            trial.struck = True

    trial.from_scratch = True
    after = await trial.run(send)
    return replace(after, could_write=number != signal.SIGKILL, statuses=(0, 1, 3, _INTERRUPTED, -number))


async def _with_a_bad_disk(trial, spoil):
    disk = trial.exits.enter_context(SmallDisk(trial.folder / "disk"))
    trial.disk, records = disk.path, trial.rng.choice([0, 1, trial.rng.randint(2, 12)])
    if records:  # earlier runs have left the ledger to end anywhere in a page
        trial.state.mkdir()
        padding = "x" * trial.rng.randrange(PAGE)
        trial.ledger.write_text(f'{{"run_id":"earlier","terminated_by":"error","error":"{padding}"}}\n')

    async def meanwhile():
        while trial.ledger.read_bytes().count(b"\n") <= records:
            await asyncio.sleep(0.005)
        spoil(disk)

    if not records:
        spoil(disk)
    after = await trial.run(meanwhile if records else None)
    trial.struck = disk.free_bytes < 64 * PAGE
    # A run that cannot make its key or its ledger is refused before it begins.
    return replace(after, statuses=(0, 1, 3, _REFUSED)), disk


async def disk_is_full(trial):
    pages_left = trial.rng.choice([0, 0, 1, 2, 5, 12, 30])
    after, disk = await _with_a_bad_disk(trial, lambda disk: disk.fill(pages_left))
    in_last_page = -trial.ledger.stat().st_size % PAGE if trial.ledger.exists() else 0
    return replace(after, could_write=disk.free_bytes + in_last_page >= _END_RECORD_BYTES)


async def disk_is_read_only(trial):
    after, _ = await _with_a_bad_disk(trial, SmallDisk.make_read_only)
    return replace(after, could_write=False)


async def log_is_full(trial):
    """Standard error goes to a full disk, as from cron."""
    trial.stderr, trial.struck = "/dev/full", True
    return await trial.run()


async def ledger_is_held(trial):
    """By a process that was stopped, as Ctrl-Z does, in the middle of a write."""
    trial.state.mkdir()
    fcntl.flock(trial.exits.enter_context(trial.ledger.open("ab")), fcntl.LOCK_EX)
    trial.struck = True
    return await trial.run()


async def twenty_share_a_ledger(trial):
    trial.struck, trial.patience_s = True, 600
    return await trial.run(copies=20)


NEED_A_MOUNT = (disk_is_full, disk_is_read_only)
OF_SERVERS = (
    server_dies,
    server_hangs,
    server_sends_rubbish,
    fork_is_killed_or_frozen,
    fork_parent_is_killed_or_frozen,
)
"""These strike questions and sweeps too, and either network."""
_IN_A_HUNDRED = {
    server_dies: 14,
    server_hangs: 8,
    server_sends_rubbish: 20,
    real_server_is_killed_or_frozen: 2,
    fork_is_killed_or_frozen: 8,
    fork_parent_is_killed_or_frozen: 6,
    model_errors: 9,
    model_cuts_off: 6,
    signal_arrives: 12,
    disk_is_full: 8,
    disk_is_read_only: 3,
    log_is_full: 2,
    ledger_is_held: 1,
    twenty_share_a_ledger: 1,
}
FAULTS = list(_IN_A_HUNDRED)
_TURNS = [fault for fault, count in _IN_A_HUNDRED.items() for _ in range(count)]


def fault_of(seed):
    """Any hundred seeds in a row have them all, and neighbours differ."""
    return _TURNS[seed * 37 % len(_TURNS)]

"""Runs Workbench's jobs, one at a time, each in a child process and a folder of its own."""

import json
import os
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from netops_agent_build.logs import passing_redactor
from netops_bench_cases import artifact
from netops_bench_cases.environment import cases_root, check_reasoning, variable
from netops_bench_cases.library import file_of, first_problem, load_case
from netops_bench_cases.players import REFERENCE, SCRIPTED
from netops_bench_cases.workbench import ClaimedJob, Orders, RefusedError, Workbench, WorkbenchDownError
from netops_config.settings import Settings
from netops_config.variables import check_url
from netops_formats.files import decode_text, user_path
from netops_text.plain import one_line
from netops_types import UsageError

_ERRORS = "stderr.log"


@dataclass(frozen=True)
class Pace:
    poll_s: float = 2
    heartbeat_s: float = 5
    lease_s: float = 30
    grace_s: float = 3
    """For a stopped child to write its trace."""


@dataclass(frozen=True, kw_only=True)
class Worker:
    settings: Settings
    command: Sequence[str]
    """How to start `netops-eval case run`."""
    say: Callable[[str], None]
    out: Path | None = None
    only_provider: str | None = None
    only_model: str | None = None
    pace: Pace = Pace()

    def work(self, *, once: bool) -> None:
        """Raises UsageError, and with `once` RuntimeError when Workbench fails. Otherwise it waits that out."""
        url = variable(self.settings, "WORKBENCH_URL", "http://localhost:8080")
        check_url(url, "WORKBENCH_URL")
        worker_id = variable(self.settings, "NETAGENT_WORKER_ID", f"{socket.gethostname()}-{os.getpid()}")
        if not (worker_id.isascii() and worker_id.isprintable() and len(worker_id) <= 160):
            raise UsageError("NETAGENT_WORKER_ID: use at most 160 plain ASCII characters.")
        staging, last_trouble = self._staging(), ""
        with closing(Workbench(url, worker_id)) as workbench:
            while True:
                claim = None
                try:
                    if claim := workbench.claim():
                        self.say(f"Job {claim.job_id}: {_Job(self, workbench, claim).run(staging)}")
                    elif once:
                        self.say("No job is waiting.")
                    last_trouble = ""
                except (RefusedError, WorkbenchDownError) as error:
                    if once:
                        raise
                    if str(error) != last_trouble:
                        self.say(last_trouble := str(error))
                if once:
                    return
                if claim is None:
                    time.sleep(self.pace.poll_s)

    def _staging(self) -> Path:
        """Checked before the first claim, or a worker in the wrong folder would fail the whole queue."""
        if not (root := cases_root(self.settings)).is_dir():
            raise UsageError(f"{root}: there is no such folder of cases. Set NETAGENT_CASES_ROOT.")
        named = variable(self.settings, "NETAGENT_WORKER_STAGING_ROOT", "experiments/worker")
        staging = user_path(self.out or named).absolute()
        try:
            staging.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=staging).close()
        except OSError as error:
            raise UsageError(f"{staging}: cannot be written: {error.strerror}. Give another --out.") from None
        return staging


class _Job:
    def __init__(self, worker: Worker, workbench: Workbench, claim: ClaimedJob) -> None:
        self._worker, self._workbench, self._claim, self._pace = worker, workbench, claim, worker.pace
        self._claimed = self._renewed = time.monotonic()

    def run(self, staging: Path) -> str:
        """How the job ended."""
        try:
            orders = Orders.model_validate(self._claim.model_extra)
            file = self._checked_case(orders)
            folder = Path(tempfile.mkdtemp(prefix=f"job-{self._claim.job_id}-", dir=staging))
            with self._child(orders, file, folder) as child:
                status = self._supervise(child, self._claimed + orders.timeout_seconds)
        except ValidationError as error:
            return self._fail(f"The job's {first_problem(error)}")
        except (UsageError, OSError) as error:
            return self._fail(str(error))
        except KeyboardInterrupt:
            with suppress(RefusedError, WorkbenchDownError):
                self._workbench.tell(self._claim, "fail", self._failure("The worker was stopped."))
            raise
        if status == "CANCEL_REQUESTED":
            return self._tell("cancelled")
        if status is None:
            return self._fail(f"The run was stopped after {orders.timeout_seconds:g} s.", timed_out=True)
        if status != "RUNNING":
            return f"{status}, so its run was stopped."
        return self._upload(folder, child.returncode)

    def _checked_case(self, orders: Orders) -> Path:
        check_reasoning(orders.provider, orders.reasoning_mode)
        if orders.provider == SCRIPTED and orders.model != REFERENCE:
            raise UsageError(f"A scripted job's model must be {REFERENCE}.")
        for only, claimed in (
            (self._worker.only_provider, orders.provider),
            (self._worker.only_model, orders.model),
        ):
            if only and only != claimed and orders.provider != SCRIPTED:
                raise UsageError(f"This worker runs only {only}, not {claimed}.")
        root = cases_root(self._worker.settings)
        file = file_of(orders.case_id, root)
        if load_case(file, root).live:  # Workbench has no authentication
            raise UsageError(f"{orders.case_id} is a live case, which a worker never runs.")
        return file.absolute()

    @contextmanager
    def _child(self, orders: Orders, file: Path, folder: Path) -> Iterator[subprocess.Popen[bytes]]:
        player = [f"--backend={orders.provider}", f"--model={orders.model}"]
        variables = {
            "NETAGENT_MAX_TURNS": str(orders.max_turns),
            "NETAGENT_REASONING_MODE": orders.reasoning_mode,
        }
        with (folder / _ERRORS).open("wb") as errors:
            child = subprocess.Popen(
                [
                    *self._worker.command,
                    str(file),
                    f"--out={folder}",
                    *(["--scripted"] if orders.provider == SCRIPTED else player),
                ],
                cwd=folder,
                env=os.environ | variables,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=errors,
                start_new_session=True,
            )
        try:
            yield child
        finally:
            try:
                child.terminate()
                _ends_within(child, self._pace.grace_s)
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(child.pid, signal.SIGKILL)
                child.wait()

    def _supervise(self, child: subprocess.Popen[bytes], deadline: float) -> str | None:
        """RUNNING once the child has ended, None at the deadline, or else why it must be stopped."""
        while (status := self._heartbeat()) == "RUNNING":
            if _ends_within(child, min(self._pace.heartbeat_s, deadline - time.monotonic())):
                break
            if time.monotonic() >= deadline:
                return None
        return status

    def _heartbeat(self) -> str:
        try:
            status = self._workbench.tell(self._claim, "heartbeat")
        except (RefusedError, WorkbenchDownError) as error:
            if isinstance(error, WorkbenchDownError) and self._holds_lease:
                return "RUNNING"
            raise type(error)(
                f"Job {self._claim.job_id} lost its lease, and its run was stopped. {error}"
            ) from None
        self._renewed = time.monotonic()
        return status

    @property
    def _holds_lease(self) -> bool:
        return time.monotonic() - self._renewed < self._pace.lease_s

    def _upload(self, folder: Path, exit_status: int) -> str:
        if found := next(folder.glob(f"*/{artifact.FILE}"), None):
            try:
                return f"{self._tell('complete', found.read_bytes())}. Its run is {found}"
            except RefusedError as error:
                return self._fail(str(error))
        # Redacted before it is cut: half a secret is not recognised.
        said = passing_redactor(self._worker.settings).redact(decode_text((folder / _ERRORS).read_bytes()))
        return self._fail(f"The run exited with status {exit_status}, and left no run.json. {said[-1500:]}")

    def _failure(self, message: str, *, timed_out: bool = False) -> bytes:
        said = one_line(passing_redactor(self._worker.settings).redact(message))
        return json.dumps(
            {"message": artifact.within(said, artifact.MAX_MESSAGE), "timedOut": timed_out}
        ).encode()

    def _fail(self, message: str, *, timed_out: bool = False) -> str:
        body = self._failure(message, timed_out=timed_out)
        return f"{self._tell('fail', body)}. {json.loads(body)['message']}"

    def _tell(self, route: str, body: bytes | None = None) -> str:
        """Every route that ends a job can be repeated, so a short outage loses no result."""
        while True:
            try:
                return self._workbench.tell(self._claim, route, body)
            except WorkbenchDownError:
                if not self._holds_lease:
                    raise
                time.sleep(self._pace.poll_s)


def _ends_within(child: subprocess.Popen[bytes], seconds: float) -> bool:
    with suppress(subprocess.TimeoutExpired):
        child.wait(max(seconds, 0))
    return child.returncode is not None

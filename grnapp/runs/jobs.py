"""Background jobs. They belong to the process, so any browser tab finds them again."""

from __future__ import annotations

import atexit
import logging
import os
import sys
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Literal, TypeAlias

from grnapp.engine.executors import open_executor
from grnapp.engine.progress import CancelledError, Monitor, Progress
from grnapp.errors import InputError
from grnapp.parallel import in_background
from grnapp.runs.computing import compute, explained, record_stop
from grnapp.runs.learning import learn_from_prior
from grnapp.runs.locks import claim
from grnapp.runs.run import Run

JobStatus: TypeAlias = Literal["queued", "running", "finished", "cancelled", "failed"]
Work: TypeAlias = Callable[[Monitor], object]
Ending: TypeAlias = Callable[[BaseException | None], None]

_NICENESS = 10
_EXIT_SECONDS = 2.0


class Job:
    """The computing of a run, or of a named task that adds to one. Any thread may use it."""

    def __init__(self, run_id: str, task: str | None, work: Work, ending: Ending | None) -> None:
        self.run_id, self.task = run_id, task
        self.status: JobStatus = "queued"
        self.error = ""
        """Why it failed, in words for users."""
        self._work: Work | None = work
        self._ending = ending
        self._monitor = Monitor()
        self._interruption: SystemExit | None = None
        self._ended = threading.Event()
        self._taken = threading.Lock()

    @property
    def progress(self) -> Progress:
        return self._monitor.progress

    @property
    def active(self) -> bool:
        return self.status in ("queued", "running")

    def cancel(self) -> None:
        """Returns at once; `wait` tells when the job has stopped."""
        self._monitor.cancel()
        self._perform()  # A job that is still queued ends here and now.

    def interrupt(self) -> None:
        """As `cancel`, where it is the program that stops and not the user."""
        self._interruption = SystemExit()
        self.cancel()

    def wait(self, timeout: float | None = None) -> bool:
        """Whether the job has ended, in any way."""
        return self._ended.wait(timeout)

    def _perform(self) -> None:
        if not self._taken.acquire(blocking=False) or self._work is None:
            return
        status: JobStatus = "finished"
        fault: BaseException | None = None
        try:
            self._monitor.checkpoint()
            self.status = "running"
            self._work(self._monitor)
        except CancelledError as error:
            status, fault = "cancelled", self._interruption or error
        except BaseException as error:
            status, fault, self.error = "failed", error, explained(error)
            if not isinstance(error, InputError):
                logging.getLogger(__name__).exception("The job for run %s failed.", self.run_id)
        try:
            if self._ending:
                self._ending(fault)
        finally:
            self._work = self._ending = None  # They hold the data.
            self.status = status
            self._ended.set()


class JobQueue:
    """Runs go one at a time, since each uses every core.

    Tasks wait in a line of their own, so that a quick check is not stuck behind a long run.
    """

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._jobs: dict[tuple[str, str | None], Job] = {}
        self._runs: deque[Job] = deque()
        self._tasks: deque[Job] = deque()

    def submit(self, run: Run, *, workers: int | None = None, scheduler: str | None = None) -> Job:
        """Start or resume a run, or return the job that is already at it.

        Raises `BusyRunError` if another process is computing it.
        """

        def work(monitor: Monitor) -> None:
            with open_executor(workers, scheduler, monitor.checkpoint) as executor:
                compute(run, executor, monitor)
            learn_from_prior(run, workers, monitor)

        def ending(fault: BaseException | None) -> None:
            try:
                if fault and not run.finished:  # Also when it never started.
                    record_stop(run, fault, run.seconds)
            finally:
                lock.release()

        with self._lock:
            if (job := self.find(run.id)) and job.active:
                return job
            lock = claim(run.folder)
            return self._enqueue(Job(run.id, None, work, ending), self._runs)

    def submit_task(self, run: Run, task: str, work: Work) -> Job:
        """Call `work(monitor)` in the background, unless this run's task is already under way.

        The work keeps its result in `run.attachments`. It reports to the monitor (`expect`, then
        `advance` or `part`) and calls its `checkpoint` often.
        """
        with self._lock:
            if (job := self.find(run.id, task)) and job.active:
                return job
            return self._enqueue(Job(run.id, task, work, None), self._tasks)

    def find(self, run_id: str, task: str | None = None) -> Job | None:
        """The latest job in this process for a run, or for one of its tasks."""
        return self._jobs.get((run_id, task))

    def active(self) -> list[Job]:
        """Every owner's running and queued jobs: runs in their order, then tasks."""
        with self._lock:
            return [job for job in (*self._runs, *self._tasks) if job.active]

    def ahead_of(self, job: Job) -> int:
        """How many jobs must end before this one starts."""
        line = [other for other in self.active() if (other.task is None) == (job.task is None)]
        return line.index(job) if job in line else 0

    def stop(self, run_id: str | None = None, timeout: float = _EXIT_SECONDS) -> None:
        """Interrupt the jobs of one run or of all, and give them a moment to keep their work."""
        jobs = [job for job in self.active() if run_id in (None, job.run_id)]
        for job in reversed(jobs):
            job.interrupt()
        for job in jobs:
            job.wait(timeout)

    def _enqueue(self, job: Job, line: deque[Job]) -> Job:
        self._jobs[job.run_id, job.task] = job
        line.append(job)
        if len(line) == 1:
            in_background(partial(self._serve, line))
        return job

    def _serve(self, line: deque[Job]) -> None:
        _give_way()
        while True:
            line[0]._perform()
            with self._lock:
                line.popleft()
                if not line:
                    return


def _give_way() -> None:
    """Let pages and the browser go first. Only Linux does this for a thread and its offspring."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(_NICENESS)


_QUEUE = JobQueue()
atexit.register(_QUEUE.stop)


def job_queue() -> JobQueue:
    """The process's one queue."""
    return _QUEUE

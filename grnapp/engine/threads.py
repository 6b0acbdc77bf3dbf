"""Runs blocks on this machine's cores."""

import threading
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from queue import SimpleQueue

import joblib
import scipy.linalg  # noqa: F401 - loads SciPy's own BLAS, so that the limit below reaches it.
from threadpoolctl import ThreadpoolController

from grnapp.arrays import Floats
from grnapp.engine.blocks import Block
from grnapp.engine.progress import CancelledError
from grnapp.errors import InputError
from grnapp.methods.base import Checkpoint, Solver
from grnapp.parallel import awaited, fulfil, in_background

_GRACE_SECONDS = 0.5
"""How long abandoned blocks are waited for. Slower ones stop by themselves, later."""

_libraries = cache(ThreadpoolController)  # Finding them takes milliseconds.
_blas_lock = threading.Lock()
_blas_limit = ExitStack()
_blas_users = 0


@contextmanager
def serial_blas() -> Iterator[None]:
    """Hold BLAS to one thread, since its rounding depends on their number. Runs may overlap."""
    global _blas_users
    with _blas_lock:
        if not _blas_users:
            _blas_limit.enter_context(_libraries().limit(limits=1, user_api="blas"))
        _blas_users += 1
    try:
        yield
    finally:
        with _blas_lock:
            _blas_users -= 1
            if not _blas_users:
                _blas_limit.close()


class Threads:
    """The local executor. By default it uses every core that this process is allowed."""

    def __init__(self, workers: int | None = None) -> None:
        if workers is not None and workers < 1:
            raise InputError(f"The number of workers must be at least 1, not {workers}.")
        self.workers: int = workers or joblib.cpu_count()

    def results(
        self, solver: Solver, blocks: Sequence[Block], checkpoint: Checkpoint
    ) -> Generator[Floats]:
        """Each block's scores, in the order of `blocks`."""
        abandoned = threading.Event()

        def stop_if_unwanted() -> None:
            checkpoint()
            if abandoned.is_set():
                raise CancelledError

        waiting: SimpleQueue[tuple[Future[Floats], Block] | None] = SimpleQueue()

        def score(block: Block) -> Floats:
            stop_if_unwanted()
            return solver.score(block.targets, block.draws, stop_if_unwanted)

        def work() -> None:
            for future, block in iter(waiting.get, None):
                fulfil(future, partial(score, block))

        threads = [in_background(work) for _ in range(min(self.workers, len(blocks)))]
        running: deque[Future[Floats]] = deque()
        try:
            for block in blocks:
                running.append(Future())
                waiting.put((running[-1], block))
                if len(running) > 2 * self.workers:  # Bounds the results that wait in memory.
                    yield awaited(running.popleft(), checkpoint)
            while running:
                yield awaited(running.popleft(), checkpoint)
        finally:
            abandoned.set()
            for _ in threads:
                waiting.put(None)
            wait(threads, _GRACE_SECONDS)

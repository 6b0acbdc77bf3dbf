"""Work on other threads that a cancelled run, or a closing program, need not wait for."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeAlias, TypeVar

Result = TypeVar("Result")
Checkpoint: TypeAlias = Callable[[], None]
"""Called between pieces of work; it raises when the run has been cancelled."""

POLL_SECONDS = 0.1


def fulfil(future: Future[Result], work: Callable[[], Result]) -> None:
    try:
        future.set_result(work())
    except BaseException as error:
        future.set_exception(error)


def in_background(work: Callable[[], Result]) -> Future[Result]:
    """Unlike a ThreadPoolExecutor's threads, this one does not hold up the program's exit."""
    future: Future[Result] = Future()
    threading.Thread(target=fulfil, args=(future, work), name="grnapp", daemon=True).start()
    return future


def awaited(future: Future[Result], checkpoint: Checkpoint) -> Result:
    """The result, unless `checkpoint` raises first: compiling and factorising never call it."""
    while not wait([future], POLL_SECONDS).done:
        checkpoint()
    return future.result()

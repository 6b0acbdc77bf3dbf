"""Runs blocks on a Dask cluster.

Preparing, each method's set-up and adding up stay on this machine. So `regulon` and the default,
unless it is lagged, gain nothing: their set-up is all their work.
"""

import secrets
from collections import deque
from collections.abc import Generator, Sequence
from concurrent.futures import CancelledError as LostError
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any

import distributed

from grnapp.arrays import Floats
from grnapp.engine.blocks import Block
from grnapp.engine.shipping import Shipment, score_block
from grnapp.errors import InputError
from grnapp.methods.base import Checkpoint, Solver
from grnapp.methods.problem import Problem
from grnapp.parallel import awaited, in_background

_CONNECT_SECONDS = 10
_SHIPPING_ATTEMPTS = 3
_RECOUNT_EVERY_BLOCKS = 16


class Cluster:
    """The executor for the Dask scheduler at an address. It waits while there are no workers."""

    workers = 1

    def __init__(self, address: str, checkpoint: Checkpoint = lambda: None) -> None:
        self._address = address
        connect = partial(
            distributed.Client, address, timeout=_CONNECT_SECONDS, set_as_default=False
        )
        try:
            self._client: Any = awaited(in_background(connect), checkpoint)
        except (OSError, ValueError) as error:
            raise InputError(
                f"No Dask scheduler answers at '{address}'. Give the address that it printed "
                "when it started, such as tcp://HOST:8786."
            ) from error
        self._problem: tuple[str, Problem] | None = None
        self._shipped: set[str] = set()

    def results(
        self, solver: Solver, blocks: Sequence[Block], checkpoint: Checkpoint
    ) -> Generator[Floats]:
        """Each block's scores, in the order of `blocks`."""
        name, running, waiting = "", deque[Any](), iter(blocks)
        try:
            name = awaited(in_background(partial(self._ship_solver, solver)), checkpoint)
            for position in range(len(blocks)):
                if position % _RECOUNT_EVERY_BLOCKS == 0 or len(running) <= 2:
                    # Enough to keep all threads busy, however many come and go, and no more:
                    # finished blocks wait in the workers' memory for their turn.
                    window = 3 * sum(self._client.nthreads().values()) + 2
                for block in islice(waiting, max(0, window - len(running))):
                    running.append(self._client.submit(score_block, name, block, pure=False))
                # Dask's own timeout would also cut short the fetching, and start it again.
                scores = awaited(in_background(running[0].result), checkpoint)
                running.popleft()
                yield scores
        except (OSError, LostError) as error:
            raise InputError(
                f"The connection to the scheduler at '{self._address}' was lost. Finished blocks "
                "are kept, so the run can be resumed."
            ) from error
        finally:
            for future in running:
                future.release()
            self._withdraw(name)

    def close(self) -> None:
        for name in list(self._shipped):
            self._withdraw(name)
        self._client.close()

    def _ship_solver(self, solver: Solver) -> str:
        if self._problem is None or self._problem[1] is not solver.problem:
            if self._problem:
                self._withdraw(self._problem[0])
            self._problem = self._ship(Shipment(solver.problem)), solver.problem
        return self._ship(Shipment(solver, self._problem))

    def _ship(self, shipment: Shipment) -> str:
        name = f"grnapp-{secrets.token_hex(8)}"
        self._shipped.add(name)
        for attempts_left in reversed(range(_SHIPPING_ATTEMPTS)):
            try:
                self._client.register_plugin(shipment, name=name)
                break
            except ModuleNotFoundError as error:
                raise InputError(f"Install grnapp on the cluster too: {error}.") from error
            except OSError:  # Dask also raises this for a worker that has just died.
                if not attempts_left or self._client.status != "running":
                    raise
        return name

    def _withdraw(self, name: str) -> None:
        if name in self._shipped and self._client.status == "running":
            self._shipped.remove(name)
            with suppress(OSError, ValueError, KeyError):  # A lost worker has nothing to clear.
                self._client.unregister_worker_plugin(name)

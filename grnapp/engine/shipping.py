"""Gets a problem and its solvers to a cluster's workers, and scores blocks there."""

import io
import pickle
from typing import Any

import cloudpickle  # type: ignore[import-untyped]
from distributed import Worker, WorkerPlugin, get_worker
from numba.extending import is_jitted

from grnapp.arrays import Floats
from grnapp.engine.blocks import Block
from grnapp.engine.progress import CancelledError
from grnapp.engine.threads import serial_blas
from grnapp.errors import InputError
from grnapp.methods.problem import Problem
from grnapp.version import __version__


class Shipment(WorkerPlugin):
    """Dask hands a plugin once to each worker, also to those that join or restart later."""

    def __init__(self, content: object, problem: tuple[str, Problem] | None = None) -> None:
        """`problem` names an earlier shipment, which `content` refers to without a second copy."""
        file = io.BytesIO()
        _Packer(file, problem).dump(content)
        self._packed, self._version = file.getvalue(), __version__
        self._content: Any = None

    def content(self, worker: Worker) -> Any:
        if self._content is None:
            if self._version != __version__:
                raise InputError(
                    f"A worker has grnapp {__version__} and this machine has {self._version}. "
                    "Install the same version on both."
                )
            self._content = _Unpacker(self._packed, worker).load()
        return self._content


def score_block(shipment: str, block: Block) -> Floats:
    """Runs on a worker."""
    worker = get_worker()

    def stop_if_withdrawn() -> None:
        if shipment not in worker.plugins:
            raise CancelledError

    stop_if_withdrawn()
    solver = _content(worker, shipment)
    with serial_blas():
        scores: Floats = solver.score(block.targets, block.draws, stop_if_withdrawn)
    return scores


def _content(worker: Worker, name: str) -> Any:
    shipment = worker.plugins[name]
    assert isinstance(shipment, Shipment)
    return shipment.content(worker)


class _Packer(cloudpickle.Pickler):  # type: ignore[misc]
    def __init__(self, file: io.BytesIO, problem: tuple[str, Problem] | None) -> None:
        super().__init__(file)
        self._problem = problem

    def persistent_id(self, item: object) -> str | None:
        return self._problem[0] if self._problem and item is self._problem[1] else None

    def reducer_override(self, item: Any) -> Any:
        # Kernels go by name. Sent whole, they would be compiled anew, past the worker's cache.
        if is_jitted(item):
            return item.py_func.__qualname__
        return super().reducer_override(item)


class _Unpacker(pickle.Unpickler):
    def __init__(self, packed: bytes, worker: Worker) -> None:
        super().__init__(io.BytesIO(packed))
        self._worker = worker

    def persistent_load(self, name: str) -> Any:
        return _content(self._worker, name)

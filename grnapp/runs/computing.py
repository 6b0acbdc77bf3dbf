"""Computes a saved run, keeping its work as it goes."""

import hashlib
import json
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace

from grnapp.arrays import Floats
from grnapp.disk.sharing import remove
from grnapp.engine.blocks import Block
from grnapp.engine.progress import CancelledError, Monitor
from grnapp.engine.solving import Executor, Tally
from grnapp.errors import InputError
from grnapp.inference.running import run_recipe, versions
from grnapp.kernels.compiling import SOURCES
from grnapp.methods.recipe import Member
from grnapp.ranking.ranking import Ranking
from grnapp.runs.files import DamagedRunError, read_parcel, write_parcel
from grnapp.runs.records import FinishedMember, Part, Result, Stop
from grnapp.runs.run import Run
from grnapp.runs.saved_scores import write_scores


def compute(
    run: Run,
    executor: Executor,
    monitor: Monitor,
    on_save_error: Callable[[OSError], None] | None = None,
) -> Ranking:
    """Do what is left of the run. The caller holds its lock.

    A file that cannot be written fails the run, unless `on_save_error` is given: that is then
    told, and the run goes on without saving.
    """
    if run.finished and (ranking := run.ranking()):
        return ranking
    journal = _Journal(run, on_save_error)
    try:
        journal.begin()
        ranking = run_recipe(
            run.data,
            run.recipe.build(),
            seed=run.seed,
            executor=executor,
            monitor=monitor,
            journal=journal,
        )
        journal.save_result(ranking)
    except BaseException as error:
        record_stop(run, error, journal.seconds)
        raise
    inferred = replace(run.provenance(run.recipe), is_partial=False)  # Even if saving failed.
    return ranking.inferred_as(inferred)


def record_stop(run: Run, error: BaseException, seconds: float) -> None:
    if isinstance(error, SystemExit):
        stop = Stop(status="interrupted", seconds=seconds)
    elif isinstance(error, CancelledError | KeyboardInterrupt):
        stop = Stop(status="cancelled", seconds=seconds)
    else:
        stop = Stop(status="failed", error=explained(error), seconds=seconds)
    with suppress(OSError):  # On a full disk, the run will show as interrupted.
        stop.write(run.stop_file)


def explained(error: BaseException) -> str:
    if isinstance(error, InputError | FloatingPointError):
        return str(error)
    if isinstance(error, MemoryError):
        return "The computer ran out of memory. Close other programs, or use fewer genes."
    if isinstance(error, OSError):
        return f"The work could not be saved: {error.strerror or error}."
    return f"{type(error).__name__}: {error}"


class _Journal:
    def __init__(self, run: Run, on_save_error: Callable[[OSError], None] | None) -> None:
        self._run, self._on_save_error = run, on_save_error
        self._start = time.monotonic() - run.seconds
        self._gave_up = False
        self._raw: dict[str, Floats] = {}

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._start

    def begin(self) -> None:
        with self._saving():
            remove(self._run.stop_file)

    def load_member(self, name: str) -> tuple[Ranking, float] | None:
        try:
            raw = self._run.raw(name)
        except InputError:  # Unfinished or damaged: either way it is computed.
            return None
        self._raw[name] = raw.scores
        return raw, FinishedMember.read(self._run.member_file(name, ".json")).cost

    def save_member(self, member: Member, raw: Ranking, cost: float) -> None:
        if self._gave_up:
            return
        self._raw[member.name] = raw.scores
        with self._saving():
            write_scores(self._run.member_file(member.name, ".npy"), raw.scores)
            FinishedMember(
                method=member.name,
                directed=raw.directed,
                regulators=raw.regulators,
                targets=raw.targets,
                cost=cost,
                parameters=member.parameters.model_dump(mode="json"),
                versions=versions(),
            ).write(self._run.member_file(member.name, ".json"))
            remove(self._run.member_file(member.name, "-tally.npz"))

    def load_tally(self, name: str, blocks: Sequence[Block]) -> Tally | None:
        with suppress(DamagedRunError, KeyError, TypeError):
            values, arrays = read_parcel(self._run.member_file(name, "-tally.npz"))
            if values["plan"] == _plan(blocks):
                return Tally(arrays["totals"], values["done"])
        return None

    def save_tally(self, name: str, blocks: Sequence[Block], tally: Tally) -> None:
        if self._gave_up:
            return
        with self._saving():
            values = {"plan": _plan(blocks), "done": tally.done}
            path = self._run.member_file(name, "-tally.npz")
            write_parcel(path, values, {"totals": tally.totals})

    def save_result(self, ranking: Ranking) -> None:
        if self._gave_up:
            return
        with self._saving():
            parts = [self._save_part(member) for member in ranking.members.values()]
            if parts:
                write_scores(self._run.folder / "result.npy", ranking.scores)
            Result(
                method=ranking.method,
                directed=ranking.directed,
                regulators=ranking.regulators,
                targets=ranking.targets,
                file="result.npy" if parts else self._save_part(ranking).file,
                members=tuple(parts),
                seconds=self.seconds,
            ).write(self._run.result_file)

    def _save_part(self, member: Ranking) -> Part:
        """A member as it enters the result. Its raw scores serve where they are the same."""
        path = self._run.member_file(member.method, ".npy")
        if member.scores is not self._raw[member.method]:
            path = self._run.member_file(member.method, "-corrected.npy")
            write_scores(path, member.scores)
        return Part(method=member.method, directed=member.directed, file=path.name)

    @contextmanager
    def _saving(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if self._on_save_error is None:
                raise
            self._gave_up = True
            self._on_save_error(error)


def _plan(blocks: Sequence[Block]) -> str:
    """A tally can be continued only by the same software, cutting the work in the same places."""
    bounds = [(b.targets.start, b.targets.stop, b.draws.start, b.draws.stop) for b in blocks]
    return hashlib.sha256(json.dumps([versions(), SOURCES, bounds]).encode()).hexdigest()

"""The options that check a ranking and cut it by what they find, for `infer` and `export`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from grnapp.cli.output import say
from grnapp.errors import InputError

if TYPE_CHECKING:
    from grnapp.data.known_edges import KnownEdges
    from grnapp.data.prepared import PreparedData
    from grnapp.methods.recipe import Recipe
    from grnapp.network.cutoff import Cutoff
    from grnapp.network.network import Network
    from grnapp.network.result import Result
    from grnapp.ranking.ranking import Ranking
    from grnapp.runs import Run
    from grnapp.trust.checks import Checks
    from grnapp.trust.findings import Findings


class Check(StrEnum):
    CHANCE = "chance"
    STABILITY = "stability"
    DRAWS = "draws"
    TUNING = "tuning"


CheckNames = Annotated[
    list[Check] | None,
    typer.Option(
        "--check",
        help="Estimate chance edges, measure stability, see whether the ensemble was large enough, "
        "or tune to --known edges; may be repeated.",
    ),
]
Cut = Annotated[
    str | None,
    typer.Option(
        metavar="RULE",
        help="Cut by evidence: chance=0.05; or, with known edges, precision=0.5 or f1.",
    ),
]
MinStability = Annotated[
    float,
    typer.Option(
        min=0,
        max=1,
        metavar="SHARE",
        show_default=False,
        help="Keep only the edges that come back in this share of repeats.",
    ),
]
Known = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Edges that are known to be true.")
]
Compare = Annotated[
    str | None,
    typer.Option(
        metavar="COLUMN[=A,B]", help="Compare two groups that this sample-sheet column marks."
    ),
]


@dataclass(frozen=True)
class Request:
    given: Cutoff | None
    """The cut-off that other options set."""
    checks: list[Check] | None
    cut: str | None
    min_stability: float
    known: KnownEdges | Path | None
    compare: str | None

    def __bool__(self) -> bool:
        return bool(self.checks or self.cut or self.min_stability or self.known or self.compare)

    def require_possible(self, data: PreparedData, recipe: Recipe, has_known: bool = False) -> None:
        """Raise now what would otherwise be raised after a long run."""
        if not self:
            return
        from grnapp.ranking.overlap import require_overlap
        from grnapp.trust.groups import choose_groups
        from grnapp.trust.stability import require_ensemble, samples_in_a_repeat

        wanted = self._wanted()
        if self.cut and self.given:
            raise InputError("Give only one of --top and --cut.")
        if self._known_edges is not None:
            require_overlap(self._known_edges, data)
        elif not has_known and (Check.TUNING in wanted or self._rule()[0] in ("precision", "f1")):
            raise InputError("Tuning, and a cut by precision or F1, need --known FILE.")
        if Check.STABILITY in wanted:
            samples_in_a_repeat(len(data.samples))
        if Check.DRAWS in wanted:
            require_ensemble(recipe)
        if self.compare:
            choose_groups(data, *self._groups())

    def checks_for(
        self, data: PreparedData, recipe: Recipe, seed: int, ranking: Ranking, run: Run | None
    ) -> Checks:
        """With a run, the known edges and whatever is found are saved in it."""
        from grnapp.inference.rerunning import Inference
        from grnapp.runs.findings import checks_of
        from grnapp.runs.known import save_known_edges
        from grnapp.trust.checks import Checks

        if run is None:
            inference = Inference(data, recipe, seed)
            return Checks(inference, ranking, lambda: inference.run()[1], self._known_edges)
        if self._known_edges is not None:
            with _unsaved_on_error():
                save_known_edges(run, self._known_edges)
        checks = checks_of(run)
        checks.known = self._known_edges or checks.known
        return checks

    def carry_out(
        self, checks: Checks, workers: int | None = None, scheduler: str | None = None
    ) -> None:
        """Make the checks that have not been made yet."""
        from grnapp.cli.computing import ending_plainly
        from grnapp.cli.progress import progress_bar
        from grnapp.engine.executors import open_executor
        from grnapp.trust.groups import choose_groups

        makers: list[Callable[..., object]]
        makers = [checks.chance, checks.stability, checks.draws, checks.tune]
        steps = {
            f"Checking {check}.": make
            for check, make in zip(Check, makers, strict=True)
            if check in self._wanted() and getattr(checks.findings, check) is None
        }
        if self.compare:
            column, named = self._groups()
            groups = choose_groups(checks.inference.data, column, named)
            last = checks.findings.conditions
            if last is None or (last.column, last.groups) != (column, groups):
                title = f"Comparing {' with '.join(groups)}."
                steps[title] = partial(checks.compare, column, groups)
        with ending_plainly(), open_executor(workers, scheduler) as executor:
            checks.inference = replace(checks.inference, executor=executor)
            for title, make in steps.items():
                say(title, aside=True)
                with _unsaved_on_error(), progress_bar() as monitor:
                    make(monitor=monitor)

    def network(self, result: Result, findings: Findings, usual: Cutoff) -> Network:
        """The network to write, with a column for each check. Prints what they found."""
        from grnapp.network.cutoff import Cutoff
        from grnapp.trust.conditions import usual_top

        chosen = self._chosen(result, findings)
        # Nearly every edge comes back within a list as long as the usual one, which says nothing.
        judged = chosen or Cutoff("edges", min(usual.value, usual_top(len(result.ranking.targets))))
        network = findings.network(result, replace(judged, least_stability=self.min_stability))
        sentences = list(findings.sentences(network))
        if sentences and not chosen:
            say(f"With no cut-off given, the checks speak of {judged}.", aside=True)
        for sentence in sentences:
            say(sentence, aside=True)
        return network if chosen or self.min_stability else network.result.at(usual)

    @cached_property
    def _known_edges(self) -> KnownEdges | None:
        from grnapp.read.edges.known import read_known_edges

        return read_known_edges(self.known) if isinstance(self.known, Path) else self.known

    @property
    def reason(self) -> str:
        """Why the cut-off lies where it does, if a rule placed it."""
        from grnapp.trust.chance import chance_reason

        rule, value = self._rule()
        if rule == "chance":
            return chance_reason(value)
        aim = "the best F1" if rule == "f1" else f"a precision of {100 * value:g}%"
        return f"This cut-off was chosen for {aim} on the known edges." if rule else ""

    def _chosen(self, result: Result, findings: Findings) -> Cutoff | None:
        from grnapp.evaluation.known_cuts import KnownCuts
        from grnapp.network.cutoff import Cutoff

        rule, value = self._rule()
        if not rule:
            return self.given
        if rule == "chance":
            assert findings.chance is not None
            return Cutoff("edges", findings.chance.count_at(result.ranking, value))
        assert result.overlap is not None
        cuts = KnownCuts(result.ranking, result.overlap)
        cut = cuts.best_f1() if rule == "f1" else cuts.at_precision(value)
        most = f"No cut-off is that precise. The most is {cuts.highest_precision:.3f}."
        say(str(cut or most), aside=True)
        return Cutoff("edges", cut.edges if cut else 0)

    def _wanted(self) -> set[Check]:
        implied = {Check.CHANCE: self._rule()[0] == "chance", Check.STABILITY: self.min_stability}
        return {*(self.checks or ()), *filter(implied.get, implied)}

    def _rule(self) -> tuple[str, float]:
        from grnapp.trust.chance import USUAL_LEVEL

        if not self.cut:
            return "", 0
        rule, _, text = self.cut.lower().partition("=")
        if not text and rule in ("chance", "f1"):
            return rule, USUAL_LEVEL
        try:
            value = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
        except ValueError:
            value = 0
        if rule not in ("chance", "precision") or not (
            0 < value < 1 or (rule, value) == ("precision", 1)
        ):
            raise InputError(
                f"--cut takes chance=SHARE, precision=SHARE or f1, with a share between 0 and 1 "
                f"such as chance=0.05, not '{self.cut}'."
            )
        return rule, value

    def _groups(self) -> tuple[str, tuple[str, str] | None]:
        column, equals, names = (self.compare or "").partition("=")
        first, _, second = names.partition(",")
        return column, (first.strip(), second.strip()) if equals else None


@contextmanager
def _unsaved_on_error() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        say(f"Warning: not saved with the run ({error.strerror or error}).", aside=True)

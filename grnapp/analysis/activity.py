"""The tables of regulators' activities, for the command and Python."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from grnapp.activities.activity import Activity
from grnapp.activities.answer import Answer
from grnapp.activities.contrasts import contrasts_for
from grnapp.activities.given_results import rank_regulators
from grnapp.activities.regulons import Targets
from grnapp.activities.shortlist import Shortlist
from grnapp.activities.targets import Use, activity_in, given_targets
from grnapp.analysis.analysis import Analysis
from grnapp.data.prepared import PreparedData
from grnapp.errors import InputError
from grnapp.prepare.inputs import Inputs
from grnapp.prepare.late_sheet import with_late_sheet
from grnapp.prepare.loading import load_inputs, read_edges
from grnapp.prepare.organism.supplying import parts_off, parts_wanted
from grnapp.prepare.preparation import warnings_on_values
from grnapp.prepare.readings import Readings
from grnapp.read.gene_results import results_in

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class ActivityTable:
    pieces: Iterable[pd.DataFrame]
    """To be gone through once."""
    notes: Sequence[str]
    cautions: Sequence[str]


def activity_table(
    inputs: Inputs,
    analysis: Analysis | None = None,
    *,
    by: str | None = None,
    at: Sequence[str] = (),
    use: Use | None = None,
    format: str = "table",
) -> ActivityTable:
    """With no source, the samples are those of the analysis. It may also be `PreparedData`."""
    if format not in ("table", "matrix"):
        raise InputError(f"The format is table or matrix, not '{format}'.")
    as_matrix = format == "matrix"
    if analysis and (inputs.prior is not None or inputs.known is not None):
        raise InputError("The targets come from a run or from known edges. Give only one of them.")
    if use not in (None, "known") and not analysis:
        raise InputError("Only a run has inferred targets.").remedied("Name one", "run")
    if at and not by:
        raise InputError("There is nothing to compare there.").remedied("Say which groups", "by")
    if as_matrix and by:
        raise InputError("The matrix has a row for each sample, so it takes no groups.")
    of_samples = bool(by or as_matrix) or inputs.sample_sheet is not None
    if results := results_in(inputs.sources, inputs.sheet, or_expression=of_samples):
        run = (analysis.data, analysis.activities.targets(use)) if analysis else None
        ranked = rank_regulators(results, inputs, run)
        return _of_shortlists(ranked.shortlists, [each.note for each in results], ranked.warnings)
    activity = _activity(inputs, analysis, use)
    warnings = warnings_on_values(activity.data)
    if by:
        shortlists = activity.shortlists(contrasts_for(activity.data.design, by, at))
        return _of_shortlists(shortlists, (), warnings)
    pieces = [activity.matrix().reset_index()] if as_matrix else activity.sample_tables()
    return ActivityTable(pieces, (), warnings)


def _activity(inputs: Inputs, analysis: Analysis | None, use: Use | None) -> Activity:
    source: object = inputs.source
    readings = Readings()
    if isinstance(source, PreparedData):
        data = _completed(source, inputs, readings)
    elif inputs.sources:
        # Nothing is learned here, and no function is named.
        off = [*parts_off(inputs), *parts_wanted(inputs) & {"prior", "gene_sets"}]
        data = load_inputs(replace(inputs, without=off), readings).prepared
    elif analysis is None:
        raise InputError("Give an expression table, a table of results, or a run.")
    elif (data := _completed(analysis.data, inputs, readings)) is analysis.data:
        return analysis.activities.activity(use)
    if analysis:
        return activity_in(data, analysis.activities.targets(use))
    if (own := data.prior or data.known) and inputs.prior is None and inputs.known is None:
        return activity_in(data, Targets(own))
    return activity_in(data, given_targets(inputs, readings))


def _completed(data: PreparedData, inputs: Inputs, readings: Readings) -> PreparedData:
    """Data that is prepared already can still take a sample sheet and edges."""
    if others := inputs.choices.keys() - {"sample_sheet", "known", "prior", "regulators_in"}:
        error = InputError("This data is prepared already.")
        raise error.remedied("Give its file to go", min(others))
    read_edges(inputs, readings, data.pool)
    return data if inputs.sample_sheet is None else with_late_sheet(data, inputs.sample_sheet)


def _of_shortlists(
    shortlists: Sequence[Shortlist], notes: Sequence[str], warnings: Sequence[str]
) -> ActivityTable:
    answer = Answer(shortlists, [each.group for each in shortlists])
    notes = [*dict.fromkeys(notes), f"Basis: {answer.basis}. {answer.outcome()}"]
    return ActivityTable([answer.table], notes, [*warnings, *answer.cautions])

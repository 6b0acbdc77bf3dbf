"""From `Inputs` to prepared data, for the app, the command and Python."""

from __future__ import annotations

import inspect
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, ParamSpec

from grnapp.data.dataset import Dataset
from grnapp.data.gene_matching import match_genes
from grnapp.data.known_edges import KnownEdges
from grnapp.data.prepared import PreparedData
from grnapp.data.saved_inputs import SavedInputs
from grnapp.errors import blaming
from grnapp.prepare.annotating import with_gene_names, with_sample_sheet
from grnapp.prepare.inputs import DECLARED, GeneList, Inputs
from grnapp.prepare.preparation import prepare
from grnapp.prepare.readings import Readings
from grnapp.read.cells.files import Upload
from grnapp.read.edges.known import read_known_edges
from grnapp.read.expression.reading import read_dataset
from grnapp.read.gene_lists import read_gene_list, read_gene_names
from grnapp.read.sample_sheet import read_sample_sheet

Arguments = ParamSpec("Arguments")


@dataclass(frozen=True, eq=False)
class LoadedData:
    """Inputs that fit together, and what follows from them."""

    inputs: Inputs
    readings: Readings
    dataset: Dataset
    """The whole table, under the gene names that are shown and with the sample sheet's columns."""
    prepared: PreparedData


def load_inputs(inputs: Inputs, earlier: Readings | None = None) -> LoadedData:
    """Files that are among the `earlier` readings, and unchanged, are not read again."""
    readings = Readings(inputs, earlier)
    regulators = readings.read("regulators", _gene_list)
    targets = readings.read("targets", _gene_list)
    dataset = table = read_table(readings, regulators)
    if (names := readings.read("gene_names", _gene_names)) is not None:
        with blaming("gene_names"):
            dataset = with_gene_names(dataset, names)
    if (sheet := readings.read("sample_sheet", read_sample_sheet, table.samples)) is not None:
        dataset = with_sample_sheet(dataset, sheet)
    prepared = prepare(dataset, inputs.preparation, regulators=regulators, targets=targets)
    known = readings.read("known", _known_edges)
    prepared = replace(prepared, inputs=_saved(readings, table), known=known)
    return LoadedData(inputs, readings, dataset, prepared)


def read_table(readings: Readings, regulators: tuple[str, ...] | None = None) -> Dataset:
    """The regulators help to tell which way round the table is."""

    def read(source: Any, **how: Any) -> tuple[Dataset, tuple[str, ...] | None]:
        return read_dataset(source, regulators=regulators, **how), regulators

    def still_holds(reading: tuple[Dataset, tuple[str, ...] | None]) -> bool:
        table, guide = reading
        if guide == regulators or readings.inputs.genes_in or not table.orientation:
            return True
        among_genes = match_genes(regulators or (), table.genes, table.aliases).matched
        return bool(among_genes) and not match_genes(regulators or (), table.samples).matched

    return readings.read_given("source", read, still_holds=still_holds)[0]


def _with_arguments_of(
    declaration: Callable[Arguments, Inputs],
) -> Callable[Arguments, PreparedData]:
    def load(*arguments: Arguments.args, **named: Arguments.kwargs) -> PreparedData:
        """Read and prepare a file, a folder, several files, a DataFrame or an AnnData.

        The arguments are the input options of `grnapp infer`. A list may also be given as names,
        `gene_names` as a mapping, and `sample_sheet` and `known` as DataFrames.
        """
        return load_inputs(declaration(*arguments, **named)).prepared

    signature = inspect.signature(declaration).replace(return_annotation="PreparedData")
    vars(load)["__signature__"], load.__qualname__ = signature, "load"
    return load


load = _with_arguments_of(Inputs)


def _gene_list(genes: GeneList) -> tuple[str, ...]:
    is_file = isinstance(genes, str | os.PathLike | Upload)
    return read_gene_list(genes) if is_file else tuple(map(str, genes))  # type: ignore[arg-type]


def _gene_names(names: Any) -> Mapping[str, str]:
    return names if isinstance(names, Mapping) else read_gene_names(names)


def _known_edges(edges: Any) -> KnownEdges:
    return edges if isinstance(edges, KnownEdges) else read_known_edges(edges)


def _saved(readings: Readings, table: Dataset) -> SavedInputs:
    inputs, lists, tables = readings.inputs, {}, {}
    for name, value in readings.values.items():
        if name in ("source", "known"):  # A run's known edges can change, and are kept apart.
            continue
        if isinstance(value, tuple):
            lists[name] = value
        elif isinstance(value, Mapping):
            tables[name] = [["id", "name"], *([str(k), str(v)] for k, v in value.items())]
        else:
            header = ["sample (2)" if column == "sample" else column for column in value.columns]
            tables[name] = [["sample", *header], *map(list, value.itertuples(name=None))]
    choices = {
        name: value
        for name, value in inputs.choices.items()
        if name in DECLARED and name not in readings.values
        if DECLARED[name].reads in (None, "source")  # Other files are kept as understood.
    }
    return SavedInputs(
        files=list(filter(None, map(_file_name, inputs.sources))),
        # A list can be what showed which way round the table is, so the outcome is pinned.
        choices=choices | {"genes_in": table.genes_in},
        preparation=inputs.preparation.changes if inputs.preparation else {},
        lists=lists,
        tables=tables,
    )


def _file_name(source: object) -> str | None:
    if isinstance(source, str | os.PathLike):
        return Path(os.path.abspath(Path(source).expanduser())).name  # noqa: PTH100
    return source.name if isinstance(source, Upload) else None

"""From `Inputs` to prepared data, for the app, the command and Python."""

from __future__ import annotations

import inspect
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ParamSpec, get_args

from grnapp.data.dataset import Dataset
from grnapp.data.gene_matching import GeneMatch, GenePool, match_genes
from grnapp.data.known_edges import KnownEdges
from grnapp.data.prepared import PreparedData
from grnapp.errors import InputError, blaming
from grnapp.prepare.annotating import with_gene_names, with_remarks, with_sample_sheet
from grnapp.prepare.inputs import GeneList, Inputs
from grnapp.prepare.organism.naming import Naming
from grnapp.prepare.organism.supplying import parts_wanted, read_naming, with_names, with_pack
from grnapp.prepare.preparation import prepare
from grnapp.prepare.readings import Readings
from grnapp.prepare.saving import saved_inputs
from grnapp.read.cells.files import Upload
from grnapp.read.edges.known import read_known_edges
from grnapp.read.expression.reading import read_dataset
from grnapp.read.gene_lists import read_gene_tables
from grnapp.read.gene_names import read_gene_names
from grnapp.read.gene_sets import gene_sets_for
from grnapp.read.gene_table import GeneTables, Role
from grnapp.read.noted import Noted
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


def load_inputs(inputs: Inputs, readings: Readings | None = None) -> LoadedData:
    """Files that are among the `readings`, and unchanged, are not read again."""
    readings = readings or Readings()
    table, wanted = read_table(inputs, readings), parts_wanted(inputs)
    dataset, naming = under_shown_names(table, inputs, readings)
    chosen = len(inputs.choices.get("samples", ()))
    if sheet := readings.read(inputs, "sample_sheet", read_sample_sheet, table.samples, chosen):
        dataset = with_sample_sheet(dataset, sheet.value)
    regulators, targets = read_lists(inputs, readings, dataset.pool)
    supplied = naming.regulators if naming and "regulators" in wanted else ()
    pool = replace(dataset.pool, regulators=regulators or supplied)
    known, prior = read_edges(inputs, readings, pool)
    gene_sets = readings.read(inputs, "gene_sets", gene_sets_for, dataset.pool)
    if inputs.learn and known is None:
        raise InputError("There are no known edges to learn from.").remedied("Give them", "known")
    dataset = with_remarks(dataset, readings.remarks)
    prepared = prepare(
        dataset,
        inputs.preparation,
        regulators=GeneMatch(supplied, (), len(supplied)) if supplied else regulators,
        targets=targets,
        design=inputs.design or (),
        readings=readings,
    )
    saved, prior = saved_inputs(inputs, readings.values), prior or (known if inputs.learn else None)
    prepared = replace(prepared, inputs=saved, known=known, prior=prior, gene_sets=gene_sets)
    if naming:
        with blaming("organism"):
            prepared = with_pack(prepared, naming, wanted)
    return LoadedData(inputs, readings, dataset, prepared)


def under_shown_names(
    table: Dataset, inputs: Inputs, readings: Readings
) -> tuple[Dataset, Naming | None]:
    """Those of the user's own table of names, or of the organism's pack."""
    dataset = table
    if names := readings.read(inputs, "gene_names", _gene_names, table.pool):
        with blaming("gene_names"):
            dataset = with_gene_names(dataset, names.value)
    naming = read_naming(inputs, readings, table, dataset)
    return with_names(dataset, naming) if naming else dataset, naming


def read_lists(inputs: Inputs, readings: Readings, pool: GenePool) -> list[Sequence[str] | None]:
    """The regulators and the targets."""
    for role in get_args(Role):
        if listed := readings.read(inputs, role, _gene_list):
            readings.narrow(role, listed.choose(pool, role))
    return list(map(readings.values.get, get_args(Role)))


def read_edges(
    inputs: Inputs, readings: Readings, pool: GenePool
) -> tuple[KnownEdges | None, KnownEdges | None]:
    """The known edges and the prior."""
    known = readings.read(inputs, "known", _known_edges, pool)
    prior = readings.read(inputs, "prior", _known_edges, pool, inputs.regulators_in)
    for name, edges in ("known", known), ("prior", prior):
        if edges and (doubt := edges.why_reversed()):
            readings.narrow(name, Noted(edges, warnings=(doubt,)))
    return known, prior


def read_table(inputs: Inputs, readings: Readings) -> Dataset:
    """The regulators are read too, since they help to tell which way round the table is."""
    earlier, was_listed = readings.values, readings.latest("regulators")
    before = was_listed.every_name if was_listed else ()
    listed = readings.read(inputs, "regulators", _gene_list)
    regulators = listed.every_name if listed else ()
    may_turn = "source" in earlier and not inputs.genes_in
    if may_turn and _turns(earlier["source"], before, regulators):
        readings.forget("source")
    table = readings.read(inputs, "source", partial(read_dataset, regulators=regulators))
    assert table is not None
    return table


def _turns(table: Dataset, before: Sequence[str], now: Sequence[str]) -> bool:
    """Whether a table that was read beside one list might be read the other way beside another."""
    if before == now or not table.orientation:
        return False
    if match_genes(now, table.samples).matched:
        return True
    was_guide, is_guide = (
        bool(match_genes(names, table.genes, table.aliases).matched) for names in (before, now)
    )
    return was_guide and not is_guide


def _with_arguments_of(
    declaration: Callable[Arguments, Inputs],
) -> Callable[Arguments, PreparedData]:
    def load(*arguments: Arguments.args, **named: Arguments.kwargs) -> PreparedData:
        """Read and prepare a file, a folder, several files, a DataFrame or an AnnData.

        Args:
            source: The expression data. Its format is told from its content.
            genes_in: "rows" or "columns", where the table itself does not show which.
            sheet: The sheet of a workbook, or the object in an R file.
            layer: The matrix of an h5ad, loom or R object; by default the one with counts.
            roles: Columns' roles, such as `{"Length": "annotation", "*_fpkm": "sample"}`. A `*`
                stands for any text, and a later choice wins.
            organism: An installed pack's name, or a pack's folder or zip. It gives the names,
                regulators, prior and gene sets that you do not.
            without: Parts of the pack to leave out: "names", "regulators", "prior", "gene_sets".
            regulators: Names, or a file of them. By default any gene may regulate.
            targets: The same, for the genes whose regulators are sought.
            gene_names: The names to show for ids, as a file or a mapping.
            sample_sheet: A file or a DataFrame that describes the samples.
            pair_by_order: Pair the sheet's rows with the samples by their order, not by name.
            design: Sample-sheet columns' roles, such as `{"mouse": "subject", "day": "none"}`.
            known: Known edges to score and cut by, as a file or a DataFrame. Alone, they never
                shape the ranking.
            prior: The same, to learn from.
            learn: Take `known` as the `prior` too.
            regulators_in: "rows" or "columns", where a matrix of known edges does not show which.
            gene_sets: A GMT file, or a mapping from each set's name to its genes.
            preparation: The choices of preparation; see `Preparation`.

        Returns:
            The prepared data, for `infer`, `check`, `activity` and `study`.

        Raises:
            InputError: A file or a choice cannot be used.
        """
        return load_inputs(declaration(*arguments, **named)).prepared

    signature = inspect.signature(declaration).replace(return_annotation="PreparedData")
    vars(load)["__signature__"], load.__qualname__ = signature, "load"
    return load


load = _with_arguments_of(Inputs)


def _gene_list(genes: GeneList) -> GeneTables:
    if isinstance(genes, str | os.PathLike | Upload):
        return read_gene_tables(genes)
    return GeneTables(names=tuple(map(str, genes)))


def _gene_names(names: Any, pool: GenePool) -> Noted[Any]:
    return Noted(names) if isinstance(names, Mapping) else read_gene_names(names, pool)


def _known_edges(edges: Any, pool: GenePool, regulators_in: Any = None, **_: Any) -> KnownEdges:
    if isinstance(edges, KnownEdges):
        return edges
    return read_known_edges(edges, pool, regulators_in=regulators_in)

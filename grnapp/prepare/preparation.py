"""From a table as read to the values that a method runs on."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from grnapp.data.columns import Roles
from grnapp.data.dataset import Dataset
from grnapp.data.gene_matching import GeneMatch, match_genes
from grnapp.data.prepared import PreparedData
from grnapp.data.steps import Step
from grnapp.errors import InputError, blaming
from grnapp.prepare.choices import Preparation
from grnapp.prepare.cleaned import Cleaned
from grnapp.prepare.design.describing import few_units_warning
from grnapp.prepare.design.proposing import propose_design
from grnapp.prepare.draft import Draft
from grnapp.prepare.readings import Readings
from grnapp.wording import count_of, some_of

_NO_LIST = (
    "There is no regulator list, so any gene may regulate any other and the direction of edges is "
    "weakly supported. A list of transcription factors improves the network."
)


def prepare(
    dataset: Dataset,
    preparation: Preparation | None = None,
    *,
    regulators: Iterable[str] | GeneMatch | None = None,
    targets: Iterable[str] | None = None,
    design: Roles = (),
    readings: Readings | None = None,
) -> PreparedData:
    """Prepare a dataset, which is left as it is. Genes and samples keep their order.

    Regulators that come matched are an organism's, most of which are silent in any one tissue.
    `readings` keep the prepared values, for when only a list or the design changes.
    """
    choices, readings = preparation or Preparation(), readings or Readings()
    lists, named = {}, []
    for role, names in ("regulator", regulators), ("target", targets):
        if isinstance(names, GeneMatch):
            lists[role] = names
        elif names is not None:
            with blaming(f"{role}s"):
                lists[role] = _match(dataset, role, names)
            named.append(role)
    listed = {gene for match in lists.values() for gene in match.matched}
    if not (readings.cleaned and readings.cleaned.serves(dataset, choices, listed)):
        readings.cleaned = Cleaned.of(dataset, choices, listed, design)
    cleaned, sheet = readings.cleaned, dataset.sample_sheet

    draft = replace(cleaned.draft, steps=_reading_steps(dataset), warnings=list(dataset.warnings))
    for role in named:
        _note_list(draft, role, lists[role])
    draft.steps += cleaned.draft.steps
    draft.warnings += cleaned.draft.warnings
    genes = cleaned.genes
    roles = {
        role: _survivors(draft, genes, role, match, warn=match is not regulators)
        for role, match in lists.items()
    }
    _warn(draft, roles)
    data = PreparedData(
        values=cleaned.values,
        genes=genes,
        samples=tuple(draft.samples),
        regulators=roles.get("regulator", genes),
        targets=roles.get("target", genes),
        source=dataset.source,
        checksum=dataset.checksum,
        steps=tuple(draft.steps),
        warnings=tuple(draft.warnings),
        dropped=draft.dropped,
        aliases=dataset.aliases,
        sample_sheet=None if sheet is None else sheet.iloc[draft.sample_places],
    )
    laid_out = propose_design(
        data, design, are_cells=draft.are_cells, centred_by=choices.batch_column
    )
    warnings = (*filter(None, [few_units_warning(laid_out)]), *data.warnings)
    return replace(data, design=laid_out, warnings=warnings)


def _reading_steps(dataset: Dataset) -> list[Step]:
    genes, samples = count_of(len(dataset.genes), "gene"), count_of(len(dataset.samples), "sample")
    held = f"The expression data held {genes} in {samples}."
    return [Step("size", f"Read {genes} x {samples}.", held), *dataset.steps]


def _match(dataset: Dataset, role: str, names: Iterable[str]) -> GeneMatch:
    names = [str(name) for name in ([names] if isinstance(names, str) else names)]
    if not names:
        raise InputError(f"The {role} list is empty. Add names to it, or give no list.")
    match = match_genes(names, dataset.genes, dataset.aliases)
    if not match.matched:
        cause = (
            f"None of the {count_of(match.total, role)} ({some_of(names, 3)}) is among the genes "
            f"of {dataset.source or 'the data'} ({some_of(dataset.genes, 3)})."
        )
        if match_genes(names, dataset.samples).matched:
            raise InputError(
                f"{cause} They match the samples instead, so the table is the wrong way round."
            ).remedied("Turn it", "genes_in")
        raise InputError(
            f"{cause} The list may be for another species, or use another kind of identifier."
        ).remedied("Bridge the two by giving ids and names", "gene_names")
    return match


def _note_list(draft: Draft, role: str, match: GeneMatch) -> None:
    misses = f"; not found: {some_of(match.misses, 10)}" if match.misses else ""
    draft.note("list", f"{role.capitalize()}s: {match.summary}{misses}.")
    if 2 * len(match.misses) > match.total:
        draft.warnings.append(f"Most of the {role} list is not in the data: {match.summary}.")


def _survivors(
    draft: Draft, genes: tuple[str, ...], role: str, match: GeneMatch, *, warn: bool
) -> tuple[str, ...]:
    listed = set(match.matched)
    kept = tuple(gene for gene in genes if draft.listed_name(gene) in listed)
    lost = some_of(f"{g} ({draft.dropped[g]})" for g in match.matched if g in draft.dropped)
    if not kept:
        with blaming(f"{role}s"):
            raise InputError(f"No {role} is left after preparation: {lost}. List other genes.")
    if lost and warn:
        draft.warnings.append(f"Some {role}s were dropped: {lost}.")
    return kept


def _warn(draft: Draft, roles: dict[str, tuple[str, ...]]) -> None:
    if len(roles) == 2 and len({*roles["regulator"], *roles["target"]}) == 1:
        raise InputError("The only regulator is also the only target. List more genes.")
    if "regulator" not in roles:
        draft.warnings.append(_NO_LIST)


def warnings_on_values(data: PreparedData) -> list[str]:
    """Without those that concern only a network."""
    return [
        each for each in data.warnings if each not in (_NO_LIST, few_units_warning(data.design))
    ]

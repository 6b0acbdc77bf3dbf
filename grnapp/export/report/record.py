"""The report's record of a run: its data, sources, settings and command."""

from __future__ import annotations

from collections.abc import Iterator

from grnapp.analysis.cutting import CutNetwork
from grnapp.export.repeating import repeat_for
from grnapp.export.report.parts import Caution, Chart, Command, Facts, Items, Part, Text
from grnapp.export.report.provenance import settings_of
from grnapp.plots.samples import distribution_figure, pca_figure
from grnapp.prepare.design.describing import design_summary
from grnapp.prepare.overview import principal_components, sample_quantiles
from grnapp.ranking.provenance import inferences
from grnapp.settings import setting_text
from grnapp.wording import count_of

_MOST_COLOURS = 12


def data_section(network: CutNetwork) -> Iterator[Part]:
    data = network.result.data
    if not data.samples:
        return
    design = data.design
    noun = "cell" if design.are_cells else "sample"
    size = f"{count_of(len(data.genes), 'gene')} in {count_of(len(data.samples), noun)}"
    roles = data.worded(
        f"{count_of(len(data.regulators), 'regulator')}, {count_of(len(data.targets), 'target')}"
    )
    yield Facts(
        {
            "Source": data.source,
            "SHA-256": data.checksum,
            "As prepared": f"{size}; {roles}",
            "Design": design_summary(design),
        }
    )
    yield Items(tuple(map(str, data.steps)))
    if not design.are_cells:  # Their quartiles are nearly all zero.
        spread = distribution_figure(sample_quantiles(data.values), data.samples, "Prepared value")
        yield Chart(
            spread.update_layout(height=260),
            "Each sample's range, quartiles and median. Comparable samples have a similar spread.",
        )
    column = next(iter(design.telling_columns(_MOST_COLOURS)), "")
    plane = pca_figure(principal_components(data.values), data.samples, design.columns.get(column))
    yield Chart(
        plane.update_layout(height=380),
        f"The {noun}s on their first two principal components{column and f', by {column}'}. "
        "Look for outliers and batches.",
    )


def sources_section(network: CutNetwork) -> Iterator[Part]:
    if not (organism := network.result.data.organism):
        return
    yield Text(f"The {organism.title} pack was used. Cite its sources, and keep to their licences.")
    for credit in organism.credits:
        yield Facts(credit.facts, is_small=True)
    yield Text("The pack's own files, by their SHA-256:")
    yield Facts(organism.hashes, is_small=True)


def settings_section(network: CutNetwork) -> Iterator[Part]:
    for inferred in inferences(network.result.ranking.provenance):
        recipe = inferred.recipe
        software = ", ".join(f"{name} {version}" for name, version in inferred.versions.items())
        rule = {"Combined by": f"{recipe.rule} of ranks"} if recipe.members[1:] else {}
        members = {
            member.title if rule else "Parameters": "; ".join(
                f"{title}: {setting_text(value)}" for title, value in settings_of(member).values()
            )
            for member in recipe.members
        }
        general = {"Method": recipe.title if rule else recipe.members[0].title, **rule}
        yield Facts(general | members | {"Seed": inferred.seed, "Software": software})


def repeating_section(network: CutNetwork) -> Iterator[Part]:
    if repeat := repeat_for(network):
        yield Text(repeat.instructions)
        yield Command(repeat.phrases)
        yield from map(Caution, repeat.notes)

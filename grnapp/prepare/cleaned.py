"""The steps that read every value, and when their outcome can serve again."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from grnapp.arrays import Floats
from grnapp.data.columns import Roles
from grnapp.data.dataset import Dataset
from grnapp.data.matrix import Matrix
from grnapp.errors import InputError, blaming
from grnapp.prepare import cleaning, overview, selecting, transforming, weak_genes
from grnapp.prepare.choices import Preparation
from grnapp.prepare.design.proposing import stated_design
from grnapp.prepare.draft import Draft
from grnapp.prepare.scale import find_scale


@dataclass(frozen=True, eq=False)
class Cleaned:
    values: Matrix
    """In the order of the file, as `genes` are."""
    genes: tuple[str, ...]
    draft: Draft
    """The record of what was done."""
    dataset: Dataset
    choices: Preparation
    listed: set[str]

    @classmethod
    def of(cls, dataset: Dataset, choices: Preparation, listed: set[str], design: Roles) -> Cleaned:
        draft, sheet = Draft.of(dataset), dataset.sample_sheet
        selecting.choose_samples(draft, choices, dataset.annotations)
        if len(set(draft.genes)) < 2:
            raise InputError(f"{draft.name} has one gene, and a network needs at least 2.")
        scale = find_scale(draft.values) if choices.scale == "auto" else choices.scale
        with blaming("scale"):
            cleaning.check_scale(draft, scale)
        if choices.merge_duplicates:
            cleaning.merge_duplicates(draft, add=scale == "counts")
        else:
            cleaning.number_duplicates(draft)
        if choices.drop_empty_samples:
            cleaning.drop_empty_samples(draft, are_counts=scale == "counts")
        draft.are_cells = cleaning.look_like_cells(draft)
        cleaning.drop_incomplete_genes(draft, fill=choices.fill_missing)
        transform = transforming.plan(draft, scale, choices)
        cleaning.drop_constant_genes(draft)
        if sheet is not None:
            sheet = sheet.iloc[draft.sample_places]
        if choices.drop_barely_expressed:
            cleaning.drop_barely_expressed(draft, are_counts=scale == "counts")
            if scale != "logged" and len(draft.samples) <= weak_genes.MOST_SAMPLES:
                groups = stated_design(
                    draft.samples, sheet, design, are_cells=draft.are_cells
                ).groups
                weak_genes.drop_weak_genes(draft, groups, are_counts=scale == "counts")
        if choices.batch_column is not None:
            with blaming("batch_column"):
                transform = transforming.with_batches(transform, draft, sheet, choices.batch_column)
        transforming.apply(transform, draft, most_variable=choices.most_variable, protected=listed)
        return cls(*draft.in_file_order(), draft, dataset, choices, listed)

    def serves(self, dataset: Dataset, choices: Preparation, listed: set[str]) -> bool:
        """Whether `of` would give this again. Among few samples, the design matters too."""
        old, labels = self.dataset, ("genes", "samples", "annotations", "source")
        return (
            dataset.values is old.values
            and all(getattr(dataset, name) == getattr(old, name) for name in labels)
            and choices == self.choices
            and (listed == self.listed or choices.most_variable is None)
            and len(self.draft.samples) > weak_genes.MOST_SAMPLES
        )

    @cached_property
    def quantiles(self) -> Floats:
        return overview.sample_quantiles(self.values)

    @cached_property
    def components(self) -> overview.PrincipalComponents:
        return overview.principal_components(self.values)

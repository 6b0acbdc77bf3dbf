"""Regulators behind another tool's differential expression, or behind a list of genes.

Genes are scored by their signed p-values, or else by the statistic or fold change. The two tests of
`Activity.shortlists` need samples, so here the first assumes a slight correlation among targets,
and the second is Simes's, that some target changed. A plain list's p-value is no smaller than that
of Fisher's test.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence

import numpy as np

from grnapp.activities.credit import CLEAR, credit_among, credit_for, standard
from grnapp.activities.regulons import Regulons, Targets, regulons_among
from grnapp.activities.shortlist import Order, Shortlist, two_sided
from grnapp.arrays import Floats
from grnapp.data.gene_matching import sole_genes
from grnapp.data.gene_results import GeneResults
from grnapp.errors import InputError
from grnapp.wording import count_of, some_of

_SELECTED_P = 0.1
"""A table with no larger p-value was cut down to the genes that changed."""
_SELECTED_FOLD = 0.25
_USUAL_CORRELATION = 0.01
"""Between the genes of a set, as limma's camera takes it where it cannot be measured."""

_INDEPENDENT = (
    "Without the genes' p-values, nothing shows how much the targets vary together by chance. "
    "The FDR takes them as nearly independent, and may be too small."
)


def shortlist_of(
    results: GeneResults,
    targets: Targets,
    *,
    listed: Collection[str] | None = None,
    background: Sequence[str] | None = None,
) -> Shortlist:
    """Genes that a selection leaves out count as unchanged: the `background`, or all targets."""
    edges, genes = targets.edges, list(dict.fromkeys(results.genes))
    reached = [edges.genes[place] for place in np.unique(edges.targets)]
    found = set(sole_genes(reached, genes, results.aliases).values())
    if not found:
        raise InputError(
            f"None of the genes of {results.name} ({some_of(genes, 3)}) is a target in the edges "
            f"({some_of(reached, 3)}). They may use another kind of identifier."
        ).remedied("Bridge the two", "organism")
    basis = count_of(len(genes), "gene")
    if is_cut := is_selection(results):
        others = list(dict.fromkeys(reached if background is None else background))
        named = sole_genes(others, genes, results.aliases)
        genes = [gene for gene in genes if gene in found or background is not None]
        basis = f"{len(genes):,} of {basis}"
        genes += [gene for gene in others if gene not in named]
        basis += f", among {len(genes):,} {'known targets' if background is None else 'measured'}"
    regulons = regulons_among(genes, results.aliases, targets, listed=listed)
    rows = _surest_rows(results, genes)

    def spread(values: Floats | None, absent: float) -> Floats:
        return np.full(len(genes), absent) if values is None else np.r_[values, absent][rows]

    if results.scores is None:
        regulons, scores = regulons.unsigned(), (rows >= 0).astype(float)
    else:
        scores = spread(results.scores, 0)
    changes = standard(scores)
    credit = credit_among(scores, regulons) if is_cut else credit_for(changes, regulons)
    if results.scores is None:
        p = np.where(credit.evidence > 0, two_sided(credit.evidence) / 2, 1)
        p = np.maximum(p, _overlap(regulons, rows >= 0))
    else:
        p = two_sided(credit.evidence / np.sqrt(1 + (regulons.sizes - 1) * _USUAL_CORRELATION))
    if results.p is not None:
        p = np.maximum(p, _any_changed(regulons, credit.evidence, scores, spread(results.p, 1)))
    folds = spread(results.log_fold_changes, np.nan)
    cautions = (_INDEPENDENT,) if results.p is None else ()
    order: Order = "most enriched" if results.scores is None else "most changed"
    return Shortlist(results.name, basis, regulons, credit, p, changes, folds, cautions, order)


def is_selection(results: GeneResults) -> bool:
    if results.p is not None:
        return bool(results.p.max() <= _SELECTED_P)
    return results.scores is None or bool(np.abs(results.scores).min() >= _SELECTED_FOLD)


def _surest_rows(results: GeneResults, genes: Sequence[str]) -> np.ndarray:
    """Each gene's row, or -1. Of several probes, the one that changes most stands for it."""
    scores = np.ones(len(results.genes)) if results.scores is None else np.abs(results.scores)
    row_of = {results.genes[row]: row for row in np.argsort(scores, kind="stable")}
    return np.array([row_of.get(gene, -1) for gene in genes])


def _overlap(regulons: Regulons, is_listed: np.ndarray) -> Floats:
    from scipy.stats import hypergeom

    shared = is_listed.astype(int) @ (regulons.weights != 0)
    return np.asarray(hypergeom.sf(shared - 1, len(is_listed), is_listed.sum(), regulons.sizes))


def _any_changed(regulons: Regulons, evidence: Floats, changes: Floats, p: Floats) -> Floats:
    """Simes's test, which holds for correlated targets too (Sarkar 1998).

    A target counts if it moves the way of the call, and no stronger call rests on it.
    """
    found, is_free = np.ones(len(evidence)), np.ones(len(p), bool)
    for row in np.argsort(-np.abs(evidence), kind="stable"):
        targets, weights, _ = regulons.edges_of(row)
        counted = targets[is_free[targets] & (weights * changes[targets] * evidence[row] > 0)]
        ranks = np.arange(1, len(counted) + 1)
        found[row] = (len(targets) * np.sort(p[counted]) / ranks).min(initial=1)
        is_free[counted] = abs(evidence[row]) <= CLEAR
    return found

"""Which regulons and modules hold more of a set of genes than chance would put there."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from typing import TYPE_CHECKING

import numpy as np

from grnapp.errors import InputError
from grnapp.network.comparing import measured_names
from grnapp.network.network import Network
from grnapp.ranking.imported import ImportedRanking

if TYPE_CHECKING:
    import pandas as pd
    from scipy.sparse import csr_array

SMALLEST_GROUP = 3
USUAL_FDR = 0.05
_MOST_ROWS = 5000


def enrichment(network: Network, sets: Mapping[str, Collection[str]]) -> pd.DataFrame:
    """One-sided hypergeometric tests of every set against every regulon and module.

    The background is the measured genes that could have been in a regulon, or in a module. `fdr`
    is Benjamini and Hochberg's over all these tests. Rows are the best 5,000 that share a gene.
    """
    import pandas as pd
    from scipy.stats import false_discovery_control, hypergeom

    data, ranking = network.result.data, network.result.ranking
    names = measured_names(list({gene for genes in sets.values() for gene in genes}), data)
    if not names:
        raise InputError(
            f"None of these genes was measured. The data has genes such as "
            f"{', '.join(data.genes[:3])}."
        )
    found = {title: {names[g] for g in genes if g in names} for title, genes in sets.items()}
    is_list = isinstance(ranking, ImportedRanking)  # It names only the genes of its best edges.
    modules = {f"module {number}": genes for number, genes in network.module_genes().items()}
    families = (
        ("regulon", network.regulons(), data.genes if is_list else ranking.targets),
        ("module", modules, data.genes if is_list else network.result.genes),
    )
    parts, tests = [], 0
    for kind, groups, background in families:
        column_of = {gene: column for column, gene in enumerate(background)}
        in_sets, in_groups = (_membership(each.values(), column_of) for each in (found, groups))
        set_sizes, group_sizes = in_sets.sum(axis=1), in_groups.sum(axis=1)
        tests += int((set_sizes > 0).sum()) * int((group_sizes >= SMALLEST_GROUP).sum())
        shared = (in_sets @ in_groups.T).tocoo()
        part = pd.DataFrame(
            {
                "gene_set": np.array(list(found), object)[shared.row],
                "kind": kind,
                "group": np.array(list(groups), object)[shared.col],
                "shared": shared.data,
                "set_size": set_sizes[shared.row],
                "group_size": group_sizes[shared.col],
                "background": len(column_of),
            }
        )
        parts.append(part[part["group_size"] >= SMALLEST_GROUP])
    table = pd.concat(parts, ignore_index=True)
    columns = table[["shared", "background", "set_size", "group_size"]].to_numpy(np.int64)
    cases, case_of = np.unique(columns, axis=0, return_inverse=True)
    table["fold"] = columns[:, 0] * columns[:, 1] / (columns[:, 2] * columns[:, 3])
    table["p"] = np.clip(hypergeom.sf(cases[:, 0] - 1, *cases[:, 1:].T), 0, 1)[case_of.ravel()]
    # The tests that share no gene have p = 1, and so only raise the number of tests.
    adjusted = false_discovery_control(table["p"].to_numpy()) * tests / max(len(table), 1)
    table["fdr"] = np.minimum(adjusted, 1)
    table = table.sort_values("p", kind="stable", ignore_index=True).head(_MOST_ROWS)
    members = {kind: groups for kind, groups, _ in families}
    rows = zip(table["gene_set"], table["kind"], table["group"], strict=True)
    return table.assign(
        genes=[", ".join(g for g in members[kind][name] if g in found[s]) for s, kind, name in rows]
    )


def significant_count(table: pd.DataFrame) -> int:
    return int((table["fdr"] <= USUAL_FDR).sum())


def _membership(groups: Iterable[Iterable[str]], column_of: Mapping[str, int]) -> csr_array:
    from scipy.sparse import csr_array

    rows = [[column_of[gene] for gene in genes if gene in column_of] for genes in groups]
    columns = np.array([column for row in rows for column in row], np.intp)
    starts = np.cumsum([0, *map(len, rows)])
    return csr_array((np.ones_like(columns), columns, starts), shape=(len(rows), len(column_of)))

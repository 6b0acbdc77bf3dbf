"""The report's tables of regulators, edges and functions, and how known edges bear them out."""

from __future__ import annotations

from collections.abc import Iterator

import pandas as pd

from grnapp.analysis.cutting import CutNetwork
from grnapp.errors import InputError
from grnapp.evaluation.evaluation import DREAM_TOP, evaluate
from grnapp.export.report.parts import Caution, Chart, Items, Part, Table, Text
from grnapp.network.annotated import for_reading
from grnapp.network.knowledge import STATUS_RULE, SUPPORTED
from grnapp.network.signs import SIGN_RULE
from grnapp.plots.evaluation import precision_recall_figure
from grnapp.ranking.ranking import Edges

_TOP_ROWS, _TOP_TARGETS = 15, 6
_TERM_HEADINGS = {
    "term": "term",
    "size": "genes",
    "shared": "in the term",
    "known": "of those, known",
    "fold": "fold enriched",
    "fdr": "FDR",
}
_MEASURES = (
    "AUPR is the area under the curve below. AUROC is how often a known edge outranks another "
    "pair. Precision at 10 is the share of known edges among the best 10 that can be judged."
)


def top_section(network: CutNetwork) -> Iterator[Part]:
    if not len(network):
        return
    regulons, nodes = network.regulons(), network.node_table()
    top = nodes[nodes["out_degree"] > 0].head(_TOP_ROWS)
    top = top.filter(["gene", "out_degree", "new_targets", "module", "function"])
    best = [", ".join(regulons[gene][:_TOP_TARGETS]) for gene in top["gene"]]
    worded = network.result.data.worded
    top = top.rename(columns={"gene": worded("regulator"), "out_degree": "targets"})
    yield Table(top.assign(best_targets=best), worded("The regulators with the most targets"))
    edges, knowledge = network.edges, network.result.knowledge
    signs = SIGN_RULE if network.result.data.samples else ""
    if not knowledge:
        yield Table(_edge_table(network, edges), "The best edges", signs)
        return
    is_known = knowledge.holds(edges)
    if not is_known.all():
        new = _edge_table(network, edges[~is_known]).drop(columns="status")
        yield Table(new, "The best new edges", signs)
    if is_known.any():
        known = _edge_table(network, edges[is_known])
        known = known.assign(status=known["status"] == SUPPORTED)
        known = known.rename(columns={"status": "supported here"})
        yield Table(known, "The best known edges", STATUS_RULE)


def functions_section(network: CutNetwork) -> Iterator[Part]:
    if not (functions := network.functions):
        return
    table = functions.table().drop_duplicates(["kind", "group"])
    yield Text(f"{functions.rule} {'' if len(table) else 'No term passes at this cut-off.'}")
    for kind, own in table.groupby("kind", sort=False):
        best = own.nsmallest(_TOP_ROWS, "p")
        best = best.filter(["group", *_TERM_HEADINGS])
        among = f": the best {len(best)} of {len(own):,}" * (len(best) < len(own))
        yield Table(
            best.rename(columns={"group": kind, **_TERM_HEADINGS}),
            f"The first term of each {kind}{among}",
        )


def _edge_table(network: CutNetwork, edges: Edges) -> pd.DataFrame:
    table = for_reading(network.result.table(edges[:_TOP_ROWS]))
    # The members' ranks would not fit across a page.
    members = [f"rank_{name}" for name in network.result.ranking.members]
    table.insert(0, "rank", table.pop("rank"))
    table = table.rename(columns={"regulator": network.result.data.worded("regulator")})
    return table.drop(columns=members)


def known_section(network: CutNetwork) -> Iterator[Part]:
    result = network.result
    if result.known is None:
        return
    try:
        here = network.recovery()
        found = evaluate(
            result.ranking, result.known, aliases=result.data.aliases, random_rankings=0
        )
    except InputError as error:
        yield Caution(str(error))
        return
    if here:
        yield Text(
            f"Of the network's edges, {result.known.source} can judge {here.judged:,}, and "
            f"confirms {here.found:,}."
        )
    if result.is_learned:
        yield Text(
            "The ranking was learned from known edges, with each gene's own held out. "
            "It beats chance partly by favouring well-studied regulators: the verdict says how "
            "much the data added."
        )
    yield Text(
        f"The measures below are of the ranking, up to its best {DREAM_TOP:,} edges, and do not "
        "depend on the cut-off."
    )
    rows = [("AUPR", found.aupr, found.chance), ("AUROC", found.auroc, 0.5)]
    rows += [(f"Precision at {k:,}", p, found.chance) for k, p in found.precision_at.items()]
    yield Table(
        pd.DataFrame(rows, columns=["measure", "value", "by chance"]), "Recovery", _MEASURES
    )
    yield Items(found.notes)
    curve = precision_recall_figure({"Ranking": found}, {"Ranking": here} if here else {})
    yield Chart(
        curve.update_layout(height=320),
        "Precision is the share of kept edges that are known; recall is the share of known edges "
        "that are kept.",
    )

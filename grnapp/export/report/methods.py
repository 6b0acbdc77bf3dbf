"""The methods paragraph: the data, the ranking, the cut-off, and what is said of the edges."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from grnapp.analysis.cutting import CutNetwork
from grnapp.export.report.activity import activity_sentences
from grnapp.export.report.provenance import Bibliography, data_sentences, provenance_sentences
from grnapp.methods.base import Citation
from grnapp.network.cutoff import BY_REGULATOR
from grnapp.network.enrichment import USUAL_FDR
from grnapp.network.knowledge import NEW, OUTSCORED, SUPPORTED
from grnapp.network.network import Network
from grnapp.network.signs import SOURCES
from grnapp.trust.findings import allowance, samples_of
from grnapp.wording import count_of

_SIGN_BASES = {
    "known": "known",
    "learned": "learned from known signs and held up on edges that were left out",
}
_LOUVAIN = Citation(
    "Blondel et al. (2008), Journal of Statistical Mechanics 2008(10): P10008",
    "10.1088/1742-5468/2008/10/P10008",
)


@dataclass(frozen=True)
class Methods:
    paragraph: str
    """A line each for the data, the ranking, the network and the activities."""
    references: tuple[Citation, ...]
    """The paragraph's [1] is the first."""


def methods_of(network: CutNetwork) -> Methods:
    references, result = Bibliography(), network.result
    edges = f"The {result.ranking.pair_count:,} possible edges from a regulator to a target"
    provenance = result.ranking.provenance
    ranking = [
        *provenance_sentences(provenance, result.data.worded(edges), result.data, references)
    ]
    if not result.ranking.directed:
        ranking.append("These scores are the same in both directions of an edge.")
    topics = (
        data_sentences(result.data),
        ranking,
        _network_sentences(network, references),
        activity_sentences(network, references),
    )
    return Methods("\n".join(filter(None, map(" ".join, topics))), tuple(references.cited))


def _network_sentences(network: CutNetwork, references: Bibliography) -> Iterator[str]:
    yield f"We kept {network.cutoff_in_words}{network.result.data.worded(_size(network))}."
    yield network.reason
    if changes := network.result.changes:
        yield "Changes were tested by moderated t-tests. " * changes.is_tested + str(changes)
    yield from _check_sentences(network)
    if not len(network):
        return
    yield from _meaning_sentences(network)
    yield f"Genes were grouped into modules with the Louvain method{references.mark(_LOUVAIN)}."
    if sets := network.result.gene_sets:
        yield (
            "Regulons and modules were tested for enrichment in "
            f"{count_of(len(sets.sets), 'gene set')} by one-sided hypergeometric tests, at a "
            f"false discovery rate of {USUAL_FDR:.0%}."
        )


def _check_sentences(network: CutNetwork) -> Iterator[str]:
    """Of the checks that the cut-off rests on."""
    findings = network.findings
    if network.rule.kind == "chance" and findings.chance:
        yield (
            "That share was estimated from the edges between the genes and shuffled copies of "
            f"them, inferred together ({count_of(findings.chance.shuffles, 'shuffle')}). "
            f"{allowance(findings.chance)}"
        ).strip()
    if network.rule.least_stability and (repeats := findings.stability):
        cutoff = network.judged.unfiltered.cutoff
        passed = f"was among {cutoff}"
        if cutoff.kind in BY_REGULATOR:
            passed = "ranked as high as its regulator's weakest edge does in this network"
        yield (
            f"An edge's stability is the share of {len(repeats)} repeats, each on "
            f"{samples_of(repeats)}, in which it {network.result.data.worded(passed)}."
        )


def _meaning_sentences(network: CutNetwork) -> Iterator[str]:
    """How edges got their status and their sign."""
    result = network.result
    if knowledge := result.knowledge:
        counts = Counter(knowledge.statuses(network.edges))
        yield (
            f"Of these edges, {counts[NEW]:,} were new and {len(network) - counts[NEW]:,} were "
            f"among the known edges; {counts[SUPPORTED]:,} of the latter were supported by the "
            f"data, in that they scored above {OUTSCORED}% of their regulator's genes that are not "
            "known targets."
        )
    if not result.data.samples:
        return
    sources = {SOURCES[source] for source in np.unique(result.signs(network.edges)[1])}
    if bases := [basis for source, basis in _SIGN_BASES.items() if source in sources]:
        yield f"An edge was called activating or repressing if its sign was {' or '.join(bases)}."
    if "correlation" in sources:
        yield (
            f"{'Other edges' if bases else 'Edges'} were signed by Pearson's correlation between "
            "their two genes, where that differed from zero at the 5% level; such a sign does not "
            "tell activation from repression."
        )


def _size(network: Network) -> str:
    if not len(network):
        return ", which left no network"
    edges, genes, regulators = (
        count_of(network.counts[f"{noun}s"], noun) for noun in ("edge", "gene", "regulator")
    )
    is_said = network.cutoff.kind == "edges" and network.cutoff.value == len(network)
    return f", which gave a network of {f'{edges} among ' * (not is_said)}{genes} with {regulators}"

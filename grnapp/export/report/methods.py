"""The methods paragraph, from a ranking's provenance."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from grnapp.analysis.cutting import CutNetwork
from grnapp.data.prepared import PreparedData
from grnapp.export.repeating import setting_text
from grnapp.inference.lag_wording import lag_sentences
from grnapp.methods.base import Citation
from grnapp.methods.blends import BLENDS
from grnapp.methods.registry import single_methods
from grnapp.network.knowledge import STATUS_RULE
from grnapp.network.network import Network
from grnapp.network.signs import SIGN_RULE
from grnapp.prepare.design.describing import design_summary
from grnapp.ranking import learned
from grnapp.ranking.provenance import Combined, Imported, Inferred, Learned, Provenance, Tuned
from grnapp.runs import SavedMember
from grnapp.trust.findings import allowance, samples_of
from grnapp.trust.tuning import FOLDS
from grnapp.wording import count_of

_RULES = {
    "mean": "the {weighted}mean",
    "product": "the {weighted}geometric mean",
    "median": "the median",
    "best": "the best",
}
_CORRECTIONS = {
    "hub": (
        "refined in favour of regulators with many strong targets",
        Citation("Sławek and Arodź (2013), BMC Systems Biology 7: 106", "10.1186/1752-0509-7-106"),
    ),
    "background": (
        "standardised against the other scores of each edge's two genes",
        Citation("Faith et al. (2007), PLoS Biology 5(1): e8", "10.1371/journal.pbio.0050008"),
    ),
}
_LOUVAIN = Citation(
    "Blondel et al. (2008), Journal of Statistical Mechanics 2008(10): P10008",
    "10.1088/1742-5468/2008/10/P10008",
)


@dataclass(frozen=True)
class Methods:
    paragraph: str
    references: tuple[Citation, ...]
    """The paragraph's [1] is the first."""


class _References:
    def __init__(self) -> None:
        self.cited: list[Citation] = []

    def mark(self, citation: Citation | None) -> str:
        if citation is None or not citation.reference:
            return ""
        if citation not in self.cited:
            self.cited.append(citation)
        return f" [{self.cited.index(citation) + 1}]"


def methods_of(network: CutNetwork) -> Methods:
    references, result = _References(), network.result
    sentences = [
        *_data_sentences(result.data),
        f"There were {result.ranking.pair_count:,} possible edges.",
        *_provenance_sentences(result.ranking.provenance, "They", result.data, references),
    ]
    if not result.ranking.directed:
        sentences.append("These scores are the same in both directions of an edge.")
    sentences += f"The network consists of {network.cutoff}: {_size(network)}.", network.reason
    sentences += _check_sentences(network)
    if result.knowledge:
        sentences += STATUS_RULE, f"The edges are {result.knowledge.summary(network.edges)}."
    if result.data.samples:
        sentences.append(SIGN_RULE)
    sentences.append(f"Modules were found with the Louvain method{references.mark(_LOUVAIN)}.")
    return Methods(" ".join(sentences), tuple(references.cited))


def settings_of(member: SavedMember) -> dict[str, tuple[str, object]]:
    """Each parameter's title and saved value. One that this release lacks goes by its key."""
    method = single_methods().get(member.name)
    fields = method.parameters.model_fields if method else {}
    return {
        key: (fields[key].title or key if key in fields else key, value)
        for key, value in member.parameters.items()
    }


def _data_sentences(data: PreparedData) -> Iterator[str]:
    if not data.samples:
        return
    # Which way round the file was is of no interest to a paper's readers.
    steps = [str(step) for step in data.steps if step.kind != "orientation"]
    if steps:
        done = "; ".join(_in_sentence(step).removesuffix(".") for step in steps)
        yield f"The expression data were prepared as follows: {done}."
    regulators, targets = (
        "all" if len(genes) == len(data.genes) else f"{len(genes):,}"
        for genes in (data.regulators, data.targets)
    )
    yield (
        f"This left {count_of(len(data.genes), 'gene')} in "
        f"{count_of(len(data.samples), 'sample')}; {regulators} served as candidate regulators "
        f"and {targets} as targets."
    )
    yield f"The design was taken to be {design_summary(data.design)}."


def _provenance_sentences(
    provenance: Provenance | None, edges: str, data: PreparedData, references: _References
) -> Iterator[str]:
    """`edges` is the first sentence's subject."""
    match provenance:
        case Inferred():
            yield from _inference_sentences(provenance, edges, references)
            if _preparation(provenance.data) != _preparation(data):
                yield "That ranking had a preparation of its own."
                yield from _data_sentences(provenance.data)
        case Imported():
            yield f"{edges} were ranked by another program, and read from {provenance.source}."
        case Learned():
            yield from _provenance_sentences(provenance.expression, edges, data, references)
            yield (
                f"Each edge was then given a probability, learned from those of the "
                f"{len(provenance.prior):,} known edges of {provenance.prior.source or 'a table'} "
                "that could be ranked. "
                "A logistic regression weighed that ranking, the regulator's number of known "
                "targets, and the gene's likeness to those targets (kernel ridge regression and "
                "nearest neighbours). Every gene was scored without the known edges into it or "
                f"into the genes most like it ({learned.FOLDS} folds)."
            )
        case Tuned():
            yield from _provenance_sentences(provenance.untuned, edges, data, references)
            yield (
                "That ranking was then tuned to the known edges, by a logistic regression on the "
                "log ranks of each of its methods under each correction. Every regulator's edges "
                f"were scored by models that had not seen its known edges ({FOLDS} folds)."
            )
        case Combined():
            by = _combination(provenance.rule, provenance.weights, "rankings")
            yield f"{edges} were ordered by {by}."
            for title, member in provenance.members.items():
                yield from _provenance_sentences(member, f"In {title}, edges", data, references)
        case None:
            yield f"{edges} were ranked in a way that was not recorded."


def _inference_sentences(inferred: Inferred, edges: str, references: _References) -> Iterator[str]:
    recipe, members = inferred.recipe, inferred.recipe.members
    blend = BLENDS.get(recipe.name)
    is_published = blend and {each.name for each in members} == set(blend.members)
    after = references.mark(blend.citation) if blend and is_published else ""
    software = f"grnapp {inferred.versions.get('grnapp', '')}".strip()
    way = f" by {count_of(len(members), 'method')}" if members[1:] else ""
    yield (
        f"{edges} were ranked{way}{after and f', following {recipe.title}{after},'} with "
        f"{software} (random seed {inferred.seed})."
    )
    for member in members:
        yield _member_sentence(member, references)
    yield from lag_sentences(recipe, inferred.data.design)
    if members[1:]:
        weights = {member.title: member.parameters.get("weight", 1) for member in members}
        yield f"Edges were ordered by {_combination(recipe.rule, weights, 'methods')}."


def _combination(rule: str | None, weights: Mapping[str, float], parts: str) -> str:
    how = _RULES.get(rule, f"the rule '{rule}' applied to") if rule else "a combination"
    is_weighted = len(set(weights.values())) > 1 and "{weighted}" in how
    shares = _listed([f"{weight:g} for {title}" for title, weight in weights.items()])
    return (
        f"{how.replace('{weighted}', 'weighted ' * is_weighted)} of their ranks in {len(weights)} "
        f"{parts}{f', with weights of {shares}' * is_weighted}"
    )


def _preparation(data: PreparedData) -> object:
    return data.steps, data.genes, data.samples, data.regulators, data.targets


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
        if cutoff.kind == "per-regulator":
            passed = "ranked as high as its regulator's weakest edge does in this network"
        yield (
            f"An edge's stability is the share of {len(repeats)} repeats, each on "
            f"{samples_of(repeats)}, in which it {passed}."
        )


def _member_sentence(member: SavedMember, references: _References) -> str:
    mark = references.mark(Citation(member.reference, member.doi))
    settings = "; ".join(
        f"{_in_sentence(title)}: {setting_text(value)}"
        for key, (title, value) in settings_of(member).items()
        if key not in ("correction", "weight", "lag")
    )
    sentence = f"{member.title}{mark} scored edges by {member.summary}"
    sentence += f" ({settings})" if settings else ""
    if (name := member.parameters.get("correction", "none")) != "none":
        effect, citation = _CORRECTIONS.get(name, (f"given the correction '{name}'", None))
        sentence += f"; its scores were then {effect}{references.mark(citation)}"
    return f"{sentence}."


def _size(network: Network) -> str:
    edges, genes, regulators = (
        count_of(network.counts[f"{noun}s"], noun) for noun in ("edge", "gene", "regulator")
    )
    size = f"{genes}, including {regulators}"
    is_said = network.cutoff.kind == "edges" and network.cutoff.value == len(network)
    return f"they join {size}" if is_said else f"{edges} that join {size}"


def _in_sentence(title: str) -> str:
    return title[:1].lower() + title[1:] if title[1:2].islower() else title


def _listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), items[-1])))

"""How a ranking came about, in sentences for a paper."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from grnapp.data.prepared import PreparedData
from grnapp.inference.form_wording import form_sentences
from grnapp.methods.base import Citation
from grnapp.methods.blends import BLENDS
from grnapp.methods.recipe import ensemble_keys
from grnapp.methods.registry import single_methods
from grnapp.prepare.design.describing import design_summary
from grnapp.ranking import learned
from grnapp.ranking.provenance import Combined, Imported, Inferred, Learned, Provenance, Tuned
from grnapp.runs import SavedMember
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

_CHANGES = ("selection", "samples", "genes", "values")
"""Kinds of steps that a paper must tell, even if they have no prose of their own."""


class Bibliography:
    def __init__(self) -> None:
        self.cited: list[Citation] = []

    def mark(self, citation: Citation | None) -> str:
        if citation is None or not citation.reference:
            return ""
        if citation not in self.cited:
            self.cited.append(citation)
        return f" [{self.cited.index(citation) + 1}]"


def settings_of(member: SavedMember) -> dict[str, tuple[str, object]]:
    """Each parameter's title and saved value. One that this release lacks goes by its key."""
    method = single_methods().get(member.name)
    fields = method.parameters.model_fields if method else {}
    return {
        key: (fields[key].title or key if key in fields else key, value)
        for key, value in member.parameters.items()
    }


def data_sentences(data: PreparedData) -> Iterator[str]:
    if not data.samples:
        return
    for step in data.steps:
        if step.prose or step.kind in _CHANGES:
            yield step.prose or f"We {_in_sentence(str(step))}"
    regulators, targets = (
        "all" if len(genes) == len(data.genes) else f"{len(genes):,}"
        for genes in (data.regulators, data.targets)
    )
    yield data.worded(
        f"Of the {count_of(len(data.genes), 'gene')} that were analysed, {regulators} served as "
        f"candidate regulators and {targets} as targets."
    )
    yield f"The design comprised {design_summary(data.design)}."


def provenance_sentences(
    provenance: Provenance | None, edges: str, data: PreparedData, references: Bibliography
) -> Iterator[str]:
    """`edges` is the first sentence's subject."""
    match provenance:
        case Inferred():
            yield from map(data.worded, _inference_sentences(provenance, edges, references))
            if _preparation(provenance.data) != _preparation(data):
                yield "That ranking had a preparation of its own."
                yield from data_sentences(provenance.data)
        case Imported():
            yield f"{edges} were ranked by another program, and read from {provenance.source}."
        case Learned():
            yield from provenance_sentences(provenance.expression, edges, data, references)
            yield from _learning_sentences(provenance)
        case Tuned():
            yield from provenance_sentences(provenance.untuned, edges, data, references)
            yield (
                "That ranking was then tuned to the known edges, by a logistic regression on the "
                "log ranks of each of its methods under each correction. Every regulator's edges "
                f"were scored by models that had not seen its known edges ({FOLDS} folds)."
            )
        case Combined():
            by = _combination(provenance.rule, provenance.weights, "rankings")
            yield f"{edges} were ordered by {by}."
            for title, member in provenance.members.items():
                yield from provenance_sentences(member, f"In {title}, edges", data, references)
        case None:
            yield f"{edges} were ranked in a way that was not recorded."


def _inference_sentences(inferred: Inferred, edges: str, references: Bibliography) -> Iterator[str]:
    recipe, members = inferred.recipe, inferred.recipe.members
    blend = BLENDS.get(recipe.name)
    is_published = blend and {each.name for each in members} == set(blend.members)
    after = references.mark(blend.citation) if blend and is_published else ""
    software = f"grnapp {inferred.versions.get('grnapp', '')}".strip()
    way = f", by {count_of(len(members), 'method')}" if members[1:] else ""
    yield (
        f"{edges} were ranked with {software} (random seed {inferred.seed}){way}"
        f"{after and f', following {recipe.title}{after}'}."
    )
    for member in members:
        mark = references.mark(Citation(member.reference, member.doi))
        yield f"{member.title}{mark} scored edges by {member.summary}{_ensemble(member)}."
    yield from _correction_sentences(members, references)
    yield from form_sentences(recipe, inferred.data.design)
    if members[1:]:
        weights = {member.title: member.parameters.get("weight", 1) for member in members}
        yield f"Edges were then ordered by {_combination(recipe.rule, weights, 'methods')}."


def _ensemble(member: SavedMember) -> str:
    """Its size. The other settings have a table of their own."""
    method = single_methods().get(member.name)
    keys = ensemble_keys(method.parameters) if method else []
    sizes = (setting for key, setting in settings_of(member).items() if key in keys)
    return "".join(f" ({size:,} {title.partition(' (')[0].lower()})" for title, size in sizes)


def _correction_sentences(
    members: Sequence[SavedMember], references: Bibliography
) -> Iterator[str]:
    corrected: dict[str, list[str]] = {}
    for member in members:
        corrected.setdefault(member.parameters.get("correction", "none"), []).append(member.title)
    corrected.pop("none", None)
    for name, titles in corrected.items():
        effect, citation = _CORRECTIONS.get(name, (f"given the correction '{name}'", None))
        yield f"The scores of {_listed(titles)} were {effect}{references.mark(citation)}."


def _learning_sentences(provenance: Learned) -> Iterator[str]:
    yield (
        "Each edge was given a probability, learned from the known edges of "
        f"{provenance.prior.source or 'a table'} that joined a candidate regulator to a target."
    )
    yield (
        "For this, a logistic regression combined the edge's rank, the regulator's number of known "
        "targets, and the similarity of the gene's expression to that of those targets (by kernel "
        "ridge regression and nearest neighbours)."
    )
    yield (
        "Every gene was scored without the known edges into it or into the genes most like it, by "
        f"{learned.FOLDS}-fold cross-validation."
    )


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


def _in_sentence(title: str) -> str:
    return title[:1].lower() + title[1:] if title[1:2].islower() else title


def _listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), items[-1])))

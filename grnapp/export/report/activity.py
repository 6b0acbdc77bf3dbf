"""The report's section on which regulators are active, and its sentences in the methods."""

from __future__ import annotations

from collections.abc import Iterator

import pandas as pd

from grnapp.activities.answer import MOST_LEADERS, Answer, filled_columns, passing
from grnapp.activities.regulons import FEWEST_TARGETS
from grnapp.activities.targets import INFERRED_TARGETS, Use
from grnapp.analysis.cutting import CutNetwork
from grnapp.export.report.parts import Caution, Chart, Items, Part, Table, Text
from grnapp.export.report.provenance import Bibliography
from grnapp.methods.base import Citation
from grnapp.network.enrichment import USUAL_FDR
from grnapp.plots import activity as plots
from grnapp.ranking.grades import LIKELY
from grnapp.wording import count_of, some_of

_TARGETS: dict[Use | None, str] = {
    "known": "known targets",
    "inferred": f"{INFERRED_TARGETS} best inferred targets",
    "both": f"known targets and up to {INFERRED_TARGETS} new ones with a probability of at least "
    f"{LIKELY:g}",
}
_MOST_NAMED = 8
_FAINT = f"Grey rows fail a false discovery rate (FDR) of {USUAL_FDR:.0%}, and may be chance."
_MEANINGS = {
    "own_change": "Own change is the log fold change of the regulator's own gene.",
    "explained_by": "Explained by names a regulator that shares these targets and took the credit.",
}
_MODERATION = Citation(
    "Smyth (2004), Statistical Applications in Genetics and Molecular Biology 3(1): 3",
    "10.2202/1544-6115.1027",
)


def activity_summary(network: CutNetwork) -> Iterator[Part]:
    if not ((found := network.answered) and (answer := found.answer)):
        return
    outcome = f"Active regulators, in {found.question}: {answer.outcome()}"
    if found.question.each_group:  # Against the rest, only a rise marks a group.
        tables = {answer.labels[place]: answer.tables[place] for place in answer.leaders.places}
        rising = {label: _passed(rows[rows["activity"] > 0]) for label, rows in tables.items()}
        yield Text(outcome + " The most active of them:" * any(rising.values()))
        yield Items([f"{label}: {names}" for label, names in rising.items() if names])
    else:
        names = _passed(answer.table)
        yield Text(outcome + f" The strongest first: {names}." * bool(names))


def _passed(table: pd.DataFrame) -> str:
    strongest = table[passing(table)].sort_values("activity", key=abs, ascending=False)
    return some_of(list(strongest["regulator"].unique()), _MOST_NAMED)


def activity_section(network: CutNetwork) -> Iterator[Part]:
    if not (found := network.answered):
        return
    question, answer = found.question, found.answer
    apart = " This does not rest on the inferred network." * (question.use == "known")
    yield Text(f"Each regulator is scored from its {_TARGETS[question.use]}.{apart}")
    if answer:
        yield Text(f"Compared: {question} ({answer.basis}). {answer.outcome()}")
        yield from map(Caution, answer.cautions)
    if answer and len(answer.shortlists) > 1:
        figure = plots.group_heat_map(answer, question.heading)
        yield Chart(figure, f"Activity by group: {plots.GROUPS_READING}")
    else:
        rows = plots.sample_leaders(found.activity, answer)
        figure = plots.sample_heat_map(found.activity, rows, question.column)
        yield Chart(figure, f"Activity by sample: {plots.SAMPLES_READING}")
    if answer:
        if len(answer.shortlists) == 1:
            yield Chart(plots.shortlist_bars(answer, 0), f"The shortlist: {plots.BARS_READING}")
        yield _shortlist(answer)


def _shortlist(answer: Answer) -> Table:
    places = answer.leaders.places
    count = min(MOST_LEADERS // len(places), plots.MOST_BARS)
    table = pd.concat(answer.tables[place][:count] for place in places)
    for name in "known_targets", "new_targets":
        table[name] = [", ".join(names.split(", ")[:4]) for names in table[name]]
    shown = ["regulator", "direction", "activity", "fdr", "own_change", "explained_by"]
    shown += "known_targets", "new_targets"
    shown = filled_columns(table, shown)
    fails = table["fdr"].notna() & ~passing(table)
    notes = [_FAINT] * bool(fails.any()) + [_MEANINGS[name] for name in shown if name in _MEANINGS]
    caption = f"The best {count_of(count, 'regulator')}{' of each group' * (len(places) > 1)}"
    return Table(
        table[shown].rename(columns={"fdr": "FDR"}),
        f"{caption}, with leading targets",
        " ".join(notes),
        groups=list(table["group"]) if places[1:] else (),
        faint=list(fails),
    )


def activity_sentences(network: CutNetwork, references: Bibliography) -> Iterator[str]:
    if not (found := network.answered):
        return
    scored = count_of(len(found.activity.regulons.regulators), "regulator")
    yield (
        f"We estimated the activity of {scored} with at least {FEWEST_TARGETS} measured targets, "
        f"each from its {_TARGETS[found.question.use]}, by regressing the genes' scaled values on "
        "the regulons together."
    )
    if not (answer := found.answer):
        return
    yield f"We compared {found.question} ({answer.basis})."
    if answer.table["p"].notna().any():
        yield (
            "A regulator's p-value is the larger of two: for its targets' change against that of "
            f"other genes, and from a moderated t-test{references.mark(_MODERATION)} of its score "
            "between independent units. False discovery rates are Benjamini and Hochberg's, over "
            "all regulators and comparisons."
        )

"""The samples of a table with genes in rows: one measure of each, and nothing but samples."""

from __future__ import annotations

from grnapp.data.columns import Role
from grnapp.read.expression.roles import headings
from grnapp.read.expression.roles.families import Family, find_families
from grnapp.read.expression.roles.samples import judge_samples
from grnapp.read.expression.roles.verdicts import Ballot, Verdict
from grnapp.read.expression.table import Table
from grnapp.wording import some_of


def judge_measures(table: Table, ballot: Ballot) -> dict[str, str]:
    """Adds the verdicts. Returns the samples' names where they differ from their headings."""
    keys, names = table.number_keys, list(table.header or table.number_keys)
    families, sure = find_families(table.values, keys) if table.header else ([], True)
    if not families:
        ballot.add(judge_samples(table.values, names, range(len(keys)), table.strays))
        return {}

    def chosen_as_samples(family: Family) -> list[bool]:
        chosen = (ballot.chosen.get(keys[i]) for i in family.columns.values())
        return [role == "sample" for role in chosen if role]

    size = len(families[0].columns)
    wanted = [family for family in families if sum(chosen_as_samples(family)) == size]
    open_ = [family for family in families if chosen_as_samples(family) != [False] * size]
    best = (wanted or open_ or families)[0]
    others = [family for family in families if family is not best]
    sure = sure or bool(wanted) or len(open_) < 2
    reason = f"it is another measure of a sample; the {best.measure} columns are used"
    ballot.add({i: Verdict("left out", reason) for each in others for i in each.columns.values()})
    if not sure:
        raise ballot.question(
            f"{table.name} seems to hold several measures of the same {size} samples "
            f"({some_of(family.measure for family in families)}). Which are the samples?",
            {f"Use {family.measure}": _as_samples(family, keys) for family in families}
            | {
                "All are different samples": {
                    k: "sample" for f in families for k in _as_samples(f, keys)
                }
            },
        )
    _judge_the_rest(table, ballot, best, others)
    if any(any(chosen_as_samples(family)) for family in others):
        return {}
    return {keys[i]: sample for sample, i in best.columns.items()}


def _as_samples(family: Family, keys: list[str]) -> dict[str, Role]:
    start, _, end = family.pattern.partition("*")
    matching = [key for key in keys if key.startswith(start) and key.endswith(end)]
    if len(matching) == len(family.columns) and not set("[?*") & set(start + end):
        return {family.pattern: "sample"}
    return {keys[i]: "sample" for i in family.columns.values()}


def _judge_the_rest(table: Table, ballot: Ballot, best: Family, others: list[Family]) -> None:
    """Beside the family of samples, a column that is not headed like them is hardly one."""
    keys, names = table.number_keys, list(table.header or ())
    start, _, end = best.pattern.partition("*")
    taken = {i for family in others for i in family.columns.values()}
    rest = [i for i in range(len(keys)) if i not in taken]
    marked = {i for i in rest if keys[i].startswith(start) and keys[i].endswith(end)}
    for i in marked:
        names[i] = names[i].removeprefix(start).removesuffix(end)
    verdicts = judge_samples(table.values, names, rest, table.strays)
    shapes = {headings.shape(sample) for sample in best.columns}
    for i in set(rest) - marked:
        shape = headings.shape(names[i])
        reason = f"it is not one of the {best.measure} columns"
        could_be_sample = i not in verdicts and ("#" in shape or shape in shapes)
        verdicts[i] = Verdict("annotation", reason, sure=not could_be_sample)
    ballot.add(verdicts)

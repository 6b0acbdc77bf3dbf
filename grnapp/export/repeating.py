"""The command that repeats a run, and the small files that it names."""

from __future__ import annotations

import io
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from grnapp.analysis.cutting import CutNetwork
from grnapp.analysis.rankings import RunRankings
from grnapp.analysis.rule import CutRule
from grnapp.data.gene_matching import match_genes
from grnapp.data.known_edges import KnownEdges
from grnapp.data.prepared import PreparedData
from grnapp.export.fields import one_cell
from grnapp.export.shells import shell_name, shell_quoted
from grnapp.export.used_pack import used_pack
from grnapp.prepare.inputs import option_of
from grnapp.ranking.provenance import Inferred, Learned, inferences
from grnapp.read.cells.files import Upload
from grnapp.read.gene_lists import read_gene_list
from grnapp.settings import setting_text
from grnapp.wording import some_of

_PACK = "inputs/organism"


@dataclass
class Repeat:
    arguments: list[str] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)
    """What the command reads besides the expression data, by file name."""
    notes: list[str] = field(default_factory=list)
    """What has to be changed by hand."""

    @property
    def phrases(self) -> list[str]:
        """Each option with its value, quoted."""
        words = list(map(shell_quoted, self.arguments))
        starts = [i for i, word in enumerate(self.arguments) if not i or word.startswith("-")]
        return [" ".join(words[i:j]) for i, j in pairwise([*starts, len(words)])]

    @property
    def command(self) -> str:
        return " ".join(self.phrases)

    @property
    def instructions(self) -> str:
        lists = ' and the folder "inputs" from "Download everything"' if self.files else ""
        return (
            "With the same software, this command gives the same scores. Run it in "
            f"{shell_name()}, in a folder that holds the expression data{lists}."
        )

    def add_file(self, option: str, name: str, content: bytes) -> None:
        name = f"inputs/{name}"
        self.arguments += option, name
        self.files[name] = content


def repeat_for(network: CutNetwork) -> Repeat | None:
    """Of the ranking, or else of the first inference from the same data that went into it."""
    provenance, data = network.result.ranking.provenance, network.result.data
    inferred = min(inferences(provenance), key=lambda each: each.data is not data, default=None)
    if inferred is None:
        return None
    repeat = repeat_of(inferred)
    if sets := network.result.gene_sets:
        lines = ("\t".join([term, "", *genes]) + "\n" for term, genes in sets.sets.items())
        repeat.add_file("--gene-sets", "gene_sets.gmt", "".join(lines).encode())
    if isinstance(provenance, Learned):
        repeat.add_file("--prior", "prior.xlsx", _workbook(_edge_rows(provenance.prior)))
    elif inferred is not provenance:
        repeat.notes.append(
            "The command repeats an inference that went into this ranking. The methods paragraph "
            "of the report says how the ranking follows from it."
        )
    return repeat


def repeat_of(inferred: Inferred) -> Repeat:
    """Every setting is spelled out, so that the command does not lean on any release's defaults."""
    repeat = Repeat(["grnapp", "infer"])
    _add_inputs(repeat, inferred.data)
    repeat.arguments += "--method", inferred.recipe.name
    repeat.arguments += _pairs("--set", inferred.recipe.settings_on(inferred.data.design))
    repeat.arguments += "--seed", str(inferred.seed), "-o", "ranking.csv"
    return repeat


def export_command(rankings: RunRankings, key: str, rule: CutRule) -> str:
    """Writes the edges that a rule keeps of one of a saved run's rankings."""
    named = ["--ranking", key] * (key != rankings.final)
    words = ["grnapp", "export", rankings.run.id, *named, "--cut", str(rule)]
    if rule.least_stability:
        words += "--min-stability", f"{rule.least_stability:g}"
    if contrast := rule.contrast:
        groups = setting_text(filter(None, [contrast.first, contrast.second]))
        words += "--contrast", f"{contrast.column}={groups}"
        words += [word for column, value in contrast.at for word in ("--at", f"{column}={value}")]
        words += ["--only-changed"] * rule.only_changed
    return Repeat([*words, *["--only-new"] * rule.only_new, "-o", "edges.csv"]).command


def _add_inputs(repeat: Repeat, data: PreparedData) -> None:
    inputs = data.inputs
    if not inputs.files:
        repeat.notes.append(
            f"Put the data's files ({data.source or 'a table'}) for FILES. "
            "Data that came from Python has to be saved first."
        )
    repeat.arguments += (f"./{n}" if n.startswith("-") else n for n in inputs.files or ["FILES"])
    for name, value in inputs.choices.items():
        for each in value if isinstance(value, list | tuple) else [value]:
            if each is not False:
                repeat.arguments += [option_of(name), *([] if each is True else [str(each)])]
    if organism := data.organism:
        repeat.arguments += option_of("organism"), _PACK
        files = used_pack(data, organism)
        repeat.files |= {f"{_PACK}/{name}": text.encode() for name, text in files.items()}
        if not data.has_regulator_list and "regulators" not in inputs.choices.get("without", ()):
            repeat.arguments += option_of("without"), "regulators"
    for name, genes in inputs.lists.items():
        content = "".join(f"{gene}\n" for gene in (name, *map(one_cell, genes))).encode()
        repeat.add_file(option_of(name), f"{name}.txt", content)
        unread = set(genes).difference(read_gene_list(Upload(name, content)))
        if lost := match_genes(sorted(unread), data.genes, data.aliases).matched:
            repeat.notes.append(
                f"A list file cannot name the {name} {some_of(lost)}. Repeat this run in the app."
            )
    for name, rows in inputs.tables.items():
        repeat.add_file(option_of(name), f"{name}.xlsx", _workbook(rows))
    repeat.arguments += _pairs("--prepare", inputs.preparation)


def _edge_rows(edges: KnownEdges) -> list[list[str]]:
    rows = zip(edges.regulators, edges.targets, edges.signs, edges.weights, strict=True)
    return [
        ["regulator", "target", "sign", "weight"],
        *(
            [edges.genes[r], edges.genes[t], "?+-"[sign], str(weight)]
            for r, t, sign, weight in rows
        ),
    ]


def _pairs(option: str, values: Mapping[str, object]) -> Iterator[str]:
    for key, value in values.items():
        yield from (option, f"{key}={setting_text(value)}")


def _workbook(rows: Sequence[Sequence[str]]) -> bytes:
    """The one kind of table whose text is both exact for the command and safe in a spreadsheet."""
    import pandas as pd

    from grnapp.export.workbook import write_sheets

    file = io.BytesIO()
    write_sheets({"table": [pd.DataFrame(rows[1:], columns=rows[0])]}, file)
    return file.getvalue()

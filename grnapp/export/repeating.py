"""The command that repeats a run, and the small files that it names."""

from __future__ import annotations

import io
import os
import re
import shlex
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from grnapp.data.gene_matching import match_genes
from grnapp.data.prepared import PreparedData
from grnapp.export.contents import Origin
from grnapp.export.fields import quoted
from grnapp.prepare.preparation import Preparation
from grnapp.read.cells.files import Upload
from grnapp.read.gene_lists import read_gene_list
from grnapp.wording import some_of

if TYPE_CHECKING:
    import pandas as pd

_NO_FILE = ("", "DataFrame", "AnnData")
_SEVERAL_FILES = re.compile(r".* and \d+ more")
_NUMBERED = re.compile(r" \(\d+\)$")


@dataclass
class Repeat:
    arguments: list[str] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)
    """What the command reads besides the expression data, by file name."""
    notes: list[str] = field(default_factory=list)
    """What has to be changed by hand."""

    @property
    def phrases(self) -> list[str]:
        """Each option with its value, quoted for PowerShell on Windows and for POSIX elsewhere."""
        words = list(map(powershell_quoted if os.name == "nt" else shlex.quote, self.arguments))
        pairs = zip(words[3::2], words[4::2], strict=True)
        return [" ".join(words[:3]), *map(" ".join, pairs)]

    @property
    def command(self) -> str:
        return " ".join(self.phrases)

    @property
    def instructions(self) -> str:
        shell = "PowerShell" if os.name == "nt" else "a terminal"
        lists = ' and the folder "inputs" from "Download everything"' if self.files else ""
        return (
            f"This command gives the same ranking with the same software. Run it in {shell}, in a "
            f"folder that holds the expression data{lists}."
        )

    def add_file(self, option: str, name: str, content: bytes) -> None:
        name = f"inputs/{name}"
        self.arguments += option, name
        self.files[name] = content


def repeat_of(data: PreparedData, origin: Origin) -> Repeat:
    """Every setting is spelled out, so that the command does not lean on any release's defaults."""
    repeat = Repeat(["grnapp", "infer"])
    _add_source(repeat, data)
    _add_lists(repeat, data)
    if data.aliases and data.options.get("gene_names"):
        import pandas as pd

        names = pd.DataFrame(data.aliases.items(), columns=["id", "name"])
        repeat.add_file("--gene-names", "gene_names.xlsx", _workbook(names))
    if (sheet := data.sample_sheet) is not None:
        sheet = sheet.rename(columns={"sample": "sample (2)"}).rename_axis("sample").reset_index()
        repeat.add_file("--sample-sheet", "sample_sheet.xlsx", _workbook(sheet))

    preparation = {k: value for k, value in data.options.items() if k in Preparation.model_fields}
    repeat.arguments += _pairs("--prepare", preparation)
    repeat.arguments += "--method", origin.recipe.name
    repeat.arguments += _pairs("--set", origin.recipe.settings)
    repeat.arguments += "--seed", str(origin.seed), "-o", "ranking.csv"
    return repeat


def powershell_quoted(word: str) -> str:
    if re.fullmatch(r"-{0,2}[A-Za-z][\w./=-]*", word, re.ASCII):
        return word
    return "'{}'".format(re.sub("['\u2018-\u201b]", r"\g<0>\g<0>", word))


def _add_source(repeat: Repeat, data: PreparedData) -> None:
    source = data.source
    if source in _NO_FILE:
        repeat.notes.append("The data came from Python. Save it, and put its name for FILE.")
        source = "FILE"
    elif _SEVERAL_FILES.fullmatch(source):
        repeat.notes.append(f"Put the names of the data's files for FILES: {source}.")
        source = "FILES"
    repeat.arguments.append(f"./{source}" if source.startswith("-") else source)
    # A list can be what showed which way round the table is, so the outcome is pinned.
    for key in "genes_in", "sheet":
        if value := data.options.get(key):
            repeat.arguments += f"--{key.replace('_', '-')}", str(value)


def _add_lists(repeat: Repeat, data: PreparedData) -> None:
    for role, genes in ("regulators", data.regulators), ("targets", data.targets):
        # Even a list of all genes has an effect: it keeps them from being filtered out.
        if genes == data.genes and not data.options.get(f"{role.removesuffix('s')}_list"):
            continue
        names = list(genes)
        if data.options.get("merge_duplicates") is False:
            names += {_NUMBERED.sub("", gene) for gene in genes} & data.dropped.keys()
        content = "".join(f"{name}\n" for name in (role, *map(_one_cell, names))).encode()
        repeat.add_file(f"--{role}", f"{role}.txt", content)
        read = match_genes(read_gene_list(Upload(role, content)), data.genes).matched
        if lost := sorted(set(genes).difference(read)):
            repeat.notes.append(
                f"A list file cannot name the {role} {some_of(lost)}. Repeat this run in the app."
            )


def _one_cell(name: str) -> str:
    return f'"{name}"' if quoted(name) == name and re.search("[ |]", name) else quoted(name)


def _pairs(option: str, values: Mapping[str, object]) -> Iterator[str]:
    for key, value in values.items():
        yield from (option, f"{key}={setting_text(value)}")


def setting_text(value: object) -> str:
    """As `--set` takes it."""
    if isinstance(value, Iterable) and not isinstance(value, str):
        return ",".join(quoted(str(each)) for each in value)
    return (
        "auto" if value is None else str(value).lower() if isinstance(value, bool) else str(value)
    )


def _workbook(table: pd.DataFrame) -> bytes:
    """The one kind of table whose text is both exact for the command and safe in a spreadsheet."""
    from grnapp.export.workbook import write_sheets

    file = io.BytesIO()
    write_sheets({"table": [table.astype(str)]}, file)
    return file.getvalue()

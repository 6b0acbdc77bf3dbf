"""Every format in one zip file, with what the command that repeats the run needs."""

from __future__ import annotations

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from grnapp.analysis.cutting import CutNetwork
from grnapp.errors import InputError
from grnapp.export.activity import answered_in
from grnapp.export.formats import FORMATS, Format, output_for
from grnapp.export.repeating import repeat_for

MOST_SCORES, MOST_EDGES = 20_000_000, 2_000_000
"""A larger matrix, or a longer list of all edges, would dwarf everything else."""


def everything(network: CutNetwork, file: IO[bytes], ending: str) -> None:
    repeat, listed, left_out = repeat_for(network), [], []
    # The usual level of compression takes several times as long, to save an eighth of the size.
    with (
        ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive,
        TemporaryDirectory() as folder,
    ):
        part = Path(folder, "part")
        for each in FORMATS.values():
            if ending in each.endings or not each.suits(network):
                continue
            try:
                held = _held_by(each, network)
            except InputError as error:
                left_out.append(f"Left out: {each.file_name}. {error}")
                continue
            with part.open("wb") as written:
                output_for(each.file_name, each.name).write(held, written)
            archive.write(part, each.file_name)
            listed.append(f"{each.file_name:<26}{each.summary}")
        paragraphs = [network.title, *network.remarks, "\n".join(listed), *left_out]
        if repeat:
            for name, content in repeat.files.items():
                archive.writestr(name, content)
            paragraphs += repeat.instructions, repeat.command, *repeat.notes
        archive.writestr("README.txt", "\n\n".join(paragraphs) + "\n")


def _held_by(format: Format, network: CutNetwork) -> CutNetwork:
    takes_all, scores = format.usual_rule == "all", network.result.ranking.scores.size
    if (takes_all and scores > MOST_EDGES) or (format.name == "matrix" and scores > MOST_SCORES):
        raise InputError(f"It has {scores:,} scores. Export it on its own.")
    if format.name == "activity" and (rows := answered_in(network).rows) > MOST_EDGES:
        raise InputError(f"It has {rows:,} rows. Export it on its own.")
    held = network.uncut() if takes_all else network
    format.require_fit_of(held)
    return held

"""Every format in one zip file, with what the command that repeats the run needs."""

from __future__ import annotations

from datetime import datetime
from pathlib import PurePath
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from grnapp.analysis.cutting import CutNetwork
from grnapp.errors import InputError
from grnapp.export.formats import FORMATS, Format, output_for
from grnapp.export.repeating import repeat_for

MOST_SCORES, MOST_EDGES = 20_000_000, 2_000_000
"""A larger matrix, or a longer list of all edges, would dwarf everything else."""


def everything(network: CutNetwork, file: IO[bytes], ending: str) -> None:
    repeat, listed, left_out = repeat_for(network), [], []
    with ZipFile(file, "w") as archive:
        for each in FORMATS.values():
            if PurePath(each.file_name).suffix == ending or not each.suits(network):
                continue
            try:
                held = _held_by(each, network)
            except InputError as error:
                left_out.append(f"Left out: {each.file_name}. {error}")
                continue
            with archive.open(_entry(each.file_name), "w", force_zip64=True) as entry:
                output_for(each.file_name, each.name).write(held, entry)
            listed.append(f"{each.file_name:<26}{each.summary}")
        paragraphs = [network.title, *network.remarks, "\n".join(listed), *left_out]
        if repeat:
            for name, content in repeat.files.items():
                archive.writestr(_entry(name), content)
            paragraphs += repeat.instructions, repeat.command, *repeat.notes
        archive.writestr(_entry("README.txt"), "\n\n".join(paragraphs) + "\n")


def _held_by(format: Format, network: CutNetwork) -> CutNetwork:
    takes_all, scores = format.usual_rule == "all", network.result.ranking.scores.size
    if scores > (MOST_EDGES if takes_all else MOST_SCORES if format.name == "matrix" else scores):
        raise InputError(f"It has {scores:,} scores. Export it on its own.")
    if format.name == "activity":
        found = network.activities.answered(network.activities.question(network.rule.contrast))
        if found.rows > MOST_EDGES:
            raise InputError(f"It has {found.rows:,} rows. Export it on its own.")
    held = network.uncut() if takes_all else network
    format.require_fit_of(held)
    return held


def _entry(name: str) -> ZipInfo:
    entry = ZipInfo(name, datetime.now().timetuple()[:6])
    entry.compress_type = ZIP_DEFLATED
    return entry

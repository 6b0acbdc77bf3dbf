"""A matrix of scores in a file: as it is, or in 16-bit codes if most of its scores are rounded."""

import math
from pathlib import Path
from weakref import WeakValueDictionary

import numpy as np

from grnapp.arrays import Floats
from grnapp.disk.sharing import opened
from grnapp.disk.writing import writing
from grnapp.parallel import cached_rows
from grnapp.ranking.rounding import EXACT, LEVELS, coded, is_rounded
from grnapp.runs.files import layout_of, read_matrix, reading, write_matrix

_CODE, _SCORE = np.dtype("<u2"), np.dtype("<f4")

_in_memory: WeakValueDictionary[tuple[Path, int, int], Floats] = WeakValueDictionary()
"""All who open a run share its matrix, as they do a mapped one."""


def write_scores(path: Path, scores: Floats) -> None:
    (_write_coded if is_rounded(scores) else write_matrix)(path, scores)
    _in_memory[_version(path)] = scores


def _write_coded(path: Path, scores: Floats) -> None:
    """One row: every pair's code, then the float32 scores of the pairs that have none."""

    def write_header(length: int) -> None:
        header = {"descr": _CODE.str, "fortran_order": False, "shape": (length,)}
        file.seek(0)
        np.lib.format.write_array_header_1_0(file, header)

    with writing(path) as file:
        write_header(scores.size)  # NumPy leaves room in it for a longer row.
        exact = []
        for codes, others in coded(scores):
            file.write(codes.astype(_CODE, copy=False).data)
            exact.append(others.astype(_SCORE, copy=False))
        file.writelines(each.data for each in exact)
        write_header(scores.size + 2 * sum(map(len, exact)))


def read_scores(path: Path, shape: tuple[int, int]) -> Floats:
    with reading(path):
        scores = _in_memory.get(version := _version(path))
        if scores is None or scores.shape != shape:
            saved = layout_of(path)
            if saved.dtype != _CODE:
                return read_matrix(path, shape)
            if math.prod(saved.shape) < shape[0] * shape[1]:
                raise ValueError
            scores = _in_memory[version] = _decode(path, saved.offset, shape)
        return scores


def _decode(path: Path, start: int, shape: tuple[int, int]) -> Floats:
    scores, step = np.empty(shape, np.float32), cached_rows(1)
    with opened(path) as all_codes, opened(path) as exact:
        all_codes.seek(start)
        exact.seek(start + _CODE.itemsize * scores.size)
        for first in range(0, scores.size, step):
            part = scores.ravel()[first : first + step]
            codes = np.frombuffer(all_codes.read(_CODE.itemsize * len(part)), _CODE)
            LEVELS.take(codes, out=part, mode="clip")
            places = np.flatnonzero(codes == EXACT)
            part[places] = np.frombuffer(exact.read(4 * len(places)), _SCORE, len(places))
        if exact.read(1):
            raise ValueError
    return scores


def _version(path: Path) -> tuple[Path, int, int]:
    status = path.stat()
    return path, status.st_size, status.st_mtime_ns

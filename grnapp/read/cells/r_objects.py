"""The objects in an .rds or .RData file."""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePath
from typing import TYPE_CHECKING, Any

from grnapp.data import limits
from grnapp.errors import InputError
from grnapp.read.cells.files import Upload, refusing_damage
from grnapp.read.cells.r_values import RValue
from grnapp.wording import shortened

if TYPE_CHECKING:
    from rdata.parser import RObject

_SIGNATURE = re.compile(rb"RD[XAB][23]\n|X\n\0\0\0[\2\3]|A\r?\n[23]\r?\n\d{6}\r?\n")
# A vector of text: its type, its length, and the type of its first string.
_TEXTS = re.compile(rb"\0\0[\0-\3]\x10(....)\0[\0\4][\0\x40\x80]\x09", re.DOTALL)


def is_r_file(content: bytes) -> bool:
    return _SIGNATURE.match(content) is not None


@contextmanager
def reading_r(name: str) -> Iterator[None]:
    """Around any use of a file's objects, whose parts need not be what their class promises."""
    with refusing_damage(name, "an R file", AssertionError, AttributeError):
        try:
            with limits.within_memory(name), warnings.catch_warnings():
                warnings.simplefilter("ignore")
                yield
        except (NotImplementedError, RecursionError) as error:
            raise InputError(
                f"{name} holds something that only R can read ({shortened(str(error))}). In R, "
                'save the table alone, as in saveRDS(counts, "counts.rds").'
            ) from error


def read_objects(file: Upload) -> dict[str, RValue]:
    """A file's objects by name. Plain lists are opened, so tximport's gives `counts`."""
    from rdata import parser

    # The parser makes an object of each string, which would take minutes before any other check.
    for found in _TEXTS.finditer(file.content):
        limits.check_r_vector(file.name, int.from_bytes(found[1]), limits.MAX_FEATURES)

    def expand(kind: bytes) -> Any:
        def checked(state: RObject) -> Any:
            if kind.startswith(b"compact"):  # R stores 1:n as its two ends.
                limits.check_r_vector(file.name, int(state.value[0]), 10 * limits.MAX_FEATURES)
            return parser.DEFAULT_ALTREP_MAP[kind](state)

        return checked

    constructors = {kind: expand(kind) for kind in parser.DEFAULT_ALTREP_MAP}
    top = RValue(parser.parse_data(file.content, altrep_constructor_dict=constructors).object)
    if file.content.startswith(b"RD"):
        return dict(_opened(top, ""))
    return dict(_opened(top, "") if top.is_plain_list else [(PurePath(file.name).stem, top)])


def _opened(value: RValue, prefix: str) -> Iterator[tuple[str, RValue]]:
    for key, item in value.items.items():
        if item.is_plain_list:
            yield from _opened(item, f"{prefix}{key}/")
        else:
            yield prefix + key, item

"""An object from R, looked at piece by piece.

`rdata` parses the file. Its conversion is not used: that takes in the whole of an object, and fails
on parts that do not matter here, such as the functions in a DESeqDataSet.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from grnapp.read.cells.labels import made_unique

if TYPE_CHECKING:
    import pandas as pd
    from rdata.parser import RObject

_LATIN_FLAG = 4
_NUMBERS = ("INT", "REAL")


@dataclass(frozen=True, eq=False)
class RValue:
    """An R object. A part that it lacks is an empty value, which is false."""

    parsed: RObject | None = None

    @cached_property
    def _node(self) -> Any:
        return self.parsed and (self.parsed.referenced_object or self.parsed)

    @property
    def kind(self) -> str:
        return str(self._node.info.type.name) if self._node else "NILVALUE"

    def __bool__(self) -> bool:
        return self.kind not in ("NILVALUE", "NIL", "SYM")  # A slot holds NULL as a symbol.

    @cached_property
    def _attributes(self) -> dict[str, RValue]:
        return RValue(self._node and self._node.attributes).items

    def __getitem__(self, key: str) -> RValue:
        """An attribute, or an S4 object's slot."""
        return self._attributes.get(key, RValue())

    @property
    def classes(self) -> list[str]:
        return self["class"].texts()

    @property
    def is_plain_list(self) -> bool:
        return self.kind == "VEC" and not self.classes

    @cached_property
    def items(self) -> dict[str, RValue]:
        """The members of a list or an environment. Those without a name are numbered."""
        if self.kind == "ENV":
            chains = [RValue(self._node.value.frame), *RValue(self._node.value.hash_table).members]
            return {key: item for chain in chains for key, item in chain.items.items()}
        if self.kind == "VEC":
            names = self["names"].texts() or [""] * len(self.members)
            names = made_unique([name or str(i) for i, name in enumerate(names, 1)])
            return dict(zip(names, self.members, strict=True))
        found, link = {}, self
        while link.kind == "LIST":
            found[_text(RValue(link._node.tag)._node.value)] = RValue(link._node.value[0])
            link = RValue(link._node.value[1])
        return found

    @property
    def members(self) -> list[RValue]:
        return list(map(RValue, self._node.value)) if self.kind == "VEC" else []

    def item(self, key: str) -> RValue:
        return self.items.get(key, RValue())

    def texts(self) -> list[str]:
        return list(map(_text, self._node.value)) if self.kind == "STR" else []

    def numbers(self) -> np.ndarray:
        """As a flat array; NA is NaN."""
        values = self._node.value
        if np.ma.is_masked(values):
            return np.asarray(values.astype(float).filled(np.nan))
        if values.dtype.kind == "f" and (gaps := np.isnan(values)).any():
            return np.where(gaps, np.nan, values)  # NumPy warns of R's own kind of NaN.
        return np.asarray(values)

    @property
    def shape(self) -> tuple[int, ...]:
        """Of a matrix, dense or from the Matrix package; empty for anything else."""
        sizes = self["Dim"] or self["dim"]
        return tuple(map(int, sizes.numbers())) if sizes else ()

    @property
    def is_matrix(self) -> bool:
        """Whether this is a matrix of numbers that is stored in full."""
        is_general = self.kind == "S4" and re.fullmatch("dg[CRTe]Matrix", "".join(self.classes))
        return len(self.shape) == 2 and (self.kind in _NUMBERS or bool(is_general))

    @property
    def dimnames(self) -> tuple[list[str], list[str]]:
        rows, columns = (self["Dimnames"] or self["dimnames"]).members or [RValue(), RValue()]
        return rows.texts(), columns.texts()

    def matrix(self) -> Any:
        from scipy import sparse

        values = (self["x"] or self).numbers()
        if self["p"]:
            build = sparse.csc_array if self["i"] else sparse.csr_array
            places = (self["i"] or self["j"]).numbers(), self["p"].numbers()
            matrix = build((values, *places), shape=self.shape)
            matrix.check_format(full_check=True)
            return matrix
        if self["i"]:
            return sparse.coo_array(
                (values, (self["i"].numbers(), self["j"].numbers())), self.shape
            )
        return values.reshape(self.shape, order="F")

    def frame(self) -> pd.DataFrame | None:
        """A data frame of R's or Bioconductor's, a dense matrix or a vector of names."""
        import pandas as pd

        if self["listData"] and self["nrows"]:
            columns, names = self["listData"].items, self["rownames"].texts()
        elif "data.frame" in self.classes:
            columns, names = self.items, self["row.names"].texts()
            # Whole numbers may be Entrez ids. Rows without names are stored as NA and their count.
            if self["row.names"].kind == "INT" and self["row.names"].numbers().dtype.kind == "i":
                names = self["row.names"].numbers().tolist()
        elif len(self.shape) == 2 and self.kind in (*_NUMBERS, "LGL", "STR"):
            cells = np.array(self.texts(), object) if self.kind == "STR" else self.numbers()
            names, header = self.dimnames
            return pd.DataFrame(cells.reshape(self.shape, order="F"), names or None, header or None)
        elif self.kind == "STR":
            return pd.DataFrame(self.texts(), dtype=object)
        else:
            return None
        plain = {key: c for key, value in columns.items() if (c := value._column()) is not None}
        return pd.DataFrame(plain, index=names or None)

    def _column(self) -> Any:
        """None for what is not one plain value a row, such as a list or a matrix."""
        if self.kind == "STR":
            return np.array(self.texts(), dtype=object)
        if self.kind not in (*_NUMBERS, "LGL") or self.shape[1:] not in ((), (1,)):
            return None
        values = self.numbers()
        if "Date" in self.classes:
            return np.where(np.isnan(values), "", values.astype("datetime64[D]").astype(str))
        if self.kind == "LGL":
            return np.array(["", "FALSE", "TRUE"], object)[np.nan_to_num(values + 1).astype(int)]
        if self["levels"]:
            return np.array(["", *self["levels"].texts()], object)[
                np.nan_to_num(values).astype(int)
            ]
        return values


def _text(char: Any) -> str:
    encoding = "latin_1" if char.info.gp & _LATIN_FLAG else "utf_8"
    return "" if char.value is None else str(char.value.decode(encoding, "replace"))

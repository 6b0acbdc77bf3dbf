"""Files that can hold several tables, of which one is read: workbooks and R's files."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from grnapp.data.dataset import Dataset
from grnapp.errors import InputError
from grnapp.read.cells.files import Upload
from grnapp.read.cells.r_objects import read_objects, reading_r
from grnapp.read.cells.rows import read_sheets
from grnapp.read.expression import frames, r_files
from grnapp.read.expression.delimited import parse_table
from grnapp.read.expression.layout import holds_table
from grnapp.read.expression.table import Table
from grnapp.wording import some_of


class SheetChoiceError(InputError):
    """A workbook or an R file has several tables. Read again with `sheet`."""

    def __init__(self, message: str, sheets: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.sheets = tuple(sheets)


def read_workbook(file: Upload, sheet: str | None) -> Table:
    sheets = read_sheets(file)
    if sheet is None:
        # A cover page or a list of notes beside the only table needs no question.
        choices = [name for name, rows in sheets.items() if holds_table(rows)] or list(sheets)
        if len(choices) > 1:
            raise SheetChoiceError(
                f"{file.name} has several sheets: {some_of(choices, 30)}.", choices
            ).remedied("Say which holds the expression values", "sheet")
        sheet = choices[0]
    elif sheet not in sheets:
        raise SheetChoiceError(
            f'{file.name} has no sheet "{sheet}" with content. It has {some_of(sheets, 30)}.',
            list(sheets),
        ).remedied("Choose one", "sheet")
    table = parse_table(sheets[sheet], f"{file.name}, sheet {sheet}")
    if len(sheets) > 1:
        table.notes.insert(0, f"Read the sheet {sheet}.")
    return table


def read_r(file: Upload, sheet: str | None, layer: str | None) -> Table | Dataset:
    with reading_r(file.name):
        objects = read_objects(file)
        choices = r_files.expression_objects(file.name, objects)
        if sheet not in choices and (sheet is not None or len(choices) > 1):
            cause = "has several tables" if sheet is None else f'has no table "{sheet}"'
            raise SheetChoiceError(
                f"{file.name} {cause}. It has {some_of(choices, 30)}.", choices
            ).remedied("Say which holds the expression values", "sheet")
        sheet = sheet or choices[0]
        read = r_files.read_object(file.name, objects[sheet], layer)
    notes = [f"Read the object {sheet}."] if len(objects) > 1 else []
    if isinstance(read, Dataset):
        return replace(read, notes=(*notes, *read.notes))
    table = frames.frame_table(read, file.name)
    table.notes[:0] = notes
    if not table.row_labels:
        table.genes_in = None  # pandas has a custom for tables without row names, and R has none.
    return table

"""The rows below a table's header, as numbers and names."""

from __future__ import annotations

import numpy as np

from grnapp.arrays import Floats
from grnapp.data import limits
from grnapp.errors import InputError
from grnapp.read.cells import labels
from grnapp.read.cells.numbers import (
    MISSING,
    check_late_points,
    find_number_style,
    is_number,
    is_word,
)
from grnapp.read.cells.rows import Row, tidy
from grnapp.read.expression.layout import Layout, id_like, is_comment
from grnapp.read.expression.long_tables import MOST_COLUMNS
from grnapp.read.expression.table import Strays, Table
from grnapp.wording import count_of, shortened

_DATED = (
    "is a date. Excel shows numbers so in cells with a date format: format the cells as Number, "
    "check their values, and save again."
)


def most_rows(layout: Layout) -> int:
    could_be_long = 3 <= layout.width <= MOST_COLUMNS and layout.text_columns
    return limits.MAX_LONG_ROWS if could_be_long else limits.MAX_SAMPLES


def _floats(cells: list[str]) -> Floats:
    return np.fromiter(map(float, cells), np.float32, len(cells))


class Body:
    """Takes in a table's rows one by one, so that the text is never all in memory."""

    def __init__(self, name: str, layout: Layout, first_rows: list[Row]) -> None:
        self.name, self.layout = name, layout
        self.header = layout.header or [""] * layout.width
        self.numeric = sorted(set(range(layout.width)) - set(layout.text_columns))
        self.style = find_number_style(
            (row.cells[i] for row in first_rows for i in self.numeric if i < len(row.cells)), name
        )
        self.values: list[Floats] = []
        self.text: dict[int, list[str]] = {column: [] for column in layout.text_columns}
        self.annotations = list(layout.annotation_rows)
        self.skipped = layout.skipped_lines
        self.strays: dict[int, Strays] = {}
        self.spelled: dict[int, list[str]] = {i: [] for i in id_like(first_rows, self.numeric)}
        self.has_marks = any("." in "".join(row.cells[self.numeric[0] :]) for row in first_rows)
        self.most_rows = min(most_rows(layout), limits.MAX_DENSE_VALUES // len(self.numeric))
        self.lone_name: Row | None = None

    def add(self, row: Row) -> None:
        cells, width = row.cells, self.layout.width
        if is_comment(cells):
            self.skipped += 1
            return
        self.lone_name = None
        if len(cells) != width:
            if len(cells) < width and not any(map(is_number, cells[1:] or cells)):
                self.skipped += 1
                if self._starts_like_a_name(cells[0]):
                    self.lone_name = row
                return
            if len(cells) <= self.numeric[-1] or any(map(str.strip, cells[width:])):
                raise InputError(
                    f"{self.name}, line {row.line}: {count_of(len(cells), 'cell')} where other "
                    f"lines have {width:,}. The file may be cut short, or a name may contain the "
                    "separator. Correct that line, writing NA for missing values."
                )
            cells = [*cells, *[""] * width][:width]
        numbers = cells.copy()
        for column in reversed(self.layout.text_columns):
            del numbers[column]
        values = self._plain(numbers)
        if values is None:
            values = self._careful(Row(row.line, cells), numbers)
        if values is not None:
            self.values.append(values)
            for column, names in self.text.items():
                names.append(tidy(cells[column]))
            for place, texts in self.spelled.items():
                texts.append(numbers[place].strip())
            if len(self.values) > self.most_rows:
                limits.check_dense_size(self.name, len(self.values) * len(self.numeric))
                raise limits.too_long(self.name)

    def _plain(self, numbers: list[str]) -> Floats | None:
        if self.style.decimal == ",":
            if "." in (joined := "\0".join(numbers)):
                return None
            numbers = joined.replace(",", ".").split("\0")
        try:
            return _floats(numbers)
        except ValueError:
            numbers = ["nan" if cell.lower() in MISSING else cell for cell in numbers]
        try:
            values = _floats(numbers)
        except ValueError:
            return None
        return None if np.isnan(values).all() else values

    def _starts_like_a_name(self, cell: str) -> bool:
        names = self.text.get(0, [])
        return bool(cell) and " " not in cell and any(n.startswith(cell[:3]) for n in names[-50:])

    def _careful(self, row: Row, numbers: list[str]) -> Floats | None:
        """The values of a row with gaps or words; None if it is no row of values at all."""
        parsed = [self.style.parse(cell) for cell in numbers]
        words = [i for i, value in enumerate(parsed) if value is None]
        if not any(map(is_number, numbers)):
            cells = [tidy(cell) for cell in row.cells]
            is_remark = 2 * len(words) <= len(numbers) and (not self.text or " " in cells[0])
            if cells == self.header or (is_remark and sum(map(bool, cells)) <= 2):
                self.skipped += 1
                return None
            if 2 * len(words) > len(numbers) > 1 and not self.values:
                self.annotations.append(cells)
                return None
            if not self.text and len(words) == len(numbers) and cells[0] == self.header[0]:
                self.skipped += 1
                return None
        for i in words:
            if i not in self.strays:
                self.strays[i] = Strays(self._fault(row.line, self.numeric[i], numbers[i]), {})
            self.strays[i].words[len(self.values)] = tidy(numbers[i])
        return np.array(parsed, dtype=np.float32)

    def _fault(self, line: int, column: int, word: str) -> str:
        heading = f" ({shortened(self.header[column])})" if self.header[column] else ""
        place = f'{self.name}, line {line}, column {column + 1}{heading}: "{shortened(word)}"'
        if labels.dates_among([word]):
            return f"{place} {_DATED}"
        fault = "is not a number" if is_word(word) else "uses another decimal mark than the rest"
        return f"{place} {fault}. Correct it, or write NA if the value is missing."

    def finish(self) -> Table:
        if not self.values:
            raise InputError(f"{self.name} has a header but no values. It may be cut short.")
        if self.lone_name:
            raise InputError(
                f"{self.name} ends on line {self.lone_name.line} with a name and no values. "
                "It seems to be cut short: download or save it again, or remove that line."
            )
        for cells in [self.header, *self.annotations]:
            # Excel gives a gene that it takes for a date, such as MARCH1, a row of dates.
            if labels.dates_among(cells[:1]) and labels.dates_among(cells[-1:]):
                raise InputError(f'{self.name}, row "{cells[0]}": "{cells[-1]}" {_DATED}')
        values = np.concatenate(self.values).reshape(len(self.values), -1)
        self.values.clear()
        if not self.has_marks and self.style.decimal == ".":
            check_late_points(values, self.name)
        values = self._without_text_columns(values)
        notes = []
        if self.skipped:
            notes.append(f"Skipped {count_of(self.skipped, 'line')} of comments or titles.")
        if self.style.decimal == ",":
            notes.append("Read commas in numbers as decimal marks.")
        headings = labels.made_unique(self.header)
        filled = [i for i in sorted(self.text) if any(self.text[i])]
        row_labels = {headings[i]: self.text[i] for i in filled}
        if not row_labels and any(
            labels.is_heading(self.header[i], labels.GENE_HEADING) for i in self.text
        ):
            raise InputError(f"{self.name}: the column of gene names is empty. Fill it in.")
        if row_labels and not self.header[first := headings.index(next(iter(row_labels)))]:
            row_labels = {"": row_labels.pop(headings[first])} | row_labels
        annotation_names = labels.made_unique(
            [
                next((cell for cell in cells[: self.numeric[0]] if cell), "annotation")
                for cells in self.annotations
            ]
        )
        return Table(
            self.name,
            values,
            self.layout.header and [self.header[i] for i in self.numeric],
            row_labels,
            {
                key: [cells[i] for i in self.numeric]
                for key, cells in zip(annotation_names, self.annotations, strict=True)
            },
            notes=notes,
            places=filled + self.numeric,
            strays=self.strays,
            spelled=self.spelled,
        )

    def _without_text_columns(self, values: Floats) -> Floats:
        """A column that starts with gaps can turn out to hold only words."""
        wordy = [i for i in self.strays if np.isnan(values[:, i]).all()]
        if not wordy or len(wordy) == len(self.numeric):
            return values
        for i in wordy:
            words = self.strays[i].words
            self.text[self.numeric[i]] = [words.get(row, "") for row in range(len(values))]
        places = {
            old: new for new, old in enumerate(np.delete(range(len(self.numeric)), wordy).tolist())
        }
        self.strays = {places[i]: each for i, each in self.strays.items() if i in places}
        self.spelled = {places[i]: each for i, each in self.spelled.items() if i in places}
        self.numeric = [self.numeric[i] for i in places]
        return np.delete(values, wordy, axis=1)

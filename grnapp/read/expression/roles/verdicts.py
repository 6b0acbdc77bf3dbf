"""Each column's role: as the user chose it, or as judged, with a question where that is unsure."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from grnapp.data.columns import ONLY_ONE, Column, Columns, Role, Roles, by_heading
from grnapp.errors import InputError
from grnapp.read.expression.table import Table
from grnapp.wording import shortened, some_of

_CHOSEN = "as chosen"


class Verdict(NamedTuple):
    role: Role
    reason: str = ""
    sure: bool = True


class ColumnRoleError(InputError):
    """The evidence on some columns is mixed. Read again with one of `answers` in `roles`."""

    def __init__(
        self,
        question: str,
        answers: Mapping[str, Mapping[str, Role]] | None = None,
        columns: Columns | None = None,
    ) -> None:
        super().__init__(question)
        self.question = question
        self.answers = dict(answers or {})
        """The likely answers in words, each with the roles that give it."""
        self.columns = columns or Columns()
        """With the best guess for those in doubt."""


def with_roles(earlier: Roles | None, roles: Mapping[str, Role]) -> list[str]:
    """The earlier choices, followed and overruled by these."""
    kept = {key: role for key, role in by_heading(earlier).items() if key not in roles}
    return [f"{key}={role}" for key, role in {**kept, **roles}.items()]


class Ballot:
    """Gathers the verdicts on a table's columns. The user's choices overrule them."""

    def __init__(
        self,
        table: Table,
        roles: tuple[Role, ...],
        given: Mapping[str, str],
        text: Role,
        numbers: Role,
    ) -> None:
        """`text` and `numbers` are the roles of such columns until more is known."""
        self.table, self.roles, self.text, self.numbers = table, roles, text, numbers
        self.chosen = _chosen(given, table.keys, roles, table.name)
        self._verdicts = dict.fromkeys(table.keys, Verdict(numbers))
        self._verdicts |= dict.fromkeys(table.text_keys, Verdict(text, "it holds text"))
        self._verdicts |= {key: Verdict(role, _CHOSEN) for key, role in self.chosen.items()}
        for role in ONLY_ONE:
            for key in [key for key, chosen in self.chosen.items() if chosen == role][:-1]:
                self._verdicts[key] = Verdict(text, f"another column was chosen as the {role}")

    def add(self, verdicts: Mapping[int, Verdict]) -> None:
        """By place among the columns of numbers."""
        for place, verdict in verdicts.items():
            self.set(self.table.number_keys[place], verdict)

    def set(self, key: str, verdict: Verdict) -> None:
        if key not in self.chosen:
            self._verdicts[key] = verdict

    def having(self, *roles: Role) -> list[str]:
        return [key for key, verdict in self._verdicts.items() if verdict.role in roles]

    def name_by(self, role: Role, best: str | None) -> str | None:
        """The column of names: the chosen one, or else `best`."""
        if best is not None and not self.having(role):
            self.set(best, Verdict(role, "it tells the rows apart"))
        return next(iter(self.having(role)), None)

    def settle(self) -> None:
        """Ask about the columns that are still in doubt."""
        doubts = {key: verdict for key, verdict in self._verdicts.items() if not verdict.sure}
        if not doubts:
            return
        (first, verdict), *more = doubts.items()
        if more:
            which = (
                f"the columns {some_of(doubts, 8)} are {self.numbers}s. As for {shortened(first)},"
            )
            yes, no = f"They are {self.numbers}s", f"They are not {self.numbers}s"
        else:
            which = f"the column {shortened(first)} is a {self.numbers}:"
            yes, no = f"It is a {self.numbers}", f"It is not a {self.numbers}"
        raise self.question(
            f"{self.table.name}: cannot tell whether {which} {verdict.reason}.",
            {
                no: {key: each.role for key, each in doubts.items()},
                yes: dict.fromkeys(doubts, self.numbers),
            },
        )

    def question(self, text: str, answers: Mapping[str, Mapping[str, Role]]) -> ColumnRoleError:
        likely, other = map(_spelled_out, list(answers.values())[:2])
        error = ColumnRoleError(text, answers, self.columns())
        return error.remedied(f"Answer {likely} (or else {other}), giving each", "roles")

    def columns(self) -> Columns:
        tops = self.table.tops()
        each = (Column(key, role, why, tops[key]) for key, (role, why, _) in self._verdicts.items())
        return Columns(tuple(each), self.roles)


def _spelled_out(roles: Mapping[str, Role]) -> str:
    first, *rest = [f'"{key}={role}"' for key, role in roles.items()]
    return " and ".join([first, *(["so on"] if rest[2:] else rest)])


def _chosen(
    given: Mapping[str, str], headings: Sequence[str], roles: Sequence[Role], name: str
) -> dict[str, Role]:
    """A name that is no heading is a pattern. Later choices win, and come last."""
    chosen: dict[str, Role] = {}
    known = set(headings)
    for pattern, word in given.items():
        found = [pattern] if pattern in known else [h for h in headings if fnmatchcase(h, pattern)]
        if not found:
            raise InputError(f'{name} has no column "{pattern}". It has {some_of(headings, 20)}.')
        spelled = word.strip().lower().replace("-", " ").replace("_", " ")
        if (role := next((role for role in roles if role == spelled), None)) is None:
            raise InputError(
                f'The way {name} is laid out, "{pattern}" cannot have the role "{word}". '
                f"Choose from: {', '.join(roles)}."
            )
        for heading in found:
            chosen.pop(heading, None)
            chosen[heading] = role
    return chosen

"""The one error that users are meant to read."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Self


class InputError(ValueError):
    """A file or setting cannot be used. The message names the cause and the remedy."""

    culprit: str | None = None
    """The input, or choice of preparation, that does not fit."""
    remedy: tuple[str, str] | None = None
    """What to do, and the input or choice of preparation to do it with."""

    def remedied(self, action: str, name: str) -> Self:
        """End the message with an input's name, which differs between the front ends."""
        self.remedy = action, name
        return self

    def worded(self, spell: Callable[[str], str]) -> str:
        """The message, in which `spell` turns an input's name into its option or its label."""
        cause = super().__str__()
        return f"{cause} {self.remedy[0]} with {spell(self.remedy[1])}." if self.remedy else cause

    def __str__(self) -> str:
        return self.worded("`{}`".format)


@contextmanager
def blaming(name: str) -> Iterator[None]:
    """Put a refusal down to this input, so that the app can show it there or set it aside."""
    try:
        yield
    except InputError as error:
        error.culprit = error.culprit or name
        raise


class InputWarning(UserWarning):
    """What the command prints as a warning: the result stands, but take care in reading it."""

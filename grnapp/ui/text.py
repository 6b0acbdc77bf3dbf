"""Words on the page: users' text made inert, errors, and amounts."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from grnapp.errors import InputError
from grnapp.prepare.inputs import label_of
from grnapp.ui.pending import end_page
from grnapp.wording import count_of

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Links, emoji, icons and arrows are looked for after escapes are undone, so those patterns are
# broken with a character that has no width.
_REWRITTEN = re.compile(
    r":(?=\S)|www(?=\.)|@|(?<!\S)[<>~-](?=[-=>]>?(?!\S))",
    re.IGNORECASE,
)
_WORD_JOINER = "\u2060"


def inert(text: object) -> str:
    """Markdown that shows exactly this text, on one line. Use it for all that users supply.

    Labels, captions, help, alerts, radio options and `st.table` all render Markdown.
    """
    broken = _REWRITTEN.sub(rf"\g<0>{_WORD_JOINER}", " ".join(str(text).split()))
    return _PUNCTUATION.sub(r"\\\g<0>", broken)


def show_error(error: InputError | str) -> None:
    if isinstance(error, InputError):
        error = error.worded(lambda name: f'"{label_of(name)}"')
    st.error(inert(error), icon=":material/error:")


@contextmanager
def errors_shown(*, stop: bool = False) -> Iterator[None]:
    """Show bad input, or a full disk, as a message. With `stop`, the page ends there."""
    try:
        yield
    except (InputError, OSError) as error:
        if isinstance(error, OSError):
            cause = error.strerror or type(error).__name__
            show_error(f"A file could not be read or saved: {cause}. Check the disk.")
        else:
            show_error(error)
        if stop:
            end_page()


def shape_of(genes: int, samples: int) -> str:
    return f"{count_of(genes, 'gene')} \N{MULTIPLICATION SIGN} {count_of(samples, 'sample')}"


def duration(seconds: float) -> str:
    """Rounded to one unit, as estimates deserve."""
    for unit, size in ("days", 86400), ("hours", 3600), ("minutes", 60):
        if seconds >= 1.5 * size:
            return f"{seconds / size:,.0f} {unit}"
    return count_of(max(1, round(seconds)), "second")


def byte_size(count: int) -> str:
    for unit, size in ("GB", 1e9), ("MB", 1e6):
        if count >= size:
            return f"{count / size:,.{1 if count < 10 * size else 0}f} {unit}"
    return f"{count / 1e3:.0f} kB"

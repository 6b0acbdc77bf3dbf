import shlex

import pytest

from grnapp.export import shells
from grnapp.export.shells import shell_quoted


@pytest.mark.parametrize("is_powershell", [False, True])
def test_ordinary_words_are_quoted_alike_for_every_shell(is_powershell, monkeypatch):
    monkeypatch.setattr(shells, "IS_POWERSHELL", is_powershell)
    words = ["--seed", "7", "a.b=1", "007", "a,b", "-x.y", "@all", "R&D's TGFβ (2).csv"]
    command = " ".join(map(shell_quoted, words))
    assert command == '--seed 7 a.b=1 "007" "a,b" "-x.y" "@all" "R&D\'s TGFβ (2).csv"'
    assert shlex.split(command) == words


@pytest.mark.parametrize(
    ("word", "quoted"),
    [
        ("$x; it's \u2019", "'$x; it''s \u2019\u2019'"),
        ("a\u201d; b", "'a\u201d; b'"),
        ("5% `n", "'5% `n'"),
        ('dose="1,5 mM",none', '\'"dose=""1,5 mM"",none"\''),
        ("a b\\", "'\"a b\\\\\"'"),
        ("", "'\"\"'"),
    ],
)
def test_powershell_gets_literal_strings(word, quoted, monkeypatch):
    monkeypatch.setattr(shells, "IS_POWERSHELL", True)
    assert shell_quoted(word) == quoted

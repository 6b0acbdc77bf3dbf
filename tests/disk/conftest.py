import os
import sys
from pathlib import Path

import psutil
import pytest

from grnapp.disk import names, sharing, writing


@pytest.fixture
def windows(tmp_path, monkeypatch):
    """Windows' rules for names and for open files, imitated where the system is another."""
    monkeypatch.setenv("GRNAPP_HOME", str(tmp_path / "home"))
    if sys.platform == "win32":
        return
    monkeypatch.setattr(names, "WINDOWS_RULES", True)
    monkeypatch.setattr(sharing, "OPEN_FILES_BLOCK", True)
    monkeypatch.setattr(writing, "_remove_if_abandoned", Path.unlink)

    def refusing_open_files(action):
        def act(*paths, **options):
            held = [Path(each.path) for each in psutil.Process().open_files()]
            if any(file.is_relative_to(path) for file in held for path in paths):
                raise PermissionError(13, "Access is denied")
            return action(*paths, **options)

        return act

    for name in "rename", "replace", "unlink":
        monkeypatch.setattr(os, name, refusing_open_files(getattr(os, name)))

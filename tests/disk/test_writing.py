import os
import subprocess
import sys

from grnapp.disk.writing import writing

KILLED = """
import os, pathlib, sys
from grnapp.disk.writing import writing
with writing(pathlib.Path(sys.argv[1])):
    os._exit(0)
"""


def test_a_killed_writers_draft_is_removed_but_not_a_live_one_or_a_users_file(tmp_path):
    (tmp_path / ".my-own.writing").touch()
    subprocess.run([sys.executable, "-c", KILLED, tmp_path / "a.csv"], check=True)
    assert len(list(tmp_path.iterdir())) == 2
    for path in tmp_path.iterdir():
        os.utime(path, (1e9, 1e9))
    with writing(tmp_path / "a.csv") as slow:
        with writing(tmp_path / "a.csv") as quick:
            quick.write(b"quick")
        slow.write(b"slow")
    assert sorted(path.name for path in tmp_path.iterdir()) == [".my-own.writing", "a.csv"]
    assert (tmp_path / "a.csv").read_bytes() == b"slow"

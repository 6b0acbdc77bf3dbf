"""Installs this folder's grnapp for the user, unless that is done, and starts it.

The scripts run this with a bare Python, so it uses only the standard library. They have made

    grnapp-launcher/uv-VERSION/     uv, and in python/ the environment that runs this file

and this adds `app-FINGERPRINT/` beside it: an environment with a copy of grnapp and its pins.
"""

import hashlib
import math
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import tomllib
from contextlib import closing, suppress
from pathlib import Path

_ARCHIVED = "$Format:%ct$"  # In a zip, git has put the time of its commit here.
_SETTINGS = ("pyproject.toml", "constraints.txt", "README.md", "LICENSE")
_EXAMPLE = Path("sample_data/small_expression.tsv")
_READY = "ready"
_UV = "uv.exe" if sys.platform == "win32" else "uv"
_NETWORK_SETTINGS = ("INDEX", "FIND_LINKS", "HTTP", "INSECURE_HOST", "KEYRING", "OFFLINE")


class SetupError(Exception):
    """Says, in words for users, what failed and what to do."""


class Lock:
    """Ends with its process. SQLite has the standard library's only portable file lock."""

    def __init__(self, path: Path) -> None:
        self._file = sqlite3.connect(path, timeout=0.2, isolation_level=None)

    def take(self) -> bool:
        """False if anyone else holds or shares it."""
        try:
            self._file.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
        return self._file.in_transaction

    def share(self) -> None:
        self._file.rollback()
        self._file.execute("BEGIN")
        self._file.execute("SELECT * FROM sqlite_master").fetchall()

    def close(self) -> None:
        self._file.close()


def sources(project: Path) -> list[Path]:
    """What the wheel is made of, less any older files that this zip was unpacked over."""
    settings = tomllib.loads((project / "pyproject.toml").read_text(encoding="utf-8"))
    wheel = settings["tool"]["hatch"]["build"]["targets"]["wheel"]
    oldest = -math.inf
    if _ARCHIVED.isdigit():  # A day's grace, since a zip knows no time zone.
        oldest = min(int(_ARCHIVED), (project / "pyproject.toml").stat().st_mtime) - 24 * 3600
    return [
        path.relative_to(project)
        for name in (*_SETTINGS, *wheel["packages"], *wheel["force-include"])
        for path in (project / name, *sorted((project / name).rglob("[!.]*")))
        if path.is_file() and path.parent.name != "__pycache__" and path.stat().st_mtime >= oldest
    ]


def fingerprint(project: Path) -> str:
    """Other code or pins are an upgrade. A moved folder, or a table among the examples, is none."""
    digest = hashlib.sha256()
    for path in sources(project):
        if path.parts[0] != _EXAMPLE.parts[0]:
            digest.update(os.fsencode(path) + (project / path).read_bytes())
    return digest.hexdigest()[:10]


def python_in(app: Path) -> Path:
    return app / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def clean_environment() -> dict[str, str]:
    """Without the user's settings for their own Pythons, but with their way to the network."""
    return {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("PYTHON", "CONDA", "VIRTUAL_ENV", "UV_"))
        or any(word in name for word in _NETWORK_SETTINGS)
    }


def install(project: Path, tools: Path, app: Path) -> None:
    source = app / "source"

    def run(*command: str | Path, failure: str, is_quiet: bool = False) -> None:
        done = subprocess.run(command, cwd=source, env=clean_environment(), capture_output=is_quiet)
        if done.returncode:
            sys.stderr.buffer.write(done.stderr or b"")
            raise SetupError(failure)

    uv = tools / _UV, "--no-config", "--system-certs", "--cache-dir", app.with_name("downloads")
    print("\nDownloading grnapp's libraries from PyPI (about 250 MB; 1.2 GB once installed).")
    print("With compiling them, this takes a few minutes.", flush=True)
    shutil.rmtree(app, ignore_errors=True)  # What an interrupted set-up left.
    for path in sources(project):
        (source / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(project / path, source / path)
    run(
        *(*uv, "venv", "-q", "--no-project", "--allow-existing", "--python", sys.executable, app),
        failure=f"Delete the folder {app.parent}, then start grnapp again. Your runs are safe.",
    )
    run(
        *(*uv, "pip", "install", "--python", python_in(app), "--compile-bytecode"),
        *("--only-binary", ":all:", "--no-binary", "grnapp", "--reinstall-package", "grnapp"),
        *("--constraints", "constraints.txt", "."),
        failure="Check that this computer is online and that its disk has room, then start grnapp "
        "again. What has been downloaded is kept.",
    )
    if sys.platform == "win32":
        lend_cpp_runtime(app, Path(os.environ["SYSTEMROOT"], "System32"), Path(sys.base_prefix))
    print("\nPreparing grnapp for this processor, and trying it (up to a minute).", flush=True)
    run(
        *(python_in(app), "-I", "-m", "grnapp", "infer", _EXAMPLE, "-o", "edges.csv", "--no-save"),
        failure="It was installed, but does not work here. Please report the lines above.",
        is_quiet=True,
    )
    shutil.rmtree(source, ignore_errors=True)
    (app / _READY).touch()


def lend_cpp_runtime(app: Path, system: Path, python: Path) -> None:
    """Numba needs it, and only an administrator could install it. scikit-learn has a copy."""
    if not any((folder / "msvcp140.dll").exists() for folder in (system, python)):
        shutil.copy(app / "Lib/site-packages/sklearn/.libs/msvcp140.dll", python)


def remove_all_but(tools: Path, app: Path) -> None:
    """Other versions, and what was downloaded."""
    for folder in sorted(app.parent.iterdir(), reverse=True):
        if folder.name.startswith(("app-", "uv-", "downloads")) and folder not in (tools, app):
            with suppress(OSError):  # It is renamed first, so that no half of it passes for whole.
                shutil.rmtree(folder.rename(folder.with_name(f"{folder.name}~")))


def prepare(project: Path, tools: Path, in_use: Lock) -> Path:
    """The environment of this project's grnapp, which stays while `in_use` is open."""
    app = tools.with_name(f"app-{fingerprint(project)}-{tools.name}")
    with closing(Lock(tools.with_name("setting-up.lock"))) as setting_up:
        if not setting_up.take():
            print("Waiting for another window, which is setting grnapp up.", flush=True)
            while not setting_up.take():
                pass
        is_new = not ((app / _READY).exists() and python_in(app).exists())
        if is_new:
            install(project, tools, app)
        if in_use.take():
            remove_all_but(tools, app)
        elif is_new:
            print("\nAnother version of grnapp is still running. Press Quit in its page.")
        in_use.share()
    return app


def main(project: Path, tools: Path, arguments: list[str]) -> int:
    try:
        with closing(Lock(tools.with_name("in-use.lock"))) as in_use:
            app = prepare(project, tools, in_use)
            if not arguments:
                print("\nStarting grnapp. Keep this window open while you use it.", flush=True)
            signal.signal(signal.SIGINT, lambda *_: None)  # grnapp gets it too, and tidies up.
            return subprocess.call(
                [python_in(app), "-I", "-m", "grnapp", *arguments],
                cwd=None if arguments else Path.home(),  # The project's folder may be deleted.
            )
    except (SetupError, OSError, sqlite3.Error) as error:
        print(f"\ngrnapp could not be set up. {error}", file=sys.stderr)
    except KeyboardInterrupt:
        print("\nThe set-up was interrupted. Start grnapp again to finish it.", file=sys.stderr)
    return 1


if __name__ == "__main__":
    sys.exit(main(Path(__file__).resolve().parents[1], Path(sys.prefix).parent, sys.argv[1:]))

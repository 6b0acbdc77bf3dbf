"""A computer on which nothing is set up, and a mirror on loopback of what the launchers fetch."""

import hashlib
import io
import platform
import re
import shutil
import subprocess
import tarfile
from pathlib import Path

PROJECT = Path(__file__).parents[2]
UV_VERSION = re.search(r"^version=(.+)", (PROJECT / "launcher/start.sh").read_text(), re.M)[1]
BUILD = f"{platform.machine()}-unknown-linux-gnu"
AWKWARD = "Zoë's R&D (5%20) #1 [new]!"
_PROGRAMS = "cat curl dirname gzip mkdir mktemp mv readlink sha256sum tar uname"


class Computer:
    """Its user has an empty home, and a PATH with no Python on it."""

    def __init__(self, folder, mirror):
        self.home, self.programs, self.mirror = folder / AWKWARD, folder / "bin", mirror
        self.project = self.home / "Téléchargements" / AWKWARD
        self.set_up = self.home / ".local/share/grnapp-launcher"
        self.project.mkdir(parents=True)
        self.programs.mkdir()
        for name in _PROGRAMS.split():
            (self.programs / name).symlink_to(shutil.which(name))
        self.env = {"HOME": str(self.home), "PATH": str(self.programs), "LANG": "C.UTF-8"}
        self.env |= {"GRNAPP_MIRROR": f"{mirror.url}/", "no_proxy": "127.0.0.1"}

    def add_program(self, name, script):
        (self.programs / name).unlink(missing_ok=True)
        (self.programs / name).write_text(f"#!/bin/sh\n{script}\n")
        (self.programs / name).chmod(0o755)

    def offer_uv(self, program):
        """As its makers pack it. The unpacked project is made to expect this archive's checksum."""
        packed = packed_as(program, f"uv-{BUILD}/uv")
        address = f"github.com/astral-sh/uv/releases/download/{UV_VERSION}/uv-{BUILD}.tar.gz"
        self.mirror.answers[address] = packed
        script, checksum = self.project / "launcher/start.sh", hashlib.sha256(packed).hexdigest()
        script.write_text(
            re.sub(rf"({BUILD}\s+checksum=)\w+", rf"\g<1>{checksum}", script.read_text())
        )

    def start(self, *arguments, file="Start on Linux.sh", **streams):
        usual = {
            "stdin": subprocess.DEVNULL,
            "stdout": subprocess.PIPE,
            "stderr": subprocess.STDOUT,
        }
        command = [self.project / file, *arguments]
        return subprocess.Popen(
            command, cwd="/", env=self.env, text=True, start_new_session=True, **usual | streams
        )

    def run(self, *arguments, **options):
        with self.start(*arguments, **options) as process:
            return process.communicate()[0], process.returncode


def packed_as(path, name):
    file = io.BytesIO()
    with tarfile.open(fileobj=file, mode="w:gz", compresslevel=1) as archive:
        archive.add(path, name)
    return file.getvalue()

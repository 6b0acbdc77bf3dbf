"""Runs the manual's examples as printed, and checks its links and the names that it teaches."""

import re
import shlex
import shutil
import sys
from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import Ridge
from typer.main import get_command

import grnapp
from grnapp.cli import app, main
from grnapp.methods.problem import Problem
from grnapp.paths import bundle_root
from grnapp.resources.examples import EXAMPLES

ROOT = bundle_root()
MANUAL = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
PAGES = sorted({*MANUAL, *ROOT.glob("*.md"), *ROOT.glob("*/README.md")} - {*ROOT.glob(".*/*")})


def each(pages):
    return pytest.mark.parametrize("page", pages, ids=[str(p.relative_to(ROOT)) for p in pages])


def blocks(page):
    return re.findall(r"```(sh|python)\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


def commands(code):
    """All but those that install, or open the app, which CI's own steps cover."""
    return [shlex.split(line) for line in code.splitlines() if re.match(r"grnapp [a-z]", line)]


def prose(page):
    return re.sub("```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def options_of(command):
    own = {name for parameter in command.params for name in parameter.opts}
    return own.union(*map(options_of, getattr(command, "commands", {}).values()))


@each([page for page in MANUAL if blocks(page)])
def test_examples_run_as_printed(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GRNAPP_HOME", str(tmp_path / "home"))
    shutil.copytree(ROOT / "sample_data", "sample_data")
    for language, code in blocks(page):
        if language == "python":
            exec(code, {})
        for words in commands(code):
            monkeypatch.setattr(sys, "argv", words)
            with pytest.raises(SystemExit) as ended:
                main()
            assert ended.value.code == 0, words


@each(MANUAL)
def test_only_public_names_and_real_options_are_taught(page):
    text = page.read_text("utf-8")
    assert set(re.findall(r"\bgrnapp\.([A-Za-z_]+)", text)) <= {*grnapp.__all__}
    assert set(re.findall(r"(?<=[` ])--[a-z-]+", text)) <= {"--help", *options_of(get_command(app))}


def test_the_reference_has_every_command_and_public_name():
    text = (ROOT / "docs/reference/commands.md").read_text("utf-8")
    assert [name for name in grnapp.__all__ if f"`{name}`" not in text] == []
    assert [name for name in get_command(app).commands if f"`grnapp {name}" not in text] == []


@each(PAGES)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_worked_example_of_a_method_is_right():
    names = {}
    exec(dict(blocks(ROOT / "CONTRIBUTING.md"))["python"], names)
    problem = Problem.of(grnapp.load(EXAMPLES["small"].expression))
    problem = replace(problem, regulators=problem.regulators[:10])
    solver = names["RIDGE"].solver(problem, names["RidgeParameters"](), 0)
    scores = solver.score(slice(9, 11), range(1), lambda: None)
    for column, count in enumerate([9, 10]):
        fit = Ridge(problem.samples).fit(problem.values[:, :count], problem.values[:, count])
        np.testing.assert_allclose(scores[:count, column], abs(fit.coef_), atol=1e-5)

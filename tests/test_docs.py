"""Runs the manual's `grnapp` commands and Python snippets, and follows its links."""

import re
import shlex
import shutil
import sys
from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import Ridge

import grnapp
from grnapp.cli import main
from grnapp.methods.problem import Problem
from grnapp.paths import bundle_root
from grnapp.resources.examples import EXAMPLES
from grnapp.runs import Store

ROOT = bundle_root()
PAGES = {page.name: page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}


def blocks(name):
    found = re.findall(r"```(sh|python)\n(.*?)```", PAGES[name].read_text("utf-8"), re.DOTALL)
    return [(language, code) for language, code in found if "dask_jobqueue" not in code]


def commands(code):
    """All but those that open the app, which would not return."""
    lines = (shlex.split(line, comments=True) for line in code.replace("\\\n", " ").splitlines())
    return [words for words in lines if re.match(r"grnapp [a-z]", " ".join(words))]


@pytest.mark.parametrize("name", [name for name in PAGES if blocks(name)])
def test_examples_run(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GRNAPP_HOME", str(tmp_path / "home"))
    shutil.copytree(ROOT / "sample_data", "sample_data")
    shutil.copy(EXAMPLES["small"].expression, "expression.tsv")
    shutil.copy(EXAMPLES["small"].known_edges, "known.tsv")
    names = {"grnapp": grnapp}
    for language, code in blocks(name):
        if language == "python":
            exec(code, names)
        for words in commands(code) if language == "sh" else []:
            words = [Store().list()[0].id if word == "RUN" else word for word in words]
            monkeypatch.setattr(sys, "argv", words)
            with pytest.raises(SystemExit) as ended:
                main()
            assert ended.value.code == 0, words


def test_the_worked_example_of_a_method_is_right():
    names = {}
    exec(blocks("architecture.md")[0][1], names)
    problem = Problem.of(grnapp.load(EXAMPLES["small"].expression))
    problem = replace(problem, regulators=problem.regulators[:10])
    solver = names["RIDGE"].solver(problem, names["RidgeParameters"](), 0)
    scores = solver.score(slice(9, 11), range(1), lambda: None)
    for column, count in enumerate([9, 10]):
        fit = Ridge(problem.samples).fit(problem.values[:, :count], problem.values[:, count])
        np.testing.assert_allclose(scores[:count, column], abs(fit.coef_), atol=1e-5)


@pytest.mark.parametrize("page", PAGES.values(), ids=PAGES)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http|#)([^)#]+)", re.sub("`.*?`", "", page.read_text("utf-8")))
    assert [link for link in links if not (page.parent / link).exists()] == []

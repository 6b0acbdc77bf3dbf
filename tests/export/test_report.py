import zipfile
from dataclasses import replace

import pytest

from grnapp import InputError
from grnapp.data.steps import Step
from grnapp.export import FORMATS, Origin, bundle
from grnapp.export.repeating import repeat_of
from grnapp.export.report import sections
from grnapp.export.report.methods import methods_of
from grnapp.export.report.parts import Text
from grnapp.methods.recipe import build_recipe, catalogue
from grnapp.network.cutoff import Cutoff
from grnapp.runs import SavedMember, SavedRecipe, Store


def origin_of(rule="product"):
    """Methods that no release has ever had."""
    members = (
        SavedMember(
            name=name,
            title=name.title(),
            summary=f"the {name} statistic",
            reference=f"{name.title()} (1999)",
            doi=f"10.1/{name}",
            parameters=parameters,
        )
        for name, parameters in {
            "lost": {"depth": 17, "weight": 3, "correction": "background"},
            "found": {"width": None, "correction": "novel"},
        }.items()
    )
    recipe = SavedRecipe(name="old", title="Old", rule=rule, members=members, settings={})
    return Origin(recipe, 42, {"grnapp": "0.0.1"})


def test_the_methods_paragraph_follows_the_saved_settings(network):
    data = replace(network.result.data, steps=(Step("values", "Took log2(value + 1)."),))
    methods = methods_of(replace(network.result, data=data).at(network.cutoff), origin_of())
    for phrase in (
        "took log2(value + 1).",
        "17 genes in 40 samples; 10 served as candidate regulators and all as targets",
        "grnapp 0.0.1 (random seed 42)",
        "Lost [1] scored edges by the lost statistic (depth: 17); its scores were then standard",
        "Found [3] scored edges by the found statistic (width: auto)",
        "the correction 'novel'",
        "weighted geometric mean of their ranks in these methods, with weights of 3 for Lost and 1",
        "the best 90 edges",
    ):
        assert phrase in methods.paragraph
    dois = [citation.doi for citation in methods.references]
    assert dois[:3] == ["10.1/lost", "10.1371/journal.pbio.0050008", "10.1/found"]


def test_weights_are_not_claimed_for_a_rule_that_ignores_them(network):
    paragraph = methods_of(network, origin_of("median")).paragraph
    assert "the median of their ranks" in paragraph
    assert "weight" not in paragraph


@pytest.mark.parametrize("name", catalogue())
def test_every_method_is_cited_and_its_command_rebuilds_it(name, network):
    recipe = build_recipe(name)
    origin = Origin.of_recipe(recipe, 0)
    cited = methods_of(network, origin).references
    assert {member.method.citation for member in recipe.members} <= set(cited)
    assert (catalogue()[name].citation or cited[0]) in cited
    words = repeat_of(network.result.data, origin).arguments
    settings = [words[i + 1].split("=") for i, word in enumerate(words) if word == "--set"]
    assert build_recipe(name, dict(settings)) == recipe


def test_an_unfinished_run_is_described_by_its_finished_members(network, written, tmp_path):
    recipe = build_recipe("nimefi", {"e-svr.draws": 11})
    run = Store(tmp_path).create(network.result.data, recipe)
    origin = Origin.of_run(run, replace(network.result.ranking, method="e-svr", members={}))
    assert build_recipe("nimefi", origin.recipe.settings).members == recipe.members[1:2]
    page = written("r.html", "report", origin=origin).read_text("utf-8")
    assert "The run is not finished" in page
    assert "GENIE3" not in page


def test_the_report_takes_new_columns_sections_and_reasons(written, monkeypatch):
    monkeypatch.setitem(sections.SECTIONS, "Chance", lambda *_: [Text("1 < 2")])
    path = written("r.html", "report", origin=origin_of(), reason="It beats chance.")
    page = path.read_text("utf-8")
    for piece in "<h2>Chance</h2>", "<p>1 &lt; 2</p>", ">Stability</th>", "It beats chance.":
        assert piece in page
    assert "<h2>Known edges</h2>" not in page


def test_a_report_needs_to_know_the_run(written):
    with pytest.raises(InputError, match="Export a saved run"):
        written("r.html", "report")


@pytest.mark.parametrize("edges", [0, 90])
def test_everything_holds_each_format(edges, network, written):
    network = network.result.at(Cutoff("edges", edges))
    with zipfile.ZipFile(written("all.zip", network=network, origin=origin_of())) as archive:
        wanted = {each.file_name for each in FORMATS.values()} - {"everything.zip"}
        assert set(archive.namelist()) == wanted | {"README.txt", "inputs/regulators.txt"}
        assert archive.read("edges.csv") == written("e.csv", network=network).read_bytes()
        with zipfile.ZipFile(archive.open("network.xlsx")) as book:
            assert book.testzip() is None


def test_everything_says_what_it_leaves_out(written, monkeypatch):
    monkeypatch.setitem(FORMATS, "xlsx", replace(FORMATS["xlsx"], most_edges=5))
    monkeypatch.setattr(bundle, "MOST_SCORES", 5)
    with zipfile.ZipFile(written("all.zip", origin=origin_of())) as archive:
        for name in "network.xlsx", "scores.csv":
            assert name not in archive.namelist()
            assert f"Left out: {name}" in archive.read("README.txt").decode()

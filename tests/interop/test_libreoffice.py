"""What Calc holds once it has opened a file."""

from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

from tests.interop.conftest import GUARDED, assert_same_values, run

TABLE, OFFICE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{part}:1.0}}" for part in ("table", "office")
)
COMMAS_IN_UTF_8 = "--infilter=CSV:44,34,76"


@pytest.fixture(scope="module")
def in_calc(tmp_path_factory):
    """A file's sheets, and the formulas in them."""
    folder = tmp_path_factory.mktemp("calc")
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"

    def opened(path, *options):
        run("soffice", profile, *options, "--convert-to", "fods", "--outdir", folder, path)
        book = ElementTree.parse(folder / f"{path.stem}.fods")
        sheets = {each.get(f"{TABLE}name"): table_of(each) for each in book.iter(f"{TABLE}table")}
        formulas = {cell.get(f"{TABLE}formula") for cell in book.iter(f"{TABLE}table-cell")}
        # These two are how Calc holds a truth value.
        return sheets, formulas - {None, "of:=TRUE()", "of:=FALSE()"}

    return opened


def table_of(sheet):
    rows = (
        [
            value_of(cell)
            for cell in row
            for _ in range(int(cell.get(f"{TABLE}number-columns-repeated", 1)))
        ]
        for row in sheet.iter(f"{TABLE}table-row")
    )
    table = pd.DataFrame(rows).dropna(how="all").dropna(axis=1, how="all")
    return pd.DataFrame(table[1:].to_numpy().tolist(), columns=table.iloc[0])


def value_of(cell):
    match cell.get(f"{OFFICE}value-type"):
        case None:
            return np.nan
        case "string":
            return "".join(cell[0].itertext())
        case "float":
            return float(cell.get(f"{OFFICE}value"))
        case "boolean":
            return cell.get(f"{OFFICE}boolean-value") == "true"
        case other:
            pytest.fail(f"A cell became a {other}.")


def test_the_workbook_has_every_name_as_text_and_every_number_as_one(in_calc, saved, network):
    sheets, formulas = in_calc(saved("network.xlsx"))
    assert not formulas
    assert_same_values(sheets["edges"], network.edge_table())
    assert_same_values(sheets["nodes"], network.node_table())
    assert_same_values(sheets["known edges"], network.known_table())


def test_a_csv_file_runs_no_formula_and_loses_only_names_that_are_values(in_calc, saved, network):
    sheets, formulas = in_calc(saved("edges.csv"), COMMAS_IN_UTF_8)
    assert not formulas
    names = GUARDED | {"001": 1, "2310009E13": 2310009e13, "TRUE": True}
    changes = {"regulator": names, "target": names}
    wanted = network.edge_table().astype(dict.fromkeys(changes, object)).replace(changes)
    assert_same_values(sheets["edges"], wanted)


def test_calc_would_run_a_name_that_had_no_guard(in_calc, tmp_path):
    (path := tmp_path / "bare.csv").write_text("gene\n=1+1\n")
    assert in_calc(path, COMMAS_IN_UTF_8)[1] == {"of:=1+1"}

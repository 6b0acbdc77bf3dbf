"""Invented files in the layout of each public source, about one small invented genome a species."""

import csv
import gzip
import tempfile
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import rdata
from scipy import sparse

from grnapp.resources.simulator import simulate

GENES, FACTORS = 200, 20
ID_FORMS = {
    "human": "ENSG{:011d}",
    "mouse": "ENSMUSG{:011d}",
    "rat": "ENSRNOG{:011d}",
    "zebrafish": "ENSDARG{:011d}",
    "fly": "FBgn{:07d}",
    "worm": "WBGene{:08d}",
    "arabidopsis": "AT1G{:05d}",
    "yeast": "YAL{:03d}W",
    "ecoli": "b{:04d}",
    "rice": "Os01g{:07d}",
}
GAF_ROW = "DB\tP1\t{}\t{}\t{}\tPMID:1\tIDA\t\tP\t\t{}\tprotein\ttaxon:1\t20250101\tDB\t\t\n"


@cache
def simulation():
    return simulate(GENES, 60, regulators=FACTORS, seed=3)


@cache
def genome(organism):
    """By the simulation's names. The factors are ZNF1 to ZNF20, and the others TMEM21 and on."""
    factors = simulation().regulators
    names = [*factors, *simulation().expression.columns.difference(factors)]
    numbers = range(1, GENES + 1)
    case = {"mouse": str.title, "rat": str.title, "zebrafish": str.lower, "ecoli": str.lower}
    spell = case.get(organism, str)
    columns = {
        "id": [ID_FORMS[organism].format(n) for n in numbers],
        "symbol": [spell(f"ZNF{n}" if n <= FACTORS else f"TMEM{n}") for n in numbers],
        "entrez": [str(900_000 + n) for n in numbers],
        "synonym": [spell(f"OLD{n}") for n in numbers],
        "description": [f"invented protein {n}" for n in numbers],
        "term": [f"GO:{2 + n // 25:07d}" for n in numbers],
    }
    return pd.DataFrame(columns, names, dtype=object)


def expression(organism, named_by="id"):
    """Counts, genes in rows, as a user of this organism might upload them."""
    return simulation().counts().T.rename(genome(organism)[named_by])


def content(users):
    """The file at one address, given each source that reads it with its organism."""
    source, organism = users[0]
    if source.layout in _TABLES:
        make = _TABLES[source.layout]
        return rda(everything={each.entry: make(genome(name)) for each, name in users})
    genes, edges = genome(organism), simulation().edges
    regulators, targets = (genes.loc[edges[end]].reset_index() for end in ("regulator", "target"))
    return globals()[f"_{source.layout or 'obo'}"](genes, regulators, targets, edges.sign > 0)


_TABLES = {
    "diane_genes": lambda g: g.set_index("id").rename(columns={"symbol": "label"}),
    "diane_terms": lambda g: pd.DataFrame({"geneid": g.id, "goid": g.term}),
    "diane_factors": lambda g: g.id[:FACTORS].to_numpy(str),
}


def _ensembl(genes, *_):
    table = genes.rename(columns={"id": "ensgene"}).reset_index(drop=True)
    return rda(table=table.assign(chr="1", entrez=table.entrez.astype(float)))


def _ncbi(genes, *_):
    is_tag = not genes.id.iloc[0].startswith(("ENS", "FB", "WB"))
    table = {
        "#tax_id": 1,
        "GeneID": genes.entrez,
        "Symbol": genes.symbol,
        "LocusTag": genes.id if is_tag else "-",
        "Synonyms": genes.synonym,
        "dbXrefs": "-" if is_tag else "MIM:1|Ensembl:" + genes.id,
        "description": genes.description,
        "type_of_gene": "protein-coding",
    }
    return gzip.compress(_text(table), mtime=0)


def _sgd(genes, *_):
    filled = {0: "S" + genes.entrez, 1: "ORF", 3: genes.id, 4: genes.symbol, 15: genes.description}
    return _text(dict.fromkeys(range(16), "") | filled, header=False)


def _precise_genes(genes, *_):
    columns = {"locus_tag": genes.id, "gene_name": genes.symbol, "synonyms": genes.synonym}
    return _text(columns | {"gene_product": genes.description}, sep=",")


def _names(genes, *_):
    return "\n".join(genes.symbol[:FACTORS]).encode()


def _yeast_factors(genes, *_):
    return "\n".join([*genes.id[:FACTORS], "YLR113W"]).encode()


def _plant_tfdb(genes, *_):
    ids = genes.id[:FACTORS]
    return b"##version 5.0\n" + _text({"TF_ID": ids + ".1", "Gene_ID": ids, "Family": "bZIP"})


def _regulondb_factors(_, regulators, targets, is_up):
    columns = {"regulator": regulators.symbol.str.title(), "gene_id": targets.id}
    columns |= {"effect": np.where(is_up, "+", "-"), "source": "RegulonDB_TF"}
    return _text(columns, sep=",") + b"RpsA,b0030,,Ecocyc\n"


def _collectri(_, regulators, targets, is_up):
    columns = {"source": regulators.symbol, "target": targets.symbol, "weight": is_up * 2.0 - 1}
    columns |= {"resources": "ExTRI;TRRUST", "references": "1;2", "sign_decision": "PMID"}
    return _text(columns, sep=",") + b"AP1,TMEM30,1.0,ExTRI,,PMID\n"


def _trrust(_, regulators, targets, is_up):
    effects = np.where(is_up, "Activation", "Repression")
    columns = {"TF": regulators.symbol, "gene": targets.symbol, "effect": effects, "papers": 1}
    return _text(pd.DataFrame(columns)[::2])


def _atrm(_, regulators, targets, is_up):
    columns = {"TF.ID": regulators.id, "Target.ID": targets.id}
    table = pd.DataFrame(columns | {"Activate/Repress": np.where(is_up, "A", "R")})
    return b"\xef\xbb\xbf" + _text(table[::2], sep=",")


def _aranetbench(genes, regulators, targets, _):
    rows = [*zip(regulators.id, targets.id, ["TARGET"] * len(targets), strict=True)]
    rows += [(genes.id.iloc[0], target, "DAPSeq") for target in genes.id]
    return rda(edges=pd.DataFrame(rows, columns=["from", "to", "type"], dtype=object))


def _matrix(_, regulators, targets, is_up):
    table = pd.crosstab(targets.id, regulators.id, is_up * 2 - 1, aggfunc="sum")
    return table.fillna(0).astype(int).to_csv(sep="\t", quoting=csv.QUOTE_NONNUMERIC).encode()


def _tflink(_, regulators, targets, __):
    return _gmt(("P1", symbol, *ids) for symbol, ids in targets.id.groupby(regulators.symbol))


def _pathways(genes, *_):
    return _gmt((f"R-{n}", f"Pathway {n}", *genes.symbol[n::10]) for n in range(10))


def _go_table(genes, *_):
    members = genes.groupby("term").symbol.agg("|".join)
    columns = {"go_id": members.index, "go_name": "process " + members.index.str[-1]}
    return _text(columns | {"go_domain": "biological_process", "gene_symbols": members})


def _gaf(genes, *_):
    rows = (GAF_ROW.format(g.symbol, "involved_in", g.term, g.id) for g in genes.itertuples())
    return gzip.compress("".join(["!gaf-version: 2.2\n", *rows]).encode(), mtime=0)


def _obo(*_):
    stanza = "\n[Term]\nid: GO:{0:07d}\nname: process {0}\nnamespace: biological_process\n{1}"
    terms = (stanza.format(n, "is_a: GO:0000001 ! process 1\n" * (n > 1)) for n in range(1, 11))
    return "".join(["format-version: 1.2\n", *terms]).encode()


def _nitrate(genes, *_):
    points = ["T0", *(f"{kind}{time}" for kind in "CN" for time in (5, 20, 30, 45, 60, 90, 120))]
    samples = [f"{point}_{replicate}" for point in points for replicate in (1, 2, 3)]
    counts = simulation().counts().T.loc[genes.index].to_numpy(float)[:, : len(samples)]
    data = rdata.conversion.convert_python_to_r_data(
        {"input_data": {"counts": counts}}, file_type="rda"
    )
    shape = {"dim": np.array(counts.shape), "dimnames": [genes.id.to_numpy(str), np.array(samples)]}
    attributes = rdata.conversion.convert_python_to_r_data(shape, file_type="rda").object
    data.object.value[0].value[0].attributes = attributes
    return rdata.unparser.unparse_data(data, file_type="rda")


def _pbmc(genes, *_):
    counts = simulation().counts(depth=3, dispersion=0.3)[genes.index]
    matrix, types = sparse.csr_array(counts), np.resize(["B", "NK"], len(counts))
    parts = {
        "i": matrix.indices,
        "p": matrix.indptr,
        "Dimnames": [genes.symbol.to_numpy(str), counts.index.to_numpy(str)],
        "x": pd.DataFrame({"lengths": 1, "values": matrix.data}),
        "cell_type": pd.Categorical(types),
    }
    return rda(pbmc3k=parts)


def _precise(genes, *_):
    return np.log2(1 + simulation().counts().T.rename(genes.id)).to_csv().encode()


def _sample_table(*_):
    conditions = np.repeat([f"wt_{n}" for n in range(29)] + ["bw_delznfa_glc"], 2)
    design = {"project": "first", "condition": conditions, "Replicate #": [1, 2] * 30}
    return pd.DataFrame(design, simulation().counts().index).to_csv().encode()


def _gene_table(genes, *_):
    symbols = genes.set_index("id").symbol.replace("znf1", "znfA")
    return symbols.rename("gene_name").to_csv().encode()


def _text(columns, **options):
    return pd.DataFrame(columns).to_csv(**{"sep": "\t", "index": False} | options).encode()


def _gmt(rows):
    return ("# Gene set GMT file\n\n" + "".join("\t".join(row) + "\n" for row in rows)).encode()


def rda(**objects):
    with tempfile.TemporaryDirectory() as folder:
        rdata.write_rda(path := Path(folder, "file.rda"), _plain_text(objects))
        return path.read_bytes()


def _plain_text(value):
    """rdata cannot write the text of pandas 3."""
    if isinstance(value, dict):
        return {name: _plain_text(each) for name, each in value.items()}
    if not isinstance(value, pd.DataFrame):
        return value
    table = value.astype({name: object for name, kind in value.dtypes.items() if kind == "str"})
    return table.set_axis(table.index.astype(object)) if table.index.dtype == "str" else table

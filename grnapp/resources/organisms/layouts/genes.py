"""Genes: id, symbol, description, and other_ids and synonyms with bars between them."""

from __future__ import annotations

import html
from urllib.parse import unquote

import pandas as pd

from grnapp.read.cells.files import Upload
from grnapp.resources.organisms.layouts.tables import comma_table, r_table, tab_table

COLUMNS = ["id", "symbol", "description", "other_ids", "synonyms"]
_MOST_NAMESAKES = 3


def ensembl(file: Upload, entry: str) -> pd.DataFrame:
    table = r_table(file, entry)
    entrez = table.entrez.map("{:.0f}".format).replace("nan", "")
    # A gene on an alternative haplotype has an id of its own, and is yet the same gene.
    is_copy = table.chr.str.startswith("CHR_")
    originals = table[~is_copy & (table.symbol != "")].drop_duplicates("ensgene")
    original = table.symbol.map(originals.drop_duplicates("symbol").set_index("symbol").ensgene)
    ids = original.where(is_copy).fillna(table.ensgene)
    return _genes(ids, table.symbol, table.description, entrez + "|" + table.ensgene, "")


def ncbi(file: Upload, _: str) -> pd.DataFrame:
    table = tab_table(file).replace("-", "")
    is_gene = (table.type_of_gene != "biological-region") & (table.Symbol != "NEWENTRY")
    table = table[is_gene & (table["#tax_id"] == table["#tax_id"].mode()[0])]
    links = table.dbXrefs.str.findall(r"(?:Ensembl|FLYBASE|WormBase):([^|]+)").str.join("|")
    tags = table.LocusTag.str.replace("^(Dmel|CELE)_", "", regex=True)
    others = (links + "|" + tags + "|" + table.GeneID).str.strip("|")
    ids = others.str.partition("|")[0]
    return _genes(ids, table.Symbol, table.description, others, table.Synonyms)


def diane_genes(file: Upload, entry: str) -> pd.DataFrame:
    table = r_table(file, entry)
    labels = table.get("label", pd.Series("", table.index)).str.replace(r"\s*,\s*", "|", regex=True)
    labels = labels.map(html.unescape)
    symbols = labels.str.partition("|")[0]
    # Labels were cut from the brackets in genes' names. So some are phrases, a whole family's name,
    # or a scrap such as the "2+" of Ca(2+)-ATPase and the "P" of NAD(P)H.
    is_family = symbols.groupby(symbols).transform("size") > _MOST_NAMESAKES
    is_symbol = symbols.str.fullmatch(r"(?=.*[A-Za-z])\S{2,}") & ~is_family
    return _genes(table.index, symbols.where(is_symbol, ""), table.description, "", labels)


def sgd(file: Upload, _: str) -> pd.DataFrame:
    table = tab_table(file, header=None)
    table = table[table[1].str.contains("ORF|gene$|reading_frame") & (table[3] != "")]
    return _genes(table[3], table[4], table[15].str.partition(";")[0], table[0], table[5])


def precise_genes(file: Upload, _: str) -> pd.DataFrame:
    table = comma_table(file)
    synonyms = table.synonyms.str.replace(";", "|")
    return _genes(table.locus_tag, table.gene_name, table.gene_product.map(unquote), "", synonyms)


def _genes(*columns: object) -> pd.DataFrame:
    return pd.DataFrame(dict(zip(COLUMNS, columns, strict=True)))

"""What the names in a table say: which are genes, samples, identifiers or annotations."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from grnapp.read.cells.numbers import is_missing, is_number


def _pattern(*alternatives: str) -> re.Pattern[str]:
    return re.compile("|".join(alternatives), re.IGNORECASE)


# Headings are matched in the form that `heading_key` gives them.
GENE_HEADING = _pattern(
    r"(\w*(gene|probe|probeset|transcript|feature|entrez|ensembl|locus|orf|protein|symbol)"
    r"|target|tracking|hgnc|hugo|mgi|refseq|uniprot|systematic|flybase)s?"
    r"(stable)?(ids?|names?|symbols?|shortname|tag|number|accession)?(version)?",
    "idref|gid|hybridizationref",
)
SAMPLE_HEADING = _pattern(
    "(sample|cell|barcode|patient|subject|donor|condition|experiment|array|library"
    "|individual|strain|cellline|time|timepoint|obs)s?(ids?|names?|barcode)?"
)
INDEX_HEADING = _pattern(r"|ids?|names?|identifier|index|rows?|rownames?|rn|x|unnamed0|no|nr")
_SYMBOL_HEADINGS = (
    _pattern(r"\w*symbols?"),
    _pattern(r"\w*(gene|feature)(short)?names?", "identifier|commonname|standardname"),
    _pattern("genes?|names?|description"),
)
SUMMARY_ROW = _pattern(
    r"__(no_feature|ambiguous|too_low_aQual|not_aligned|alignment_not_unique)",
    "no_feature|ambiguous|too_low_aQual|not_aligned|alignment_not_unique",
    "N_(unmapped|multimapping|noFeature|ambiguous)|EWEIGHT|(grand |sub)?totals?:?|average",
    "(?-i:Sum|SUM|Mean)",
)

_GENE_ID = _pattern(
    r"ENS[A-Z]*[GT]\d{6,}.*|FB(gn|tr)\d+|WBGene\d+|AT[1-5CM]G\d{5}.*|Y[A-P][LR]\d{3}[WC](-[A-Z])?",
    r".+_at|ILMN_\d+|A_\d+_P\d+|[NX][MR]_\d+.*|LOC\d+|CG\d{4,5}|b\d{4}|(hsa|mmu)-.+|.+Rik",
    r"(gene|tf|probe|orf|target|reg|regulator)[-_ .]?(\d+\w*|[A-Z])|G\d+",
    "ACTB|GAPDH|TP53|MYC|EGFR|BRCA[12]|STAT[13]|SOX2|GATA[1-4]|JUN|FOS|A1BG|A2M|NANOG|CD4|XKR4",
)
_GENE_SYMBOL = re.compile(r"[A-Z]([A-Z]{1,6}|[a-z]{1,5})\d{0,3}([A-Za-z]\d{0,2})?|[a-z]{3}[A-Z]")
_SHORT_SYMBOL = re.compile(r"[A-Z][A-Za-z]{1,4}|\w*[A-Za-z]\S*\d\S*")
_SAMPLE_NAME = _pattern(
    r"^(GSM|[SED]R[RXS]|SAM[NE]A?)\d{4,}|^(TCGA|GTEX|ACH)-|[ACGT]{12}|\.(bam|sam|cel|fastq)",
    r"^[st][-_ .]?\d+$|^\d+(\.\d+)? ?(h|hr|min|d)$",
    r"(^|[^a-z])(sample|cell|patient|donor|subject|rep|replicate|ctrl|control|treated|untreated"
    r"|treatment|trt|wt|ko|kd|mock|tumou?r|normal|cond|condition|exp|day|array|chip)([^a-z]|$)",
    r"^sample",
)
_MONTH = "(jan|feb|mar|mär|mrz|apr|may|mai|jun|jul|aug|sept?|o[ck]t|nov|de[cz])"
_DATE = _pattern(
    rf"\d{{1,2}}[-/. ]+{_MONTH}([-/ ]\d{{2,4}})?|{_MONTH}-\d\d",
    r"\d{4}-\d\d-\d\d|\d{1,2}/\d{1,2}/\d{2,4}",
)


def heading_key(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading).lower()


def is_heading(heading: str, *kinds: re.Pattern[str]) -> bool:
    key = heading_key(heading)
    return any(kind.fullmatch(key) for kind in kinds)


def names_identifiers(heading: str) -> bool:
    """Whether a column with this heading holds names, even if they look like numbers."""
    return is_heading(heading, INDEX_HEADING, GENE_HEADING, SAMPLE_HEADING)


def symbol_rank(heading: str) -> int:
    """0 for a heading that surely stands over gene symbols; higher for less sure ones."""
    ranks = (rank for rank, kind in enumerate(_SYMBOL_HEADINGS) if is_heading(heading, kind))
    return next(ranks, len(_SYMBOL_HEADINGS))


def gene_likeness(names: Sequence[str]) -> float:
    """From 1 for names that are surely genes to -1 for names that are surely samples."""
    names = names[:: max(1, len(names) // 500)]
    if not names:
        return 0.0
    # Genes have many different stems; samples are a few stems with a counter.
    varied = len({re.sub(r"\d+", "", name) for name in names}) > max(2, 0.3 * len(names))

    def score(name: str) -> float:
        if _GENE_ID.fullmatch(name):
            return 1
        if _SAMPLE_NAME.search(name):
            return -1
        return 0.7 if varied and _GENE_SYMBOL.fullmatch(name) else 0

    return sum(map(score, names)) / len(names)


def is_counter(names: Sequence[str]) -> bool:
    """Whether names are only row numbers, from 0 or 1."""
    first = 0 if names and names[0] == "0" else 1
    return all(name == str(number) for number, name in enumerate(names, first))


def dates_among(names: Sequence[str]) -> list[str]:
    return [name for name in names if _DATE.fullmatch(name)]


def name_column(columns: Mapping[str, Sequence[str]]) -> str:
    """Which of a table's columns of text, ids first, has the names to show."""
    usable = _usable(columns)
    worded = [key for key in usable if not all(map(is_number, columns[key][:20]))]
    # GCT heads its ids "Name" and, often, its symbols "Description".
    if worded[1:] and heading_key(worded[1]) == "description" and _are_ids(columns[worded[0]]):
        del worded[0]
    named = [key for key in worded if symbol_rank(key) < len(_SYMBOL_HEADINGS)]
    named = [key for key in named if heading_key(key) != "description" or key == worded[0]]
    if named:
        return min(named, key=lambda key: (_are_ids(columns[key]), symbol_rank(key)))

    def is_about_genes(key: str) -> bool:
        return is_heading(key, GENE_HEADING) or gene_likeness(columns[key]) > 0.5

    # Row numbers, even sorted or thinned out, give way to a column that names the genes.
    uncounted = [key for key in usable if not is_counter(columns[key])]
    return next(iter([*filter(is_about_genes, uncounted), *uncounted, *usable]))


def _usable(columns: Mapping[str, Sequence[str]]) -> list[str]:
    first, *others = columns
    usable = [key for key in others if _identifies(columns[key])]
    is_class = usable and 4 * len(set(columns[first])) <= len(columns[first])
    return usable if is_class and not is_heading(first, GENE_HEADING) else [first, *usable]


def name_genes(
    columns: Mapping[str, Sequence[str]], shown: str
) -> tuple[list[str], dict[str, str]]:
    """The names in the column `shown`, with its gaps filled from the others, and their aliases."""
    usable = [key for key in _usable(columns) if key != shown and not is_counter(columns[key])]
    genes = list(columns[shown])
    gaps = (
        {*unnamed(genes), *(i for i, gene in enumerate(genes) if is_blank(gene))} if usable else ()
    )
    for row in gaps:
        others = (columns[key][row] for key in usable)
        genes[row] = next((name for name in others if not is_blank(name)), genes[row])
    # Excel writes both MARC1 and MARCH1 as 1-Mar, so equal dates must not be merged as one gene.
    dated = [row for row, gene in enumerate(genes) if _DATE.fullmatch(gene)]
    for row, name in zip(dated, made_unique([genes[row] for row in dated]), strict=True):
        genes[row] = name
    taken = set(genes)
    aliases = {
        alias: gene
        for key in reversed(usable)
        for alias, gene in zip(columns[key], genes, strict=True)
        if alias not in taken and not is_blank(alias)
    }
    return genes, aliases


def unnamed(names: Sequence[str]) -> list[int]:
    """The places of the names that stand for no name, and so must not be merged as one gene."""
    counts = Counter(names)
    usual = len(names) / max(len(counts), 1)
    placeholders = {
        name
        for name, count in counts.items()
        # A lone NA may be a gene. A word that heads many rows, like "unknown", is none.
        if (is_blank(name) and (count > 1 or not name.isalpha()))
        or (count >= max(5, 0.05 * len(names), 4 * usual) and not _SHORT_SYMBOL.fullmatch(name))
    }
    return [i for i, name in enumerate(names) if name in placeholders] if placeholders else []


def _are_ids(names: Sequence[str]) -> bool:
    return all(_GENE_ID.fullmatch(name) or is_number(name) for name in names[:20])


def is_blank(name: str) -> bool:
    if name in ("nan", "nd"):  # Both are fly genes.
        return False
    return is_missing(name) or name == "-666" or name.startswith("--")  # GCT's and GEO's marks.


def _identifies(column: Sequence[str]) -> bool:
    """Whether a column holds names, as opposed to descriptions or classes."""
    filled = [name for name in column if not is_blank(name)]
    wordy = sum(" " in name for name in filled)
    return len(set(filled)) > 0.25 * len(filled) and wordy < 0.5 * len(filled)


def made_unique(names: Sequence[str]) -> list[str]:
    """Number the repeats: a, a (2), a (3)."""
    taken, seen, unique = set(names), Counter[str](), []
    if len(taken) == len(names):
        return list(names)
    for name in names:
        seen[name] += 1
        while seen[name] > 1 and f"{name} ({seen[name]})" in taken:
            seen[name] += 1
        unique.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return unique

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
GENE_ANNOTATION = _pattern(
    "chr|chrom|chromosome(name)?|seqnames?|strand|width|gweight|gorder|gc(content|percent)",
    "(gene|tx|transcript|chrom)?(start|end|stop)(pos|position|bp)?",
    "(gene|exon|exonic|transcript|eff|effective)?length(bp|kb)?|copies|taxid",
    "basemean[ab]?|log2?(fc|foldchange)|foldchange|lfcse|stat|p(val|value|adj)|adjpval|fdr",
    "q(val|value)|aveexpr|logcpm|total|sum|mean|average|median|sd|stdev|variance",
)
SAMPLE_ANNOTATION = _pattern(
    "batch|replicate|group|class|label|cluster|age|sex|day|hours?|dose|treatment|time|timepoint|condition|patient|donor"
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


def name_genes(columns: Mapping[str, Sequence[str]]) -> tuple[list[str], dict[str, str], str]:
    """From a table's name columns, ids first: the names to show, their aliases, their heading."""
    first = next(iter(columns))
    usable = [first, *(key for key in columns if key != first and _identifies(columns[key]))]
    worded = [key for key in usable if not all(map(is_number, columns[key][:20]))]
    # GCT heads its ids "Name" and, often, its symbols "Description".
    if worded[1:] and heading_key(worded[1]) == "description" and _are_ids(columns[worded[0]]):
        del worded[0]
    named = [key for key in worded if symbol_rank(key) < len(_SYMBOL_HEADINGS)]
    named = [key for key in named if heading_key(key) != "description" or key == worded[0]]
    shown = min(named, key=lambda key: (_are_ids(columns[key]), symbol_rank(key)), default=first)
    genes = list(columns[shown])
    for other in usable:
        if other != shown:
            genes = [
                fallback if is_blank(gene) and not is_blank(fallback) else gene
                for gene, fallback in zip(genes, columns[other], strict=True)
            ]
    taken = set(genes)
    aliases = {
        alias: gene
        for key in reversed(usable)
        if not is_counter(columns[key])
        for alias, gene in zip(columns[key], genes, strict=True)
        if alias not in taken and not is_blank(alias)
    }
    return genes, aliases, shown


def _are_ids(names: Sequence[str]) -> bool:
    return all(_GENE_ID.fullmatch(name) or is_number(name) for name in names[:20])


def is_blank(name: str) -> bool:
    return name != "nan" and name != "nd" and is_missing(name)  # Both are fly genes.


def _identifies(column: Sequence[str]) -> bool:
    """Whether a column holds names, as opposed to descriptions or classes."""
    filled = [name for name in column if not is_blank(name)]
    wordy = sum(" " in name for name in filled)
    return len(set(filled)) > 0.25 * len(filled) and wordy < 0.5 * len(filled)


def made_unique(names: Sequence[str]) -> list[str]:
    """Number the repeats: a, a (2), a (3)."""
    taken, seen, unique = set(names), Counter[str](), []
    for name in names:
        seen[name] += 1
        while seen[name] > 1 and f"{name} ({seen[name]})" in taken:
            seen[name] += 1
        unique.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return unique

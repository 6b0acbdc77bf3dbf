"""The public collections that packs are made from. Each has files for several organisms.

Files on GitHub are pinned by commit and checksum. The others are only checked for their form on
arrival, and `pack.json` records their hashes.
"""

from dataclasses import replace

from grnapp.resources.source import NO_LICENCE, Source, on_github

_ANNOTABLES = on_github("stephenturner/annotables", "d2e86c7e2ca024d332e0b77db208ae685f59a527")
_ANNOTATIONS = on_github("dhimmel/gene-ontology", "d57fd938f90c79152449f5cd23d3c438a19ac2f5")
_CEFCON = on_github("WPZgithub/CEFCON", "fd078f320aeff176ed4cfb17d381298d40f61b0c")
_DIANE = on_github("OceaneCsn/DIANE", "00390943c36382519658d1dcf91e992b4e943c68")
_MULEA = on_github(
    "ELTEbioinformatics/GMT_files_for_mulea", "601ed08c0e438dc2e8ca8d46c5297d7c8c7aca36"
)
_OMIICS = on_github("MathiasBryggerHansen/omiics_shiny", "9564bd9b81fac4d3f04a25579a67d90d3ef0a945")
_GO = "https://release.geneontology.org/2025-06-01"
_BY_MULEA = "Turek et al. 2024, BMC Bioinformatics 25:334"
_OF_DIANE = "DIANE, January 2024", "GPL-3 (DIANE's copy)", "Cassan et al. 2021, BMC Genomics 22:387"


def ensembl(table: str, size: int, sha256: str) -> Source:
    address = f"{_ANNOTABLES}/data/{table}.rda"
    licence = "Ensembl: no restrictions; GPL-3 (the copy in annotables)"
    citation = "Martin et al. 2023, Nucleic Acids Res 51:D933"
    return Source("genes", "Ensembl", address, "109", licence, citation, size, sha256, "ensembl")


def ncbi(path: str, size: int) -> Source:
    address = f"https://ftp.ncbi.nlm.nih.gov/gene/DATA/GENE_INFO/{path}.gene_info.gz"
    citation = "Brown et al. 2015, Nucleic Acids Res 43:D36"
    return Source(
        "genes", "NCBI Gene", address, "current", "Public domain", citation, size, layout="ncbi"
    )


def diane_genes(title: str, entry: str) -> Source:
    address = f"{_DIANE}/data/gene_annotations.rda"
    sha256 = "f7b15634a816644b239648c54af85ad7c48075fa770e82f2c451b106ef13cb1c"
    return Source("genes", title, address, *_OF_DIANE, 1_563_646, sha256, "diane_genes", entry)


def diane_factors(title: str, entry: str) -> Source:
    address = f"{_DIANE}/data/regulators_per_organism.rda"
    sha256 = "72f6fd054b0ec8b8c2253f2c0c95961de03ee929a069de3cde3268c9b52cc943"
    return Source("regulators", title, address, *_OF_DIANE, 52_109, sha256, "diane_factors", entry)


def diane_terms(title: str, entry: str) -> Source:
    address = f"{_DIANE}/data/go_matchings.rda"
    sha256 = "e1a0ac8d8678cb36515fd2e4d09eabe93f4c947fbb9e345e279e43c679ea1be8"
    size = 355_926 + ONTOLOGY.size
    return Source(
        "gene_sets", title, address, *_OF_DIANE, size, sha256, "diane_terms", entry, (ONTOLOGY,)
    )


def trrust(species: str, size: int, sha256: str) -> Source:
    address = f"{_OMIICS}/data/trrust_rawdata.{species}.tsv"
    citation = "Han et al. 2018, Nucleic Acids Res 46:D380"
    return Source("edges", "TRRUST", address, "2", "CC BY-SA 4.0", citation, size, sha256, "trrust")


def tflink(species: str, taxon: int, size: int, sha256: str) -> Source:
    file = f"Transcription_factor_TFLink_{species}_SS_EnsemblID.gmt"
    address = f"{_MULEA}/GMT_files/{species}_{taxon}/{file}"
    title, licence = "TFLink, small-scale evidence", "Free for non-commercial use"
    citation = f"Liska et al. 2022, Database baac083; {_BY_MULEA}"
    return Source("edges", title, address, "1", licence, citation, size, sha256, "tflink")


def reactome(species: str, taxon: int, size: int, sha256: str) -> Source:
    address = f"{_MULEA}/GMT_files/{species}_{taxon}/Pathways_Reactome_{species}_GeneSymbol.gmt"
    citation = f"Jassal et al. 2020, Nucleic Acids Res 48:D498; {_BY_MULEA}"
    return Source("gene_sets", "Reactome", address, "84", "CC0", citation, size, sha256, "pathways")


def gene_ontology(group: str, size: int) -> Source:
    return replace(
        ONTOLOGY,
        title="GO biological processes",
        address=f"{_GO}/annotations/{group}.gaf.gz",
        size=size + ONTOLOGY.size,
        layout="gaf",
        needs=(ONTOLOGY,),
    )


def go_of_2018(taxon: int, size: int, sha256: str, *, is_spare: bool = True) -> Source:
    """Only the small files, with each gene's narrowest terms, could be pinned for most species."""
    file = f"GO_annotations-{taxon}-{'direct' if is_spare else 'inferred'}-allev.tsv"
    return Source(
        "gene_sets",
        f"GO biological processes{', direct annotations' * is_spare}",
        f"{_ANNOTATIONS}/annotations/taxid_{taxon}/{file}",
        "2018-10-26",
        "CC BY 4.0",
        "Ashburner et al. 2000, Nat Genet 25:25; Himmelstein et al. 2015, doi:10.5281/zenodo.21711",
        size,
        sha256,
        "go_table",
        is_spare=is_spare,
        note="It stands in for the newer annotations, where those cannot be reached." * is_spare,
    )


def borrowed(source: Source, species: str) -> Source:
    note = f"Made from {species} data by gene symbol, not measured in this organism."
    return replace(source, by_symbol=True, note=f"{note} {source.note}".strip())


ONTOLOGY = Source(
    "gene_sets",
    "Gene Ontology",
    f"{_GO}/ontology/go-basic.obo",
    "2025-06-01",
    "CC BY 4.0",
    "Gene Ontology Consortium 2023, Genetics 224:iyad031",
    31_000_000,
)
LAMBERT = Source(
    "regulators",
    "The Human Transcription Factors",
    f"{_CEFCON}/resources/hs_hgnc_tfs_lambert2018.txt",
    "2018",
    NO_LICENCE,
    "Lambert et al. 2018, Cell 172:650",
    10_199,
    "373b64d3dbc058a7388b795b396cd28dddbf79480ad1cb21ec9fa7a8fc93c27d",
    "names",
)
ANIMAL_TFDB = Source(
    "regulators",
    "AnimalTFDB",
    f"{_CEFCON}/resources/mm_mgi_tfs_animaltfdb4.txt",
    "4",
    NO_LICENCE,
    "Shen et al. 2023, Nucleic Acids Res 51:D39",
    10_219,
    "f57aedd03594a10363c8591b18b5935ac6ae99736818ac5cfbcf81593c079266",
    "names",
)
COLLECTRI = Source(
    "edges",
    "CollecTRI",
    "https://zenodo.org/records/8192729/files/CollecTRI_regulons.csv",
    "2.0",
    "That of each resource that it gathers",
    "Müller-Dott et al. 2023, Nucleic Acids Res 51:10934",
    4_345_649,
    layout="collectri",
    note="An edge of unknown sign counts as activating.",
)

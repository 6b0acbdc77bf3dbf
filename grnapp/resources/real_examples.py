"""Published data sets, downloaded when asked for."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from grnapp.disk.sharing import move
from grnapp.resources.downloads import OnProgress, download_folder, fetched
from grnapp.resources.examples import Example
from grnapp.resources.source import Source, on_github

_NITRATE = on_github(
    "OceaneCsn/integrative_GRN_N_induction", "f8ba23cd9e405c46473b6488bd97dc5c34ad2558"
)
_SINGLET = on_github("zdebruine/singlet", "7ce199e2c77a4d18a62defcff513b0d5b7a4ce8d")
_PYMODULON = on_github("SBRG/pymodulon", "9cbf07542a2f1496b5321c974f34106f947259a4")
_PRECISE = Source(
    "expression",
    "PRECISE",
    f"{_PYMODULON}/src/pymodulon/data/ecoli/log_tpm.csv",
    "pymodulon, August 2024",
    "MIT",
    "Sastry et al. 2019, Nat Commun 10:5536",
    18_715_097,
    "278c4e87539fcb85dc480c7899bee2fb00f840cab72c11a86b8c164e59dc2170",
    "precise",
)
_PRECISE_TABLES = {
    "sample_table": "50068a6db1df0ca238d402d5884ba8eb25223d000cf2ea0808d406a84775e79e",
    "gene_table": "81a08e7a946c7b6a7e6560227b626650d6138c8e180e8f744603744ae2c64aa6",
}


@dataclass(frozen=True)
class RealExample:
    title: str
    description: str
    organism: str
    file: str
    """What the expression table is called, in runs and reports too."""
    source: Source


REAL_EXAMPLES: Mapping[str, RealExample] = {
    "nitrate": RealExample(
        "Arabidopsis after nitrate",
        "A time course of roots, with nitrate or KCl: 1,426 responsive genes in 45 samples.",
        "arabidopsis",
        "nitrate_Varala_2018.tsv",
        Source(
            "expression",
            "Nitrate response of roots",
            f"{_NITRATE}/rdata/inference_input_N_response_varala.rdata",
            "April 2024",
            "GPL-3 (Cassan's normalised copy)",
            "Varala et al. 2018, PNAS 115:6494; Cassan et al. 2024, Bioinformatics 40:btae415",
            566_153,
            "441ff72dedf62038ed94b3b4f5758e47597d5cccbd7c47da981fb52bc2635ce8",
            "nitrate",
        ),
    ),
    "pbmc": RealExample(
        "Human blood cells (PBMC 3k)",
        "Single-cell counts of 13,714 genes in 2,700 cells, of nine types.",
        "human",
        "pbmc3k_10x_Genomics.h5ad",
        Source(
            "expression",
            "PBMC 3k, with Seurat's cell types",
            f"{_SINGLET}/data/pbmc3k.RData",
            "singlet, July 2025",
            "CC BY 4.0; GPL-2 or later (singlet's copy)",
            "10x Genomics 2016, 3k PBMCs from a Healthy Donor; cell types by the Satija lab",
            2_308_994,
            "db273d05bc79d887b7072aff54272b2d29183b1c18c10edd36523f1d71085bd3",
            "pbmc",
        ),
    ),
    "precise": RealExample(
        "E. coli compendium (PRECISE)",
        "RNA-seq of 3,923 genes in 278 samples: media, stresses and deletions, in replicates.",
        "ecoli",
        "precise_Sastry_2019.tsv",
        replace(
            _PRECISE,
            needs=tuple(
                replace(
                    _PRECISE,
                    address=_PRECISE.address.replace("log_tpm", name),
                    sha256=sha256,
                    layout=name,
                )
                for name, sha256 in _PRECISE_TABLES.items()
            ),
        ),
    ),
}


def get_example(
    real: RealExample, on_progress: OnProgress = lambda _share, _words: None
) -> Example:
    """Its table and sample sheet, as ordinary files. They are downloaded only once."""
    from grnapp.resources import example_layouts

    folder = download_folder()
    table, sheet = folder / real.file, folder / f"{Path(real.file).stem}_samples.tsv"
    if not (table.exists() and sheet.exists()):
        with fetched(real.source, on_progress) as files, TemporaryDirectory(dir=folder) as scratch:
            write = getattr(example_layouts, real.source.layout)
            samples = write(Path(scratch, table.name), *files.values())
            samples.to_csv(Path(scratch, sheet.name), sep="\t", index_label="sample")
            for file in table, sheet:
                move(Path(scratch, file.name), file)
    return Example(real.title, real.description, table, sample_sheet=sheet)

"""Check the scorer against the official DREAM5 scorer's output, to the digits that it prints.

    python -m benchmarks.check_scorer --data DIR

Also scores the published DREAM4 rankings under DIR. Exits with status 1 if any figure differs.
"""

import argparse
import sys
import time
from math import log10
from pathlib import Path
from statistics import fmean

from grnapp.evaluation.evaluation import areas, evaluate
from grnapp.network.significance import overall_score, read_densities
from grnapp.ranking.imported import read_ranking
from grnapp.read.edges.known import read_known_edges


def official_figures(path: Path) -> dict[str, str]:
    """The file alternates a line of names and a line of figures."""
    lines = [line.split() for line in path.read_text().splitlines() if line.strip()]
    return {
        name: figure
        for names, figures in zip(lines[::2], lines[1::2], strict=True)
        for name, figure in zip(names, figures, strict=True)
    }


def our_figures(folder: Path) -> dict[str, str]:
    figures, networks = {}, []
    for net in (1, 3, 4):
        result = evaluate(
            folder / f"scorer_check/net{net}_ranking.tsv.gz",
            folder / f"net{net}_gold.tsv.gz",
            densities=read_densities(
                folder / f"net{net}_null_aupr.mat", folder / f"net{net}_null_auroc.mat"
            ),
        )
        assert result.significance is not None
        networks.append(result.significance)
        figures[f"AUPR_Net{net}"] = f"{result.aupr:.3f}"
        figures[f"AUROC_Net{net}"] = f"{result.auroc:.3f}"
        figures[f"P_AUPR_Net{net}"] = f"{result.significance.aupr_p:.3e}"
        figures[f"P_AUROC_Net{net}"] = f"{result.significance.auroc_p:.3e}"
    figures["AUPR_Score"] = f"{fmean(-log10(network.aupr_p) for network in networks):.3f}"
    figures["AUROC_Score"] = f"{fmean(-log10(network.auroc_p) for network in networks):.3f}"
    figures["OVERALL_SCORE"] = f"{overall_score(networks):.3f}"
    return figures


def print_dream4(folder: Path) -> None:
    print("\nDREAM4 published rankings: mean AUPR, mean AUROC, overall score")
    for method in ("genie3", "tigress", "plsnet", "ennet"):
        results = [
            evaluate(
                folder / f"published_rankings/{method}_net{net}.tsv.gz",
                folder / f"net{net}_gold.tsv",
                densities=read_densities(folder / f"net{net}_null_density.mat"),
            )
            for net in range(1, 6)
        ]
        aupr, auroc = fmean(r.aupr for r in results), fmean(r.auroc for r in results)
        score = overall_score(r.significance for r in results if r.significance)
        print(f"{method:<16}{aupr:>12.3f}{auroc:>12.3f}{score:>8.1f}")


def print_speed(folder: Path) -> None:
    ranking = read_ranking(folder / "scorer_check/net3_ranking.tsv.gz")
    known = read_known_edges(folder / "net3_gold.tsv.gz")
    print("\nCPU seconds on E. coli, files already read")
    for call in (areas, evaluate):
        start = time.process_time()
        call(ranking, known)
        print(f"{call.__name__:<16}{time.process_time() - start:>12.3f}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds dream4/ and dream5/")
    data = parser.parse_args().data

    official = official_figures(data / "dream5/scorer_check/official_scores.txt")
    ours = our_figures(data / "dream5")
    print(f"{'DREAM5':<16}{'official':>12}{'grnapp':>12}")
    for name, figure in official.items():
        print(
            f"{name:<16}{figure:>12}{ours[name]:>12}{'' if ours[name] == figure else '  DIFFERS'}"
        )
    print_dream4(data / "dream4")
    print_speed(data / "dream5")
    return int(ours != official)


if __name__ == "__main__":
    sys.exit(main())

"""`grnapp inspect`."""

from grnapp.cli import options
from grnapp.cli.output import say, say_json


def inspect(
    files: options.Files,
    genes_in: options.GenesIn = None,
    sheet: options.Sheet = None,
    as_json: options.AsJson = False,
) -> None:
    """Show how a file is read, before any preparation."""
    from grnapp.read.expression.reading import read_dataset
    from grnapp.wording import some_of

    dataset = read_dataset(files, genes_in=genes_in, sheet=sheet)
    notes = [*dataset.notes, *dataset.warnings]
    if as_json:
        say_json({"genes": len(dataset.genes), "samples": len(dataset.samples), "notes": notes})
        return
    say(f"{len(dataset.genes):,} genes x {len(dataset.samples):,} samples")
    say(f"Genes: {some_of(dataset.genes, 5)}")
    say(f"Samples: {some_of(dataset.samples, 5)}")
    for note in notes:
        say(note)

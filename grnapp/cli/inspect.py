"""`grnapp inspect`."""

from grnapp.cli import options
from grnapp.cli.inputs import with_inputs
from grnapp.cli.output import say, say_json
from grnapp.prepare.inputs import Inputs


@with_inputs(only_table=True)
def inspect(inputs: Inputs, as_json: options.AsJson = False) -> None:
    """Show how a file is read, before any preparation."""
    from grnapp.read.expression.reading import read_dataset
    from grnapp.wording import some_of

    dataset = read_dataset(inputs.source, **inputs.how_to_read("source"))
    notes = [*map(str, dataset.steps), *dataset.warnings]
    if as_json:
        sizes = {"genes": len(dataset.genes), "samples": len(dataset.samples)}
        columns = [
            {"heading": column.heading, "role": column.role, "reason": column.reason}
            for column in dataset.columns.each
        ]
        layers = {"layer": dataset.layer, "layers": dataset.layers} if dataset.layers else {}
        say_json({**sizes, **layers, "notes": notes, "columns": columns})
        return
    say(f"{len(dataset.genes):,} genes x {len(dataset.samples):,} samples")
    say(f"Genes: {some_of(dataset.genes, 5)}")
    say(f"Samples: {some_of(dataset.samples, 5)}")
    for note in notes:
        say(note)
    if dataset.columns.each:
        say("Columns (change a role with --roles COLUMN=ROLE):")
    for (role, reason), headings in dataset.columns.by_role().items():
        say(f"  {role:<12}  {some_of(headings, 12)}" + (f"  ({reason})" if reason else ""))

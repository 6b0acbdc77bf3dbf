"""Methods and their parameters as plain values, for listings and for making widgets."""

from typing import Any, get_args

from pydantic import BaseModel

from grnapp.methods.base import LaggableParameters
from grnapp.methods.blends import BLENDS, Blend, Rule
from grnapp.methods.recipe import Member, Recipe, build_recipe, catalogue
from grnapp.methods.registry import single_methods

_BOUNDS = ("minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum")


def describe_fields(record: BaseModel) -> dict[str, dict[str, Any]]:
    """Each field's title, description, JSON `types`, `choices` and bounds, where it has them.

    `default` is the record's value, and "auto" stands for None.
    """
    described = {}
    for key, schema in record.model_json_schema()["properties"].items():
        value = getattr(record, key)
        field = {
            "title": schema["title"],
            "description": schema["description"],
            "default": "auto" if value is None else value,
        }
        kinds = schema.get("anyOf", [schema])
        field["types"] = [kind["type"] for kind in kinds]
        for kind in kinds:
            field |= {bound: kind[bound] for bound in _BOUNDS if bound in kind}
            if "enum" in kind:
                field["choices"] = kind["enum"]
        described[key] = field
    return described


def describe_recipe(recipe: Recipe) -> dict[str, dict[str, Any]]:
    """Every key that the recipe's settings take, with its values as the defaults."""
    if recipe.name not in BLENDS:
        return describe_member(recipe.members[0], alone=True)
    fields: dict[str, dict[str, Any]] = {
        "members": {
            "title": "Members",
            "description": "The methods to combine, separated by commas.",
            "default": ",".join(member.name for member in recipe.members),
            "types": ["array"],
            "choices": list(single_methods()),
        },
        "rule": {
            "title": "Combine by",
            "description": "The mean, median, best or product of the members' ranks.",
            "default": recipe.rule,
            "types": ["string"],
            "choices": list(get_args(Rule)),
        },
    }
    for member in recipe.members:
        described = describe_member(member, alone=False)
        fields |= {f"{member.name}.{key}": field for key, field in described.items()}
    return fields


def describe_member(member: Member, *, alone: bool) -> dict[str, dict[str, Any]]:
    """The method's own parameters first. A weight means nothing outside a blend."""
    fields = describe_fields(member.parameters)
    shared = {key: fields.pop(key) for key in LaggableParameters.model_fields if key in fields}
    return fields | {key: field for key, field in shared.items() if not alone or key != "weight"}


def describe(name: str) -> dict[str, Any]:
    parameters = describe_recipe(build_recipe(name))
    entry = catalogue()[name]
    return {
        "name": name,
        "title": entry.title,
        "summary": entry.summary,
        "advice": entry.advice,
        "group": entry.group,
        "citation": entry.citation and entry.citation.reference,
        "departures": "" if isinstance(entry, Blend) else entry.departures,
        "doi": entry.citation and entry.citation.doi,
        "parameters": parameters,
    }

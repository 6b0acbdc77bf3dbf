"""Tells how a run uses time and whether it whitens, and why."""

from grnapp.data.design import Design
from grnapp.data.prepared import PreparedData
from grnapp.inference.settling import settled
from grnapp.methods.courses import courses_of, is_by_pseudotime, step_count
from grnapp.methods.recipe import Recipe
from grnapp.methods.saved_recipe import SavedMember, SavedRecipe
from grnapp.wording import count_of

_WHITENED = (
    "The variation that many genes share was evened out, and each regulator's activity was "
    "measured from the regulator and its clearest other targets. An edge's score was the "
    "background-corrected correlation of its target, and of the genes most like it, with that "
    "activity, weighted in favour of positive correlations and of genes that vary more."
)
_DIRECT = (
    "An edge's score was the correlation of its two genes, reinforced by the principal components "
    "that stood above noise, and weighted by how well the regulator explained the target beside "
    "other regulators and by how many genes it explained best."
)
_BOOSTED = (
    "An edge's score was its regulator's share of the gain in gradient boosting (ENNET), refined "
    "in favour of regulators with many strong targets."
)


def form_notice(data: PreparedData, recipe: Recipe) -> str:
    """For before the run. Empty where there was nothing to choose."""
    saved = SavedRecipe.of(settled(data, recipe))
    if not (titles := _lagged_titles(saved)):
        return f"{saved.lag_reason} {saved.whitening_reason}".strip()
    weights = ", ".join(f"{each.title} {each.parameters['weight']:g}" for each in saved.members)
    mixing = f" (weights: {weights})" if saved.members[1:] else ""
    how = f"{titles} will be lagged in time, over {_steps(data.design)}{mixing}."
    return f"{how} {saved.lag_reason}".strip()


def form_sentences(recipe: SavedRecipe, design: Design) -> list[str]:
    """For a methods paragraph."""
    titles = _lagged_titles(recipe)
    how = titles and (
        f"For {titles}, time was used in a lagged form: each gene, less half of what its own "
        "earlier values predict, was explained by its regulators' earlier values, over "
        f"{_steps(design)}."
    )
    # Re-mixing may have left out the members that the reason is about.
    why = recipe.lag_reason if any("lag" in each.parameters for each in recipe.members) else ""
    if why and not how:
        why = "Delays between regulators and their targets were not modelled."
    forms = [_form(each) for each in recipe.members if "whitening" in each.parameters]
    reasons = [recipe.whitening_reason] * bool(forms)
    return [sentence for sentence in (*reasons, *forms, how, why) if sentence]


def _form(member: SavedMember) -> str:
    if member.parameters["lag"] == "on":
        return _BOOSTED
    return _DIRECT if member.parameters["whitening"] == "off" else _WHITENED


def _lagged_titles(recipe: SavedRecipe) -> str:
    return " and ".join(each.title for each in recipe.members if each.parameters.get("lag") == "on")


def _steps(design: Design) -> str:
    steps, courses = count_of(step_count(design), "step"), len(courses_of(design))
    if is_by_pseudotime(design):
        return f"{steps} between bins of cells along {count_of(courses, 'path')} of pseudotime"
    return f"{steps} in {count_of(courses, 'time course')}"

"""A ranking at a cut-off: its graph, modules, signs and layout."""

"""From prepared data and a recipe to a ranking, and what that will cost."""

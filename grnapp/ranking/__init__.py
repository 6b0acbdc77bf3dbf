"""The matrix of scores: combining, correcting, importing and matching it."""

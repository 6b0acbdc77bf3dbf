"""Inputs that are still being chosen in the app: kept on disk, and revised one choice at a time."""

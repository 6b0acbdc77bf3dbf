"""Proposes an experiment's design, and puts it into words."""

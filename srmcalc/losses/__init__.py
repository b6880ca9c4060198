"""Losses: the built-in records, typed formulas, and their derivatives."""

"""Choosing among subtrees, by cost complexity or by cross-validation."""

"""Choosing among subtrees, by cost-complexity pruning or by cross-validation."""

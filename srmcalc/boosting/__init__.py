"""Gradient tree boosting: one round loop, run under a method's rules in either kind of number."""

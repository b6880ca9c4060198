"""Exact, step-by-step gradient boosting for exam practice."""

__version__ = "0.2.0"

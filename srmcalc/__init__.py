"""Exact, step-by-step gradient boosting for exam practice."""

__version__ = "0.3.0"

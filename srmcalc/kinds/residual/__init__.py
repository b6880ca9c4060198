"""Pseudo-residuals: a loss, and responses with their scores."""

"""Stopping a run whose scores have run away."""

import numpy as np

from srmcalc.errors import InputError


def finite(values: np.ndarray | float, largest: float = 1e140) -> None:
    """By default, small enough to be squared and summed."""
    if not np.abs(values).max(initial=0) < largest:
        raise InputError(
            "the scores have run off to where the loss overflows or is undefined. Use a smaller "
            "rate, another method, or data in larger units."
        )

"""The constant c of least loss, for some rows under any loss.

The total loss Σ w ℓ(y, F + c) falls where its downhill slope, Σ w r(y, F + c), is positive. So it
has a minimum wherever that sum goes from positive to negative. A grid of trial values finds each
such place, and a root finder narrows it down.
"""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction

import mpmath
import numpy as np
import sympy
from msgspec import Struct
from msgspec.structs import replace
from propcache.api import cached_property
from sympy import Expr

from srmcalc.errors import InputError
from srmcalc.losses.arrays import array_value
from srmcalc.losses.slopes import exact_value, long_total
from srmcalc.losses.symbolic import SIDE, F
from srmcalc.maths.measure import sign
from srmcalc.maths.operations import simplify

_SIZES = np.array([first * 10.0**power for power in range(-8, 13) for first in (1, 2, 5)])
_ROWS_SAMPLED = 40
_CELLS_AT_ONCE = 200_000
_CLOSE = 1e-13  # As a share of the size of the scores. A root is found to within this.
_SAME = 1e-9  # Totals that differ by less than this share are equal.
_LARGEST_DENOMINATOR = 10_000

_LONG_DIGITS, _MOST_ROWS_IN_LONG = 150, 200

NO_LEAST = "the total loss has no least value at any one constant within ±1e12"
SEVERAL = "the total loss is least at several constants, such as {:.4g} and {:.4g}"


def is_linear(descent: Expr) -> bool:
    """Whether r is a straight line in F, so that one Newton step solves Σr = 0 exactly."""
    return not descent.has(SIDE) and not descent.diff(F).has(F)


class Rows(Struct, frozen=True, eq=False, dict=True):
    """Some rows whose best constant is sought. `loss` is None if r is a student's own formula."""

    descent: Expr
    loss: Expr | None
    y: np.ndarray
    scores: np.ndarray
    weights: np.ndarray
    is_in_long_decimals: bool = False

    def best_constant(self) -> float:
        """The c of least loss, or the middle of an interval over which the loss is least."""
        is_defined = np.isfinite(self._sampled_descents).any(axis=0)
        for y in self.y[self._sample[~is_defined]]:
            raise InputError(f"the loss has no slope at any score where y = {y:g}")
        brackets = self._only_bracket() if self._seems_convex else self._every_bracket()
        roots = [self._root(*bracket) for bracket in brackets]
        if not roots:
            raise InputError(NO_LEAST)
        if self._seems_convex or (self.loss is None and len(roots) == 1):
            return roots[0]
        return self._least_of(roots)

    def pull(self, c: float) -> float:
        """Σ w r at F + c, which is exactly 0 where its terms cancel to within their noise."""
        if self.is_in_long_decimals:
            rows = zip(self.y.tolist(), self.scores.tolist(), self.weights.tolist(), strict=True)
            return long_total(self.descent, rows, c, _LONG_DIGITS)
        terms = array_value(self.descent, self.y, self.scores + c) * self.weights
        total = float(terms.sum())
        return 0.0 if abs(total) < _CLOSE * np.abs(terms).sum() < math.inf else total

    @cached_property
    def _sample(self) -> np.ndarray:
        """A few rows, evenly spread from the least raw residual to the greatest."""
        order = np.argsort(self.y - self.scores)
        return order[np.unique(np.linspace(0, len(order) - 1, _ROWS_SAMPLED).round().astype(int))]

    @cached_property
    def _grid(self) -> np.ndarray:
        """Trial values: at, between and beside the raw residuals, and of every size and sign."""
        raw = np.unique((self.y - self.scores)[self._sample])
        between = np.linspace(raw[0], raw[-1], _ROWS_SAMPLED)
        around = np.concatenate([-_SIZES, [0], _SIZES])
        beside = (centre + around for centre in {0, raw[len(raw) // 2]})
        return np.unique(np.concatenate([raw, between, raw[1:] / 2 + raw[:-1] / 2, *beside]))

    def _table(self, formula: Expr, rows: np.ndarray, trials: np.ndarray) -> np.ndarray:
        """A formula's values, with a line for each trial value and a column for each row."""
        return array_value(formula, self.y[rows], self.scores[rows] + trials[:, None])

    def _totals(self, formula: Expr, trials: np.ndarray) -> np.ndarray:
        every = np.arange(len(self.y))
        batches = np.array_split(trials, 1 + len(trials) * len(every) // _CELLS_AT_ONCE)
        return np.concatenate([self._table(formula, every, x) @ self.weights for x in batches])

    @cached_property
    def _sampled_descents(self) -> np.ndarray:
        return self._table(self.descent, self._sample, self._grid)

    @cached_property
    def _seems_convex(self) -> bool:
        """Whether no sampled row's r ever rises with its score. The sum then changes sign once."""
        r = self._sampled_descents.clip(-1e300, 1e300)
        return bool((np.diff(r, axis=0) <= _SAME * np.abs(r[1:])).all())

    def _only_bracket(self) -> list[tuple[float, float]]:
        grid = self._grid
        above = bisect_left(grid, True, key=lambda c: self.pull(c) < 0)
        below = above - 1
        if 0 < above < len(grid) and not self.pull(grid[below]):
            below = bisect_left(grid, True, hi=above, key=lambda c: self.pull(c) <= 0) - 1
        return [(grid[below], grid[above])] if below >= 0 and above < len(grid) else []

    def _every_bracket(self) -> list[tuple[float, float]]:
        pulls = self._totals(self.descent, self._grid)
        signed = np.flatnonzero((pulls > 0) | (pulls < 0))  # At a cusp, the pull is undefined.
        turns = (pulls[signed[:-1]] > 0) & (pulls[signed[1:]] < 0)
        return list(zip(self._grid[signed[:-1][turns]], self._grid[signed[1:][turns]], strict=True))

    def _root(self, below: float, above: float) -> float:
        """Find where Σ w r changes sign. If it is 0 over an interval, take the middle."""
        close = _CLOSE * max(abs(below), abs(above), np.abs(self.scores).max())
        with suppress(ZeroDivisionError):
            settings = {"solver": "anderson", "tol": 1e-300, "maxsteps": 12, "verify": False}
            root = float(mpmath.fp.findroot(self.pull, (below, above), **settings))
            if below <= root <= above and self.pull(root - 100 * close) > 0 > self.pull(
                root + 100 * close
            ):
                return root
        # That method stalls at a corner, or where the loss is very flat. Halving never does.
        first = last = self._edge(lambda c: self.pull(c) <= 0, below, above, close)
        if self.pull(first + 100 * close) == 0:
            is_smooth = not (self.descent.has(SIDE) or self.is_in_long_decimals)
            if is_smooth and len(self.y) <= _MOST_ROWS_IN_LONG:  # Only rounding makes it seem flat.
                return replace(self, is_in_long_decimals=True)._root(below, above)
            last = self._edge(lambda c: self.pull(c) < 0, first, above, close)
        return first / 2 + last / 2

    def _edge(
        self, holds: Callable[[float], bool], below: float, above: float, close: float
    ) -> float:
        """The least value at which a test holds, given that it holds above and not below.

        A corner is most often where some row fits exactly, so those values are tried first.
        """
        raw = self.y - self.scores
        fits = [below, *np.sort(raw[(below < raw) & (raw < above)]).tolist(), above]
        place = bisect_left(fits, True, 1, len(fits) - 1, key=holds)
        below, above = fits[place - 1 : place + 1]
        if holds(below + 100 * close):
            return below
        if not holds(above - 100 * close):
            return above
        while above - below > close and below < (middle := below / 2 + above / 2) < above:
            below, above = (below, middle) if holds(middle) else (middle, above)
        return below / 2 + above / 2

    def _least_of(self, roots: list[float]) -> float:
        """The lowest of some minima, if it is below the loss at every trial value."""
        if self.loss is None:
            raise InputError(SEVERAL.format(*roots))
        totals = self._totals(self.loss, np.array(roots))
        best, *others = np.argsort(totals)
        margin = _SAME * abs(totals[best]) + 1e-18
        is_bounded = self._stays_bounded_near(self.loss, roots[best])
        if not is_bounded or (self._totals(self.loss, self._grid) < totals[best] - margin).any():
            raise InputError(NO_LEAST)
        if others and totals[others[0]] <= totals[best] + margin:
            raise InputError(SEVERAL.format(*sorted([roots[best], roots[others[0]]])))
        return roots[best]

    def _stays_bounded_near(self, loss: Expr, root: float) -> bool:
        """Whether the loss settles as it nears a root, and does not plunge as log|y - F| does."""
        size = max(abs(root), np.abs(self.scores).max(), 1e-6)
        far, near, nearer = self._totals(loss, root + size * np.array([1e-4, 1e-7, 1e-10]))
        return bool(near - nearer <= (far - near) / 2 + _SAME * abs(near))


def exact_root(descent: Expr, rows: list[tuple[Expr, Expr, Expr]], near: float) -> Expr | None:
    """A simple fraction, or the log of one, that is close to `near` and is exactly a root.

    Each row is its y, F and weight. At a corner, the pull must change sign across the root.
    """
    for guess in _simple_forms(near):
        with suppress(InputError):
            below, above = (
                sign(
                    simplify(sum(w * exact_value(descent, y, f + guess, side) for y, f, w in rows))
                )
                for side in (-1, 1)
            )
            if below * above <= 0:
                return guess
    return None


def _simple_forms(near: float) -> Iterator[Expr]:
    fraction = Fraction(near).limit_denominator(_LARGEST_DENOMINATOR)
    if math.isclose(fraction, near, rel_tol=1e-10, abs_tol=1e-10):
        yield sympy.Rational(fraction)
    if abs(near) < 100:
        odds = Fraction(f"{math.exp(near):.11g}").limit_denominator(_LARGEST_DENOMINATOR)
        if math.isclose(odds, math.exp(near), rel_tol=1e-10):
            yield simplify(sympy.log(sympy.Rational(odds)))

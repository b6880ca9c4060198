"""The ways in which a typed number can be close to a value."""

import math
from fractions import Fraction

from msgspec import Struct
from propcache.api import cached_property

from srmcalc.maths.measure import Value, approximate, as_expr, as_float, compare, is_decimal
from srmcalc.maths.reader import Reading

_NEARLY = Fraction(5, 1000)
_FLOAT_NOISE = Fraction(1, 10**12)
# A program may have worked in 32-bit floats, whose seventh digit is already in doubt.
_DIGITS_OF_A_FLOAT, _SINGLE_PRECISION, _CENT = 7, Fraction(1, 10**6), Fraction(1, 100)
_APPROXIMATION = 10**25


class Target(Struct, dict=True):
    """A value that an answer is held against: the key, or what a mistake gives."""

    value: Value

    @cached_property
    def near(self) -> Fraction:
        return approximate(self.value)

    @cached_property
    def noise(self) -> Fraction:
        return abs(self.near) * _FLOAT_NOISE if is_decimal(self.value) else Fraction()

    @cached_property
    def as_float(self) -> float:
        return as_float(self.value)

    def _is_in_reach_of(self, answer: Reading) -> bool:
        """Whether it is near enough to be worth a test in fractions, which is slow."""
        low, high = answer.neighbourhood
        return low <= self.as_float <= high

    def is_typed_as(self, answer: Reading) -> bool:
        """Whether the answer is exactly this value, in whatever form."""
        is_close = math.isclose(answer.as_float, self.as_float, rel_tol=1e-9, abs_tol=1e-300)
        return is_close and self.equals(answer.unsimplified)

    def equals(self, value: Value) -> bool:
        gap = abs(approximate(value) - self.near)
        if self.noise or is_decimal(value):
            return gap <= abs(self.near) * _FLOAT_NOISE
        return gap * _APPROXIMATION <= abs(self.near) and not compare(self.value, as_expr(value))

    def rounds_to(self, answer: Reading) -> bool:
        """Whether it rounds to the answer, at the last place typed. A half may go either way."""
        if answer.numeral is None or not self._is_in_reach_of(answer):
            return False
        is_pasted = answer.significant_digits >= _DIGITS_OF_A_FLOAT and answer.last_place < _CENT
        pasted_float = abs(self.near) * _SINGLE_PRECISION if is_pasted else 0
        return self.gap(answer) <= answer.last_place / 2 + self.noise + pasted_float

    def cuts_off_to(self, answer: Reading) -> bool:
        if answer.significant_digits < 3 or not self._is_in_reach_of(answer):
            return False
        towards_zero = 0 < answer.near <= self.near or self.near <= answer.near < 0
        return towards_zero and self.gap(answer) < answer.last_place

    def is_roughly(self, answer: Reading) -> bool:
        """Whether the answer is a rough rounding of this value.

        That is a decimal of one or two significant digits that is under a unit out, or one digit
        that is correctly rounded.
        """
        if (
            answer.numeral is None
            or answer.significant_digits > 2
            or not self._is_in_reach_of(answer)
        ):
            return False
        if answer.last_place >= 1:
            return answer.significant_digits == 1 and self.rounds_to(answer)
        return self.gap(answer) + self.noise < answer.last_place

    def is_nearly(self, answer: Reading) -> bool:
        """Whether the answer is near enough to name a mistake by, though not to earn a mark."""
        plausible = (
            answer.holds_decimals if answer.numeral is None else answer.significant_digits >= 3
        )
        is_close = plausible and self.gap(answer) <= abs(self.near) * _NEARLY
        return is_close or self.cuts_off_to(answer)

    def is_far_from(self, answer: Reading) -> bool:
        """Whether the answer is further off than any rounding on the way could put it."""
        return not abs(answer.as_float - self.as_float) <= abs(self.as_float) / 2 + 0.05

    def gap(self, answer: Reading) -> Fraction:
        return abs(answer.near - self.near)

    def matches(self, answer: Reading) -> bool:
        """Whether the answer is exact, or correctly rounded to two or more significant digits."""
        is_rounded = answer.significant_digits >= 2 and self.rounds_to(answer)
        return is_rounded or self.is_typed_as(answer)

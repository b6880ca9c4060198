"""One slip in a written sum, of the kinds that anyone may make in any sum.

A term is left out, a sign is turned, a count is out by one, or a number comes from the next row.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from srmcalc.maths.measure import Value, as_float
from srmcalc.maths.sentences import Text, say
from srmcalc.maths.tree import (
    Call,
    Maths,
    Negative,
    Number,
    Quotient,
    Slot,
    Sum,
    negative,
    substitute,
    subtrees,
)
from srmcalc.maths.writing import NumberStyle
from srmcalc.working.arithmetic import DECIMALS, sum_of
from srmcalc.working.showing import the_sum
from srmcalc.working.steps import Step, Worked

_LARGEST_COUNT = 30  # One more or less in a larger divisor would hardly show.

Columns = Mapping[Step, str]  # The steps that a sum's numbers come from, and what each lists.


class SlipInASum(NamedTuple):
    value: float
    fault: Text  # It follows "This", as "leaves out 570" does.


@dataclass
class WrittenSum:
    worked: Worked
    style: NumberStyle

    @property
    def is_arithmetic(self) -> bool:
        """Whether it can be worked out as it is written, as a median cannot."""
        calls = (part for part in subtrees(self.worked.formula) if isinstance(part, Call))
        return all(call.function in ("log", "exp") for call in calls)

    def slips(self) -> list[SlipInASum]:
        return [*self._terms_left_out(), *self._miscounts()]

    def misreadings(self, columns: Columns) -> list[SlipInASum]:
        """The less likely slips: a wrong sign, or a number from the wrong row."""
        return [*self._wrong_sign(), *self._wrong_rows(columns)]

    def _terms_left_out(self) -> Iterator[SlipInASum]:
        """A total without each of its terms in turn, or the mean of all its terms but one."""
        total = self._outermost_sum()
        if not total or any(isinstance(term, Negative) for term in total.parts):
            return
        count = len(total.parts)
        for place, term in enumerate(total.parts):
            rest = sum_of((*total.parts[:place], *total.parts[place + 1 :]))
            if self.worked.formula == _over(total, count):
                shorter, fault = _over(rest, count - 1), "leaves {term} out of the mean"
            else:
                shorter, fault = substitute(self.worked.formula, {total: rest}), "leaves out {term}"
            yield SlipInASum(self._value_of(shorter), say(fault, term=self._shown(term)))

    def _wrong_sign(self) -> Iterator[SlipInASum]:
        total = self.worked.formula
        if not isinstance(total, Sum) or len(total.parts) != 2:
            return
        first, second = total.parts
        if isinstance(second, Negative):
            (term,) = second.parts
            opposite, fault = term, "adds {term} in place of subtracting it"
        else:
            term = second
            opposite, fault = negative(term), "subtracts {term} in place of adding it"
        value = self._value_of(Sum((first, opposite)))
        yield SlipInASum(value, say(fault, term=self._shown(term)))

    def _miscounts(self) -> Iterator[SlipInASum]:
        """A quotient whose divisor is a count, with one more or one less."""
        quotient = self.worked.formula
        if not isinstance(quotient, Quotient):
            return
        count = self._value_of(quotient.parts[1])
        if count in range(2, _LARGEST_COUNT + 1):
            for wrong in (int(count) - 1, int(count) + 1):
                value = self._value_of(_over(quotient.parts[0], wrong))
                yield SlipInASum(value, f"divides by {wrong} in place of {int(count)}")

    def _wrong_rows(self, columns: Columns) -> Iterator[SlipInASum]:
        for symbol, right in self.worked.inputs.items():
            for wrong, unit in self._neighbours(right, columns):
                mistaken = self.worked._replace(inputs={**self.worked.inputs, symbol: wrong})
                fault = "uses {wrong}, from the wrong {unit}, in place of {right}"
                numbers = {"wrong": self.style.short(wrong), "right": self.style.short(right)}
                yield SlipInASum(_value_of(mistaken), say(fault, unit=unit, **numbers))

    def _neighbours(self, number: Value, columns: Columns) -> list[tuple[Value, str]]:
        """The values beside a number in its column, if it is plain where the number came from."""
        used = list(self.worked.inputs.values())
        sources = [step for step in columns if number in list(step.values)]
        if used.count(number) > 1 or len({tuple(step.values) for step in sources}) != 1:
            return []
        values = list(sources[0].values)
        place = values.index(number)
        beside = values[max(place - 1, 0) : place + 2]
        return [(other, columns[sources[0]]) for other in beside if other not in used]

    def _outermost_sum(self) -> Sum | None:
        sums = (part for part in subtrees(self.worked.formula) if isinstance(part, Sum))
        return next((total for total in sums if total not in self.worked.inputs), None)

    def _value_of(self, formula: Maths) -> float:
        return _value_of(self.worked._replace(formula=formula))

    def _shown(self, part: Maths) -> Maths:
        return the_sum(self.worked._replace(formula=part), self.style)


def _over(total: Maths, count: int) -> Maths:
    return Quotient((total, Number(str(count))))


def _value_of(worked: Worked) -> float:
    names = {f"x{place}": as_float(value) for place, value in enumerate(worked.inputs.values())}
    slots: dict[Maths, Maths] = dict(zip(worked.inputs, map(Slot, names), strict=True))
    return DECIMALS.evaluate(substitute(worked.formula, slots), **names)

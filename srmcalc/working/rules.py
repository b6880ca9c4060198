"""Rules that any working may use: given values, formulas, and copied or altered steps."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache, partial
from itertools import cycle
from operator import attrgetter
from typing import Any

from msgspec import Struct
from propcache.api import cached_property
from sympy import Expr

from srmcalc.errors import InputError
from srmcalc.maths import operations
from srmcalc.maths.evaluation import Compiled, as_choice, compiled, evaluate
from srmcalc.maths.measure import Value, as_expr, sign
from srmcalc.maths.operations import simplify
from srmcalc.maths.parser import maths
from srmcalc.maths.sentences import Text, plain_text
from srmcalc.maths.tree import Cases, Maths, Relation, Slot, equation, substitute, subtrees
from srmcalc.maths.writing import brief
from srmcalc.working.steps import Place, Quantity, Rule, Step, Worked, Working

_IS_EXACT = attrgetter("is_exact")
_OPPOSITES = {"<": "≥", "≤": ">", ">": "≤", "≥": "<"}


class Given(Struct, frozen=True, eq=False):
    values: Any

    def __call__(self, at: Place) -> Step:
        return Step(self.values, is_given=True)


def in_decimals(working: Working) -> Working:
    """The same working in floats, which is far quicker. A rule follows the type of its inputs."""
    givens = [name for name, rule in working.rules.items() if isinstance(rule, Given)]
    return working.but(dict.fromkeys(givens, _as_floats))


def _as_floats(at: Place) -> Step:
    usual = at.usual()
    return Step(usual.floats, usual.method, usual.worked, usual.is_given)


def as_it_was_earlier(at: Place) -> Step:
    return at.earlier(at.step_id.quantity)


def copy_of(quantity: Quantity) -> Rule:
    return lambda at: at[quantity]


def fixed_at(step: Step) -> Rule:
    return lambda at: step


def times(factor: Expr | int) -> Rule:
    return lambda at: scaled(at.usual(), [factor])


def scaled(step: Step, factors: Sequence[Expr | int]) -> Step:
    """The step with its values multiplied by one factor, or by one for each value."""
    if step.is_exact and not isinstance(factors[0], float):
        pairs = zip(step.values, cycle(factors), strict=False)
        return Step(tuple(value * factor for value, factor in pairs))
    return Step(step.floats * list(map(float, factors)))


def with_values(values: Mapping[int, Value | str]) -> Rule:
    """The usual step, but with these values for some of its rows or leaves."""

    def rule(at: Place) -> Step:
        usual = at.usual()
        mixed = [values.get(item, value) for item, value in enumerate(usual.values)]
        if any(isinstance(value, float) for value in (*usual.values[:1], *values.values())):
            return Step(Step(tuple(mixed)).floats, is_given=True)
        return Step(tuple(mixed), is_given=True)

    return rule


class Formula:
    """A rule that works out one formula for every row, and keeps the calculation to be shown.

    Its inputs are those of `quantities` whose symbols stand in it, and the quantities that fill
    its `slots`, as in Formula("{rss}/{n}", rss=RSS, n=ROWS). In a changed rule, the step's own
    symbol means what the usual rule gives, so that `-r` is a flipped sign.

    `method` states the rule in words, in place of its equation. `in_floats` gives the same values
    by a route that neither cancels nor overflows.
    """

    def __init__(
        self,
        formula: Maths | str,
        quantities: Iterable[Quantity] = (),
        method: Text | None = None,
        in_floats: Callable[[Place], Any] | None = None,
        shows_formula: bool = False,
        **slots: Quantity,
    ):
        by_symbol = {one.symbol: one for one in quantities if isinstance(one.symbol, Maths)}
        by_symbol |= {Slot(name): one for name, one in slots.items()}
        self.tree = tree = maths(formula) if isinstance(formula, str) else formula
        self.method, self.in_floats, self.shows_formula = method, in_floats, shows_formula
        self._slotted = substitute(tree, {s: Slot(one.name) for s, one in by_symbol.items()})
        used = {part.name for part in subtrees(self._slotted) if isinstance(part, Slot)}
        self.inputs = [one for one in by_symbol.values() if one.name in used]
        if not any(one.is_by_row for one in self.inputs):  # A constant still needs its rows.
            self.inputs += [one for one in by_symbol.values() if one.is_by_row][-1:]
        self._names = [one.name for one in self.inputs]
        self._symbols = {one: symbol for symbol, one in by_symbol.items()}

    def __call__(self, at: Place) -> Step:
        quantity = at.step_id.quantity
        steps = [at.usual() if one is quantity else at[one] for one in self.inputs]
        if all(map(_IS_EXACT, steps)):
            rows = _rows([step.values for step in steps])
            values: Any = tuple(self._exactly(row, quantity) for row in rows)
        elif self.in_floats and not at.working.changes:
            values = self.in_floats(at)
        else:
            values = self._for_floats(steps)
        method = _as_an_equation(self, quantity) if self.method is None else self.method
        return Step(values, method, partial(self._worked, steps))

    @cached_property
    def _for_floats(self) -> Callable[[list[Step]], Any]:
        from srmcalc.working.arithmetic import in_each_row  # An exact residual does without NumPy.

        return in_each_row(self._slotted, self._names)

    @cached_property
    def _for_exact_values(self) -> Compiled:
        return compiled(self._slotted, operations.BY_NAME)

    def _named(self, inputs: Iterable[Any]) -> dict[str, Any]:
        return dict(zip(self._names, inputs, strict=True))

    def _exactly(self, row: tuple[Expr, ...], quantity: Quantity) -> Expr:
        try:
            return _exact_value(self, row)
        except InputError as error:
            known = zip(self.inputs, row, strict=True)
            place = " and ".join(f"{plain_text(one.symbol)} = {brief(x)}" for one, x in known)
            name = plain_text(quantity.symbol)
            raise InputError(f"at {place}, {name} cannot be worked out: {error.message}") from None

    def _worked(self, steps: list[Step], index: int) -> Worked | None:
        if isinstance(self._slotted, Slot):  # It only renames its input, whose sum is its own.
            return steps[0].worked(index)
        row = [step.values[index if len(step.values) > 1 else 0] for step in steps]
        tree, slotted, condition = self.tree, self._slotted, None
        while isinstance(tree, Cases) and isinstance(slotted, Cases):
            holds = _holds(slotted, self._named(row))
            condition = tree.parts[1] if holds else _opposite(tree.parts[1])
            branch = 0 if holds else 2
            tree, slotted = tree.parts[branch], slotted.parts[branch]
        symbols = (self._symbols[one] for one in self.inputs)
        return Worked(tree, dict(zip(symbols, row, strict=True)), condition, self.shows_formula)


@lru_cache(maxsize=1_000)
def _as_an_equation(formula: Formula, quantity: Quantity) -> Maths:
    symbol = quantity.symbol
    return equation(symbol, formula.tree) if isinstance(symbol, Maths) else formula.tree


@lru_cache(maxsize=20_000)
def _exact_value(formula: Formula, row: tuple[Expr, ...]) -> Expr:
    return simplify(formula._for_exact_values(formula._named(row)))


def _rows(columns: Sequence[tuple[Expr, ...]]) -> Iterable[tuple[Expr, ...]]:
    """The rows of these columns. A column of one value, such as a setting, serves every row."""
    count = max(map(len, columns)) if all(columns) else 0
    return zip(
        *(column * count if len(column) == 1 else column for column in columns), strict=False
    )


def _holds(cases: Cases, inputs: Mapping[str, Value]) -> bool:
    test, where_positive, _ = as_choice(cases)
    exact = {name: as_expr(value) for name, value in inputs.items()}
    is_positive = sign(evaluate(test, exact, operations.BY_NAME)) > 0
    return is_positive == (where_positive is cases.parts[0])


def _opposite(condition: Maths) -> Maths | None:
    assert isinstance(condition, Relation)
    opposite = _OPPOSITES.get(condition.signs[0])
    return Relation(condition.parts, (opposite,)) if opposite else None

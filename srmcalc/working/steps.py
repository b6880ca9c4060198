"""Quantities, their steps, and the working that holds them.

A step is one quantity at one stage, with a value for each row or leaf. Its rule asks the working
for the steps that it needs, and that is how the working knows what leads to what.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache, partial
from itertools import filterfalse
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec import Struct, field
from propcache.api import cached_property
from sympy import Expr

from srmcalc.errors import InputError
from srmcalc.maths.measure import Value, as_float
from srmcalc.maths.parser import maths
from srmcalc.maths.sentences import Text
from srmcalc.maths.tree import Maths, Name

if TYPE_CHECKING:
    import numpy as np

ROW, NEW_ROW, TEST_ROW, LEAF = "row", "new row", "test row", "leaf"

Bounds = tuple[float, float]
NOT_NEGATIVE: Bounds = (0, math.inf)
PROPORTION: Bounds = (0, 1)


class Quantity(Struct, frozen=True, eq=False):
    name: str  # As problem files and JSON name it.
    symbol: Text
    wording: Text = ""  # As a question asks for it.
    unit: str = ""  # What it has a value for, if it has several: a row, or a leaf.
    is_constant: bool = False  # The same at every stage.
    bounds: Bounds = (-math.inf, math.inf)  # No sensible answer lies outside them.
    nouns: tuple[str, ...] = ()  # What people call it. The first goes in its boxes' labels.
    in_full: str = ""  # What a sentence calls it, if that noun could mean something else.
    # Two ends. Where they differ, any value between is true, and a convention picks this one.
    between: tuple["Quantity", "Quantity"] | None = None

    @property
    def is_by_row(self) -> bool:
        return self.unit in (ROW, NEW_ROW)

    def __repr__(self) -> str:
        return self.name


amount = partial(Quantity, bounds=NOT_NEGATIVE)  # Such as an RSS, or a count.
share = partial(Quantity, bounds=PROPORTION)  # Such as a probability, or an error rate.


class StepId(NamedTuple):
    quantity: Quantity
    stage: int = 0  # In boosting, how many trees there are by then.


_step_id = lru_cache(maxsize=10_000)(StepId)  # Finding one again is far quicker than making it.


class Worked(Struct, frozen=True):
    """The calculation that gives one value: a formula, and the values of its symbols."""

    formula: Maths
    inputs: Mapping[Maths, Value]
    condition: Maths | None = None  # Which case this is, if the rule has several.
    shows_formula: bool = False  # Whether the letters are worth writing before the numbers.

    @classmethod
    def of(cls, source: str, /, **inputs: Value) -> "Worked":
        named: dict[Maths, Value] = {Name(name): value for name, value in inputs.items()}
        return cls(maths(source), named, shows_formula=True)


class Step(Struct, eq=False, dict=True):
    """One quantity at one stage, and how it was worked out.

    `values` is a tuple of exact values or words, an array of floats, or an object such as a tree.
    In a tuple, None stands for a row that has no such value.
    """

    values: Any
    method: Text = ""  # The rule, as a hint would give it.
    worked: Callable[[int], Worked | None] = lambda index: None
    is_given: bool = False

    @property
    def is_exact(self) -> bool:
        return isinstance(self.values, tuple)

    @property
    def holds_numbers(self) -> bool:
        if type(self.values) is tuple:
            return all(isinstance(value, Expr) for value in self.values)
        return getattr(self.values, "dtype", None) == "float64"

    @property
    def floats(self) -> "np.ndarray":
        return self._as_floats if type(self.values) is tuple else self.values

    def take(self, items: Iterable[int]) -> "Step":
        """These of its values, in this order and with any repeats."""
        places = list(items)
        return Step(tuple(self.values[n] for n in places) if self.is_exact else self.values[places])

    def has_the_floats_of(self, other: "Step") -> bool:
        """Whether it has come to exactly the same floats, and is given only if that one is."""
        if self.is_given != other.is_given:
            return False
        are_arrays = hasattr(self.values, "tolist") and hasattr(other.values, "tolist")
        return are_arrays and self.values.tolist() == other.values.tolist()

    @cached_property
    def _as_floats(self) -> "np.ndarray":
        import numpy as np  # Not at the top, as an exact residual does without it.

        return np.array([None if one is None else as_float(one) for one in self.values], float)


Rule = Callable[["Place"], Step]
Changes = Mapping[Quantity | StepId, Rule]


class Working(Struct, eq=False):
    """Works out each step when it is first wanted, and then remembers it."""

    rules: Mapping[Any, Rule]  # By quantity, or for one step.
    carried: tuple[Quantity, ...] = ()  # Those that each stage hands on to the next.
    keeps_every_stage: bool = True  # A long run keeps only its latest two.
    changes: tuple[Changes, ...] = ()  # Of two changes to one step, the later wins.
    _parent: "Working | None" = None  # That from which `but` made it.
    _steps: dict[StepId, Step] = field(default_factory=dict)
    _inputs: dict[StepId, list[StepId]] = field(default_factory=dict)
    _leading: dict[tuple[StepId, ...], list[StepId]] = field(default_factory=dict)
    _under_way: list[StepId] = field(default_factory=list)
    _stages_done: int = 0

    def __getitem__(self, wanted: StepId | Quantity) -> Step:
        step_id = wanted if isinstance(wanted, StepId) else _step_id(wanted, 0)
        return self._steps.get(step_id) or self._work_out(step_id)

    def _work_out(self, step_id: StepId) -> Step:
        if step_id.stage and step_id.stage != self._stages_done + 1:
            self._reach(step_id.stage)
        if step_id in self._under_way:  # Two changes can do this, though neither does alone.
            raise InputError(f"{step_id.quantity.name} is needed to work itself out.")
        self._under_way.append(step_id)
        try:
            inputs: list[StepId] = []
            step = self.apply_rule(step_id, inputs, len(self.changes))
            self._steps[step_id], self._inputs[step_id] = step, inputs
            return step
        finally:
            self._under_way.pop()

    def apply_rule(self, step_id: StepId, inputs: list[StepId], layer: int) -> Step:
        """Make a step by its latest rule in the first `layer` sets of changes, or else reuse it."""
        parent = self._parent
        while layer >= 0:
            if parent and layer == len(parent.changes) and self._has_the_inputs_of(parent, step_id):
                inputs += parent._inputs[step_id]
                return parent._steps[step_id]
            rules = self.changes[layer - 1] if layer else self.rules
            if rule := rules.get(step_id) or rules.get(step_id.quantity):
                return rule(Place(self, step_id, inputs, layer))
            layer -= 1
        raise LookupError(f"there is no rule for {step_id}")

    def _has_the_inputs_of(self, parent: "Working", step_id: StepId) -> bool:
        """Whether the last change has left a step's inputs as they were, so that it can be reused.

        Many a mistake alters nothing in a given problem, and then nothing after it is done again.
        """
        if step_id not in parent._steps:
            return False
        for one in parent._inputs[step_id]:
            if (theirs := parent._steps.get(one)) is None:
                return False
            ours = self._steps.get(one) or self._work_out(one)
            if ours is not theirs and not ours.has_the_floats_of(theirs):
                return False
        return True

    def but(self, changes: Changes) -> "Working":
        """The same calculation with other rules: for a quantity at every stage, or for one step."""
        other = Working(self.rules, self.carried, self.keeps_every_stage, (*self.changes, changes))
        if not self.keeps_every_stage:
            return other
        if self.changes:  # With none, a `Formula` takes its route `in_floats`, and may differ.
            other._parent = self
        # Steps that the changes cannot reach are kept. Each stands after all those that it needs.
        kept: set[StepId] = set()
        for step_id, inputs in self._inputs.items():
            if kept.issuperset(inputs) and not (step_id in changes or step_id.quantity in changes):
                kept.add(step_id)
                other._steps[step_id], other._inputs[step_id] = self._steps[step_id], inputs
        return other

    def inputs_of(self, step_id: StepId) -> list[StepId]:
        if step_id not in self._inputs:
            self._work_out(step_id)
        return self._inputs[step_id]

    def leading_to(self, wanted: Iterable[StepId]) -> list[StepId]:
        """These steps and all that they need, in the order in which they are worked out."""
        steps = tuple(wanted)
        if steps not in self._leading:
            self._leading[steps] = self._walk_back_from(steps)
        return self._leading[steps].copy()

    def _walk_back_from(self, wanted: Iterable[StepId]) -> list[StepId]:
        found: dict[StepId, None] = {}
        pending: list[tuple[StepId | None, Iterator[StepId]]] = [(None, iter(wanted))]
        while pending:
            step_id, inputs = pending[-1]
            if needed := next(filterfalse(found.__contains__, inputs), None):
                pending.append((needed, iter(self.inputs_of(needed))))
            else:
                pending.pop()
                if step_id:
                    found[step_id] = None
        return list(found)

    def _reach(self, stage: int) -> None:
        """Work through the earlier stages in a loop, since recursion would run too deep."""
        if not self.keeps_every_stage and 0 < stage < self._stages_done - 1:
            self._stages_done = 0
        while self._stages_done < stage - 1:
            self._stages_done += 1
            for quantity in self.carried:
                self[StepId(quantity, self._stages_done)]
            if not self.keeps_every_stage:
                self._keep_only({0, self._stages_done - 1, self._stages_done})

    def _keep_only(self, stages: set[int]) -> None:
        for step_id in [one for one in self._steps if one.stage not in stages]:
            del self._steps[step_id], self._inputs[step_id]


class Place(Struct):
    """Where a rule is being applied. It fetches the rule's inputs, and records them.

    A changed working reuses a step for as long as those inputs are unchanged.
    """

    working: Working
    step_id: StepId
    inputs: list[StepId]
    layer: int  # Which set of rules is in use: 0 for the working's own, and then its changes.

    @property
    def stage(self) -> int:
        return self.step_id.stage

    def __getitem__(self, quantity: Quantity) -> Step:
        return self.of_stage(self.step_id.stage, quantity)

    def earlier(self, quantity: Quantity) -> Step:
        return self.of_stage(self.step_id.stage - 1, quantity)

    def of_stage(self, stage: int, quantity: Quantity) -> Step:
        step_id = _step_id(quantity, 0 if quantity.is_constant else stage)
        self.inputs.append(step_id)
        return self.working._steps.get(step_id) or self.working[step_id]

    def usual(self) -> Step:
        """What this step would be, but for the change that is now being applied."""
        return self.working.apply_rule(self.step_id, self.inputs, self.layer - 1)

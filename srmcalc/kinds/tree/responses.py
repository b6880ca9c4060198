"""Amounts and classes as two kinds of response, with the same methods for a tree to call."""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
import sympy
from msgspec import Struct
from msgspec.structs import replace
from propcache.api import cached_property

from srmcalc.data.dataset import Column, Dataset
from srmcalc.files.fields import folded_level
from srmcalc.kinds.impurity.rules import QUANTITIES_OF
from srmcalc.kinds.tree.quantities import ERROR_RATE, MSE, RSS, TEST_ERROR_RATE, TEST_MSE
from srmcalc.maths.measure import Value
from srmcalc.maths.tree import Number, Quotient
from srmcalc.trees.criterion import Criterion, LeastSquares, squared_gaps
from srmcalc.trees.impurity import ClassImpurity, Measure, class_counts
from srmcalc.working.arithmetic import (
    DECIMALS,
    EXACT,
    TIE_TOLERANCE,
    Arithmetic,
    Constant,
    arithmetic_of,
    mean,
    places_of_least,
)
from srmcalc.working.rules import Given
from srmcalc.working.steps import Quantity, Rule, Step, Worked

_MOST_GAPS_SHOWN = 4


class Sample(NamedTuple):
    """Some rows' responses and weights. A class is its place among the classes."""

    arithmetic: Arithmetic
    y: np.ndarray
    weights: np.ndarray

    def on(self, rows: np.ndarray) -> "Sample":
        return Sample(self.arithmetic, self.y[rows], self.weights[rows])

    def total(self, values: np.ndarray) -> Value:
        return self.arithmetic.total(self.weights * values)


class Amounts:
    criterion = "rss"
    title = "Regression tree"
    impurity_quantity = RSS
    training_error, test_error = MSE, TEST_MSE
    cost, cost_noun = "its RSS", "RSS"
    split_rule = "leaves the least RSS"
    leaf_rule = "A leaf predicts the mean of its responses."
    error_rule = "Average the squared differences between the responses and their predictions."
    bagging_rule = "Bagging takes the mean of the trees' predictions"

    def rule_for(self, target: Column) -> Rule:
        return Given(target.numbers)

    def sample(self, y: Step, weights: Step, *others: Step) -> Sample:
        """Gather the responses and weights. They are floats if they or any of `others` are."""
        arithmetic = arithmetic_of(y, weights, *others)
        return Sample(arithmetic, arithmetic.array(y), arithmetic.array(weights))

    def criteria(self, y: Step, weights: Step, data: Dataset) -> tuple[Criterion, Criterion]:
        inputs = y, weights if data.weights else None, data.counted_rows
        in_floats = LeastSquares.of(DECIMALS, *inputs)
        is_exact = arithmetic_of(y, weights) is EXACT
        return LeastSquares.of(EXACT, *inputs) if is_exact else in_floats, in_floats

    def fit(self, sample: Sample) -> Constant:
        return mean(*sample)

    def errors(self, sample: Sample, predicted: Any) -> np.ndarray:
        gaps = sample.y - predicted
        return gaps * gaps  # SymPy is many times slower with a power.

    def error_written_out(self, sample: Sample, predicted: np.ndarray) -> Worked | None:
        """The mean squared error of a few unweighted rows, with each row's gap shown."""
        if len(predicted) > _MOST_GAPS_SHOWN or not (total := squared_gaps(sample.y, predicted)):
            return None
        return replace(total, formula=Quotient((total.formula, Number(str(len(predicted))))))

    def impurity(self, sample: Sample) -> Value:
        """What a split reduces, totalled over the rows."""
        centre = self.fit(sample).value if sample.weights.any() else 0
        return sample.total(self.errors(sample, centre))

    def as_fit(self, arithmetic: Arithmetic, prediction: Any) -> Any:
        return arithmetic.number(prediction)

    def array(self, arithmetic: Arithmetic, predictions: Step) -> np.ndarray:
        return arithmetic.array(predictions)

    def values(self, arithmetic: Arithmetic, numbers: Any) -> Any:
        return arithmetic.values(numbers)

    def bagged(self, arithmetic: Arithmetic, predictions: np.ndarray) -> Constant:
        return mean(arithmetic, predictions)


class Classes(Struct, frozen=True, eq=False, dict=True):
    names: tuple[str, ...]  # In the order in which ties are broken.
    measure: Measure

    title = "Classification tree"
    training_error, test_error = ERROR_RATE, TEST_ERROR_RATE
    cost, cost_noun = "the number that it misclassifies", "errors"
    leaf_rule = "A leaf predicts its commonest class."
    error_rule = "Count the rows that are misclassified, and divide by the number of rows."
    bagging_rule = "Bagging takes the trees' majority vote"

    @property
    def criterion(self) -> str:
        return self.measure.name

    @property
    def impurity_quantity(self) -> Quantity:
        return QUANTITIES_OF[self.criterion].of_splits

    @property
    def split_rule(self) -> str:
        return f"most reduces {self.measure.title}, with the nodes weighted by size"

    @property
    def tie_rule(self) -> str:
        return f"A tie between classes goes to the first of {', '.join(self.names)}."

    @cached_property
    def _codes(self) -> dict[str, int]:
        return {folded_level(name): code for code, name in enumerate(self.names)}

    def rule_for(self, target: Column) -> Rule:
        return lambda at: Step(target.values, is_given=True)

    def sample(self, y: Step, weights: Step, *others: Step) -> Sample:
        arithmetic = arithmetic_of(weights)
        return Sample(arithmetic, y.values, arithmetic.array(weights))

    def criteria(self, y: Step, weights: Step, data: Dataset) -> tuple[Criterion, Criterion]:
        sample = self.sample(y, weights)
        criterion = ClassImpurity(
            targets=sample.y,
            rows=data.counted_rows,
            tolerance=TIE_TOLERANCE,
            weights=weights.floats,
            measure=self.measure,
            classes=self.names,
            memberships=(sample.y == np.arange(len(self.names))[:, None]) * weights.floats,
            arithmetic=sample.arithmetic,
            row_weights=sample.weights,
        )
        return criterion, criterion

    def counts(self, sample: Sample) -> np.ndarray:
        return class_counts(*sample, len(self.names))

    def commonest(self, sample: Sample) -> list[int]:
        return places_of_least(sample.arithmetic, -self.counts(sample))

    def fit(self, sample: Sample) -> Constant:
        return Constant(self.commonest(sample)[0])

    def errors(self, sample: Sample, predicted: Any) -> np.ndarray:
        right, wrong = sample.arithmetic.values([sympy.S.Zero, sympy.S.One])
        return np.where(sample.y == predicted, right, wrong)

    def error_written_out(self, sample: Sample, predicted: np.ndarray) -> Worked | None:
        """The error rate of unweighted rows, as the number misclassified over the whole number."""
        counts = np.count_nonzero(sample.y != predicted), len(predicted)
        return Worked(Quotient(tuple(Number(str(count)) for count in counts)), {})

    def impurity(self, sample: Sample) -> Value:
        arithmetic, counts = sample.arithmetic, self.counts(sample)
        return arithmetic.total(counts) * self.measure.of_counts(arithmetic, counts).value

    def as_fit(self, arithmetic: Arithmetic, prediction: Any) -> Any:
        return self._codes[folded_level(prediction)] if isinstance(prediction, str) else prediction

    def array(self, arithmetic: Arithmetic, predictions: Step) -> np.ndarray:
        codes = {name: self._codes[folded_level(name)] for name in set(predictions.values)}
        return np.array([codes[name] for name in predictions.values])

    def values(self, arithmetic: Arithmetic, numbers: Any) -> Any:
        return tuple(self.names[code] for code in numbers)

    def bagged(self, arithmetic: Arithmetic, predictions: np.ndarray) -> Constant:
        return Constant(np.bincount(predictions).argmax())


Response: TypeAlias = Amounts | Classes

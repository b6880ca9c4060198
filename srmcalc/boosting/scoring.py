"""How well scores fit some rows, in floats: every round needs it, and few show it."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from srmcalc.boosting.overflow import finite
from srmcalc.data.dataset import Dataset
from srmcalc.losses.arrays import array_value
from srmcalc.losses.record import Loss
from srmcalc.working.floats import add


@dataclass(frozen=True, eq=False)
class Scoring:
    loss: Loss
    y: np.ndarray
    weights: np.ndarray | None = None

    @classmethod
    def of(cls, loss: Loss, data: Dataset) -> "Scoring":
        return cls(loss, data.responses.values, data.weights.values if data.weights else None)

    def mean_loss(self, scores: np.ndarray) -> float:
        mean = self._mean(array_value(self.loss.expression, self.y, scores))
        finite(mean, largest=math.inf)
        return mean

    def deviance(self, mean_loss: float) -> float:
        """Twice the total loss in excess of a model that fits every row exactly."""
        rows = len(self.y) if self.weights is None else self.weights.sum()
        return float(rows * self.mean_deviances(np.array(mean_loss)))

    def mean_deviances(self, mean_losses: np.ndarray) -> np.ndarray:
        return 2 * np.maximum(add(mean_losses, -self._least_loss), 0)

    @cached_property
    def _least_loss(self) -> np.ndarray:
        """That is at mu = y. As both go to 0, so does the loss."""
        is_positive = self.y > 0
        losses = array_value(self.loss.expression, self.y, np.log(np.where(is_positive, self.y, 1)))
        return np.array(self._mean(np.where(is_positive, losses, 0)))

    def _mean(self, values: np.ndarray) -> float:
        if self.weights is None:
            return float(values.mean())
        return float(np.average(np.where(self.weights, values, 0), weights=self.weights))

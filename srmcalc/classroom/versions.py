"""Versions of one paper: the same questions, with other numbers."""

from functools import cached_property
from random import Random

from srmcalc import limits
from srmcalc.errors import InputError
from srmcalc.kinds.generator import Spec
from srmcalc.practice.draws import Draws
from srmcalc.practice.file_questions import chosen_problems
from srmcalc.practice.order import Order
from srmcalc.practice.paper import Setter
from srmcalc.practice.question import Question
from srmcalc.problems.problem import Problem


class Versions:
    """Each depends on the order and its own label alone, so one more changes none of the others."""

    def __init__(self, order: Order, count: int):
        self.order = order
        self._known: dict[str, Question] = {}  # Equal questions are solved, and shown, once.
        length = len(self._draws.problems) if order.is_from_files else order.length
        if count * length > limits.QUESTIONS_IN_ALL:
            raise InputError(
                f"{count:,} versions of {length} questions are over the limit of "
                f"{limits.QUESTIONS_IN_ALL:,} questions in all. Set fewer at a time."
            )

    def labelled(self, label: str) -> list[Problem]:
        order = self.order
        if not order.is_from_files:
            return [one.problem for one in Setter(order, label).generated_like(self._model)]
        questions = (
            Setter(order, f"{label} {spec['id']} options").as_written(spec, order.level or 2)
            for spec in self._draws.paper(f"{order.seed} {label}")
        )
        return [self._known.setdefault(repr(one.spec), one).problem for one in questions]

    @property
    def sources(self) -> dict[str, Problem]:
        """The tutor's problems that the paper takes, by their ids on it."""
        return self._draws.problems

    def problem(self, spec: Spec) -> Problem:
        return self._known.setdefault(repr(spec), Question(spec, level=2)).problem

    @cached_property
    def _model(self) -> list[Question]:
        return list(Setter(self.order).generated())

    @cached_property
    def _draws(self) -> Draws:
        chosen = chosen_problems(self.order, Random(self.order.seed))
        return Draws(chosen, self.order.problem_set.notices)

"""A key for each type of answer. A key marks one typed value against one working."""

from srmcalc.marking.diagnosis import Diagnosis
from srmcalc.marking.keys.key import Key
from srmcalc.marking.keys.numbers import NumberKey
from srmcalc.marking.keys.words import WordKey
from srmcalc.problems.problem import Problem
from srmcalc.subjects.askables import AnswerType, Formulas, Thresholds, Words
from srmcalc.working.steps import Working

__all__ = ["Key", "keys_of"]


def keys_of(problem: Problem, working: Working | None = None) -> list[Key]:
    """A key for each box: by the problem's solution, unless another working is given."""
    diagnosis = Diagnosis(problem.subject, problem.computed, working or problem.subject.working)
    return [_key_type(box.asked.askable.answer)(problem, box, diagnosis) for box in problem.boxes]


def _key_type(answer: AnswerType) -> type[Key]:
    """The class that marks this type of answer. Two are slow to import, and so wait until used."""
    if isinstance(answer, Thresholds):
        from srmcalc.marking.keys.thresholds import ThresholdKey

        return ThresholdKey
    if isinstance(answer, Formulas):
        from srmcalc.marking.keys.formulas import FormulaKey

        return FormulaKey
    return WordKey if isinstance(answer, Words) else NumberKey

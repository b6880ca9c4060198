"""A key for each type of answer. It marks one typed value against one working."""

from srmcalc.kinds.answers import Formulas, Numbers, Thresholds, Words
from srmcalc.kinds.subject import Asked
from srmcalc.marking.diagnosis import Diagnosis
from srmcalc.marking.keys.formulas import FormulaKey
from srmcalc.marking.keys.key import Key
from srmcalc.marking.keys.numbers import NumberKey
from srmcalc.marking.keys.thresholds import ThresholdKey
from srmcalc.marking.keys.words import WordKey
from srmcalc.problems.problem import Problem
from srmcalc.working.steps import Working

__all__ = ["Key", "keys_of"]

_KEYS: dict[type, type[Key]] = {
    Numbers: NumberKey,
    Words: WordKey,
    Thresholds: ThresholdKey,
    Formulas: FormulaKey,
}


def keys_of(
    problem: Problem, working: Working | None = None, asked: list[Asked] | None = None
) -> list[Key]:
    """In the order quantity, row. By default, for all that is asked, by the problem's solution."""
    diagnosis = Diagnosis(problem.subject, problem.asked, working or problem.subject.working)
    return [
        _KEYS[type(one.askable.answer)](problem, one, diagnosis) for one in asked or problem.asked
    ]

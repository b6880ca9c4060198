"""A problem's statement and its solution."""

from srmcalc.exact.measure import Value
from srmcalc.exact.writing import brief, in_full
from srmcalc.marking.marker import Key, keys_of
from srmcalc.problems.concepts import NUMERALS, Concept, Statement
from srmcalc.problems.problem import Problem
from srmcalc.problems.rounds import Rounds
from srmcalc.views.boosting import boosting_working
from srmcalc.views.document import Document, Heading, Step, literal, maths
from srmcalc.views.residual import residual_working

_SYMBOLS = {"pseudo_residual": "r", "raw_residual": "y - F"}


def working(problem: Problem, digits: int) -> Document:
    subject = problem.subject
    if isinstance(subject, Concept):
        numbered = zip(NUMERALS, subject.statements, strict=False)
        steps = [Step(f"{n} is {str(s.truth).lower()}", [s.text, *reasons(s)]) for n, s in numbered]
        return [Heading("Which statements are true?"), *steps]
    if isinstance(subject, Rounds):
        return boosting_working(subject.run, subject.new_rows, digits)
    return residual_working(subject.rows, digits, subject.given)


def reasons(statement: Statement) -> list[str]:
    source = f" ({statement.source})" * bool(statement.source)
    return [f"Why: {statement.reason}{source}"] if statement.reason else []


def solution(problem: Problem, digits: int) -> Document:
    keys = keys_of(problem)
    answers = [f"{asked(key)}: {shown_key(key, digits)}" for key in keys]
    title, *steps = working(problem, digits)
    assert isinstance(title, Heading)
    return [
        Heading(f"{literal(problem.id)}: {title.text}"),
        *([problem.prompt] if problem.prompt else []),
        *steps,
        Step("Answer", answers),
    ]


def asked(key: Key) -> str:
    """A short name for one of a problem's asked values."""
    name = _SYMBOLS.get(key.quantity, key.quantity.replace("_", " "))
    several = key.problem.subject.count(key.quantity) > 1
    return f"{name} [{key.row}]" if several else name


def shown_key(key: Key, digits: int) -> str:
    choices = key.problem.choices
    return (f"({choices.right}) " if choices else "") + shown(key.value, digits)


def shown(value: Value | str, digits: int, whole: bool = True) -> str:
    return value if isinstance(value, str) else maths((in_full if whole else brief)(value, digits))

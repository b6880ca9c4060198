"""The Python interface, which docs/python.md describes.

Each function imports what only it needs, so that a short command does not wait for the rest.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace
from propcache.api import cached_property
from sympy import Expr, Float

from srmcalc import limits
from srmcalc.caller import spelt, warn, watched
from srmcalc.errors import InputError
from srmcalc.files.fields import whole_number
from srmcalc.files.nodes import Node, node_of
from srmcalc.maths.writing import DEFAULT_DIGITS, Json
from srmcalc.problems.solving import COMPARISON_FIELDS, PART_FIELDS, Solved, solved
from srmcalc.views.formats import rendered
from srmcalc.working.document import Document, illustrated

if TYPE_CHECKING:
    from srmcalc.classroom.grading import MarkedClass
    from srmcalc.marking.examiner import Examiner
    from srmcalc.problems.problem import Problem

FileName = str | PathLike[str]

_FIELDS_OF_A_QUESTION = (*PART_FIELDS, *COMPARISON_FIELDS, "parts")


@dataclass(frozen=True, repr=False)
class Printable:
    """A question, a solution or a report. A notebook shows it, and `print` gives its text."""

    document: Document

    def render(self, form: str = "text") -> str:
        """The whole of it as `text`, `markdown`, `html` or `latex`."""
        return rendered(self.document, form)

    def __repr__(self) -> str:
        return self.render()

    def _repr_markdown_(self) -> str:
        return self.render("markdown")

    def _repr_html_(self) -> str:
        return self.render("html")


@dataclass(frozen=True)
class Marks:
    """The marks for one answer. Each list has an entry for each box, in order."""

    points: float
    possible: float
    verdicts: list[str]
    mistakes: list[list[str]]
    feedback: Printable


class SolvedProblem:
    """A problem with its key. `solve`, `load` and `generate` make them."""

    def __init__(self, source: "Solved | Problem"):
        self._source, self.subject = source, source.subject

    @property
    def id(self) -> str:
        return self._problem.id

    @property
    def points(self) -> float:
        return self._problem.points

    @property
    def key(self) -> dict[str, Expr | str]:
        """The right value for each box, by its label."""
        values = {key.box.label: key.value for key in self._examiner.keys}
        return {label: Float(x) if isinstance(x, float) else x for label, x in values.items()}

    def mark(self, answer: object) -> Marks:
        """Mark a line as a student would type it, a list of values, or values by box label."""
        from srmcalc.marking.results import mark_answer
        from srmcalc.views.marks import verdict

        attempt = mark_answer(self._examiner, node_of(answer, ""))
        marks = [mark for _, mark in attempt.results]
        verdicts, mistakes = [one.verdict.value for one in marks], [one.mistakes for one in marks]
        return Marks(attempt.points, self.points, verdicts, mistakes, Printable(verdict(attempt)))

    def question(self) -> Printable:
        from srmcalc.views.problems import question

        return Printable(question(self._problem))

    def solution(self, digits: int = DEFAULT_DIGITS) -> Printable:
        """The steps that lead to what is asked, and the answer."""
        from srmcalc.views.problems import solution

        return Printable(
            solution(self._problem, _whole("digits", digits, 0, limits.DISPLAY_DIGITS))
        )

    def working(self, digits: int = DEFAULT_DIGITS) -> Printable:
        """Everything that can be worked out, as the kind's command shows it."""
        style = self.subject.style.to(_whole("digits", digits, 0, limits.DISPLAY_DIGITS))
        return Printable(self.subject.in_full(style))

    def pictures(self, panel: str | int | None = None) -> Printable:
        """The pictures that `--plot` draws, or only those of one panel."""
        return Printable(illustrated([], self.subject.panels(str(panel) if panel else None)))

    def as_json(self) -> Json:
        """Every result, as `--format json` gives it."""
        return self.subject.as_json()

    def __repr__(self) -> str:
        return self.question().render()

    def _repr_markdown_(self) -> str:
        return self.question().render("markdown")

    def _repr_html_(self) -> str:
        return self.question().render("html")

    @cached_property
    def _problem(self) -> "Problem":
        from srmcalc.problems.problem import problem_of

        return problem_of(self._source, "") if isinstance(self._source, Solved) else self._source

    @cached_property
    def _examiner(self) -> "Examiner":
        from srmcalc.marking.examiner import Examiner

        return Examiner(self._problem)


@dataclass(frozen=True, repr=False)
class ClassMarks(Printable):
    """A class's marks. It shows as the summary that the command `grade` prints."""

    _marked: "MarkedClass"

    @property
    def gradebook(self) -> list[dict[str, Any]]:
        """A row for each student, under the gradebook's headings."""
        from srmcalc.classroom.gradebook import gradebook_rows

        header, *rows = gradebook_rows(self._marked.attempts, self._marked.absent)
        return [dict(zip(map(str, header), row, strict=True)) for row in rows]

    def as_json(self) -> Json:
        """Every mark, as `grade --format json` gives it."""
        from srmcalc.views.marks import marks_json

        return marks_json(self._marked.attempts, self._marked.absent)


def solve(**fields: object) -> SolvedProblem:
    """Solve a problem that is given by the keys of a problem file. A key set to None is left out.

    `data` may be a mapping of lists, a data frame, or the `pathlib.Path` of a table.
    """
    nodes = {
        name: node_of(value, spelt(name)) for name, value in fields.items() if value is not None
    }
    problem = SolvedProblem(solved(Node(nodes, "")))
    warn(problem.subject.notices)
    if any(name in nodes for name in _FIELDS_OF_A_QUESTION):
        _ = problem.points  # A question that cannot be put is refused now, and not on first use.
    return problem


def load(*paths: FileName, encoding: str | None = None) -> list[SolvedProblem]:
    """The problems in some problem files, or in folders of them."""
    from srmcalc.problems.sets import read_problems

    return list(map(SolvedProblem, read_problems(map(Path, paths), encoding=encoding).sound()))


def generate(
    topic: str | Sequence[str] = (),
    seed: int | None = None,
    count: int = 10,
    level: int | None = None,
    srm: bool = False,
    choices: bool = False,
) -> list[SolvedProblem]:
    """Fresh questions. They are those that `srmcalc quiz` sets with the same options."""
    from srmcalc.practice.order import Order
    from srmcalc.practice.paper import questions

    order = Order.of(
        seed=None if seed is None else _whole("seed", seed, 0, 10**100),
        count=_whole("count", count, 1, limits.QUESTIONS),
        topics=[topic] if isinstance(topic, str) else list(topic),
        level=None if level is None else _whole("level", level, 1, 3),
        srm=srm,
        choices=choices,
    )
    total, paper = questions(order)
    return [SolvedProblem(question.problem) for question in watched(paper, total, "Setting")]


def grade(
    problems: Iterable[SolvedProblem] | FileName,
    answers: FileName,
    *,
    student: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    follow_through: bool = True,
) -> ClassMarks:
    """Mark a class table, or a folder of copies, against some problems or a marking file."""
    from srmcalc.classroom.grading import mark_class, read_class, read_what_was_set
    from srmcalc.classroom.report import marks_report
    from srmcalc.problems.sets import ProblemSet

    if isinstance(problems, str | PathLike):
        found, versions = read_what_was_set([Path(problems)], True, encoding)
    else:
        own = (one._problem for one in problems)
        numbered = [one if one.id else replace(one, id=str(n)) for n, one in enumerate(own, 1)]
        if not numbered or len({one.id.casefold() for one in numbered}) < len(numbered):
            raise InputError("give one or more problems, each with an id of its own.", "problems")
        found, versions = ProblemSet([], ["Marks"], numbered), []
    found.sound()
    roll = read_class(Path(answers), found, versions, student, encoding, sheet)
    marked = mark_class(roll, found.problems, versions, follow_through)
    warn(marked.notices)
    return ClassMarks(marks_report(found.title or found.name, marked), marked)


def _whole(name: str, value: object, least: int, most: int) -> int:
    return whole_number(least, most).value_of(node_of(value, spelt(name)), name)

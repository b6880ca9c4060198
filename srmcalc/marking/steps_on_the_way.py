"""A right step that is short of the answer, such as `p = 0.75` where r was asked for."""

from collections.abc import Iterator

from srmcalc.answers.entries import AS_TYPED
from srmcalc.answers.pieces import Cutter
from srmcalc.answers.vocabulary import vocabulary_of
from srmcalc.files.nodes import Node
from srmcalc.marking.examiner import Examiner
from srmcalc.marking.results import mark_answer
from srmcalc.problems.problem import Problem
from srmcalc.subjects.askables import Askable, Asked
from srmcalc.working.steps import StepId


def right_step_in(text: str, examiner: Examiner) -> Askable | None:
    """The step on the way that this line gives under its name, if it gives it rightly."""
    problem = examiner.problem
    if "=" not in text:
        return None
    for askable in _steps_on_the_way(examiner):
        for asked in _ways_to_ask(askable, problem):
            step = Examiner(problem.asking(asked))
            if _names_the_step(text, step) and mark_answer(step, Node(text, "")).is_right:
                return askable
    return None


def _names_the_step(text: str, step: Examiner) -> bool:
    vocabulary, key = vocabulary_of(step.problem), step.keys[0]
    cutter = Cutter(vocabulary, step.problem.boxes, lambda value: key.can_read(value, AS_TYPED))
    labels = [piece.label for piece in cutter.pieces(text) if piece.label.text]
    return bool(labels) and vocabulary.meaning(labels[-1], step.problem.boxes).names_a_quantity


def _steps_on_the_way(examiner: Examiner) -> list[Askable]:
    subject, diagnosis = examiner.problem.subject, examiner.keys[0].diagnosis
    if not subject.working.keeps_every_stage:
        return []
    wanted = {one.step for one in examiner.problem.asked}
    steps: set[StepId] = set()
    for step_id in wanted:
        for way in diagnosis.ways_to(step_id, subject.working):
            steps.update(way.leading_to([step_id]))
    return [askable for askable in subject.askables.values() if askable.step in steps - wanted]


def _ways_to_ask(askable: Askable, problem: Problem) -> Iterator[list[Asked]]:
    """Ways to ask for a step: all its values, or those of the question's own rows."""
    items = range(len(problem.subject.values(askable)))
    yield [Asked(askable, item) for item in items]
    rows = {one.item for one in problem.asked if one.quantity.is_by_row}
    if askable.step.quantity.is_by_row and rows and rows < set(items):
        yield [Asked(askable, row) for row in sorted(rows)]

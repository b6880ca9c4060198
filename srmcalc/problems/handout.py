"""A problem's fields as they are handed out: with all that its key depends on, but no answer."""

from functools import lru_cache
from typing import Any

from srmcalc.problems.concepts import Concept, Statement, bank
from srmcalc.problems.problem import Problem
from srmcalc.problems.rounds import Rounds


def marking_copy(problem: Problem) -> dict[str, Any]:
    """The tutor's version, with the defaults that a later release might change written out."""
    fields = {"id": problem.id} | problem.fields.as_data()
    fields.pop("answer", None)
    if problem.choices:
        fields["choices"] = problem.choices.options
    if isinstance(problem.subject, Rounds) and not problem.subject.run.plan.trees:
        library = problem.subject.run.plan.method.library
        fields |= {"library_version": library.version} if library else {}
    return fields


@lru_cache(maxsize=1_000)
def handout(problem: Problem) -> dict[str, Any]:
    """The student's version."""
    fields = marking_copy(problem)
    if isinstance(problem.subject, Concept):
        fields["statements"] = list(map(_without_truth, problem.subject.statements))
    return fields


def needs_marking_copy(problem: Problem) -> bool:
    """Whether the handout is too little to mark by, as it lacks a tutor's own truths."""
    subject = problem.subject
    return isinstance(subject, Concept) and not all(map(_is_bundled, subject.statements))


def _is_bundled(statement: Statement) -> bool:
    return statement.id in bank() and bank()[statement.id].truth == statement.truth


def _without_truth(statement: Statement) -> dict[str, str]:
    if _is_bundled(statement):
        return {"id": statement.id, "text": statement.text}
    return {"text": statement.text}

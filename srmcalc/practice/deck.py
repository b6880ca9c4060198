"""The problems that make a deck of flashcards."""

from collections.abc import Iterable, Iterator
from hashlib import sha256

from srmcalc.kinds import registry
from srmcalc.practice.order import Order
from srmcalc.practice.question import Question, substance_of
from srmcalc.problems.problem import Problem
from srmcalc.subjects.templates import Spec


def by_heart(order: Order) -> list[Problem]:
    """Every statement and formula, if the order asks for nothing in particular."""
    if order.count or order.is_from_files:
        return []
    problems = list(map(_problem, registry.by_heart()))
    # A topic that has calculations gets fresh ones, and not only its statements.
    if not {slot.topic for slot in order.slots} <= {one.subject.topic for one in problems}:
        return []
    return [
        problem
        for problem in problems
        if order.takes({problem.subject.topic})
        and (problem.subject.is_in_srm_reading or not order.srm)
    ]


def deck(problems: Iterable[Problem], source: str) -> dict[str, Problem]:
    """Each card under a name that lasts, so that importing it again keeps its reviews.

    `source` is the name of the tutor's file, if they come from one.
    """
    return {
        _lasting_name(card, (source, problem.id, number)): card
        for problem in problems
        if problem.boxes
        for number, card in enumerate(_cards(problem))
    }


def _cards(problem: Problem) -> Iterator[Problem]:
    """A problem's cards: one for each statement, with the prompt, or else the problem itself."""
    pieces = [one.true_or_false | {"prompt": problem.prompt} for one in problem.subject.statements]
    return map(_problem, pieces) if pieces else iter([problem])


def _lasting_name(card: Problem, place: object) -> str:
    """A card's name, which outlasts rewording. A tutor's statement is named by its place."""
    content: object = card.cards or (card.id, substance_of(card.tutors_copy))
    if card.needs_the_tutors_copy:
        content = place
    return "srmcalc-" + sha256(repr(content).encode()).hexdigest()[:16]


def _problem(spec: Spec) -> Problem:
    return Question(spec, level=1).problem

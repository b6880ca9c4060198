"""The questions of a practice page. Each asks for one value, and has options."""

from collections.abc import Iterator
from dataclasses import replace
from hashlib import sha256
from itertools import count, islice
from typing import NamedTuple

from srmcalc.caller import watched
from srmcalc.errors import InputError, Notice
from srmcalc.kinds.generator import Spec
from srmcalc.practice.draws import Draws, chosen_problems
from srmcalc.practice.order import Order
from srmcalc.practice.paper import Setter
from srmcalc.practice.question import Question, sums_of
from srmcalc.problems.parts import Part
from srmcalc.problems.problem import Problem

DEFAULT_SIZE = 300

_IDLE_ROUNDS = 10  # After this many draws that bring nothing new, a tutor's numbers have run out.
_OF_A_PART = ("ask", "row", "choices", "question")


class Card(NamedTuple):
    question: Question
    family: str  # Shared by the questions that are this one with fresh numbers.

    @property
    def name(self) -> str:
        """A name by which saved progress knows the question, on this page or a later one."""
        return _digest(sums_of(self.question.spec))


class Bank(NamedTuple):
    cards: list[Card]
    notices: list[Notice]


def fresh_cards(order: Order) -> Iterator[Card]:
    for question in Setter(order).generated():
        topic = question.problem.subject.topic
        yield Card(question, f"{topic} {question.template or 'statements'}")


def written_cards(order: Order) -> Iterator[Card]:
    """A card for each part of a tutor's problems, and then more for as long as they vary."""
    setter = Setter(order)
    draws = Draws(chosen_problems(order, setter.random), order.problem_set.notices)
    seen: set[str] = set()
    idle = 0
    for number in count():
        before = len(seen)
        for source, problem in zip(
            draws.problems.values(), draws.paper(f"{order.seed} {number}"), strict=True
        ):
            for part in (part for part in problem.parts if part.boxes):
                spec = _asking_one_value(problem, part, number)
                if (sums := sums_of(spec)) not in seen:
                    seen.add(sums)
                    family = _digest(f"{sums_of(source.tutors_copy)} {part.letter}")
                    yield Card(setter.as_written(spec, order.level or 2), family)
        idle = idle + 1 if len(seen) == before else 0
        if idle == _IDLE_ROUNDS:
            return


def _asking_one_value(problem: Problem, part: Part, turn: int) -> Spec:
    """The problem cut down to one of a part's values. The part's values take turns."""
    if len(problem.boxes) == len(problem.parts) == 1:
        return problem.tutors_copy
    askable, item = part.asked[turn % len(part.boxes)]
    dropped = ("parts", "points", *_OF_A_PART)
    spec = {key: one for key, one in problem.tutors_copy.items() if key not in dropped}
    spec["ask"] = [askable.name]
    spec |= {"row": item + 1} if len(problem.subject.values(askable)) > 1 else {}
    spec |= {"question": part.prompt} if part.prompt and len(part.boxes) == 1 else {}
    return spec | ({"choices": part.choices.options} if part.choices else {})


def bank_of(order: Order) -> Bank:
    order = replace(order, count=order.count or DEFAULT_SIZE, choices=True)
    cards: list[Card] = []
    by_hand = (one.id for one in order.problem_set.problems if not all(p.boxes for p in one.parts))
    left_out = dict.fromkeys(by_hand)
    dealt = written_cards(order) if order.is_from_files else fresh_cards(order)
    for card in watched(islice(dealt, order.length), order.length, "Setting"):
        problem = card.question.problem
        if problem.parts[0].choices:
            cards.append(card)
        else:
            left_out[problem.id if order.is_from_files else problem.subject.topic] = None
    if not cards:
        raise InputError("none of those questions can have options, which a page needs.")
    message = f"formulas and prose cannot have options, and are left out of {', '.join(left_out)}."
    return Bank(cards, [Notice(message)] if left_out else [])


def _digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:12]

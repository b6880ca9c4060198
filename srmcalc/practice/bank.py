"""The questions of a practice page. Each asks for one value, and has options."""

from collections import Counter
from collections.abc import Generator, Iterable, Iterator
from contextlib import suppress
from hashlib import sha256
from itertools import count, islice
from typing import NamedTuple

from msgspec.structs import replace

from srmcalc.caller import warn, watched
from srmcalc.errors import InputError, Notice
from srmcalc.kinds.registry import topics_within
from srmcalc.maths.measure import as_expr
from srmcalc.maths.writing import sympy_form
from srmcalc.practice.draws import Draws, chosen_problems
from srmcalc.practice.order import Order, Wanted
from srmcalc.practice.paper import Position, Setter
from srmcalc.practice.question import Question, substance_of
from srmcalc.problems.own_keys import is_a_tutors
from srmcalc.problems.parts import Part
from srmcalc.problems.problem import Problem
from srmcalc.subjects.templates import Spec

DEFAULT_SIZE = 450
VERSIONS = 4

_IDLE_ROUNDS = 10  # After this many draws that bring nothing new, the numbers have run out.
_OF_A_PART = ("ask", "row", "choices", "question", "key", "solution")


class Card(NamedTuple):
    question: Question
    family: str  # Shared by a calculation's versions, or by the statements on one topic.
    has_fresh_numbers: bool = True

    @property
    def name(self) -> str:
        """A name by which saved progress knows the question, on this page or a later one."""
        return _digest(substance_of(self.question.spec))


def fresh_cards(order: Order) -> Iterator[Card]:
    """Generated questions, with several versions of each calculation, so that a miss can return.

    Each tree topic has a lesson, and so takes a whole share of the mix. The dealing stops while
    there is still room for the versions that are owed.
    """
    slots = order.slots or map(Wanted, order.default_topics)
    each = (replace(slot, topic=own) for slot in slots for own in topics_within(slot.topic))
    setter = Setter(replace(order, slots=tuple(each)))
    sizes: Counter[str] = Counter()
    origins: dict[str, Position] = {}  # Of each family of calculations.
    owed = 0
    for place in watched(setter.places(are_levels_mixed=True), order.length, "Setting"):
        card = _card(setter.fresh(*place))
        if card.has_fresh_numbers and sizes[card.family] < VERSIONS:
            owed += -1 if sizes[card.family] else VERSIONS - 1
        if sizes and sizes.total() + 1 + owed > order.length:
            break
        yield card
        sizes[card.family] += 1
        if card.has_fresh_numbers:
            own = [one for one in place.templates if one.name == card.question.template]
            origins.setdefault(card.family, place._replace(templates=own))
    while sizes.total() < order.length and origins:
        family = min(origins, key=sizes.__getitem__)
        if version := _another(setter, family, origins[family]):
            yield version
            sizes[family] += 1
        else:
            del origins[family]


def _card(question: Question) -> Card:
    family = f"{question.problem.subject.topic} {question.template or 'statements'}"
    return Card(question, family, has_fresh_numbers=bool(question.template))


def _another(setter: Setter, family: str, origin: Position) -> Card | None:
    """Draw one more version of a family's question, unless its numbers have run out."""
    with suppress(InputError):
        for _ in range(_IDLE_ROUNDS):
            if (card := _card(setter.fresh(*origin))).family == family:
                return card
    return None


def written_cards(order: Order) -> Iterable[Card]:
    return watched(islice(_drawn_in_turn(order), order.length), order.length, "Setting")


def _drawn_in_turn(order: Order) -> Iterator[Card]:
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
                if (substance := substance_of(spec)) not in seen:
                    seen.add(substance)
                    family = _digest(f"{substance_of(source.tutors_copy)} {part.letter}")
                    yield Card(setter.as_written(spec, order.level or 2), family)
        idle = idle + 1 if len(seen) == before else 0
        if idle == _IDLE_ROUNDS:
            return


def _asking_one_value(problem: Problem, part: Part, turn: int) -> Spec:
    """Cut a problem down to one of a part's values. Each `turn` takes the next value."""
    if len(problem.boxes) == len(problem.parts) == 1:
        return problem.tutors_copy
    askable, item = asked = part.asked[turn % len(part.boxes)]
    dropped = ("parts", "points", *_OF_A_PART)
    spec = {name: one for name, one in problem.tutors_copy.items() if name not in dropped}
    if is_a_tutors(asked):
        value = problem.subject.values(askable)[item]
        which = f"\n\nGive {askable.noun} of the {len(part.boxes)}." if part.boxes[1:] else ""
        spec |= {"key": sympy_form(as_expr(value)), "question": part.prompt + which}
    else:
        askable = askable.narrowed_to(item)
        rows = askable.rows(len(problem.subject.values(askable)))
        spec |= {"ask": [askable.name]} | ({"row": rows.index([item]) + 1} if rows[1:] else {})
        spec |= {"question": part.prompt} if part.prompt and len(part.boxes) == 1 else {}
    spec |= {"solution": part.solution} if part.solution else {}
    return spec | ({"choices": part.choices.options} if part.choices else {})


def bank_of(order: Order) -> Generator[Card, None, None]:
    """Yield a page's questions as they are set, and then warn of any that were left out."""
    order = replace(order, count=order.count or DEFAULT_SIZE, choices=True)
    is_empty = True
    by_hand = (one.id for one in order.problem_set.problems if not all(p.boxes for p in one.parts))
    left_out = dict.fromkeys(by_hand)
    for card in written_cards(order) if order.is_from_files else fresh_cards(order):
        problem = card.question.problem
        if problem.parts[0].choices:
            is_empty = False
            yield card
        else:
            left_out[problem.id if order.is_from_files else problem.subject.topic] = None
    if is_empty:
        raise InputError("none of those questions can have options, which a page needs.")
    message = f"formulas and prose cannot have options, and are left out of {', '.join(left_out)}."
    warn([*order.problem_set.notices, *([Notice(message)] if left_out else [])])


def _digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:12]

"""A problem: a solved subject, what is asked about it, and how answers are scored."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TypeAlias

from srmcalc.errors import InputError, located
from srmcalc.exact.measure import approximate
from srmcalc.files.fields import Fields, known_name, number_in, plain_key
from srmcalc.files.nodes import Node
from srmcalc.problems.choices import Choices, lettered, option_nodes
from srmcalc.problems.concepts import Concept, read_concept
from srmcalc.problems.observations import OBSERVATION_KEYS, Observations, read_observations
from srmcalc.problems.rounds import BOOSTING_KEYS, Rounds, read_rounds

Subject: TypeAlias = Observations | Rounds | Concept

_SYMBOLS = {"r": "pseudo_residual", "y_f": "raw_residual", "raw": "raw_residual", "μ": "mu"}
_COMMON_KEYS = ("id", "prompt", "ask", "row", "answer", "points", "tolerance", "choices")


@dataclass(frozen=True)
class Tolerance:
    amount: Fraction
    relative: bool

    def around(self, key: Fraction) -> Fraction:
        return self.amount * abs(key) if self.relative else self.amount


@dataclass(frozen=True, eq=False)
class Problem:
    id: str
    where: str
    prompt: str
    subject: Subject
    ask: tuple[str, ...]
    row: int | None  # The only row that is asked about.
    points: float
    tolerance: Tolerance | None
    answer: Node | None
    fields: Fields
    choices: Choices | None = None

    def quantity_named(self, label: str) -> str | None:
        """The asked quantity that a student means by a label such as `r` or `Pseudo-residual`."""
        name = plain_key(label)
        name = _SYMBOLS.get(name, name)
        return next((quantity for quantity in self.ask if plain_key(quantity) == name), None)

    def rows_asked(self, quantity: str) -> list[int]:
        count = self.subject.count(quantity)
        return [self.row] if self.row and count > 1 else list(range(1, count + 1))


def read_problem(node: Node, default_id: str) -> Problem:
    with located(node.where):
        keys, read_subject = _kind(node)
        fields = Fields.from_node(node, (*_COMMON_KEYS, *keys))
        subject = read_subject(fields)
        ask = _ask(fields, subject)
        rows = [count for quantity in ask if (count := subject.count(quantity)) > 1]
        problem = Problem(
            id=fields.text("id") or default_id,
            where=node.where,
            prompt=fields.text("prompt"),
            subject=subject,
            ask=ask,
            row=fields.whole_number("row", 1, min(rows, default=1), default=0) or None,
            points=float(_amount(fields, "points")) if "points" in fields else 1.0,
            tolerance=_tolerance(fields),
            answer=fields.nodes.get("answer"),
            fields=fields,
        )
        return replace(problem, choices=_choices(problem))


def _choices(problem: Problem) -> Choices | None:
    subject, node = problem.subject, problem.fields.nodes.get("choices")
    if not node and not isinstance(subject, Concept):
        return None
    quantity, *others = problem.ask
    row, *more = problem.rows_asked(quantity)
    if others or more:
        raise InputError("choices suit one asked value. Ask for one quantity, and add `row:`.")
    options = [option.text for option in option_nodes(node)] if node else []
    if isinstance(subject, Concept):
        options = list(map(subject.read_selection, options)) or subject.selections
    return lettered(options, subject.values(quantity)[row - 1], (node or problem).where)


def _kind(node: Node) -> tuple[tuple[str, ...], Callable[[Fields], Subject]]:
    keys = set(map(plain_key, node.mapping))
    if "statements" in keys:
        return ("statements",), read_concept
    if keys & {"data", "trees", "rate"}:
        return BOOSTING_KEYS, read_rounds
    return OBSERVATION_KEYS, read_observations


def _ask(fields: Fields, subject: Subject) -> tuple[str, ...]:
    items = fields["ask"].items if "ask" in fields else []
    asked = [
        known_name(name.strip(), subject.quantities, "quantity for this problem", item.where)
        for item in items
        for name in re.split("[,;]", item.text)
    ]
    return tuple(dict.fromkeys(asked or subject.quantities[:1]))


def _tolerance(fields: Fields) -> Tolerance | None:
    if "tolerance" not in fields:
        return None
    return Tolerance(_amount(fields, "tolerance"), relative=fields.text("tolerance").endswith("%"))


def _amount(fields: Fields, key: str) -> Fraction:
    amount = approximate(number_in(fields[key]))
    if not 0 <= amount <= 10**12:
        raise InputError(f"{key} must be from 0 to 1e12.", fields[key].where)
    return amount

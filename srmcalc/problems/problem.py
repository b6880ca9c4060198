"""A problem: a solved subject, what is asked about it, and how answers are scored."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from srmcalc.errors import InputError, located
from srmcalc.exact.measure import approximate
from srmcalc.files.fields import Fields, known_name, number_in, plain_key
from srmcalc.files.nodes import Node
from srmcalc.kinds.answers import Formulas, Words
from srmcalc.kinds.registry import TELLTALE_KEYS, kind_named, kind_with
from srmcalc.kinds.subject import Askable, Asked, Kind, Subject
from srmcalc.notation.sentences import plain_text
from srmcalc.problems.choices import Choices, lettered, option_texts
from srmcalc.problems.one_of import first_draw

_OTHER_LABELS = {
    "y_f": "raw_residual",
    "raw": "raw_residual",
    "μ": "mu",
    "l": "loss",
    "s": "threshold",
    "g": "gini",
    "d": "entropy",
}
_COMMON_KEYS = (
    "id",
    "kind",
    "prompt",
    "ask",
    "row",
    "answer",
    "points",
    "choices",
    "tolerance",
    "follow_through",
    "manner",
)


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
    asked: list[Asked]  # In the order part, row.
    points: float
    tolerance: Tolerance | None
    follows_through: bool
    answer: Node | None
    fields: Fields
    pattern: Node | None  # As it was written, if it holds `one_of`.
    choices: Choices | None = None

    @cached_property
    def parts(self) -> dict[str, Askable]:
        return {one.askable.name: one.askable for one in self.asked}

    def part_named(self, label: str) -> str | None:
        """The asked part that a student means by a label such as `r` or `Pseudo-residual`."""
        meant = [name for name, part in self.parts.items() if is_label_of(label, part)]
        exact = [name for name in meant if plain_key(name) == plain_key(label)]
        return (exact or meant)[0] if exact or len(meant) == 1 else None

    @cached_property
    def tutors_copy(self) -> dict[str, Any]:
        """Its fields with all that its key depends on, including its options' letters."""
        fields = {"id": self.id} | self.fields.as_data()
        fields.pop("answer", None)
        if self.choices:
            fields["choices"] = self.choices.options
        return self.subject.for_the_tutor(fields)

    @cached_property
    def students_copy(self) -> dict[str, Any]:
        return self.subject.for_the_student(self.tutors_copy)


def is_label_of(label: str, part: Askable) -> bool:
    """By its name or symbol, with or without its round."""
    typed, quantity = plain_key(label), part.step.quantity
    names = part.name, plain_text(part.label), quantity.key, plain_text(quantity.symbol)
    return not {typed, _OTHER_LABELS.get(typed)}.isdisjoint(map(plain_key, names))


def read_problem(written: Node, default_id: str) -> Problem:
    with located(written.where):
        node = first_draw(written)
        kind = _kind(node)
        fields = Fields.from_node(node, (*_COMMON_KEYS, *kind.keys))
        subject = kind.read(fields)
        subject.is_exam_style = fields.choice("manner", ("plain", "exam"), "plain") == "exam"
        problem = Problem(
            id=fields.text("id") or default_id,
            where=node.where,
            prompt=fields.text("prompt"),
            subject=subject,
            asked=_asked(fields, subject),
            points=float(_amount(fields, "points")) if "points" in fields else 1.0,
            tolerance=_tolerance(fields),
            follows_through=fields.truth("follow_through", default=True),
            answer=fields.nodes.get("answer"),
            fields=fields,
            pattern=None if node is written else written,
        )
        choices = _choices(problem)
        return replace(problem, choices=choices) if choices else problem


def _kind(node: Node) -> Kind:
    entries = {plain_key(key): value for key, value in node.mapping.items()}
    if named := entries.get("kind"):
        return kind_named(known_name(named.text, TELLTALE_KEYS, "kind", named.where))
    return kind_with(entries)


def _asked(fields: Fields, subject: Subject) -> list[Asked]:
    items = fields["ask"].items if "ask" in fields else []
    named = [
        subject.askable(name.strip(), item.where)
        for item in items
        for name in re.split("[,;]", item.text)
    ]
    parts = {part.name: part for part in named or list(subject.askables.values())[:1]}
    counts = {part: len(subject.values(part)) for part in parts.values()}
    fewest = min((count for count in counts.values() if count > 1), default=1)
    row = fields.whole_number("row", 1, fewest, default=0)
    return [
        Asked(part, item)
        for part, count in counts.items()
        for item in ([row - 1] if row and count > 1 else range(count))
    ]


def _choices(problem: Problem) -> Choices | None:
    (part, item), *others = problem.asked
    words = part.answer if isinstance(part.answer, Words) else None
    node = problem.fields.nodes.get("choices")
    if not node and not (words and words.is_always_lettered):
        return None
    if isinstance(part.answer, Formulas):
        raise InputError("a formula is typed, and has no choices. Remove them.")
    if others:
        raise InputError("choices suit one asked value. Ask for one quantity, and add `row:`.")
    texts = option_texts(node) if node else list(words.options if words else ())
    return lettered(texts, part.answer, problem.subject.values(part)[item], (node or problem).where)


def _tolerance(fields: Fields) -> Tolerance | None:
    if "tolerance" not in fields:
        return None
    return Tolerance(_amount(fields, "tolerance"), relative=fields.text("tolerance").endswith("%"))


def _amount(fields: Fields, key: str) -> Fraction:
    amount = approximate(number_in(fields[key]))
    if not 0 <= amount <= 10**12:
        raise InputError(f"{key} must be from 0 to 1e12.", fields[key].where)
    return amount

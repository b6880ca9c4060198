"""Questions that compare a problem's values: their order, which is least, or claims about them.

Each is one more step of the subject's own working, so that a mistake in the values changes the
answer as it would on paper.
"""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise, permutations
from typing import NamedTuple

from msgspec.structs import replace

from srmcalc.errors import InputError
from srmcalc.files.fields import Field, Fields, choice
from srmcalc.files.nodes import Node
from srmcalc.maths.measure import as_float
from srmcalc.maths.sentences import Text, capitalised, in_a_list, joined, say
from srmcalc.maths.tutors_words import prose
from srmcalc.maths.writing import NumberStyle
from srmcalc.problems.choices import LETTERS
from srmcalc.subjects.askables import Askable, Asked, Numbers, Words, one_of
from srmcalc.subjects.statements import NUMERALS, Selections
from srmcalc.subjects.subject import Subject
from srmcalc.working.document import Document, Options, Section
from srmcalc.working.steps import Place, Quantity, Step, StepId

_MOST_RANKED = 4
_SAME = 1e-9


class Comparison(Askable, frozen=True, kw_only=True):
    compared: tuple[Asked, ...]
    conclusion: Callable[[NumberStyle], Document]  # What follows their working in a solution.


class _Values(NamedTuple):
    """Some of a subject's values, each under the name that the question gives it."""

    subject: Subject
    named: dict[str, Asked]

    def in_order(self, steps: Callable[[StepId], Step]) -> list[tuple[str, float]]:
        """Each name with its value, from the least. A mistake's working may lack some."""
        pairs = [
            (name, as_float(values[one.item]))
            for name, one in self.named.items()
            if one.item < len(values := steps(one.step).values)
        ]
        return sorted(pairs, key=lambda pair: pair[1])

    def leading(self, steps: Callable[[StepId], Step], count: int) -> list[str]:
        """The names of the `count` least, in order. It is an error if a tie leaves that open."""
        ordered = self.in_order(steps)
        for (name, value), (other, more) in pairwise(ordered[: count + 1]):
            if not more - value > _SAME * abs(more):
                raise InputError(f"{name} and {other} are equal, so neither comes first.")
        return [name for name, _ in ordered[:count]]

    def listed(self, style: NumberStyle) -> Text:
        """The values from the least, as in "0.3 for split 2, and 0.4 for split 1"."""
        ordered = self.in_order(self.subject.working.__getitem__)
        numbers = style.in_decimals.short
        return in_a_list(
            say("{x} for {name}", x=numbers(self._exact(name)), name=name) for name, _ in ordered
        )

    def _exact(self, name: str) -> float:
        askable, item = self.named[name]
        return self.subject.working[askable.step].values[item]


def comparison_in(fields: Fields, subject: Subject, name: str) -> Asked:
    """What `rank`, `least` or `claims` asks, as a step that is added to the subject's working."""
    for other in (other for other in ("ask", "row", "key", "parts") if other in fields):
        message = f"{name} stands in place of ask, so there is no {other} beside it. Keep one."
        raise InputError(message, fields[other].where)
    with fields.reading(name) as node:
        comparison = {"rank": _ranking, "least": _least, "claims": _claims}[name](node, subject)
        subject.working[comparison.step]  # Now, so that a tie is refused with its place.
    return Asked(comparison, 0)


def _values_of(node: Node, subject: Subject) -> _Values:
    """One quantity's values for each of its items, or else several quantities of one value each."""
    names = (name.strip() for item in node.items for name in item.text.split(","))
    askables = [subject.askables.named(name, node.where) for name in names]
    counts = [len(subject.values(one)) for one in askables]
    are_numbers = all(isinstance(one.answer, Numbers) for one in askables)
    if not are_numbers or sum(counts) < 2 or (askables[1:] and max(counts) > 1):
        raise InputError("name one quantity that has several numbers, or several with one each.")
    if askables[1:]:
        return _Values(subject, {one.noun: Asked(one, 0) for one in askables})
    items = subject.items_of(askables[0].step)
    titles = (items.title(item).removeprefix("new ") for item in range(counts[0]))
    return _Values(subject, {title: Asked(askables[0], n) for n, title in enumerate(titles)})


def _added(
    subject: Subject,
    noun: str,
    words: Words,
    rule: Callable[[Callable[[StepId], Step]], str],
    compared: Sequence[_Values],
    request: Document,
    conclusion: Callable[[NumberStyle], Document],
) -> Comparison:
    def work_out(at: Place) -> Step:
        return Step((rule(lambda step: at.of_stage(step.stage, step.quantity)),))

    quantity = Quantity(noun, noun)
    subject.working.rules = {**subject.working.rules, quantity: work_out}
    return Comparison(
        *(noun, StepId(quantity), noun, f"the {noun}", words),
        request=lambda asked: request,
        compared=tuple(dict.fromkeys(one for own in compared for one in own.named.values())),
        conclusion=conclusion,
    )


def _ranking(node: Node, subject: Subject) -> Comparison:
    values = _values_of(node, subject)
    if len(names := list(values.named)) > _MOST_RANKED:
        raise InputError(
            f"at most {_MOST_RANKED} values can be ranked, and these are {len(names)}."
        )
    orders = tuple(map(" < ".join, permutations(names)))

    def conclusion(style: NumberStyle) -> Document:
        sentence = say("From the least, the values are {values}.", values=values.listed(style))
        return [Section("Order", [sentence])]

    return _added(
        subject,
        "order",
        Words(orders, partial(_read_order, names)),
        lambda steps: " < ".join(values.leading(steps, len(names))),
        [values],
        [f"Put these in order, from the least: {', '.join(names)}."],
        conclusion,
    )


def _read_order(names: list[str], typed: str) -> str:
    """An order such as `row 2 < row 1 < row 3`, `3 > 1 > 2` or `2, 1, 3`."""
    pieces = [piece.strip(" .").casefold() for piece in re.split("[<>,;]", typed)]
    order = []
    for piece in reversed(pieces) if ">" in typed else pieces:
        fitting = [x for x in names if piece == x.casefold() or piece in x.casefold().split()]
        order += fitting if len(fitting) == 1 else []
    if sorted(order) != sorted(names) or len(pieces) != len(names) or {"<", ">"} <= set(typed):
        raise InputError(f"type each once, from the least, as in {' < '.join(names)}.")
    return " < ".join(order)


def _least(node: Node, subject: Subject) -> Comparison:
    values = _values_of(node, subject)
    names, (first, _) = list(values.named), next(iter(values.named.values()))

    def conclusion(style: NumberStyle) -> Document:
        (name,) = values.leading(subject.working.__getitem__, 1)
        return [Section("Least", [f"{capitalised(name)} has the least {first.noun}."])]

    words = one_of(names, "one of their names")
    if len(names) > len(LETTERS):
        raise InputError(
            f"at most {len(LETTERS)} values can be options, and these are {len(names)}."
        )
    return _added(
        subject,
        f"least {first.noun}",
        replace(words, is_always_lettered=True),
        lambda steps: values.leading(steps, 1)[0],
        [values],
        [say("Determine for which of these {value} is least.", value=first.wording)],
        conclusion,
    )


class _Claim(NamedTuple):
    text: Text
    values: _Values
    least: str  # The name whose value it says is the least.

    @classmethod
    def read(cls, node: Node, subject: Subject) -> "_Claim":
        fields = Fields.from_node(node, ("text", "least", "is"))
        values = _values_of(fields["least"], subject)
        least = fields.read(Field("is", choice(values.named)))
        return cls(prose(fields["text"].text), values, least)

    def holds(self, steps: Callable[[StepId], Step]) -> bool:
        return self.values.leading(steps, 1) == [self.least]

    def verdict(self, numeral: str, style: NumberStyle) -> Section:
        truth = "true" if self.holds(self.values.subject.working.__getitem__) else "false"
        askable, _ = self.values.named[self.least]
        values = say("The {x} is {values}.", x=askable.noun, values=self.values.listed(style))
        return Section(f"{numeral} is {truth}", [self.text, joined([values, "Smaller is better."])])


def _claims(node: Node, subject: Subject) -> Comparison:
    if not 0 < len(node.items) <= len(NUMERALS):
        raise InputError("give from one to five claims.")
    claims = dict(zip(NUMERALS, (_Claim.read(x, subject) for x in node.items), strict=False))
    selections, texts = Selections(len(claims)), {n: one.text for n, one in claims.items()}
    return _added(
        subject,
        "true statements",
        selections.as_an_answer,
        lambda steps: selections.named(n for n, one in claims.items() if one.holds(steps)),
        [one.values for one in claims.values()],
        ["Determine which of the following statements are true.", Options(texts)],
        lambda style: [one.verdict(numeral, style) for numeral, one in claims.items()],
    )

"""Each tree's prediction for one observation: an amount, or the probability of a class."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import product

import sympy
from sympy import Expr

from srmcalc import limits
from srmcalc.data.targets import class_named, is_a_label
from srmcalc.document import Block, Document, Table
from srmcalc.errors import InputError
from srmcalc.exact.writing import NumberStyle, setting
from srmcalc.files.fields import Fields, amounts_in, modest_number, numbers_in
from srmcalc.kinds.askables import Askable, Askables, Asked
from srmcalc.kinds.bagging import rules
from srmcalc.kinds.bagging.mistakes import MISTAKES, BaggingCase
from srmcalc.kinds.bagging.rules import (
    BY_BOTH,
    BY_MEAN,
    BY_VOTE,
    EVERY_TREE,
    PREDICTION,
    PROBABILITY,
    RESPONSE,
    SQUARED_ERROR,
    TREES_USED,
    VOTE_SHARE,
)
from srmcalc.kinds.names import one_of
from srmcalc.kinds.subject import Subject
from srmcalc.notation.sentences import Text, say
from srmcalc.notation.tree import Number
from srmcalc.working.mistakes import Variant
from srmcalc.working.rules import Given
from srmcalc.working.steps import Step, StepId, Working

_TREES = (StepId(EVERY_TREE),)


class Bagged(Subject):
    topic = "trees"
    title = "Bagging"

    def __init__(
        self, figures: list[Expr], classes: list[str], in_bag: set[int] | None, y: Expr | None
    ):
        """`classes` is empty for amounts. `in_bag` counts from 0, for an out-of-bag prediction."""
        self.figures, self.classes, self.in_bag, self.y = figures, classes, in_bag, y
        self.places = [place for place in range(len(figures)) if place not in (in_bag or ())]
        method = "" if in_bag is None else "Use only the trees whose samples left it out."
        self.working = Working(
            {
                EVERY_TREE: Given(tuple(figures)),
                RESPONSE: Given(() if y is None else (y,)),
                TREES_USED: rules.using(self.places, method),
                PREDICTION: rules.average,
                SQUARED_ERROR: rules.squared_error,
                PROBABILITY: rules.average,
                VOTE_SHARE: rules.vote_share,
                BY_VOTE: rules.class_by(VOTE_SHARE, classes),
                BY_MEAN: rules.class_by(PROBABILITY, classes),
                BY_BOTH: lambda at: Step((rules.both(*at[BY_VOTE].values, *at[BY_MEAN].values),)),
            }
        )

    @classmethod
    def read(cls, fields: Fields) -> "Bagged":
        if not (key := fields.one_of("predictions", "probabilities")):
            raise InputError("give each tree's predictions, or its probabilities.")
        votes = fields.names("predictions")
        if votes and ("classes" in fields or any(map(is_a_label, votes))):
            classes = fields.names("classes") or list(dict.fromkeys(votes))
            named = [class_named(vote, classes) for vote in votes]
            if len(set(classes)) != 2 or None in named:
                raise InputError("the trees must vote for one of two classes.", fields[key].where)
            figures = [sympy.S.One if name == classes[0] else sympy.S.Zero for name in named]
        elif votes:
            figures, classes = amounts_in(fields[key], least=-limits.DATA_SIZE), []
        else:
            figures, classes = (
                amounts_in(fields[key], most=1),
                fields.names("classes") or ["yes", "no"],
            )
            if len(set(classes)) != 2:
                message = "name two classes: first the one whose probability is given."
                raise InputError(message, fields["classes"].where)
        in_bag = _in_bag(fields, len(figures)) if "in_bag" in fields else None
        return cls(figures, classes, in_bag, modest_number(fields["y"]) if "y" in fields else None)

    @cached_property
    def askables(self) -> Askables:
        if self.classes:
            name, words = self.classes[0], one_of(self.classes, "a class")
            askables = [
                Askable.of(BY_VOTE, words),
                Askable.of(BY_MEAN, words),
                Askable.of(
                    BY_BOTH,
                    one_of(
                        [rules.both(*pair) for pair in product(self.classes, repeat=2)],
                        "an option's letter",
                    ),
                ),
                Askable.of(PROBABILITY, wording=f"the mean probability of {name}", alike=_TREES),
                Askable.of(
                    VOTE_SHARE, wording=f"the share of the votes that go to {name}", alike=_TREES
                ),
            ]
        else:
            wording = "" if self.in_bag is None else "the out-of-bag prediction"
            askables = [Askable.of(PREDICTION, wording=wording, alike=_TREES)]
            askables += [] if self.y is None else [Askable.of(SQUARED_ERROR)]
        return Askables(askables)

    def facts(self, asked: Sequence[Asked]) -> Document:
        heading = f"probability of {self.classes[0]}" if self.classes else "prediction"
        trees = range(len(self.figures))
        rows: list[list[Text]] = [[heading, *map(setting, self.figures)]]
        if self.in_bag is not None:
            rows.append(["in its sample", *("yes" if n in self.in_bag else "no" for n in trees)])
        document: Document = [
            "You are given what each bagged tree gives for one observation.",
            Table(["tree", *(Number(str(n + 1)) for n in trees)], rows),
        ]
        if self.y is not None:
            document.append(say("Its response is {y}.", y=setting(self.y)))
        if self.in_bag is not None:
            document.append("It is predicted out of bag.")
        if self.classes:
            tie = "" if self.is_clear_cut else " Exactly a half counts for that."
            document.append(f"The other class is {self.classes[1]}.{tie}")
        return document

    def lines(self, style: NumberStyle, step_id: StepId) -> Iterable[Block]:
        if step_id.quantity is TREES_USED:
            return [", ".join(str(place + 1) for place in self.places)]
        return super().lines(style, step_id)

    @property
    def is_clear_cut(self) -> bool:
        shares = (self.working[one].floats for one in (EVERY_TREE, PROBABILITY, VOTE_SHARE))
        return not self.classes or not any(0.5 in values for values in shares)

    def variants(self, asked: Sequence[Asked]) -> list[tuple[str, Variant]]:
        return MISTAKES.made_in(BaggingCase(len(self.figures), self.places, self.classes))


def _in_bag(fields: Fields, trees: int) -> set[int]:
    numbers = set(numbers_in(fields["in_bag"]))
    if not numbers < set(range(1, trees + 1)):
        message = f"list the trees, from 1 to {trees}, whose samples hold it. One must not."
        raise InputError(message, fields["in_bag"].where)
    return {int(number) - 1 for number in numbers}

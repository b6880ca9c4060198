"""Problems on bagged trees' outputs for one row: mean, majority vote and out-of-bag error."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
import sympy
from msgspec.structs import replace
from propcache.api import cached_property
from sympy import Expr

from srmcalc import limits
from srmcalc.data.classes import class_named
from srmcalc.data.targets import is_a_label
from srmcalc.errors import InputError, listed
from srmcalc.files.fields import NUMBER, NUMBER_LIST, Field, Fields, amounts, amounts_in, name_list
from srmcalc.maths.sentences import Text, say
from srmcalc.maths.tree import Number
from srmcalc.maths.writing import NumberStyle, setting
from srmcalc.subjects.askables import Askable, Askables, Asked, one_of
from srmcalc.subjects.subject import Kind, Subject
from srmcalc.subjects.templates import NUMBER_WORDS, Dice, Spec, Templates, worded
from srmcalc.working.arithmetic import arithmetic_of, mean, step_of, worked_from
from srmcalc.working.document import Block, Document, Table
from srmcalc.working.mistakes import Mistakes, Variant
from srmcalc.working.rules import Formula, Given, times
from srmcalc.working.steps import Place, Quantity, Rule, Step, StepId, Working, amount, share

_PREDICTIONS = Field(
    "predictions", name_list("LIST"), "Each tree's prediction: an amount or a class."
)
_PROBABILITIES = Field(
    "probabilities", amounts(most=1), "Or each tree's probability of the first class."
)
_CLASSES = Field("classes", name_list(), "What the two classes are called.")
_IN_BAG = Field("in_bag", NUMBER_LIST, "The trees whose samples hold the observation.")
_Y = Field("y", NUMBER, "The observation's response.")


EVERY_TREE = Quantity("every_tree", "trees", unit="tree")
TREES_USED = Quantity("trees_used", "trees used")
RESPONSE = Quantity("y", "y")

PREDICTION = Quantity(
    "prediction",
    "prediction",
    "the bagged prediction",
    nouns=("prediction", "mean", "average", "OOB"),
)
SQUARED_ERROR = amount("squared_error", "squared error", "the squared error of the prediction")
PROBABILITY = share(
    "probability", "mean", "the mean probability", nouns=("mean probability", "average", "p")
)
VOTE_SHARE = share("vote_share", "votes", "the share of the votes", nouns=("share of the votes",))
BY_VOTE = Quantity(
    "by_vote", "by vote", "the class that a majority vote predicts", nouns=("class by vote",)
)
BY_MEAN = Quantity(
    "by_mean",
    "by the mean",
    "the class that the mean probability predicts",
    nouns=("class by mean probability", "average"),
)
BY_BOTH = Quantity("by_both", "classes", "the classes that a vote and the mean probability predict")


def both(by_vote: str, by_mean: str) -> str:
    return f"{by_vote} by the vote; {by_mean} by the mean"


def using(places: Sequence[int], method: str = "") -> Rule:
    return lambda at: Step(list(places), method)


def used(at: Place) -> Step:
    return at[EVERY_TREE].take(at[TREES_USED].values)


def average(at: Place) -> Step:
    arithmetic = arithmetic_of(outputs := used(at))
    method = "Each tree counts equally, so add up their values and divide by how many there are."
    return step_of(arithmetic, [mean(arithmetic, arithmetic.array(outputs))], method)


def vote_share(at: Place) -> Step:
    arithmetic = arithmetic_of(outputs := used(at))
    votes, trees = (
        arithmetic.number(sympy.Integer(count))
        for count in ((outputs.floats > 0.5).sum(), len(outputs.values))
    )
    share = worked_from(arithmetic, "{votes}/{trees}", votes=votes, trees=trees)
    method = say("A tree votes for the class if its probability is over 0.5. Count the votes.")
    return step_of(arithmetic, [share], method)


_SQUARED_ERROR = Formula(
    "({y} - {fit})^2",
    method="Square the gap between the response and the prediction.",
    y=RESPONSE,
    fit=PREDICTION,
)


def class_by(share: Quantity, classes: Sequence[str]) -> Rule:
    def rule(at: Place) -> Step:
        is_over_half = at[share].floats[0] > 0.5 + 1e-12
        method = say("Predict {name} if {share} is over 0.5.", name=classes[0], share=share.wording)
        return Step((classes[0] if is_over_half else classes[1],), method)

    return rule


class BaggingCase(NamedTuple):
    trees: int
    places_used: list[int]
    classes: list[str]


MISTAKES = Mistakes[BaggingCase]()


@MISTAKES.add("vote-for-mean", "swapped the majority vote and the mean probability", is_common=True)
def vote_for_mean(case: BaggingCase) -> Iterator[Variant]:
    sentence = (
        "You averaged the probabilities. In a vote each tree counts once, however sure it is."
    )
    yield Variant({VOTE_SHARE: average, BY_VOTE: class_by(PROBABILITY, case.classes)}, sentence)
    sentence = "You counted votes. Here the probabilities themselves are averaged."
    yield Variant({PROBABILITY: vote_share, BY_MEAN: class_by(VOTE_SHARE, case.classes)}, sentence)


_ONLY_THOSE = "An out-of-bag prediction uses only the trees that were grown without it."
USED_EVERY_TREE = f"You used every tree. {_ONLY_THOSE}"
USED_TREES_IN_BAG = f"You used the trees that were grown on the observation. {_ONLY_THOSE}"


@MISTAKES.add("in-bag-trees", "used trees that had seen the observation", is_common=True)
def in_bag_trees(case: BaggingCase) -> Iterator[Variant]:
    if others := [place for place in range(case.trees) if place not in case.places_used]:
        yield Variant({TREES_USED: using(range(case.trees))}, USED_EVERY_TREE)
        yield Variant({TREES_USED: using(others)}, USED_TREES_IN_BAG)


@MISTAKES.add("not-averaged", "did not average the bagged trees")
def not_averaged(case: BaggingCase) -> Iterator[Variant]:
    def mean_of_squares(at: Place) -> Step:
        return Step(((at[RESPONSE].floats - used(at).floats) ** 2).mean(keepdims=True))

    sentence = "You added the trees, as boosting does. Bagging averages them."
    yield Variant({PREDICTION: times(len(case.places_used))}, sentence)
    sentence = "You took the median of the trees' predictions. Bagging takes their mean."
    yield Variant(
        {PREDICTION: lambda at: Step(np.median(used(at).floats, keepdims=True))}, sentence
    )
    sentence = "You averaged the trees' squared errors. Average their predictions first."
    yield Variant({SQUARED_ERROR: mean_of_squares}, sentence)


_TREES = (StepId(EVERY_TREE),)


class Bagged(Subject):
    topic = "bagging"
    title = "Bagging"

    def __init__(
        self, outputs: list[Expr], classes: list[str], in_bag: set[int] | None, y: Expr | None
    ):
        """Take each tree's output. `classes` is empty for amounts, and `in_bag` counts from 0."""
        self.outputs, self.classes, self.in_bag, self.y = outputs, classes, in_bag, y
        self.places = [place for place in range(len(outputs)) if place not in (in_bag or ())]
        method = (
            "" if in_bag is None else "Use only the trees that this observation was left out of."
        )
        self.working = Working(
            {
                EVERY_TREE: Given(tuple(outputs)),
                RESPONSE: Given(() if y is None else (y,)),
                TREES_USED: using(self.places, method),
                PREDICTION: average,
                SQUARED_ERROR: _SQUARED_ERROR,
                PROBABILITY: average,
                VOTE_SHARE: vote_share,
                BY_VOTE: class_by(VOTE_SHARE, classes),
                BY_MEAN: class_by(PROBABILITY, classes),
                BY_BOTH: lambda at: Step((both(*at[BY_VOTE].values, *at[BY_MEAN].values),)),
            }
        )

    @classmethod
    def read(cls, fields: Fields) -> "Bagged":
        if not (field_name := fields.one_of("predictions", "probabilities")):
            raise InputError("give each tree's predictions, or its probabilities.")
        votes = fields.get(_PREDICTIONS, [])
        if votes and ("classes" in fields or any(map(is_a_label, votes))):
            classes = fields.get(_CLASSES, []) or list(dict.fromkeys(votes))
            named = [class_named(vote, classes) for vote in votes]
            if len(set(classes)) != 2 or None in named:
                raise InputError(
                    "the trees must vote for one of two classes.", fields[field_name].where
                )
            outputs = [sympy.S.One if name == classes[0] else sympy.S.Zero for name in named]
        elif votes:
            outputs, classes = amounts_in(fields[field_name], least=-limits.DATA_SIZE), []
        else:
            outputs = fields.read(_PROBABILITIES)
            classes = fields.get(_CLASSES, []) or ["yes", "no"]
            if len(set(classes)) != 2:
                message = "name two classes: first the one whose probability is given."
                raise InputError(message, fields["classes"].where)
        in_bag = _in_bag(fields, len(outputs)) if "in_bag" in fields else None
        return cls(outputs, classes, in_bag, fields.get(_Y, None))

    @cached_property
    def askables(self) -> Askables:
        spread = float(min(self.outputs)), float(max(self.outputs))
        if self.classes:
            name, words = self.classes[0], one_of(self.classes, "a class")
            pairs = [both(*pair) for pair in product(self.classes, repeat=2)]
            askables = [
                Askable.of(BY_VOTE, words),
                Askable.of(BY_MEAN, words),
                Askable.of(
                    BY_BOTH,
                    replace(one_of(pairs, "an option's letter"), is_always_lettered=True),
                    why_not=self._why_not_both,
                ),
                Askable.of(PROBABILITY, wording=f"the mean probability of {name}", bounds=spread),
                Askable.of(
                    VOTE_SHARE, wording=f"the share of the votes that go to {name}", alike=_TREES
                ),
            ]
        else:
            wording = "" if self.in_bag is None else "the out-of-bag prediction"
            askables = [Askable.of(PREDICTION, wording=wording, alike=_TREES, bounds=spread)]
            askables += [] if self.y is None else [Askable.of(SQUARED_ERROR)]
        return Askables(askables)

    def _why_not_both(self, option: object) -> str:
        vote, mean = (self.working[one].values[0] for one in (BY_VOTE, BY_MEAN))
        if not str(option).startswith(f"{vote} by"):
            return f"The vote goes to {vote}."
        return f"The mean probability favours {mean}."

    def facts(self, asked: Sequence[Asked]) -> Document:
        heading = f"probability of {self.classes[0]}" if self.classes else "prediction"
        trees = range(len(self.outputs))
        rows: list[list[Text]] = [[heading, *map(setting, self.outputs)]]
        if self.in_bag is not None:
            rows.append(["in bag", *("yes" if n in self.in_bag else "no" for n in trees)])
        document: Document = [
            "The table shows what each bagged tree gives for one observation.",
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

    def lines(self, style: NumberStyle, step_id: StepId, needed: Sequence[int]) -> Iterable[Block]:
        if step_id.quantity is TREES_USED:
            return [f"Those are: {listed([str(place + 1) for place in self.places])}."]
        return super().lines(style, step_id, needed)

    @property
    def is_clear_cut(self) -> bool:
        shares = (self.working[one].floats for one in (EVERY_TREE, PROBABILITY, VOTE_SHARE))
        return not self.classes or not any(0.5 in values for values in shares)

    def variants(self, asked: Sequence[Asked]) -> list[tuple[str, Variant]]:
        return MISTAKES.made_in(BaggingCase(len(self.outputs), self.places, self.classes))


def _in_bag(fields: Fields, trees: int) -> set[int]:
    numbers = set(fields.read(_IN_BAG))
    if not numbers < set(range(1, trees + 1)):
        message = f"list the trees, from 1 to {trees}, whose samples hold it. One must not."
        raise InputError(message, fields["in_bag"].where)
    return {int(number) - 1 for number in numbers}


TEMPLATES = Templates(["bagging"])


_QUESTIONS = {
    "by_both": "Determine the class predicted by a majority vote, and by the mean probability.",
    "probability": (
        "Calculate the probability of lapse that is found by averaging the trees' estimates."
    ),
}


@TEMPLATES.add("vote-and-mean", levels=(1, 2), ask="by_both")
@TEMPLATES.add("mean-probability", levels=(1,), tests=["vote-for-mean"], ask="probability")
def _probabilities(dice: Dice, ask: str) -> Spec:
    """Write a question in which most trees lean one way, but the rest may be surer of the other."""
    trees, is_for = dice.pick((5, 7)), dice.pick((True, False))
    unsure = [dice.pick((55, 60, 65, 70)) for _ in range(trees // 2 + 1)]
    others = dice.pick((range(5, 30, 5), range(35, 50, 5)))
    percents = unsure + [dice.pick(others) for _ in range(trees - len(unsure))]
    dice.random.shuffle(percents)
    return worded(
        f"{NUMBER_WORDS[trees].capitalize()} bagged classification trees predict whether a "
        "policy will lapse or renew. For one policy they give the following probabilities.",
        _QUESTIONS[ask],
        kind="bagging",
        classes=["lapse", "renew"],
        ask=[ask],
        probabilities=[(one if is_for else 100 - one) / 100 for one in percents],
    )


@TEMPLATES.add("bagged-mean", levels=(1,), tests=["not-averaged"], is_out_of_bag=False)
@TEMPLATES.add("out-of-bag-prediction", levels=(2,), tests=["in-bag-trees"])
@TEMPLATES.add("out-of-bag-error", levels=(3,), tests=["in-bag-trees"], ask="squared_error")
def _amounts(dice: Dice, ask: str = "prediction", is_out_of_bag: bool = True) -> Spec:
    trees, centre = dice.pick((7, 8)) if is_out_of_bag else 5, 10 * dice.between(20, 60)
    spec: Spec = {"kind": "bagging", "ask": [ask]}
    spec["predictions"] = [centre + 6 * dice.between(-14, 14) for _ in range(trees)]
    story = (
        f"An actuary bags {NUMBER_WORDS[trees]} regression trees. The table shows the cost "
        "that each predicts for one claim"
    )
    if not is_out_of_bag:
        return worded(f"{story}.", "Calculate the bagged prediction for this claim.", **spec)
    spec["in_bag"] = dice.ascending(trees - 3, range(1, trees + 1))
    question = "Calculate the out-of-bag prediction for this claim."
    if ask == "squared_error":
        spec["y"] = centre + 2 * dice.between(-15, 15)
        question = (
            f"The claim's actual cost was {spec['y']}. Calculate the squared error of its "
            "out-of-bag prediction."
        )
    story += ", and whether that claim was in the tree's bootstrap sample."
    return worded(story, question, **spec)


KIND = Kind(
    [_PREDICTIONS, _PROBABILITIES, _CLASSES, _IN_BAG, _Y],
    Bagged.read,
    examples=[
        '--probabilities "0.6, 0.55, 0.1" --classes "lapse, renew"',
        '--predictions "120, 150, 90, 132" --in-bag "1, 3" --y 135',
    ],
    templates=[TEMPLATES],
    mistakes=MISTAKES,
)

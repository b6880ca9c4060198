"""Reading, solving and dealing questions on which of up to five statements are true."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace
from propcache.api import cached_property

from srmcalc.errors import InputError, listed
from srmcalc.files.fields import Field, Fields, choice, read_by
from srmcalc.files.nodes import Node
from srmcalc.kinds.figures.patterns import PATTERNS, drawn
from srmcalc.maths.sentences import Text, joined
from srmcalc.maths.tutors_words import prose
from srmcalc.maths.writing import Json, NumberStyle
from srmcalc.subjects.askables import Askable, Askables, Asked, Words, one_of
from srmcalc.subjects.items import Items, Named
from srmcalc.subjects.statements import NUMERALS, Selections, Statement, bank, read_statement
from srmcalc.subjects.subject import Kind, Subject
from srmcalc.subjects.templates import Dice, Form, Spec, Templates
from srmcalc.working.document import Document, Options, Section
from srmcalc.working.steps import Place, Quantity, Step, StepId, Working

TRUTHS = Quantity("truths", "truth", unit="statement", nouns=("statement",))
TRUE_STATEMENTS = Quantity("statements", "true", nouns=("true statements",))
NOT_TRUE = Quantity("not_true", "not true", nouns=("false statement",))
ONLY_TRUE = Quantity("only_true", "true", nouns=("true statement",))

_ANY = "concepts"
_THEMES = {
    "growing": " about growing a tree",
    "predicting": " about decision trees",
    "impurity": " about classification trees",
    "pruning": " about pruning",
    "bagging": " about bagging",
    "forests": " about random forests",
    "boosting": " about boosting",
    _ANY: "",
}
_VERDICTS = {True: "true", False: "false"}


def _statements_in(node: Node) -> list[Statement]:
    if not 0 < len(node.items) <= len(NUMERALS):
        raise InputError("give from one to five statements.")
    return list(map(read_statement, node.items))


_STATEMENTS = Field(
    "statements", read_by(_statements_in), "Up to five, each with its text and its truth."
)
_TOPIC = Field("topic", choice(_THEMES), "What they are about.")
_PATTERN = Field("pattern", choice(PATTERNS), "A plot of data that they are about.")


def read_concepts(fields: Fields) -> "Concepts":
    figures: Document = [drawn(PATTERNS[fields.read(_PATTERN)])] if "pattern" in fields else []
    return Concepts(fields.read(_STATEMENTS), fields.get(_TOPIC, _ANY), figures)


class Concepts(Subject):
    judges_every_option = True
    area = "concepts"
    title = "Which statements are true?"

    def __init__(self, statements: list[Statement], topic: str, figures: Document):
        self.topic, self.figures, self.selections = topic, figures, Selections(len(statements))
        self.numbered = dict(zip(NUMERALS, statements, strict=False))
        self.statements = statements
        self.is_in_srm_reading = all(statement.in_srm_reading for statement in statements)
        self.working = Working(
            {
                TRUTHS: lambda at: Step(tuple(_VERDICTS[one.truth] for one in statements)),
                TRUE_STATEMENTS: lambda at: Step((self.selections.named(_those(at, True)),)),
                ONLY_TRUE: lambda at: Step(_those(at, True)),
                NOT_TRUE: lambda at: Step(_those(at, False)),
            }
        )

    @property
    def topics(self) -> set[str]:
        return {self.topic, _ANY}

    @cached_property
    def askables(self) -> Askables:
        numerals = one_of(list(self.numbered), "an option's letter")
        one = replace(
            numerals, is_always_lettered=True, show=lambda n: prose(self.numbered[n].text)
        )
        askables = [
            Askable.of(TRUE_STATEMENTS, self.selections.as_an_answer),
            *(Askable.of(odd, one, refusal=self._unless_one(odd)) for odd in (NOT_TRUE, ONLY_TRUE)),
            Askable.of(TRUTHS, Words(tuple(_VERDICTS.values()), _read_verdict)),
        ]
        return Askables(
            replace(askable, request=self._request, why_not=partial(self._why_not, askable))
            for askable in askables
        )

    def _why_not(self, askable: Askable, option: object) -> str:
        """Say which statements an option judges wrongly."""
        if askable.step.quantity is not TRUE_STATEMENTS:
            statement = self.numbered.get(str(option))
            return f"That statement is {_VERDICTS[statement.truth]}." if statement else ""
        chosen = re.findall("[IV]+", str(option))
        misjudged = [
            f"{numeral} is {_VERDICTS[one.truth]}"
            for numeral, one in self.numbered.items()
            if (numeral in chosen) != one.truth
        ]
        return f"Statement {listed(misjudged)}." if misjudged else ""

    def _unless_one(self, odd: Quantity) -> str:
        count = len(self.working[odd].values)
        return (
            "" if count == 1 else f"{odd.name} needs exactly one such statement, and not {count}."
        )

    def facts(self, asked: Sequence[Asked]) -> Document:
        return self.figures

    def _request(self, asked: Sequence[Asked]) -> Document:
        quantity, theme = asked[0].quantity, "" if self.figures else _THEMES[self.topic]
        if quantity in (NOT_TRUE, ONLY_TRUE):
            verdict = "NOT true" if quantity is NOT_TRUE else "true"
            return [f"Determine which of the following statements{theme} is {verdict}."]
        texts = {numeral: prose(one.text) for numeral, one in self.numbered.items()}
        if quantity is TRUTHS and len(texts) == 1:
            return ["True or false?", *texts.values()]
        if quantity is TRUTHS:
            return ["True or false?", Options({NUMERALS[i]: texts[NUMERALS[i]] for _, i in asked})]
        if len(texts) == 1:
            return ["Is statement I true?", Options(texts)]
        if self.is_exam_style:
            return [f"Determine which of the following statements{theme} are true.", Options(texts)]
        return [f"Which of statements {listed(list(texts))} are true?", Options(texts)]

    def solution(self, asked: Sequence[Asked], style: NumberStyle) -> Document:
        if asked[0].quantity is TRUTHS and len(self.numbered) == 1:
            return list(filter(None, map(_reason, self.numbered.values())))
        return [
            Section(
                f"{name} is {_VERDICTS[one.truth]}",
                list(filter(None, [prose(one.text), _reason(one)])),
            )
            for name, one in self._named(asked).items()
        ]

    def hints(self, asked: Sequence[Asked]) -> Iterator[Text]:
        named = self._named(asked)
        if not all(statement.hint for statement in named.values()):
            yield "Take each statement alone, and look for a case in which it would fail."
        for name, statement in named.items():
            if statement.hint:
                yield joined([f"Statement {name}:", prose(statement.hint)])

    def items_of(self, step_id: StepId) -> Items:
        titles = [f"statement {numeral}" for numeral in NUMERALS]
        return Named([{numeral} for numeral in NUMERALS], unit=step_id.quantity.unit, titles=titles)

    def _named(self, asked: Sequence[Asked]) -> dict[str, Statement]:
        """The statements that are asked about, by the numerals or letters they are shown with."""
        quantity = asked[0].quantity
        if quantity in (NOT_TRUE, ONLY_TRUE):
            return {
                f"({letter})": one
                for letter, one in zip("ABCDE", self.numbered.values(), strict=False)
            }
        numerals = [NUMERALS[item] for _, item in asked] if quantity is TRUTHS else self.numbered
        return {numeral: self.numbered[numeral] for numeral in numerals}

    def as_json(self) -> Json:
        return {"statements": [one.as_written for one in self.statements]}


def _those(at: Place, truth: bool) -> tuple[str, ...]:
    verdicts = zip(NUMERALS, at[TRUTHS].values, strict=False)
    return tuple(numeral for numeral, verdict in verdicts if verdict == _VERDICTS[truth])


def _read_verdict(typed: str) -> str:
    spellings = {"t": True, "true": True, "yes": True, "f": False, "false": False, "no": False}
    if (truth := spellings.get(typed.lower().rstrip("."))) is None:
        raise InputError("type true or false.")
    return _VERDICTS[truth]


def _reason(statement: Statement) -> Text:
    if not statement.reason:
        return ""
    return joined(["Why:", prose(statement.reason), statement.source and f"({statement.source})"])


def _standing_alone() -> list[Statement]:
    return [one for one in bank().values() if not one.needs_a_plot]


def cards(srm: bool) -> list[str]:
    return [one.id for one in _standing_alone() if one.in_srm_reading or not srm]


def by_heart() -> list[Spec]:
    return [statement.true_or_false for statement in _standing_alone()]


def _on_the_topic(dice: Dice) -> list[str]:
    return [card for card in cards(dice.srm) if dice.topic in (_ANY, bank()[card].topic)]


def _unseen(dice: Dice) -> list[Statement]:
    ids = [card for card in _on_the_topic(dice) if card not in dice.seen]
    return [bank()[card] for card in dice.random.sample(ids, len(ids))]


def _spec(dice: Dice, dealt: list[Statement]) -> Spec:
    dice.seen.update(one.id for one in dealt)
    dice.random.shuffle(dealt)
    topic = {} if dice.topic == _ANY else {"topic": dice.topic}
    return topic | {"statements": [{"id": one.id, "text": one.text} for one in dealt]}


TEMPLATES = Templates(
    list(_THEMES), form=Form.STATEMENTS, always_has_options=True, has_fresh_numbers=False
)


@TEMPLATES.add("three-statements", levels=(1, 2), count=3)
@TEMPLATES.add("four-statements", levels=(3,), count=4)
def _which_are_true(dice: Dice, count: int) -> Spec:
    dealt = _unseen(dice)[:count]
    if len(dealt) < count:
        dice.seen.difference_update(_on_the_topic(dice))
        dice.seen.update(one.id for one in dealt)
        dealt += _unseen(dice)[: count - len(dealt)]
    return _spec(dice, dealt)


@TEMPLATES.add("which-is-not-true", levels=(2, 3), ask="not_true", truth=False)
@TEMPLATES.add("which-is-true", levels=(2, 3), ask="only_true", truth=True)
def _odd_one_out(dice: Dice, ask: str, truth: bool) -> Spec:
    unseen = _unseen(dice)
    odd = [one for one in unseen if one.truth == truth][:1]
    others = [one for one in unseen if one.truth != truth][:4]
    if len(odd + others) < 5:  # The last few have to be seen in some other form.
        return _which_are_true(dice, count=3)
    return _spec(dice, odd + others) | {"ask": [ask]}


_WITH_A_PLOT = Templates(["forests"], form=Form.FIGURE)


@_WITH_A_PLOT.add("forest-or-glm", levels=(1, 2, 3))
def _on_curved_data(dice: Dice) -> Spec:
    """A plot of curved data, with five statements on how a forest and a GLM would fit it."""
    statements, truth = [x for x in bank().values() if x.needs_a_plot], dice.pick((True, False))
    odd = dice.pick([one for one in statements if one.truth == truth])
    dealt = [odd, *dice.random.sample([one for one in statements if one.truth != truth], 4)]
    dice.random.shuffle(dealt)
    return {
        "prompt": (
            "An actuary will predict y from x, and is choosing between a generalized linear model "
            "(GLM) and a random forest. The plot shows the training data."
        ),
        "topic": dice.topic,
        "pattern": dice.pick(("bowl", "arch", "wave")),
        "statements": [one.for_a_student for one in dealt],
        "ask": ["only_true" if truth else "not_true"],
    }


KIND = Kind(
    [_STATEMENTS, _TOPIC, _PATTERN],
    read_concepts,
    templates=[TEMPLATES, _WITH_A_PLOT],
    cards=cards,
    by_heart=by_heart,
)

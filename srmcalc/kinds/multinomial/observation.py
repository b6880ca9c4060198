"""One observation under the multinomial loss: its softmax, and y - p for each class."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import sympy
from propcache.api import cached_property
from sympy import Expr

from srmcalc import limits
from srmcalc.errors import InputError
from srmcalc.files.fields import Fields, numbers_in
from srmcalc.kinds.multinomial.softmax import (
    EXPONENTIAL,
    TOTAL,
    class_formula,
    in_the_softmax,
    softmax_rules,
)
from srmcalc.kinds.residual.rules import AGREEMENT, DIRECTION_OF_SIGN, agreements
from srmcalc.kinds.residual.solution import (
    CheckedRow,
    beside_the_raw_residuals,
    numbered,
    sign_checks,
)
from srmcalc.kinds.residual.subject import as_typed, unsimplified
from srmcalc.losses import multinomial
from srmcalc.losses.record import (
    HESSIAN,
    LOSS,
    PROBABILITY,
    PSEUDO_RESIDUAL,
    RAW_RESIDUAL,
    RESPONSE,
    SCORE,
)
from srmcalc.losses.slopes import sign_check_of_a_class
from srmcalc.maths import operations
from srmcalc.maths.measure import compare, sign
from srmcalc.maths.parser import maths
from srmcalc.maths.printing import as_text
from srmcalc.maths.sentences import Tone, joined, say, toned
from srmcalc.maths.tree import Listing, equation
from srmcalc.maths.writing import Json, NumberStyle, brief, value_json
from srmcalc.subjects.askables import Askable, Askables, Asked
from srmcalc.subjects.hints import Hint
from srmcalc.subjects.items import Items
from srmcalc.subjects.subject import Subject
from srmcalc.working.charts import Chart, Scale, Series
from srmcalc.working.document import Answer, Block, Document, Heading, Picture, Section, Table
from srmcalc.working.mistakes import Variant
from srmcalc.working.rules import Given
from srmcalc.working.showing import line, table_of_values, written_alike
from srmcalc.working.steps import Place, Quantity, Step, StepId, Worked, Working

_HINTS = {
    EXPONENTIAL: say("Raise `e` to the power of each class's score."),
    PROBABILITY: say("Divide each `e^F` by `S`, so that the probabilities add up to 1."),
    PSEUDO_RESIDUAL: say("Use `r = y - p`, where `y` is 1 for the observed class and otherwise 0."),
    LOSS: "The loss is minus the log of the probability of the observed class.",
}
_WITHOUT_NUMBERS: dict[str, Sequence[Block]] = {
    "Loss": [multinomial.THE_LOSS, multinomial.THE_SCORES],
    "Derivative": multinomial.DERIVATION,
}


class _Multinomial(Subject):
    topic, title, area = multinomial.NAME, multinomial.TITLE, "pseudo-residuals"
    is_in_srm_reading = False


class _Derivation(_Multinomial):
    working, askables = Working({}), Askables([])

    def facts(self, asked: Sequence[Asked]) -> Document:
        return [multinomial.THE_LOSS]

    def in_full(self, style: NumberStyle) -> Document:
        answer = Answer([multinomial.THE_RESIDUAL])
        return [Heading(self.title), *numbered(_WITHOUT_NUMBERS), answer]

    def as_json(self) -> Json:
        return {"loss": multinomial.NAME, "formula": as_text(multinomial.RESIDUAL), "rows": []}


@dataclass(eq=False)
class OneObservation(_Multinomial):
    observed: int  # Its class, counting from 0.
    given: Quantity  # The scores, or the probabilities.
    numbers: list[Expr]
    typed: str

    def __post_init__(self) -> None:
        self.style = NumberStyle.following([self.typed]).compact
        self.classes = range(len(self.numbers))
        indicators = tuple(sympy.Integer(one == self.observed) for one in self.classes)
        self.working = Working(
            {
                **softmax_rules(len(self.classes)),
                SCORE: class_formula("log(p)"),
                LOSS: self._loss,
                AGREEMENT: agreements,
                RESPONSE: Given(indicators),
                self.given: Given(tuple(self.numbers)),
            }
        )

    def _loss(self, at: Place) -> Step:
        p = at[PROBABILITY].take([self.observed])
        if p.is_exact:
            values = (operations.simplify(-operations.log(p.values[0])),)
        else:
            import numpy as np  # Not at the top, as an exact residual does without it.

            values = -np.log(p.values)
        return Step(values, _HINTS[LOSS], lambda _: Worked.of("-log(p)", p=p.values[0]))

    @cached_property
    def askables(self) -> Askables:
        quantities = (PSEUDO_RESIDUAL, PROBABILITY, LOSS, HESSIAN, RAW_RESIDUAL)
        listed = [one for one in quantities if one is not self.given]
        guided = {StepId(one): Askable.of(one) for one in (EXPONENTIAL, TOTAL)}
        return Askables((Askable.of(one, alike=(StepId(one),)) for one in listed), guided)

    def items_of(self, step_id: StepId) -> Items:
        return Items(unit="class")

    def facts(self, asked: Sequence[Asked]) -> Document:
        quantities = {one.quantity for one in asked}
        meanings = {
            PSEUDO_RESIDUAL: say("A class's pseudo-residual `r` is minus the slope of the loss"),
            HESSIAN: say("A class's Hessian `h` is the second derivative of the loss"),
        }
        observation = say(
            "An observation is in class {number}. Its {noun} for classes 1 to {count} are {given}.",
            number=self.observed + 1,
            noun="scores" if self.given is SCORE else "probabilities",
            count=len(self.classes),
            given=unsimplified(self.given.name, self.typed),
        )
        return [
            joined([f"{self.title}:", multinomial.THE_LOSS, "Each class has a score of its own."]),
            *(joined([x, "in its score."]) for one, x in meanings.items() if one in quantities),
            observation,
        ]

    def hint_for(self, step_id: StepId) -> Hint:
        hint = super().hint_for(step_id)
        return hint._replace(rule=_HINTS.get(step_id.quantity, hint.rule))

    def variants(self, asked: Sequence[Asked]) -> list[tuple[str, Variant]]:
        return in_the_softmax(len(self.classes))

    def solution(self, asked: Sequence[Asked], style: NumberStyle) -> Document:
        quantities = list(dict.fromkeys(one.quantity for one in asked))
        meaning = [Section("Meaning", self._meaning(style))] * (PSEUDO_RESIDUAL in quantities)
        return [*self._sections(quantities, style), *meaning]

    def in_full(self, style: NumberStyle) -> Document:
        residuals = Listing(tuple(written_alike(self.working[PSEUDO_RESIDUAL].values, style)))
        answer = Answer(
            [toned(equation(maths("r"), residuals), Tone.STRONG), *self._meaning(style)]
        )
        return [Heading(self.title), *self._sections([PSEUDO_RESIDUAL], style), answer]

    def _sections(self, asked: Sequence[Quantity], style: NumberStyle) -> Document:
        sections = dict(_WITHOUT_NUMBERS)
        if not {PSEUDO_RESIDUAL, HESSIAN} & {*asked}:
            del sections["Derivative"]
        if HESSIAN in asked:
            sections["Hessian"] = [say("The slope of `p_k` in `F_k` gives `h_k = p_k(1 - p_k)`.")]
        sections["Substitute"] = list(self._substitution(asked, style))
        if PSEUDO_RESIDUAL in asked:
            sections["Compare"] = list(self._comparison(style))
            sections["Sign check"] = list(self._sign_checks(style))
        return numbered(sections)

    def _substitution(self, asked: Sequence[Quantity], style: NumberStyle) -> Iterator[Block]:
        needed = [one.quantity for one in self.working.leading_to(map(StepId, asked))]
        columns = {one.symbol: self.working[one].values for one in (RESPONSE, self.given)}
        for quantity in (one for one in needed if one not in (RESPONSE, self.given, TOTAL, LOSS)):
            step = self.working[quantity]
            columns[step.method] = step.values
        yield _by_class(table_of_values(columns, style, results=list(columns)[-1:]))
        if TOTAL in needed:
            total = line(TOTAL, self.working[TOTAL], 0, style.compact)
            yield say("Here {total}, the sum of the column `e^F`.", total=total)
        if LOSS in asked:
            loss = line(LOSS, self.working[LOSS], 0, style, with_formula=True)
            yield say("Only class {k} counts, so {loss}.", k=self.observed + 1, loss=loss)

    def _comparison(self, style: NumberStyle) -> Iterator[Block]:
        if self.given is SCORE:
            yield _by_class(beside_the_raw_residuals(self.working, self.classes, style))
        yield say(
            "`y - F` is the wrong residual. Adding one number to every score would change it, but "
            "would change no probability."
        )

    def _sign_checks(self, style: NumberStyle) -> Iterator[Block]:
        p, residuals = (self.working[one].values for one in (PROBABILITY, PSEUDO_RESIDUAL))
        (loss,) = self.working[LOSS].values
        checks = (sign_check_of_a_class(p[one], one == self.observed, loss) for one in self.classes)
        (table,) = sign_checks(list(map(CheckedRow, self.classes, residuals, checks)), style)
        assert isinstance(table, Table)
        yield "Move one class's score at a time, and leave the others alone."
        yield _by_class(table)

    def _meaning(self, style: NumberStyle) -> list[Block]:
        p = self.working[PROBABILITY].values
        others = [one for one in self.classes if one != self.observed]
        rivals = [one for one in others if all(compare(p[one], p[x]) >= 0 for x in others)]
        hardest = f", and that of class {rivals[0] + 1} most, as it is the likeliest wrong class"
        return [
            say(
                "Each class has its own tree, which is fitted to its own `r`. This observation "
                "pulls the score of class {own} up. It pulls the rest down{hardest}. The pulls add "
                "up to 0, which is a useful check.",
                own=self.observed + 1,
                hardest=hardest if len(rivals) == 1 < len(others) else "",
            )
        ]

    def pictures(self) -> list[Picture]:
        y, p = (self.working[one].floats for one in (RESPONSE, PROBABILITY))
        numbers = [one + 1.0 for one in self.classes]
        gaps = [
            Series("r = y - p", [k, k], [low, high], "dashed", "red")
            for k, low, high in zip(numbers, p, y, strict=True)
        ]
        series = [*gaps, Series("p", numbers, p, "disc"), Series("y", numbers, y, "ring", "ink")]
        across = Scale("class", {k: f"{k:g}" for k in numbers}, covers=(0.5, len(numbers) + 0.5))
        description = "Each class's probability p and its y, with the gap r between them."
        chart = Chart(across, Scale("probability", covers=(0, 1)), series, description)
        return [Picture("residual", "Each class's r is the gap from p to y", chart)]

    def as_json(self) -> Json:
        quantities = (RESPONSE, SCORE, PROBABILITY, RAW_RESIDUAL, PSEUDO_RESIDUAL, HESSIAN)
        rows = [
            {"class": k + 1}
            | {one.name: value_json(self.working[one].values[k]) for one in quantities}
            | {"loss": value_json(self.working[LOSS].values[0]), "subgradient": None}
            | {"direction": DIRECTION_OF_SIGN[1 if k == self.observed else -1]}
            for k in self.classes
        ]
        return {"loss": multinomial.NAME, "rows": rows}


def _by_class(table: Table) -> Table:
    return table._replace(header=["class", *table.header[1:]])


def read_observation(fields: Fields) -> Subject:
    if not (fields.where or any(name in fields for name in ("y", "F", "p", "r", "ask"))):
        return _Derivation()
    name = fields.one_of("F", "p", "r") or "F"
    with fields.reading(name) as node:
        if name == "r":
            raise InputError("under multinomial, r does not determine the scores. Give F or p.")
        numbers = numbers_in(node)
        if not 2 <= len(numbers) <= limits.CLASSES:
            message = f"give one observation's value for each class, for 2 to {limits.CLASSES}."
            raise InputError(message)
        if name == "p":
            _check_probabilities(numbers)
        given = SCORE if name == "F" else PROBABILITY
        subject = OneObservation(
            _class(fields, len(numbers)), given, numbers, as_typed(fields, name)
        )
        subject.working[PSEUDO_RESIDUAL]  # Now, so that a score that is too large has its place.
    return subject


def _class(fields: Fields, count: int) -> int:
    """The observed class from 0. It is typed as its number from 1, or as a 1 among 0s."""
    with fields.reading("y") as node:
        y = numbers_in(node)
        if len(y) == count and y.count(1) == 1 and y.count(0) == count - 1:
            return y.index(1)
        if len(y) > 1 or y[0] not in range(1, count + 1):
            raise InputError(f"give one observation's class, as a number from 1 to {count}.")
    return int(y[0]) - 1


def _check_probabilities(numbers: list[Expr]) -> None:
    if min(map(sign, numbers)) < 1:
        raise InputError("every class's probability must be above 0: no finite score gives less.")
    if compare(total := operations.add(*numbers), sympy.S.One):
        raise InputError(f"the probabilities must add up to 1, and these add up to {brief(total)}.")

"""Several losses side by side: on the same rows, or with no numbers, as formulas."""

from collections.abc import Iterator, Sequence
from string import ascii_lowercase

from propcache.api import cached_property
from sympy import Expr

from srmcalc.errors import listed
from srmcalc.kinds.residual.rules import MEANING
from srmcalc.kinds.residual.solution import pulls_of_several
from srmcalc.kinds.residual.subject import Residuals, conventions, you_are_given
from srmcalc.losses import mistakes
from srmcalc.losses.record import PSEUDO_RESIDUAL, RAW_RESIDUAL, RESPONSE, SCORE, Loss
from srmcalc.losses.substitution import steps_towards
from srmcalc.losses.wording import (
    corner_convention,
    derivation_json,
    in_a_question,
    residual_formula,
)
from srmcalc.maths.measure import approximate
from srmcalc.maths.sentences import Text, joined, say
from srmcalc.maths.writing import Json, NumberStyle
from srmcalc.subjects.askables import Askable, Askables, Asked
from srmcalc.subjects.items import Items, Named
from srmcalc.subjects.subject import Subject
from srmcalc.working.document import Answer, Document, Heading, Picture, Section
from srmcalc.working.mistakes import Variant
from srmcalc.working.rules import fixed_at, times
from srmcalc.working.showing import Cell, line, rows_named, table_of_values
from srmcalc.working.steps import Quantity, Step, StepId, Working

_TITLE = "Losses compared"


def _labels_of(losses: Sequence[Loss]) -> list[str]:
    """What each loss is called in a heading. Several typed ones are told apart by a letter."""
    has_several = sum(one.is_typed for one in losses) > 1
    typed = (f"typed ({letter})" if has_several else "typed" for letter in ascii_lowercase)
    return [next(typed) if one.is_typed else one.label for one in losses]


def _formulas(losses: Sequence[Loss]) -> Iterator[Section]:
    for label, loss in zip(_labels_of(losses), losses, strict=True):
        yield Section(label, [in_a_question(loss), residual_formula(loss)])


class FormulasCompared(Subject):
    topic, title = "derivations", _TITLE
    askables = Askables([])

    def __init__(self, losses: Sequence[Loss]):
        self.losses, self.working = losses, Working({})

    def facts(self, asked: Sequence[Asked]) -> Document:
        return list(map(in_a_question, self.losses))

    def in_full(self, style: NumberStyle) -> Document:
        return [Heading(self.title), *_formulas(self.losses)]

    def as_json(self) -> Json:
        return {"losses": list(map(derivation_json, self.losses))}


class LossesCompared(Subject):
    """The same observations under each of several losses. It asks for r under each in turn."""

    area = "pseudo-residuals"
    title = _TITLE
    is_in_srm_reading = False

    def __init__(self, each: Sequence[Residuals], responses: list[Expr], typed: dict[str, str]):
        """`responses` and `typed` are as they were given, before any loss recoded its labels."""
        self.each, self.responses, self.typed = each, responses, typed
        self.losses = [one.loss for one in each]
        self.labels = _labels_of(self.losses)
        self.given, self.style, self.topic = each[0].given, each[0].style, each[-1].topic
        self.wanted = SCORE if self.given is PSEUDO_RESIDUAL else PSEUDO_RESIDUAL
        self.under_each = Quantity(
            self.wanted.name,
            self.wanted.symbol,
            self.wanted.wording,
            unit="loss",
            nouns=self.wanted.nouns,
        )
        self.working = Working({self.under_each: fixed_at(self._joined(self.wanted, each))})

    @staticmethod
    def _joined(quantity: Quantity, subjects: Sequence[Residuals]) -> Step:
        return Step(tuple(value for one in subjects for value in one.working[quantity].values))

    @property
    def topics(self) -> set[str]:
        return {one.topic for one in self.each}

    @cached_property
    def askables(self) -> Askables:
        return Askables([Askable.of(self.under_each)])

    def items_of(self, step_id: StepId) -> Items:
        rows = range(1, len(self.responses) + 1)
        if len(rows) == 1:
            names = [{label, one.name} for label, one in zip(self.labels, self.losses, strict=True)]
            return Named(names, unit="loss", titles=[f"{label} loss" for label in self.labels])
        titles = [f"row {row} under {label} loss" for label in self.labels for row in rows]
        return Items(unit="loss and row", titles=titles)

    def facts(self, asked: Sequence[Asked]) -> Document:
        stated = dict.fromkeys(text for one in self.each for text in conventions(one))
        losses = map(in_a_question, self.losses)
        return [*losses, *self._recodings(), joined(stated), you_are_given(self.typed)]

    def _recodings(self) -> Iterator[Text]:
        for label, one in zip(self.labels, self.each, strict=True):
            pairs = zip(self.responses, one.working[RESPONSE].values, strict=True)
            for old, new in {pair for pair in pairs if pair[0] != pair[1]}:
                yield f"For the {label} loss, the label {old} is recoded as {new}."

    def solution(self, asked: Sequence[Asked], style: NumberStyle) -> Document:
        places = [divmod(one.item, len(self.responses)) for one in asked]
        lines: dict[int, list[Text]] = {}
        for loss, row in places:
            own = lines.setdefault(loss, list(self.losses[loss].teaching.derivation))
            own += self._lines(self.each[loss], row, style)
        return [Section(self.labels[loss], own) for loss, own in lines.items()]

    def _lines(self, one: Residuals, row: int, style: NumberStyle) -> Iterator[Text]:
        if len(self.responses) > 1:
            yield f"Take row {row + 1}."
        for quantity in steps_towards(one.loss, one.working, [self.wanted]):
            yield line(quantity, one.working[quantity], row, style, with_formula=True)
        yield joined(["Here", self._meaning(one, row)])

    @staticmethod
    def _meaning(one: Residuals, row: int) -> Text:
        return one.loss.teaching.meanings[int(one.working[MEANING].values[row])].clause

    def hints(self, asked: Sequence[Asked]) -> Iterator[Text]:
        places = dict.fromkeys(one.item // len(self.responses) for one in asked)
        for place in places:
            yield self.losses[place].teaching.hint

    def in_full(self, style: NumberStyle) -> Document:
        first = self.each[0].working
        columns: dict[Text, Sequence[Cell]] = {
            RESPONSE.symbol: self.responses,
            self.given.symbol: first[self.given].values,
        }
        if self.given is SCORE and all(loss.predicts_y_directly for loss in self.losses):
            columns[RAW_RESIDUAL.symbol] = first[RAW_RESIDUAL].values
        for label, one in zip(self.labels, self.each, strict=True):
            columns[label] = one.working[self.wanted].values
        body = [
            *self._recodings(),
            say("The table gives {wanted} under each loss.", wanted=self.wanted.wording),
            table_of_values(columns, style, results=self.labels),
            *self._corners(),
            *self._lesson(),
        ]
        return [Heading(self.title), *_formulas(self.losses), Answer(body)]

    def _lesson(self) -> Iterator[Text]:
        """Say how the losses treat the row on which they differ most, such as an outlier."""
        if len({one.working[PSEUDO_RESIDUAL].values for one in self.each}) == 1:
            yield say("These losses give the same `r` here, so the next tree would be the same.")
            return
        yield from [pulls_of_several(self.each[0].loss)] if len(self.responses) > 1 else []
        row, place = 0, "Under"
        if len(self.responses) > 1:
            row, place = self._most_telling_row, "There, under"
            shares = (
                f"{own[row]:.0%} under the {label} loss"
                for label, own in zip(self.labels, self._shares, strict=True)
                if any(own)
            )
            sentence = "The losses differ most on row {row}. Its share of the sum of `|r|` is {x}."
            yield say(sentence, row=row + 1, x=listed(list(shares)))
        for label, one in zip(self.labels, self.each, strict=True):
            yield joined([f"{place} the {label} loss,", self._meaning(one, row)])

    @cached_property
    def _shares(self) -> list[list[float]]:
        return list(map(_shares_of_the_pull, self.each))

    @property
    def _most_telling_row(self) -> int:
        """The row whose share of the pull varies most from loss to loss."""
        spreads = [max(own) - min(own) for own in zip(*self._shares, strict=True)]
        return spreads.index(max(spreads))

    def _corners(self) -> Iterator[Text]:
        for label, one in zip(self.labels, self.each, strict=True):
            if rows := [row for row, is_at_one in enumerate(one.corners) if is_at_one]:
                corner = f"The {label} loss has a corner in {rows_named(rows)}."
                yield joined([corner, corner_convention(one.loss)])

    def pictures(self) -> list[Picture]:
        from srmcalc.kinds.residual.charts import residual_pictures  # It alone needs NumPy.

        return residual_pictures(self.each, self.labels, self.responses)

    def variants(self, asked: Sequence[Asked]) -> list[tuple[str, Variant]]:
        if self.wanted is not PSEUDO_RESIDUAL:
            return []
        sentence = "You took the gradient, {wrong}; the pseudo-residual is its negative, {r}."
        found = [(mistakes.sign_flip.id, Variant({self.under_each: times(-1)}, sentence))]
        raw = fixed_at(self._joined(RAW_RESIDUAL, self.each))
        sentence = "You gave the raw residual, {wrong}, but this loss has `r = {r}`."
        found.append((mistakes.raw_residual.id, Variant({self.under_each: raw}, sentence)))
        for label, one in zip(self.labels, self.each, strict=True):
            theirs = fixed_at(self._joined(PSEUDO_RESIDUAL, [one] * len(self.each)))
            sentence = "{wrong} is `r` under {other} loss. This loss has `r = {r}`."
            variant = Variant({self.under_each: theirs}, sentence, {"other": label})
            found.append((mistakes.other_loss.id, variant))
        return found

    def as_json(self) -> Json:
        return {"losses": [one.as_json() for one in self.each]}


def _shares_of_the_pull(one: Residuals) -> list[float]:
    """Each row's share of the sum of |r|."""
    sizes = [abs(approximate(value)) for value in one.working[PSEUDO_RESIDUAL].values]
    total = sum(sizes) or 1
    return [float(size / total) for size in sizes]

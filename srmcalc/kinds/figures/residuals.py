"""Which of these graphs shows a loss's pseudo-residual against the score?"""

from collections.abc import Iterator

import numpy as np

from srmcalc.errors import InputError, located
from srmcalc.files.fields import NUMBER, Field, Fields, unread
from srmcalc.files.nodes import Node
from srmcalc.kinds.figures.choosing import Candidate, ChoiceOfFigures, figure_list
from srmcalc.losses.arrays import array_value
from srmcalc.losses.catalogue import LOGIT, LOSSES, by_name
from srmcalc.losses.lookup import read_loss
from srmcalc.losses.record import RAW_RESIDUAL, Loss
from srmcalc.losses.typed import read_typed_formula
from srmcalc.losses.wording import link_formula, loss_formula
from srmcalc.maths.measure import as_float
from srmcalc.maths.parser import maths
from srmcalc.maths.printing import as_text
from srmcalc.maths.sentences import Text, joined, say
from srmcalc.maths.tree import Maths, negative
from srmcalc.maths.writing import NumberStyle, setting
from srmcalc.subjects.templates import Dice, Spec, Templates
from srmcalc.working.drawing import Drawing, Stroke
from srmcalc.working.layouts import sketch

GRAPHS_FIELD = Field(
    "graphs", figure_list(unread("FORMULA")), "Formulas in y and F, of which one is r."
)
Y_FIELD = Field("y", NUMBER, "The response for which they are drawn.")


_CLIPPED = "max(-1, min(1, y - F))"
_REACH = 3  # Of the scores, to each side of the middle.
_POINTS = 60  # An even number, so that none lies on a corner in the middle.


class Graphs:
    def __init__(self, loss: Loss, y: float):
        self.loss, self.y = loss, y
        self.middle = y if loss.predicts_y_directly else 0.0
        self.scores = self.middle + np.linspace(-_REACH, _REACH, _POINTS)

    def heights(self, formula: Maths) -> np.ndarray:
        return array_value(self.loss.symbolic(formula), np.full(_POINTS, self.y), self.scores)

    def candidate(self, node: Node) -> Candidate:
        with located(node.where):
            formula = read_typed_formula(node.text)
            if not np.isfinite(heights := self.heights(formula)).all():
                raise InputError("this formula is not defined all the way across the graph.")
        meanings = (
            words for one, words in self._known() if np.allclose(self.heights(one), heights)
        )
        reason = next(meanings, say("This is the graph of {formula}.", formula=formula))
        fits = bool(np.allclose(heights, self.heights(self.loss.residual)))
        return Candidate(self._drawn(heights), fits, reason)

    def shape_of_r(self) -> Text:
        """The formula for r, with its values at the two ends of the graphs."""
        style, heights = NumberStyle(digits=2), self.heights(self.loss.residual)
        is_straight = np.allclose(np.diff(heights, 2), 0)
        first, last = (
            say("{r} at `F = {F}`", r=style.rounded(heights[n]), F=style.rounded(self.scores[n]))
            for n in (0, -1)
        )
        return say(
            "Differentiating the loss gives `r = {formula}`. Try a low score and a high one: `r` "
            "is {first}, and {last}. Between them, {shape}.",
            shape="it is a straight line" if is_straight else "it follows that formula",
            formula=self.loss.residual,
            first=first,
            last=last,
        )

    def _known(self) -> Iterator[tuple[Maths, Text]]:
        """The curves that a student might take for r, each with what it really is."""
        loss = self.loss
        yield loss.residual, say("This is the graph of `r`.")
        yield negative(loss.residual), say("This is the slope `∂ℓ/∂F`, and `r` is its negative.")
        yield loss.formula, "This is the loss itself, and not its downhill slope."
        yield (
            maths("y - F"),
            say("This is {raw}, which is `r` under squared loss.", raw=RAW_RESIDUAL.symbol),
        )
        if link := loss.link:
            yield maths(link.formula), say("This is {fit}.", fit=link.quantity.wording)
        if loss.link is LOGIT:
            other_class = maths("-p" if self.y == 1 else "1 - p")
            yield other_class, say("This is `r` for an observation of the other class.")
            yield negative(other_class), say("This is the slope `∂ℓ/∂F` for the other class.")
        yield maths(_CLIPPED), say("This is `y - F` clipped, which is `r` under Huber loss.")
        for other in (one for one in LOSSES if not one.parameters and one.link is None):
            yield other.residual, say("This is `r` under {name} loss.", name=other.label)

    def _drawn(self, heights: np.ndarray) -> Drawing:
        """The graph with its zero line across the middle."""
        levels = 0.5 + heights / (2 * np.abs(heights).max() or 1)
        curve = Stroke(
            list(zip(np.linspace(0, 1, _POINTS).tolist(), levels.tolist(), strict=True)), "curve"
        )
        zero = Stroke([(0, 0.5), (1, 0.5)], colour="grey")
        samples = ", ".join(f"{height:.2g}" for height in heights[:: _POINTS // 4 - 1])
        return sketch(
            [zero, curve], "F", "r", f"A curve whose heights from the left are {samples}."
        )


def read_graphs(fields: Fields) -> ChoiceOfFigures:
    loss, y = read_loss(fields), fields.read(Y_FIELD)
    with fields.reading("y"):
        loss.check_label(y)
    graphs = Graphs(loss, as_float(y))
    link, middle = loss.link, setting(y) if loss.predicts_y_directly else 0
    definition = joined([loss_formula(loss), link_formula(link) if link else ""], ", where ")
    scene = say(
        "Consider the {name} loss, {definition}, for an observation with `y = {y}`. Each graph "
        "below has the score `F` on its horizontal axis, centred at `F = {middle}`. The horizontal "
        "line marks a height of 0.",
        name=loss.coding_of or loss.label,
        definition=definition,
        y=setting(y),
        middle=middle,
    )
    return ChoiceOfFigures(
        topic=loss.name,
        title="The graph of a pseudo-residual",
        given=[scene],
        request=say("Determine which graph shows the pseudo-residual, `r = -∂ℓ/∂F`."),
        method=graphs.shape_of_r(),
        hint=(
            "Think of a score that is far too low, and then of one that is far too high. Ask "
            "which way each should move, and how strongly it is pushed."
        ),
        candidates=list(map(graphs.candidate, fields.read(GRAPHS_FIELD))),
        is_in_srm_reading=False,
    )


# For each loss, curves that differ in shape from its r, and from one another.
RIVALS = {
    "squared": ("sign(y - F)", _CLIPPED),
    "absolute": ("y - F", _CLIPPED),
    "huber": ("y - F", "sign(y - F)"),
    "logistic01": ("y - F", "p", "p - 1", "1 - p", "-p"),
    "logisticpm1": ("y - F", "p", "p - 1", "1 - p", "-p"),
}


# A loss has only one graph, so this takes its turn among the calculations.
TEMPLATES = Templates(list(RIVALS), in_srm_reading=False)


@TEMPLATES.add("graph-of-r", levels=(1,))
def _graph_of_r(dice: Dice) -> Spec:
    loss = by_name()[dice.topic]
    y = dice.pick(loss.labels.classes) if loss.labels.classes else 10 * dice.between(2, 9)
    if loss.labels.classes:  # Its r is 1 - p or -p, and its slope is the negative of that.
        formulas = list(RIVALS[loss.name])
    else:
        own = (loss.residual, negative(loss.residual), loss.formula)
        formulas = [*map(as_text, own), *RIVALS[loss.name]]
    settings = {one.option: "1" for one in loss.parameters}
    spec = {"kind": "figures", "loss": loss.name, **settings, "y": y}
    return spec | {"graphs": dice.random.sample(formulas, len(formulas))}

"""Which sketched curve has the right shape, or could be the fit of one regression tree?"""

import math
from collections.abc import Callable
from typing import NamedTuple

from srmcalc.files.fields import Field, Fields, choice
from srmcalc.kinds.figures.choosing import Candidate, ChoiceOfFigures, figure_list, the_odd_one
from srmcalc.subjects.templates import Dice, Form, Spec, Templates
from srmcalc.working.drawing import Point, Stroke
from srmcalc.working.layouts import sketch


class Shape(NamedTuple):
    words: str
    height: Callable[[float], float]


SHAPES = {
    "falling": Shape("falls, and levels off", lambda x: 0.1 + 0.9 * math.exp(-4 * x)),
    "rising": Shape("rises throughout", lambda x: 0.05 + 1.3 * x - 0.4 * x**2),
    "u": Shape("falls, and then rises", lambda x: math.exp(-6 * x) + 0.7 * x**2),
    "hump": Shape("rises, and then falls", lambda x: 4 * x * (1 - x)),
    "dropping": Shape("stays level, and then falls", lambda x: 0.9 - 0.85 * x**6),
    "flat": Shape("stays level", lambda x: 0.5),
}


class Curve(NamedTuple):
    topic: str
    up: str
    across: str
    shape: str
    words: str
    reason: str


_PRUNED = "as the tuning parameter α of cost-complexity pruning increases"
_GROWN = "as it is grown from one terminal node to very many"
_TWO_CLASSES = "as the proportion p of one of its two classes goes from 0 to 1"
_PURE_AT_THE_ENDS = "A node is pure when p is 0 or 1, and is most mixed when p is 1/2."
_AVERAGING = "Averaging more trees lowers the variance by less and less, and does not overfit."
CURVES = {
    "training-by-size": Curve(
        *("growing", "RSS", "leaves", "falling"),
        f"the training RSS of a regression tree, {_GROWN}",
        "No split can raise the training RSS, and the best splits tend to be made first.",
    ),
    "variance-by-size": Curve(
        *("growing", "variance", "leaves", "rising"),
        f"the variance of a regression tree, {_GROWN}",
        "With more terminal nodes, each prediction rests on fewer observations.",
    ),
    "test-by-size": Curve(
        *("pruning", "MSE", "leaves", "u", f"the test MSE of a regression tree, {_GROWN}"),
        "The first splits remove bias. Later ones fit noise, and add more variance than they "
        "remove bias.",
    ),
    "size-by-alpha": Curve(
        *("pruning", "leaves", "α", "falling", f"the size of the best subtree, {_PRUNED}"),
        "A larger α charges more for each terminal node, until only the root is left.",
    ),
    "training-by-alpha": Curve(
        *("pruning", "RSS", "α", "rising", f"the training RSS of the best subtree, {_PRUNED}"),
        "A larger α gives a smaller subtree, which fits the training data less well.",
    ),
    "gini-by-share": Curve(
        *("impurity", "Gini", "p", "hump", f"the Gini index of a node, {_TWO_CLASSES}"),
        _PURE_AT_THE_ENDS,
    ),
    "entropy-by-share": Curve(
        *("impurity", "entropy", "p", "hump", f"the entropy of a node, {_TWO_CLASSES}"),
        _PURE_AT_THE_ENDS,
    ),
    "bagging-by-b": Curve(
        *("bagging", "error", "B", "falling"),
        "the out-of-bag error of a bagged model, as the number of trees B rises from 1",
        _AVERAGING,
    ),
    "forest-by-b": Curve(
        *("forests", "error", "B", "falling"),
        "the test error of a random forest, as the number of trees B rises from 1",
        _AVERAGING,
    ),
    "correlation-by-m": Curve(
        *("forests", "correlation", "m", "rising"),
        "the correlation between a random forest's trees, as the number m of predictors tried at "
        "each split goes from 1 to p",
        "The more predictors each split may use, the more often the trees pick the same ones.",
    ),
    "boosting-training-by-b": Curve(
        *("boosting", "error", "B", "falling"),
        "the training error of a boosted model, as the number of trees B rises from 1",
        "Each tree is fitted to the residuals, so each lowers the training error a little more.",
    ),
    "boosting-test-by-b": Curve(
        *("boosting", "error", "B", "u"),
        "the test error of a boosted model on noisy data, as the number of trees B rises from 1 "
        "until it is very large",
        "The first trees fit the signal. Later ones fit the noise, so boosting can overfit.",
    ),
}


CURVE_FIELD = Field("curve", choice(CURVES), "The curve whose shape is to be found.")
SHAPES_FIELD = Field("shapes", figure_list(choice(SHAPES, "shape")), "The names of shapes.")


def read_shapes(fields: Fields) -> ChoiceOfFigures:
    curve, names = CURVES[fields.read(CURVE_FIELD)], fields.read(SHAPES_FIELD)
    return ChoiceOfFigures(
        topic=curve.topic,
        title="The shape of a curve",
        given=[f"Consider {curve.words}."],
        request="Determine which of the following best shows its typical shape.",
        method=f"{curve.reason} So the curve {SHAPES[curve.shape].words}.",
        hint="Think of the two ends of the horizontal axis first, and then of what lies between.",
        candidates=[_candidate(name, curve) for name in names],
    )


def _candidate(name: str, curve: Curve) -> Candidate:
    shape, fits = SHAPES[name], name == curve.shape
    line = Stroke([(x / 18, shape.height(x / 18)) for x in range(19)], "curve")
    drawing = sketch([line], curve.across, curve.up, f"A curve that {shape.words}.")
    return Candidate(drawing, fits, f"This {shape.words}{', as it should' if fits else ''}.")


TEMPLATES = Templates(list(dict.fromkeys(one.topic for one in CURVES.values())), form=Form.FIGURE)


@TEMPLATES.add("shape-of-a-curve", levels=(1, 2))
def _shape_of_a_curve(dice: Dice) -> Spec:
    """Write a question on a curve of this topic, if possible one that the paper has not had."""
    names = [name for name, one in CURVES.items() if one.topic == dice.topic]
    name = dice.pick([one for one in names if one not in dice.seen] or names)
    dice.seen.add(name)
    # A test error may rise so slowly that a curve which levels off could be defended.
    left_out = "falling" if CURVES[name].shape == "u" else "dropping"
    others = [one for one in SHAPES if one != left_out]
    return {"kind": "figures", "curve": name, "shapes": dice.random.sample(others, 5)}


class Fit(NamedTuple):
    points: list[Point]
    looks: str
    is_a_trees: bool


def _steps(looks: str, *levels: float) -> Fit:
    ends = [place / len(levels) for place in range(len(levels) + 1)]
    points = [(x, y) for place, y in enumerate(levels) for x in ends[place : place + 2]]
    return Fit(points, f"is flat between its jumps, and {looks}", is_a_trees=True)


_GRID = [x / 18 for x in range(19)]
FITS = {
    "one-step": _steps("has two levels", 0.2, 0.2, 0.8),
    "stairs-up": _steps("rises through four levels", 0, 0.33, 0.67, 1),
    "stairs-down": _steps("falls through three levels", 1, 0.5, 0.5, 0.17),
    "up-and-down": _steps("goes up, down and up again", 0.17, 0.83, 0.33, 0.67),
    "valley": _steps("goes down, and back to its first level", 0.83, 0.17, 0.83),
    "line": Fit([(0, 0.1), (1, 0.9)], "slopes all the way", False),
    "ramp": Fit([(0, 0.2), (0.3, 0.2), (0.7, 0.8), (1, 0.8)], "slopes between its levels", False),
    "bend": Fit([(0, 0.17), (0.5, 0.17), (1, 1)], "slopes after its bend", False),
    "sawtooth": Fit([(0, 0), (0.5, 0.67), (0.5, 0.17), (1, 0.9)], "slopes beside its jump", False),
    "arch": Fit([(x, 3.6 * x * (1 - x)) for x in _GRID], "is curved", False),
    "wave": Fit([(x, 0.5 + 0.4 * math.sin(7 * x)) for x in _GRID], "is curved", False),
}


FITS_FIELD = Field("fits", figure_list(choice(FITS, "fit")), "The names of fitted curves.")


def read_fits(fields: Fields) -> ChoiceOfFigures:
    fits = [FITS[name] for name in fields.read(FITS_FIELD)]
    wanted = the_odd_one([one.is_a_trees for one in fits])
    return ChoiceOfFigures(
        topic="predicting",
        title="What a tree's fit looks like",
        given=["Each plot shows a model's prediction of y against its only predictor, x."],
        request=f"Determine which could{'' if wanted else ' NOT'} come from one regression tree.",
        method=(
            "A tree predicts one constant in each terminal node, so its fit is flat between its "
            "splits and jumps at each. The levels may come in any order, but no part can slope."
        ),
        hint="Ask what a tree predicts for two values of x that fall in the same terminal node.",
        candidates=[
            Candidate(
                sketch([Stroke(one.points, "curve")], "x", "y", f"A fit that {one.looks}."),
                one.is_a_trees == wanted,
                "This is a step function." if one.is_a_trees else f"This {one.looks}.",
            )
            for one in fits
        ],
    )


OF_A_FIT = Templates(["predicting"], form=Form.FIGURE)


@OF_A_FIT.add("fit-of-a-tree", levels=(1, 2))
def _fit_of_a_tree(dice: Dice) -> Spec:
    wanted = dice.pick((True, False))
    odd = [name for name, one in FITS.items() if one.is_a_trees == wanted]
    chosen = [dice.pick(odd), *dice.random.sample([name for name in FITS if name not in odd], 4)]
    return {"kind": "figures", "fits": dice.random.sample(chosen, len(chosen))}

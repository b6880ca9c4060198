"""Which of these fitted curves could one regression tree have made?"""

import math
from typing import NamedTuple

from srmcalc.files.fields import Field, Fields, choice
from srmcalc.kinds.figures.choosing import Candidate, ChoiceOfFigures, figure_list, the_odd_one
from srmcalc.subjects.templates import Dice, Form, Spec, Templates
from srmcalc.working.drawing import Point, Stroke
from srmcalc.working.layouts import sketch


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


TEMPLATES = Templates(["predicting"], form=Form.FIGURE)


@TEMPLATES.add("fit-of-a-tree", levels=(1, 2))
def _fit_of_a_tree(dice: Dice) -> Spec:
    wanted = dice.pick((True, False))
    odd = [name for name, one in FITS.items() if one.is_a_trees == wanted]
    chosen = [dice.pick(odd), *dice.random.sample([name for name in FITS if name not in odd], 4)]
    return {"kind": "figures", "fits": dice.random.sample(chosen, len(chosen))}

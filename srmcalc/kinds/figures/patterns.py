"""Which pattern of data suits a tree, and which a linear model?"""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from srmcalc.files.fields import Field, Fields, choice
from srmcalc.kinds.figures.choosing import Candidate, ChoiceOfFigures, figure_list, the_odd_one
from srmcalc.subjects.templates import Dice, Form, Spec, Templates
from srmcalc.working.drawing import Dot, Drawing
from srmcalc.working.layouts import sketch


class Pattern(NamedTuple):
    looks: str
    suits_a_tree: bool
    is_filled: Callable[[float, float], bool] | None = None  # For two classes.
    response: Callable[[float], float] | None = None  # For an amount.


def _classes(looks: str, suits_a_tree: bool, is_filled: Callable[[float, float], bool]) -> Pattern:
    return Pattern(f"One class {looks}", suits_a_tree, is_filled=is_filled)


def _amounts(looks: str, suits_a_tree: bool, response: Callable[[float], float]) -> Pattern:
    return Pattern(f"The response {looks}", suits_a_tree, response=response)


def _steps(*levels: float) -> Callable[[float], float]:
    return lambda x: levels[min(int(x * len(levels)), len(levels) - 1)]


OF_CLASSES = {
    "above-rising": _classes("lies above a rising line", False, lambda x, y: y > x + 0.01),
    "below-rising": _classes("lies below a rising line", False, lambda x, y: y < 1.2 * x - 0.21),
    "above-falling": _classes("lies above a falling line", False, lambda x, y: x + y > 1.11),
    "below-falling": _classes("lies below a falling line", False, lambda x, y: x + y < 0.91),
    "corner": _classes("fills a square corner", True, lambda x, y: x > 0.4 and y > 0.4),
    "box": _classes(
        "fills a central box", True, lambda x, y: max(abs(x - 0.5), abs(y - 0.5)) < 0.3
    ),
    "band": _classes("fills an upright band", True, lambda x, y: 0.3 < x < 0.7),
    "quadrants": _classes(
        "fills two opposite corners", True, lambda x, y: (x < 0.45) == (y < 0.45)
    ),
}
OF_AMOUNTS = {
    "rising": _amounts("rises steeply along a line", False, lambda x: 0.05 + 0.9 * x),
    "falling": _amounts("falls steeply along a line", False, lambda x: 0.95 - 0.9 * x),
    "rising-gently": _amounts("rises gently along a line", False, lambda x: 0.15 + 0.7 * x),
    "falling-gently": _amounts("falls gently along a line", False, lambda x: 0.85 - 0.7 * x),
    "plateau": _amounts("jumps up, and then down again", True, _steps(0.17, 0.83, 0.17)),
    "valley": _amounts("jumps down, and then up again", True, _steps(0.83, 0.17, 0.67)),
    "up-and-down": _amounts("jumps among four levels", True, _steps(0.17, 0.83, 0.33, 0.67)),
    "down-and-up": _amounts("jumps down, and then higher", True, _steps(0.5, 0, 0, 1)),
}
CURVED = {
    "bowl": _amounts("falls and rises along a smooth curve", True, lambda x: 3.6 * (x - 0.5) ** 2),
    "arch": _amounts("rises and falls along a smooth curve", True, lambda x: 3.6 * x * (1 - x)),
    "wave": _amounts(
        "rises, falls and rises along a smooth curve",
        True,
        lambda x: 0.5 + 11 * (x - 0.04) * (x - 0.5) * (x - 0.96),
    ),
}
PATTERNS = OF_CLASSES | OF_AMOUNTS | CURVED
_SHAPE_OF_A_TREE = {  # By whether the plot has two predictors.
    True: "A tree is constant on rectangles whose sides are parallel to the axes.",
    False: "With one predictor, a tree is a step function, which is flat between its splits.",
}


PATTERNS_FIELD = Field(
    "patterns", figure_list(choice(PATTERNS, "pattern")), "The names of patterns of data."
)


def read_patterns(fields: Fields) -> ChoiceOfFigures:
    patterns = [PATTERNS[name] for name in fields.read(PATTERNS_FIELD)]
    wanted = the_odd_one([one.suits_a_tree for one in patterns])
    better, worse = ("a small decision tree", "a linear model")[:: 1 if wanted else -1]
    meanings = (
        "Filled and open circles are the two classes."
        if one.is_filled
        else "The response is y, and the predictor is x."
        for one in patterns
    )
    return ChoiceOfFigures(
        topic="predicting",
        title="Trees and linear models",
        given=[" ".join(["Each plot shows a set of training data.", *dict.fromkeys(meanings)])],
        request=f"Determine for which of them {better} is most likely to outperform {worse}.",
        method=(
            f"{_SHAPE_OF_A_TREE[bool(patterns[0].is_filled)]} A linear model follows one straight "
            "line, which a tree can only approach by many small steps."
        ),
        hint="For each plot, ask whether one straight line, or a few splits, would describe it.",
        candidates=[
            Candidate(drawn(one), one.suits_a_tree == wanted, _reason(one)) for one in patterns
        ],
    )


def _reason(pattern: Pattern) -> str:
    if pattern.suits_a_tree:
        return f"{pattern.looks}. A few splits capture that, and no one line does."
    return f"{pattern.looks}. A linear model captures that, and a tree needs many steps."


def drawn(pattern: Pattern) -> Drawing:
    """Plot a pattern. Its noise is seeded by its description, and so is the same each time."""
    noise, description = Random(pattern.looks).uniform, f"A scatter plot. {pattern.looks}."
    if pattern.is_filled:
        grid = [(across / 9, up / 6) for across in range(10) for up in range(7)]
        dots = [
            Dot(
                x + noise(-0.025, 0.025),
                y + noise(-0.05, 0.05),
                "disc" if pattern.is_filled(x, y) else "ring",
            )
            for x, y in grid
        ]
        return sketch(dots, "x1", "x2", description)
    assert pattern.response
    dots = [Dot(x / 18, pattern.response(x / 18) + noise(-0.07, 0.07)) for x in range(19)]
    return sketch(dots, "x", "y", description)


TEMPLATES = Templates(["predicting"], form=Form.FIGURE)


@TEMPLATES.add("tree-or-line", levels=(1, 2))
def _tree_or_line(dice: Dice) -> Spec:
    family, wanted = dice.pick((OF_CLASSES, OF_AMOUNTS)), dice.pick((True, False))
    odd = [name for name, one in family.items() if one.suits_a_tree == wanted]
    chosen = [dice.pick(odd), *(name for name in family if name not in odd)]
    return {"kind": "figures", "patterns": dice.random.sample(chosen, len(chosen))}

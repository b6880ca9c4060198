"""Which partition matches a tree, and which could come from recursive binary splitting?"""

import re
from collections.abc import Iterator
from itertools import product

import numpy as np

from srmcalc.data.dataset import Dataset
from srmcalc.errors import InputError
from srmcalc.files.fields import Field, Fields, choice, read_by
from srmcalc.files.nodes import Node
from srmcalc.kinds.figures.choosing import Candidate, ChoiceOfFigures, figure_list, the_odd_one
from srmcalc.subjects.templates import Dice, Form, Spec, Templates, redrawn
from srmcalc.trees.partitions import features_of, partition
from srmcalc.trees.reading import GivenTree, read_tree
from srmcalc.trees.regions import region_text
from srmcalc.trees.wording import diagram
from srmcalc.working.document import Figure
from srmcalc.working.drawing import Drawing
from srmcalc.working.layouts import Axis, partition_drawing

_NO_DATA = Dataset({})


def read_matching(fields: Fields) -> ChoiceOfFigures:
    shown = fields.get(_SHOW, "tree")
    wanted = "partition" if shown == "tree" else "tree"
    given = fields.read(_TREE)
    others = fields.read(_CANDIDATES)
    return ChoiceOfFigures(
        topic="predicting",
        title="Trees and partitions",
        given=[f"You are given this {shown}.", _figure(given, shown)],
        request=f"Determine which of the following {wanted}s corresponds to this {shown}.",
        method=(
            "Each path down a tree gives one region of its partition. Compare the two leaf by leaf."
        ),
        hint="The first split is a line that runs right across the partition. Start with that.",
        candidates=[_judged(one, given, wanted) for one in others],
    )


def _read(node: Node) -> GivenTree:
    given = read_tree(node, _NO_DATA)
    features_of(given.tree, _NO_DATA)
    if len(_regions(given)) < len(given.leaves):
        raise InputError("give each leaf a value or a name of its own.")
    return given


_TREE = Field("tree", read_by(_read), "The tree whose match is to be found.")
_SHOW = Field("show", choice(("tree", "partition")), "How that tree is shown.")
_CANDIDATES = Field(
    "candidates", figure_list(read_by(_read)), "Trees, which are shown the other way."
)
MATCHING_FIELDS: list[Field] = [_TREE, _SHOW, _CANDIDATES]


def _regions(given: GivenTree) -> dict[str, str]:
    leaves = zip(given.leaves, given.tree.paths(), strict=True)
    return {leaf.text: region_text(path, _NO_DATA) for leaf, path in leaves}


def _figure(given: GivenTree, form: str) -> Figure:
    labels = [leaf.text for leaf in given.leaves]
    return (
        diagram(given.tree, labels) if form == "tree" else partition(given.tree, _NO_DATA, labels)
    )


def _judged(candidate: GivenTree, given: GivenTree, form: str) -> Candidate:
    own, right = _regions(candidate), _regions(given)
    regions = "; ".join(f"{leaf} where {region}" for leaf, region in right.items())
    reason = f"Every region agrees: {regions}."
    for leaf in (leaf for leaf in own if own[leaf] != right.get(leaf)):
        instead = f"that label belongs to {right[leaf]}" if leaf in right else "none should be"
        reason = f"Here the region {own[leaf]} is labelled {leaf}, but {instead}."
        break
    return Candidate(_figure(candidate, form), own == right, reason)


# Trees of four leaves, no two with the same partition. Each feature has a lower and an upper cut.
_SHAPES = (
    "if {x_low} then (if {y_low} then {0} else {1}) else (if {y_high} then {2} else {3})",
    "if {x_low} then (if {y_high} then {0} else {1}) else (if {y_low} then {2} else {3})",
    "if {y_low} then (if {x_low} then {0} else {2}) else (if {x_high} then {1} else {3})",
    "if {y_low} then (if {x_high} then {0} else {2}) else (if {x_low} then {1} else {3})",
    "if {x_low} then {0} else (if {y_low} then {1} else (if {x_high} then {2} else {3}))",
    "if {x_low} then {0} else (if {y_low} then (if {x_high} then {1} else {2}) else {3})",
    "if {x_low} then {0} else (if {x_high} then (if {y_low} then {1} else {2}) else {3})",
    "if {y_low} then {0} else (if {x_low} then {1} else (if {x_high} then {2} else {3}))",
)


TEMPLATES = Templates(["predicting"], form=Form.FIGURE)


@TEMPLATES.add("partition-of-a-tree", levels=(1, 2, 3), shown="tree")
@TEMPLATES.add("named-partition", levels=(2, 3), shown="tree", are_named=True)
def _matching(dice: Dice, shown: str, are_named: bool = False) -> Spec:
    """Write a question from three shapes with two sets of leaves, so that no option stands out."""
    features = dice.random.sample(list(dice.features), 2)
    tests: dict[str, str] = {}
    for axis, name in zip("xy", features, strict=True):
        low, high = dice.ascending(2, dice.features[name][1:-1])
        tests |= {f"{axis}_low": f"{name} < {low}", f"{axis}_high": f"{name} < {high}"}
    leaves: list[object] = list(dice.random.sample(range(110, 300, 10), 4))
    story = f"A regression tree predicts a monthly premium from {dice.business.in_words(features)}."
    first = dice.pick((0, 4)) if dice.level > 1 else dice.pick(range(5))
    if are_named:
        first = 4  # In the last four shapes, the tree itself puts its cutpoints in order.
        across, up = dice.random.sample(("x1", "x2"), 2)
        tests = {"x_low": f"{across} < t1", "y_low": f"{up} < t2", "x_high": f"{across} < t3"}
        leaves = list(dice.random.sample(("R1", "R2", "R3", "R4"), 4))
        story = "A tree splits x1 and x2 at the cutpoints t1, t2 and t3, where t1 < t3."
    swapped, place = list(leaves), dice.pick(range(3))
    swapped[place : place + 2] = leaves[place + 1], leaves[place]
    shapes = dice.random.sample(_SHAPES[first : first + 4], 3)
    trees = [shape.format(*own, **tests) for shape, own in product(shapes, (leaves, swapped))]
    candidates = dice.random.sample(trees, 5)
    spec = {"prompt": story, "restate": "false", "kind": "figures", "show": shown}
    return spec | {"tree": dice.pick(candidates), "candidates": candidates}


FROM_A_PARTITION = Templates(["predicting"], form=Form.FIGURE)


@FROM_A_PARTITION.add("tree-of-a-partition", levels=(2, 3))
def _tree_of_a_partition(dice: Dice) -> Spec:
    return _matching(dice, "partition")


_LARGEST = 8  # Cells along a side.


def read_layouts(fields: Fields) -> ChoiceOfFigures:
    grids = fields.read(LAYOUTS_FIELD)
    faults = list(map(_fault_in, grids))
    wanted = the_odd_one([not fault for fault in faults])
    possible = "Binary splits can do this, as each cut runs right across a region."
    return ChoiceOfFigures(
        topic="growing",
        title="Partitions from binary splits",
        given=["Each figure shows the plane of two predictors, divided into regions."],
        request=(
            f"Determine which of these partitions could{'' if wanted else ' NOT'} result from "
            "recursive binary splitting."
        ),
        method=(
            "A split cuts one region in two, by a line that is parallel to an axis and runs right "
            "across that region. So every region is a rectangle."
        ),
        hint="Look for a line that could be the first split. Then do the same in each piece.",
        candidates=[
            Candidate(_drawn(grid), (not fault) == wanted, fault or possible)
            for grid, fault in zip(grids, faults, strict=True)
        ],
    )


def _grid(node: Node) -> np.ndarray:
    """Read rows such as `112/342/355`, in which a region's cells all have its character."""
    rows = node.text.split("/")
    is_a_row = re.compile(rf"\w{{1,{_LARGEST}}}").fullmatch
    if len(rows) > _LARGEST or len(set(map(len, rows))) > 1 or not all(map(is_a_row, rows)):
        advice = f"up to {_LARGEST} equally long rows, from the top, as in 112/342/355"
        raise InputError(f"write a partition as {advice}.", node.where)
    return np.array([list(map(ord, row)) for row in rows])


LAYOUTS_FIELD = Field(
    "layouts", figure_list(read_by(_grid)), "Partitions, each as the rows of a grid."
)


def _fault_in(grid: np.ndarray) -> str:
    """Why binary splits cannot give this partition, or empty text if they can."""
    for region in np.unique(grid):
        rows, columns = np.nonzero(grid == region)
        if len(rows) != (np.ptp(rows) + 1) * (np.ptp(columns) + 1):
            return f"Region {chr(region)} is not a rectangle."
    pieces = [grid]
    for piece in pieces:
        if len(regions := np.unique(piece)) > 1:
            if not (halves := next(_cuts(piece), None)):
                if piece is grid:
                    return "No straight line runs right across, so no split could come first."
                names = ", ".join(map(chr, regions))
                return (
                    f"The first splits leave regions {names}, and no line runs right across those."
                )
            pieces += halves
    return ""


def _cuts(grid: np.ndarray) -> Iterator[list[np.ndarray]]:
    """The two halves made by each line that runs right across, and passes through no region."""
    for axis in (0, 1):
        for place in range(1, grid.shape[axis]):
            halves = np.split(grid, [place], axis)
            if not len(np.intersect1d(halves[0], halves[1])):
                yield halves


def _drawn(grid: np.ndarray) -> Drawing:
    rows = "; ".join(" ".join(map(chr, row)) for row in grid)
    description = f"A partition. On a grid, its rows from the top lie in these regions: {rows}."
    labels = {int(region): chr(region) for region in np.unique(grid)}
    return partition_drawing(grid.tolist(), labels, (Axis(), Axis()), description)


_POSSIBLE = (
    *("1122/1134/5534", "1223/1443/1555", "1112/3452/3452", "1123/1143/5555"),
    *("1233/1245/1245", "1122/3345/3345", "1222/1334/1554", "1122/3422/3455"),
)
_IMPOSSIBLE = (
    *("1112/3442/3555", "1122/3422/3555", "1123/4123/4555", "1112/3342/3355"),
    *("1122/1342/5542", "1223/1423/1455"),
)


def _reflected(dice: Dice, layout: str) -> str:
    """The layout, perhaps reflected each way, with its regions numbered again from the top left."""
    across, down = dice.pick((1, -1)), dice.pick((1, -1))
    text = "/".join(row[::across] for row in layout.split("/")[::down])
    regions = "".join(dict.fromkeys(text.replace("/", "")))
    return text.translate(str.maketrans(regions, "123456"[: len(regions)]))


OF_LAYOUTS = Templates(["growing"], form=Form.FIGURE)


@OF_LAYOUTS.add("impossible-partition", levels=(1, 2, 3))
@redrawn
def _impossible_partition(dice: Dice) -> Spec | None:
    odd, usual = (_POSSIBLE, _IMPOSSIBLE) if dice.level == 3 else (_IMPOSSIBLE, _POSSIBLE)
    chosen = [dice.pick(odd), *dice.random.sample(usual, 4)]
    dice.random.shuffle(chosen)
    grids = [_reflected(dice, one) for one in chosen]
    return {"kind": "figures", "layouts": grids} if len(set(grids)) == 5 else None

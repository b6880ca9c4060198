"""Which of these partitions could, or could not, come from recursive binary splitting?"""

import re
from collections.abc import Iterator

import numpy as np

from srmcalc.errors import InputError
from srmcalc.files.fields import Field, Fields, read_by
from srmcalc.files.nodes import Node
from srmcalc.kinds.figures.choosing import Candidate, ChoiceOfFigures, figure_list, the_odd_one
from srmcalc.subjects.templates import Dice, Form, Spec, Templates, redrawn
from srmcalc.working.drawing import Drawing
from srmcalc.working.layouts import Axis, partition_drawing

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


TEMPLATES = Templates(["growing"], form=Form.FIGURE)


@TEMPLATES.add("impossible-partition", levels=(1, 2, 3))
@redrawn
def _impossible_partition(dice: Dice) -> Spec | None:
    odd, usual = (_POSSIBLE, _IMPOSSIBLE) if dice.level == 3 else (_IMPOSSIBLE, _POSSIBLE)
    chosen = [dice.pick(odd), *dice.random.sample(usual, 4)]
    dice.random.shuffle(chosen)
    grids = [_reflected(dice, one) for one in chosen]
    return {"kind": "figures", "layouts": grids} if len(set(grids)) == 5 else None

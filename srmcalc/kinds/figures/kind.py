"""The keys of a question whose options are figures, and its templates."""

from srmcalc.declarations import Field
from srmcalc.errors import InputError
from srmcalc.files.fields import Fields
from srmcalc.kinds.figures.choosing import ChoiceOfFigures
from srmcalc.kinds.figures.layouts import layouts, read_layouts
from srmcalc.kinds.figures.matching import matching, read_matching
from srmcalc.kinds.figures.patterns import patterns, read_patterns
from srmcalc.kinds.figures.residuals import RIVALS, graphs, read_graphs
from srmcalc.kinds.figures.shapes import CURVES, read_shapes, shapes
from srmcalc.kinds.generator import Form, Generator
from srmcalc.kinds.subject import Kind
from srmcalc.losses.lookup import LOSS_FIELD, PARAMETER_FIELDS

_READERS = {
    "candidates": read_matching,
    "layouts": read_layouts,
    "patterns": read_patterns,
    "shapes": read_shapes,
    "graphs": read_graphs,
}


def read_figures(fields: Fields) -> ChoiceOfFigures:
    if not (key := fields.one_of(*_READERS)):
        raise InputError(f"list the figures, under one of {', '.join(_READERS)}.")
    return _READERS[key](fields)


def generators() -> list[Generator]:
    with_curves = list(dict.fromkeys(curve.topic for curve in CURVES.values()))
    templates = [
        ("partition-of-a-tree", ["predicting"], (1, 2, 3), matching("tree")),
        ("tree-of-a-partition", ["predicting"], (2, 3), matching("partition")),
        ("impossible-partition", ["growing"], (1, 2, 3), layouts),
        ("tree-or-line", ["predicting"], (1, 2), patterns),
        ("shape-of-a-curve", with_curves, (1, 2), shapes),
    ]
    # A loss has only one graph, so this takes its turn among the calculations.
    of_r = Generator("graph-of-r", list(RIVALS), (1,), graphs, in_srm_reading=False)
    return [*(Generator(*template, form=Form.FIGURE) for template in templates), of_r]


KIND = Kind(
    [
        Field("tree", "The tree whose match is to be found."),
        Field("show", "Whether it is shown as a tree or as a partition."),
        Field("candidates", "Trees, which are shown the other way."),
        Field("layouts", "Or partitions, each as the rows of a grid."),
        Field("patterns", "Or the names of patterns of data."),
        Field("shapes", "Or the names of shapes."),
        Field("curve", "The curve whose shape is to be found."),
        Field("graphs", "Or formulas in y and F, of which one is a loss's pseudo-residual."),
        LOSS_FIELD,
        Field("y", "The response for which they are drawn."),
        *PARAMETER_FIELDS,
    ],
    read_figures,
    generators=generators,
)

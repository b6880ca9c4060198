"""The keys of a question whose options are figures, and its templates."""

from collections.abc import Callable

from srmcalc.declarations import Field
from srmcalc.errors import InputError
from srmcalc.files.fields import Fields
from srmcalc.kinds.figures.ensembles import ensembles, read_ensembles
from srmcalc.kinds.figures.fits import fits, read_fits
from srmcalc.kinds.figures.layouts import layouts, read_layouts
from srmcalc.kinds.figures.matching import matching, read_matching
from srmcalc.kinds.figures.patterns import patterns, read_patterns
from srmcalc.kinds.figures.residuals import RIVALS, graphs, read_graphs
from srmcalc.kinds.figures.shapes import CURVES, read_shapes, shapes
from srmcalc.kinds.generator import Form, Generator
from srmcalc.kinds.subject import Kind, Subject
from srmcalc.losses.lookup import LOSS_FIELD, PARAMETER_FIELDS

_READERS: dict[str, Callable[[Fields], Subject]] = {
    "candidates": read_matching,
    "layouts": read_layouts,
    "patterns": read_patterns,
    "shapes": read_shapes,
    "graphs": read_graphs,
    "fits": read_fits,
    "ensembles": read_ensembles,
}


def read_figures(fields: Fields) -> Subject:
    if not (key := fields.one_of(*_READERS)):
        raise InputError(f"list the figures, under one of {', '.join(_READERS)}.")
    return _READERS[key](fields)


def generators() -> list[Generator]:
    with_curves = list(dict.fromkeys(curve.topic for curve in CURVES.values()))
    templates = [
        ("partition-of-a-tree", ["predicting"], (1, 2, 3), matching("tree")),
        ("named-partition", ["predicting"], (2, 3), matching("tree", are_named=True)),
        ("fit-of-a-tree", ["predicting"], (1, 2), fits),
        ("tree-of-a-partition", ["predicting"], (2, 3), matching("partition")),
        ("impossible-partition", ["growing"], (1, 2, 3), layouts),
        ("tree-or-line", ["predicting"], (1, 2), patterns),
        ("shape-of-a-curve", with_curves, (1, 2), shapes),
    ]
    # A loss has only one graph, so this takes its turn among the calculations.
    of_r = Generator("graph-of-r", list(RIVALS), (1,), graphs, in_srm_reading=False)
    of_ensembles = Generator(
        "three-ensembles", ["forests"], (2, 3), ensembles, form=Form.FIGURE, always_has_options=True
    )
    return [*(Generator(*one, form=Form.FIGURE) for one in templates), of_ensembles, of_r]


KIND = Kind(
    [
        Field("tree", "The tree whose match is to be found."),
        Field("show", "Whether it is shown as a tree or as a partition."),
        Field("candidates", "Trees, which are shown the other way."),
        Field("layouts", "Or partitions, each as the rows of a grid."),
        Field("patterns", "Or the names of patterns of data."),
        Field("fits", "Or the names of fitted curves."),
        Field("ensembles", "Or the methods whose error curves are shown, in order."),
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

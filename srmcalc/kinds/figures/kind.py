"""The keys of a question whose options are figures, and its templates."""

from collections.abc import Callable

from srmcalc.errors import InputError
from srmcalc.files.fields import Fields
from srmcalc.kinds.figures.ensembles import ENSEMBLES_FIELD, ensembles, read_ensembles
from srmcalc.kinds.figures.fits import FITS_FIELD, fits, read_fits
from srmcalc.kinds.figures.layouts import LAYOUTS_FIELD, layouts, read_layouts
from srmcalc.kinds.figures.matching import MATCHING_FIELDS, matching, read_matching
from srmcalc.kinds.figures.patterns import PATTERNS_FIELD, patterns, read_patterns
from srmcalc.kinds.figures.residuals import GRAPHS_FIELD, RIVALS, Y_FIELD, graphs, read_graphs
from srmcalc.kinds.figures.shapes import CURVE_FIELD, CURVES, SHAPES_FIELD, read_shapes, shapes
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
        *MATCHING_FIELDS,
        LAYOUTS_FIELD,
        PATTERNS_FIELD,
        FITS_FIELD,
        ENSEMBLES_FIELD,
        SHAPES_FIELD,
        CURVE_FIELD,
        GRAPHS_FIELD,
        LOSS_FIELD,
        Y_FIELD,
        *PARAMETER_FIELDS,
    ],
    read_figures,
    generators=generators,
)

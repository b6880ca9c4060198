"""Questions whose options are figures, as a kind of problem."""

from collections.abc import Callable

from srmcalc.errors import InputError
from srmcalc.files.fields import Fields
from srmcalc.kinds.figures import ensembles, partitions, patterns, residuals, shapes
from srmcalc.losses.lookup import LOSS_FIELD, PARAMETER_FIELDS
from srmcalc.subjects.subject import Kind, Subject

_READERS: dict[str, Callable[[Fields], Subject]] = {
    "candidates": partitions.read_matching,
    "layouts": partitions.read_layouts,
    "patterns": patterns.read_patterns,
    "shapes": shapes.read_shapes,
    "graphs": residuals.read_graphs,
    "fits": shapes.read_fits,
    "ensembles": ensembles.read_ensembles,
}


def read_figures(fields: Fields) -> Subject:
    if not (name := fields.one_of(*_READERS)):
        raise InputError(f"list the figures, under one of {', '.join(_READERS)}.")
    return _READERS[name](fields)


KIND = Kind(
    [
        *partitions.MATCHING_FIELDS,
        partitions.LAYOUTS_FIELD,
        patterns.PATTERNS_FIELD,
        shapes.FITS_FIELD,
        ensembles.ENSEMBLES_FIELD,
        shapes.SHAPES_FIELD,
        shapes.CURVE_FIELD,
        residuals.GRAPHS_FIELD,
        LOSS_FIELD,
        residuals.Y_FIELD,
        *PARAMETER_FIELDS,
    ],
    read_figures,
    templates=[
        partitions.TEMPLATES,
        shapes.OF_A_FIT,
        partitions.FROM_A_PARTITION,
        partitions.OF_LAYOUTS,
        patterns.TEMPLATES,
        shapes.TEMPLATES,
        ensembles.TEMPLATES,
        residuals.TEMPLATES,
    ],
)

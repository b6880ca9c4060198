"""A tree drawn from the top down, with its leaves evenly spaced."""

from matplotlib.axes import Axes

from srmcalc.document import Diagram
from srmcalc.notation.sentences import plain_text
from srmcalc.views.safety import printable

_DEEPEST = 5  # Below this there would be no room for the labels.
_LONGEST_LABEL = 40


def draw_tree(diagram: Diagram, axes: Axes) -> None:
    leaves = _width(diagram, 0)
    axes.set(
        xlim=(0, leaves),
        ylim=(min(max(depth for depth, _ in diagram.outline()), _DEEPEST) + 0.4, -0.4),
    )
    axes.axis("off")
    _draw(diagram, axes, 0, 0, font_size=min(10, 130 / leaves))


def _width(diagram: Diagram, depth: int) -> int:
    if depth == _DEEPEST or not diagram.branches:
        return 1
    return sum(_width(branch, depth + 1) for branch in diagram.branches)


def _draw(diagram: Diagram, axes: Axes, left: int, depth: int, font_size: float) -> float:
    """Gives where across the node is."""
    branches = diagram.branches if depth < _DEEPEST else ()
    places = []
    for branch in branches:
        places.append(_draw(branch, axes, left, depth + 1, font_size))
        left += _width(branch, depth + 1)
    x = sum(places) / len(places) if places else left + 0.5
    for branch, place in zip(branches, places, strict=True):
        axes.plot([x, place], [depth, depth + 1], color="#888888", linewidth=1)
        ground = {"facecolor": "white", "edgecolor": "none", "pad": 1}
        middle = (x + place) / 2, depth + 0.5
        axes.text(
            *middle, branch.side, ha="center", va="center", size=font_size * 0.85, bbox=ground
        )
    label = "…" if diagram.branches and not branches else printable(plain_text(diagram.label))
    if len(label) > _LONGEST_LABEL:
        label = label[:_LONGEST_LABEL] + "…"
    box = {
        "boxstyle": "round",
        "facecolor": "white" if branches else "#dce9f7",
        "edgecolor": "#1f5fa8",
    }
    axes.text(x, depth, label, ha="center", va="center", size=font_size, bbox=box)
    return x

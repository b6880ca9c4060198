"""Mistakes in sending rows down a tree, whatever the tree is grown for."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

import numpy as np

from srmcalc.notation.sentences import Text
from srmcalc.trees.growing import Growth
from srmcalc.trees.tree import Split, Tree, rule_text
from srmcalc.working.mistakes import Variant
from srmcalc.working.rules import fixed_at
from srmcalc.working.steps import Place, Quantity, Step, StepId

THRESHOLD_SIDE = "threshold-side", "put the threshold itself on the wrong side"
MISROUTED_ROW = "misrouted-row", "counted a row in the wrong leaf"

_MOST_ROWS_MISROUTED = 15
_OTHER_SIDE = {"<": "<=", "<=": "<", ">": ">=", ">=": ">"}


def with_the_threshold_misplaced(tree: Quantity | StepId) -> Variant:
    sentence = (
        "You put the threshold itself on the wrong side. There < and > are false; ≤ and ≥ are true."
    )
    return Variant({tree: _with_other_comparisons}, sentence)


def _with_other_comparisons(at: Place) -> Step:
    """The tree with < for ≤, > for ≥ and the reverse, so that a row on a threshold changes side."""

    def other_side(node: Tree) -> Split:
        assert node.split
        comparison = node.split.comparison
        return replace(node.split, comparison=_OTHER_SIDE.get(comparison, comparison))

    growth = at.usual().values
    return Step(Growth(growth.tree.rebuilt(other_side), growth.data))


def with_a_row_misrouted(tree: StepId, growth: Growth) -> Iterator[Variant]:
    """For each row of a small tree, the mistake of counting it in a neighbouring leaf."""
    leaves = growth.rows_of_each_leaf
    if len(growth.data) > _MOST_ROWS_MISROUTED:
        return
    sentence = "You counted row {row} in the wrong leaf. It has {region}."
    for leaf, (rows, path) in enumerate(zip(leaves, growth.tree.paths(), strict=True)):
        neighbours = [other for other in (leaf - 1, leaf + 1) if 0 <= other < len(leaves)]
        for row, other in product(rows.tolist() if len(rows) > 1 else [], neighbours):
            moved = replace(growth)
            moved.rows_of_each_leaf = [one[one != row] for one in leaves]
            moved.rows_of_each_leaf[other] = np.sort(np.append(leaves[other], row))
            slots: dict[str, Text | int] = {"row": row + 1, "region": rule_text(path)}
            yield Variant({tree: fixed_at(Step(moved))}, sentence, slots)

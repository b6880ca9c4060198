"""The working of one boosting round."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import sympy

from srmcalc.boosting.constants import Worked
from srmcalc.boosting.growing import Sprout
from srmcalc.boosting.loop import Round, Steps
from srmcalc.boosting.trees import Tree, rule_text
from srmcalc.errors import counted
from srmcalc.exact.measure import Value, as_float, is_decimal
from srmcalc.exact.templates import fill
from srmcalc.exact.writing import brief, decimal, equals, exact_form, in_full, numeral
from srmcalc.views.document import Block, Document, Heading, Step, Table, Verbatim, literal, maths

_MOST_CANDIDATES = 12
_MOST_ROWS_NAMED = 12
_LONGEST_IN_A_SUM = 17


def round_working(one: Round, digits: int) -> Document:
    steps = one.steps
    assert steps
    second_order = steps.before.plan.method.is_second_order
    parts: dict[str, list[Block]] = {
        "Residuals": [_residuals(steps, digits)] if steps.g is not None else [],
        "Splits": [
            block for node in steps.growth.searched for block in _search(node, second_order, digits)
        ],
        "Tree": [drawn_tree(one.tree, digits)],
        "Leaves": list(_leaves(one, steps, digits)),
        "Update": [_update(steps, digits)],
    }
    if one.tie:
        parts["Splits"].append(
            "There was a tie. Equal gains go to the first column, then the lowest threshold."
        )
    if one.training_loss is not None:
        before, after = (decimal(s.training_loss(), digits) for s in (steps.before, steps.after))
        parts["Update"].append(f"The mean training loss goes from {before} to {after}.")
    return [Heading(f"Round {one.number}"), *(Step(*part) for part in parts.items() if part[1])]


def drawn_tree(tree: Tree, digits: int) -> Verbatim:
    lines = []
    for node, path in tree.nodes():
        stem = "".join("│   " if passed else "    " for _, passed in path[:-1])
        branch = ("├─ yes: " if path[-1][1] else "└─ no:  ") if path else ""
        label = f"{node.split.text()}?" if node.split else brief(compact(node.value), digits)
        lines.append(stem + branch + label)
    return Verbatim(lines)


def compact(value: Value) -> Value:
    """A decimal in place of an exact form that would swamp a table."""
    if is_decimal(value):
        return value
    text = exact_form(value)
    return value if len(text) <= _LONGEST_IN_A_SUM and "e^(" not in text else as_float(value)


def worked_text(worked: Worked, digits: int) -> str:
    """The end of an equation, by way of the sum that gives it."""
    return equals(compact(worked.value), digits, _sum(worked.template, worked.slots, digits))


def _residuals(steps: Steps, digits: int) -> Table:
    state = steps.before
    columns = {"`y`": state.y, "`F`": state.scores}
    if link := state.plan.loss.link:
        columns[maths(link.symbol)] = state.quantity(link.symbol)
    columns |= {"raw `y - F`": state.quantity("raw_residual"), "`r`": steps.g, "`h`": steps.h}
    return _by_row(
        {
            heading: _written(values, in_full if heading == "`r`" else brief, digits)
            for heading, values in columns.items()
            if values is not None
        }
    )


def _written(values: np.ndarray, write: Callable[[Value, int], str], digits: int) -> list[str]:
    return [write(compact(value), digits) for value in values]


def _by_row(columns: dict[str, list[str]]) -> Table:
    rows = enumerate(zip(*columns.values(), strict=True), 1)
    return Table(["row", *columns], [[str(number), *map(maths, row)] for number, row in rows])


def _search(sprout: Sprout, second_order: bool, digits: int) -> Iterator[Block]:
    search, chosen = sprout.search, sprout.node.split
    least_squares = not second_order

    def number(value: Any) -> Value:
        if sprout.criterion.tolerance:
            return float(value) if abs(value) > search.noise else sympy.S.Zero
        return compact(sympy.Rational(value))

    place = f"Where {literal(rule_text(sprout.path))}" if sprout.path else "Over all rows"
    if least_squares:
        yield f"{place}, the sum of squares is `{in_full(number(search.sum_of_squares), digits)}`."
    else:
        totals = (brief(number(total), digits) for total in (search.total, search.weight))
        yield "{}, `G = {}` and `H = {}`.".format(place, *totals)
    if search.gain is None or (not chosen and search.gain <= search.noise):
        yield "No split is possible." if search.gain is None else "No split gains anything."
        return
    rows = []
    for split, gain in search.leading(_MOST_CANDIDATES):
        left = [search.sum_of_squares - gain] if least_squares else []
        best = "tie" if chosen else "best"
        outcome = "chosen" if split == chosen else best * bool(search.equal_to_best(gain))
        figures = (decimal(number(value), digits) for value in (*left, gain))
        rows.append([literal(split.text()), *figures, outcome])
    yield Table(["split", *["squares left"] * least_squares, "gain", ""], rows)
    if (count := sum(len(candidates.gains) for candidates in search.allowed)) > len(rows):
        yield f"These are the best {len(rows)} of {count:,} candidates."
    if not chosen:
        yield "This node stays a leaf."


def _leaves(one: Round, steps: Steps, digits: int) -> Iterator[str]:
    for leaf, path in one.tree.leaves():
        rows = steps.rows[leaf]
        named = f"row{'s' * (len(rows) > 1)} {', '.join(str(row + 1) for row in rows[:99])}"
        members = named if 0 < len(rows) <= _MOST_ROWS_NAMED else counted(len(rows), "row")
        value = worked_text(one.leaves[leaf], digits).removeprefix("= ")
        yield f"{literal(rule_text(path))} ({members}): {maths(value)}"


def _update(steps: Steps, digits: int) -> Table:
    before, after = steps.before, steps.after
    template = f"{{F}} + {numeral(before.plan.rate)} × {{leaf}}"
    sums = [""] * len(before.scores)
    for leaf, rows in steps.rows.items():
        for row in rows:
            sums[row] = _sum(template, {"F": before.scores[row], "leaf": leaf.value}, digits)
    columns = {"`F` + rate × leaf": sums, "new `F`": _written(after.scores, in_full, digits)}
    if link := after.plan.loss.link:
        columns[maths(link.symbol)] = _written(after.quantity(link.symbol), decimal, digits)
    return _by_row(columns)


def _sum(template: str, slots: dict[str, Value], digits: int) -> str:
    return fill(template, lambda slot: compact(slots[slot]), digits)

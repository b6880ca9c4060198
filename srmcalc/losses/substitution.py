"""The table that takes each row from y and F to its pseudo-residual, in a residual or a round."""

from collections.abc import Callable, Iterable, Sequence

from srmcalc.losses.record import Loss
from srmcalc.losses.rules import without_repeats
from srmcalc.maths.printing import as_text
from srmcalc.maths.sentences import Text
from srmcalc.maths.tree import Maths
from srmcalc.working.showing import Cell
from srmcalc.working.steps import Quantity, Step, StepId, Working

_LONGEST_HEADING = 30


def steps_towards(loss: Loss, working: Working, wanted: Iterable[Quantity]) -> list[Quantity]:
    """The quantities that are worked out for each row on the way to those `wanted`, in order."""
    needed = (one.quantity for one in working.leading_to(map(StepId, wanted)))
    return without_repeats(
        loss, [one for one in needed if one.is_by_row and not working[one].is_given]
    )


def columns_of(
    step_of: Callable[[Quantity], Step],
    on_the_way: Iterable[Quantity],
    results: Iterable[Quantity],
    rows: Sequence[int],
) -> dict[Text, list[Cell]]:
    """A column for each quantity. A result that has cases is preceded by the case for each row."""
    columns: dict[Text, list[Cell]] = {
        one.symbol: [step_of(one).values[row] for row in rows] for one in on_the_way
    }
    for quantity in results:
        step = step_of(quantity)
        if any(cases := [_case_of(step, row) for row in rows]):
            columns["case"] = list(cases)
        columns[_heading(quantity, step, rows)] = [step.values[row] for row in rows]
    return columns


def _heading(quantity: Quantity, step: Step, rows: Sequence[int]) -> Text:
    """A column's heading: its formula if that is short and fits every row, or else its symbol."""
    is_short = isinstance(step.method, Maths) and len(as_text(step.method)) <= _LONGEST_HEADING
    return step.method if is_short and all(map(step.worked, rows)) else quantity.symbol


def _case_of(step: Step, row: int) -> Text:
    worked = step.worked(row)
    return (worked and worked.condition) or ""

"""The lines and tables of a solution: a step's values, or what is so of an option."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from decimal import Decimal

from msgspec.structs import replace

from srmcalc.errors import counted, listed
from srmcalc.maths.evaluation import IN_FLOATS, evaluate
from srmcalc.maths.measure import Value
from srmcalc.maths.printing import as_text
from srmcalc.maths.sentences import Text, joined, say
from srmcalc.maths.tree import BLANK, Maths, equation, is_rounded, subtrees, with_numbers
from srmcalc.maths.writing import NumberStyle
from srmcalc.working.document import Table
from srmcalc.working.steps import Quantity, Step, Worked

MOST_ROWS_NAMED = 12
_MOST_EXTRA_DIGITS = 6


def substituted(worked: Worked, style: NumberStyle) -> Maths:
    """The formula with its numbers put in, all exact or all as decimals."""
    used = set(subtrees(worked.formula))
    inputs = {symbol: value for symbol, value in worked.inputs.items() if symbol in used}
    style = style.shared_by(inputs.values())
    numbers = {symbol: style.short(value) for symbol, value in inputs.items()}
    return with_numbers(worked.formula, numbers)


def worked_out(
    worked: Worked | None, value: Value, style: NumberStyle, left: Maths = BLANK
) -> Maths:
    """The equation that leads to a value, such as `r = 1 - 3/4 = 1/4 = 0.25`."""
    if not worked:
        return equation(left, style.full(value))
    formula = worked.formula if worked.shows_formula else BLANK
    result, with_its_numbers = style.full(value), substituted(worked, style)
    if is_rounded(with_its_numbers):
        result = style.in_decimals.short(value)  # A fraction would not follow from those.
        with_its_numbers = _with_enough_digits(worked, result, style)
    is_the_result = as_text(with_its_numbers) == as_text(style.short(value))
    return equation(left, formula, BLANK if is_the_result else with_its_numbers, result)


def _with_enough_digits(worked: Worked, result: Maths, style: NumberStyle) -> Maths:
    """Put rounded numbers into a formula, with enough digits to give the result that is shown.

    The calculation is left out if its terms cancel so nearly that no number of digits would do.
    """
    last_place = 10.0 ** min(int(Decimal(as_text(result)).as_tuple().exponent), -style.digits)
    for extra in range(_MOST_EXTRA_DIGITS + 1):
        shown = substituted(worked, style.to(style.digits + extra))
        try:
            done, stated = (evaluate(one, {}, IN_FLOATS) for one in (shown, result))
        except (ArithmeticError, ValueError):  # Rounding has made a divisor 0, say.
            continue
        if math.isclose(done, stated, rel_tol=1e-5, abs_tol=0.9 * last_place):
            return shown
    return BLANK


def result_of(step: Step, index: int, style: NumberStyle) -> Text:
    """One of a step's values as it is shown: a word, or a number with its calculation."""
    value = step.values[index]
    return value if isinstance(value, str) else worked_out(step.worked(index), value, style)


def line(
    quantity: Quantity, step: Step, index: int, style: NumberStyle, with_formula: bool = False
) -> Text:
    worked, value = step.worked(index), step.values[index]
    if worked and with_formula:
        worked = replace(worked, shows_formula=True)
    if not isinstance(quantity.symbol, Maths):
        return say("{name}: {sum}", name=quantity.symbol, sum=worked_out(worked, value, style))
    result = worked_out(worked, value, style, quantity.symbol)
    if worked and worked.condition:
        return say("Here {case}, so {result}", case=worked.condition, result=result)
    return result


def written_alike(values: Sequence[Value], style: NumberStyle) -> list[Maths]:
    """Values that stand together, as in a list or on a tree's leaves: all exact or all decimals."""
    return list(map(style.compact.shared_by(values).short, values))


Cell = Value | Worked | Text


def table_of_values(
    columns: Mapping[Text, Sequence[Cell]],
    style: NumberStyle,
    results: Collection[Text] = (),
    rows: Sequence[int] | None = None,
) -> Table:
    """A table of numbers, calculations and words, with its rows numbered."""
    return Table.by_row(written_columns(columns, style, results), rows)


def written_columns(
    columns: Mapping[Text, Sequence[Cell]], style: NumberStyle, results: Collection[Text] = ()
) -> dict[Text, list[Text]]:
    """A table's columns as they are shown: wholly exact, or else wholly decimal.

    An exact value under one of the headings in `results` has its decimal beside it.
    """
    style = style.compact.shared_by(
        value for cells in columns.values() for cell in cells for value in _values_in(cell)
    )

    def written(cell: Cell, is_a_result: bool) -> Text:
        if isinstance(cell, Worked):
            return substituted(cell, style)
        if isinstance(cell, Text):
            return cell
        return style.in_a_table(cell) if is_a_result else style.short(cell)

    return {
        heading: [written(cell, heading in results) for cell in cells]
        for heading, cells in columns.items()
    }


def _values_in(cell: Cell) -> Iterable[Value]:
    if isinstance(cell, Worked):
        return cell.inputs.values()
    return () if isinstance(cell, Text) else (cell,)


def rows_named(rows: Sequence[int]) -> str:
    """Some rows in a sentence, such as "rows 1, 2 and 5". Many are only counted."""
    if not 0 < len(rows) <= MOST_ROWS_NAMED:
        return counted(len(rows), "row")
    noun = "row" if len(rows) == 1 else "rows"
    return f"{noun} {listed([str(row + 1) for row in sorted(rows)])}"


def lines_on_options(reasons: Mapping[str, Text]) -> list[Text]:
    """Each option's letter with its reason. Options that have the same reason share a line."""
    letters = defaultdict(list)
    for letter, reason in reasons.items():
        letters[reason].append(f"({letter})")
    return [joined([f"{', '.join(own)}:", reason]) for reason, own in letters.items()]

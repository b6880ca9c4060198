"""The lines of a solution: a step's value, or what is so of an option."""

from collections import defaultdict
from collections.abc import Mapping

from sympy import Rational

from srmcalc.maths.measure import Value
from srmcalc.maths.printing import as_text
from srmcalc.maths.sentences import Text, joined, say
from srmcalc.maths.tree import BLANK, Listing, Maths, equation, is_rounded, with_numbers
from srmcalc.maths.writing import NumberStyle
from srmcalc.working.steps import Quantity, Step, Worked


def the_sum(worked: Worked, style: NumberStyle) -> Maths:
    """The formula with its numbers put in."""
    numbers = {symbol: style.short(value) for symbol, value in worked.inputs.items()}
    return with_numbers(worked.formula, numbers)


def worked_out(
    worked: Worked | None, value: Value, style: NumberStyle, left: Maths = BLANK
) -> Maths:
    """The equation that leads to a value, such as `r = 1 - 3/4 = 1/4 = 0.25`."""
    if not worked:
        return equation(left, style.full(value))
    formula = worked.formula if worked.shows_formula else BLANK
    result, with_its_numbers = style.full(value), the_sum(worked, style)
    if is_rounded(with_its_numbers) and isinstance(value, Rational):
        result = style.rounded(value)  # A fraction would not follow from the rounded numbers.
    is_the_result = as_text(with_its_numbers) == as_text(style.short(value))
    return equation(left, formula, BLANK if is_the_result else with_its_numbers, result)


def result_of(step: Step, index: int, style: NumberStyle) -> Text:
    """One of a step's values as it is shown: a word, or a number with its sum."""
    value = step.values[index]
    return value if isinstance(value, str) else worked_out(step.worked(index), value, style)


def line(
    quantity: Quantity, step: Step, index: int, style: NumberStyle, with_formula: bool = False
) -> Text:
    worked, value = step.worked(index), step.values[index]
    if worked and with_formula:
        worked = worked._replace(shows_formula=True)
    if not isinstance(quantity.symbol, Maths):
        return say("{name}: {sum}", name=quantity.symbol, sum=worked_out(worked, value, style))
    result = worked_out(worked, value, style, quantity.symbol)
    if worked and worked.condition:
        return say("Here {case}, so {result}", case=worked.condition, result=result)
    return result


def listed(step: Step, style: NumberStyle) -> Maths:
    return Listing(tuple(map(style.compact.short, step.values)))


def as_a_sentence(method: Text) -> Text:
    """A step's rule as a sentence, where it is a bare formula."""
    return say("Use {formula}.", formula=method) if isinstance(method, Maths) else method


def lines_on_options(reasons: Mapping[str, Text]) -> list[Text]:
    """Each option's letter with its reason. Options that have the same reason share a line."""
    letters = defaultdict(list)
    for letter, reason in reasons.items():
        letters[reason].append(f"({letter})")
    return [joined([f"{', '.join(own)}:", reason]) for reason, own in letters.items()]

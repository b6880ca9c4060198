"""How a table is laid out on a screen that is too narrow for it.

The style sheet makes the change, since scripts may be off. It needs to be told how wide the table
is, and that is estimated here in ems, so that enlarged text is allowed for.
"""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from srmcalc.maths.printing import as_text
from srmcalc.maths.sentences import Text, is_maths, plain_text
from srmcalc.maths.tree import Maths, Quotient, rewrite
from srmcalc.working.document import Table

_CHARACTER, _GAP = 0.64, 0.7  # In ems.
_NARROWEST_SCREEN = 9  # A phone, with its text at twice the usual size.
_WIDEST_TURNED = 16
_LONGEST_UNWRAPPED = 16  # Characters. A condition such as "car age < 10" stays on one line.


class NarrowLayout(NamedTuple):
    needs: int  # The width below which it takes effect.
    is_turned: bool  # Otherwise each row wraps, with a heading over each of its cells.


def narrow_layout(table: Table) -> NarrowLayout | None:
    """The layout for a narrow screen, or None if no screen is too narrow for the table."""
    rows = [table.header, *table.rows]
    needs, turned = _width(zip(*rows, strict=True)), _width(rows)
    if needs <= _NARROWEST_SCREEN:
        return None
    return NarrowLayout(math.ceil(needs), turned <= min(0.75 * needs, _WIDEST_TURNED))


def _width(columns: Iterable[Sequence[Text]]) -> float:
    return sum(_GAP + _CHARACTER * max(map(_least_length, cells)) for cells in columns)


def _unstacked(part: Maths) -> Maths | None:
    """Replace a fraction by the wider of its top and bottom, which is its width when stacked."""
    if not isinstance(part, Quotient):
        return None
    return max((rewrite(one, _unstacked) for one in part.parts), key=lambda one: len(as_text(one)))


def _least_length(cell: Text) -> int:
    """The characters that a cell needs across. Words can wrap, but mathematics cannot."""
    if isinstance(cell, Maths):
        return len(as_text(rewrite(cell, _unstacked)).replace(" ", ""))
    text = plain_text(cell)
    if is_maths(cell):
        return len(text)
    is_a_phrase = len(text) > _LONGEST_UNWRAPPED or text.replace(" ", "").isalpha()
    return max(map(len, text.split(" "))) if is_a_phrase else len(text)

"""What any kind that works in rounds needs."""

from srmcalc import limits
from srmcalc.errors import InputError, counted

MOST_CELLS_KEPT = 20_000  # Rows times rounds. A longer run works an earlier round out again.

_MOST_ROUNDS_LISTED = 30


def check_steps(wanted: bool | None, cells: int) -> None:
    if wanted and cells > limits.STEP_CELLS:
        message = f"rows times rounds is over the limit of {limits.STEP_CELLS:,}. Use --summary."
        raise InputError(message, "--steps")


def round_named(typed: str, rounds: int, where: str) -> int:
    """The m of `name@m`."""
    number = typed.strip()
    if not (number.isdecimal() and len(number) < 9 and 1 <= int(number) <= rounds):
        message = f"there is no round {number}: this run has {counted(rounds, 'round')}."
        raise InputError(message, where)
    return int(number)


def rounds_to_show(total: int, also: int | None = None) -> set[int]:
    """For a summary: all of a few, or else the first ones and some at even steps."""
    spacing = 1 if total <= _MOST_ROUNDS_LISTED else 10 ** (len(str(total - 1)) - 1)
    return {1, 2, 3, 5, 10, 20, 50, total, also or 1, *range(0, total, spacing)}

"""Answers that a spreadsheet may have changed on their way to us."""

import re

import sympy
from sympy import Expr

from srmcalc.errors import InputError
from srmcalc.files.dates import read_date

_IN_BRACKETS = re.compile(r"\([0-9][0-9.,]*\)")
_ERROR_VALUE = re.compile(r"#[A-Z/0]+[!?]?")


def fractions_behind_date(cell: str) -> list[Expr] | None:
    """What was typed, if the cell is a date: 4-Jan was 1/4 or 4/1, depending on the country."""
    if not (date := read_date(cell)):
        return None
    if not date.day or not date.month:
        return []
    return [sympy.Rational(date.month, date.day), sympy.Rational(date.day, date.month)]


def check_unchanged(cell: str) -> None:
    if _IN_BRACKETS.fullmatch(cell):
        raise InputError("a spreadsheet may write a negative number in brackets. Give its sign.")
    if _ERROR_VALUE.fullmatch(cell):
        raise InputError("a spreadsheet took this answer for a formula, and lost it.")

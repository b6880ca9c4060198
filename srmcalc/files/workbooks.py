"""The sheets of an .xlsx workbook, as the text that their cells would be typed as."""

import io
import re
import warnings
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from datetime import datetime, time
from decimal import Decimal
from functools import cache, partial
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree.ElementTree import ParseError

import openpyxl

from srmcalc import limits
from srmcalc.caller import spelt
from srmcalc.errors import InputError
from srmcalc.files.fields import known_name
from srmcalc.files.text import read_bytes

# What openpyxl raises for a file that is not a sound workbook. It has no exception of its own.
_DAMAGE = (zipfile.BadZipFile, zlib.error, ParseError, KeyError, ValueError, OSError)
_POINT_MAY_GROUP = re.compile(r"-?[1-9][0-9]{0,2}\.[0-9]{3}")
_DIGITS = 15  # A spreadsheet keeps no more; the rest of a float is noise.


class Worksheet(NamedTuple):
    name: str
    rows: list[list[str]]
    is_alone: bool
    unworked: list[int]  # The rows with a formula that no spreadsheet has worked out.


def read_sheets(path: Path, name: str | None = None) -> Iterator[Worksheet]:
    data = io.BytesIO(read_bytes(path, limits.TABLE_BYTES))
    try:
        _check_unpacked_size(path, zipfile.ZipFile(data))
        book, values = _book(data, data_only=False), cache(partial(_book, data, data_only=True))
        visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        if name:
            titles = [sheet.title for sheet in book.worksheets]
            visible = [book[known_name(name, titles, "sheet", spelt("sheet"))]]
        for sheet in visible:
            rows = _cells(sheet)
            unworked: list[int] = []
            if any(cell.data_type == "f" for row in rows for cell in row):
                rows, unworked = _with_values(rows, _cells(values()[sheet.title]))
            yield Worksheet(sheet.title, list(map(_texts, rows)), len(visible) == 1, unworked)
    except _DAMAGE:
        message = "cannot be opened as a workbook. Save it again as .xlsx, with no password."
        raise InputError(message, str(path)) from None


def _check_unpacked_size(path: Path, archive: zipfile.ZipFile) -> None:
    if sum(part.file_size for part in archive.infolist()) > limits.WORKBOOK_BYTES:
        most = limits.WORKBOOK_BYTES // 10**6
        raise InputError(f"unpacks to over the limit of {most} MB. Save it as CSV.", str(path))


def _book(data: io.BytesIO, data_only: bool) -> Any:
    # It warns of styles and drawings that it does not understand, none of which we read.
    with warnings.catch_warnings(action="ignore"):
        return openpyxl.load_workbook(data, read_only=True, data_only=data_only)


def _cells(sheet: Any) -> list[Sequence[Any]]:
    sheet.reset_dimensions()  # Some programs record a size far from the truth.
    rows = []
    with warnings.catch_warnings(action="ignore"):
        for cells in sheet.iter_rows():
            filled = [
                n for n, cell in enumerate(cells) if cell.value is not None or _is_blank(cell)
            ]
            rows.append(cells[: filled[-1] + 1] if filled else ())
    return rows


def _is_blank(cell: Any) -> bool:
    """Whether it is the value of a formula that gives empty text."""
    return cell.value is None and cell.data_type == "str"


def _with_values(
    rows: list[Sequence[Any]], values: list[Sequence[Any]]
) -> tuple[list[Sequence[Any]], list[int]]:
    """The cells with each formula's saved value, and the rows in which a formula has none."""
    merged: list[Sequence[Any]] = []
    unworked = []
    for line, (cells, saved) in enumerate(zip(rows, values, strict=True), 1):
        merged.append(
            [
                value
                if value is not None and (value.value is not None or _is_blank(value))
                else cell
                for cell, value in zip_longest(cells, saved)
            ]
        )
        if any(cell.data_type == "f" for cell in merged[-1]):
            unworked.append(line)
    return merged, unworked


def _texts(cells: Sequence[Any]) -> list[str]:
    return list(map(_text, cells))


def _text(cell: Any) -> str:
    match cell.value:
        case None:
            return ""
        case bool(truth):
            return str(truth).upper()
        case int(number) | float(number):
            return _numeral(number, cell.number_format)
        case datetime() as moment if moment.time() == time():
            return moment.date().isoformat()
        case str(text) if _POINT_MAY_GROUP.fullmatch(text):
            return "'" + text  # As a spreadsheet marks text. Only a stored number's point is sure.
        case other:
            return str(other)


def _numeral(number: float, number_format: str) -> str:
    """A number as text, with every stored digit and any zeros that its format adds: 0.70."""
    value = Decimal(f"{number:.{_DIGITS}g}")
    unit = ""
    if number_format.endswith("%"):
        value, unit = value.scaleb(2), "%"
    if abs(value.adjusted()) > _DIGITS:
        return f"{value}{unit}"
    zeros = re.search(r"\.(0+)", number_format)
    places = max(len(zeros[1]) if zeros else 0, -int(value.as_tuple().exponent))
    return f"{value:.{places}f}{unit}"

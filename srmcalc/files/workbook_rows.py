"""Adding rows of text to a workbook, and changing nothing else in it.

Loading and saving it with openpyxl would drop its text boxes and the values of its formulas. So
only the one sheet's XML is edited, with minidom, which keeps namespaces as they were written.
"""

import io
import posixpath
import zipfile
from collections.abc import Sequence
from typing import Any
from xml.dom.minidom import parseString

from openpyxl.utils.cell import coordinate_to_tuple, get_column_letter


def with_more_rows(content: bytes, sheet_name: str, rows: Sequence[Sequence[str]]) -> bytes:
    """The workbook with these rows under the last that holds anything, on the named sheet."""
    saved = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as book, zipfile.ZipFile(saved, "w") as copy:
        sheet = _part_of(sheet_name, book)
        for part in book.infolist():
            data = book.read(part)
            copy.writestr(part, _appended(data, rows) if part.filename == sheet else data)
    return saved.getvalue()


def _part_of(sheet_name: str, book: zipfile.ZipFile) -> str:
    sheets = _all(parseString(book.read("xl/workbook.xml")), "sheet")
    sheet = next(one for one in sheets if one.getAttribute("name") == sheet_name)
    wanted = next(value for name, value in sheet.attributes.items() if name.endswith(":id"))
    links = _all(parseString(book.read("xl/_rels/workbook.xml.rels")), "Relationship")
    target = next(one.getAttribute("Target") for one in links if one.getAttribute("Id") == wanted)
    return posixpath.normpath(posixpath.join("/xl", target)).lstrip("/")


def _appended(xml: bytes, rows: Sequence[Sequence[str]]) -> bytes:
    document = parseString(xml)
    (grid,) = _all(document, "sheetData")
    existing, number = {}, 0
    for row in _all(grid, "row"):
        number = int(row.getAttribute("r") or number + 1)
        existing[number] = row
    filled = (n for n, row in existing.items() if any(_all(row, tag) for tag in ("v", "f", "is")))
    for number, texts in enumerate(rows, max(filled) + 1):
        if number not in existing:  # Otherwise it is empty, but has a format.
            below = next((row for other, row in existing.items() if other > number), None)
            grid.insertBefore(row := _new(grid, "row", r=str(number)), below)
        _fill(existing.get(number) or row, number, texts)
    for size in _all(document, "dimension"):  # It is optional, and now out of date.
        size.parentNode.removeChild(size)
    return document.toxml(encoding="UTF-8", standalone=True)


def _fill(row: Any, number: int, texts: Sequence[str]) -> None:
    cells = {
        coordinate_to_tuple(cell.getAttribute("r"))[1] if cell.hasAttribute("r") else place: cell
        for place, cell in enumerate(_all(row, "c"), 1)
    }
    for column, text in enumerate(texts, 1):
        if text:
            cell = cells.setdefault(column, _new(row, "c"))
            cell.setAttribute("t", "inlineStr")  # So that =1+1 is not a formula.
            holder = cell.appendChild(_new(row, "is")).appendChild(_new(row, "t"))
            holder.appendChild(row.ownerDocument.createTextNode(text))
    for column in sorted(cells):
        cells[column].setAttribute("r", f"{get_column_letter(column)}{number}")
        row.appendChild(cells[column])
    if row.hasAttribute("spans"):
        row.removeAttribute("spans")


def _all(parent: Any, tag: str) -> list[Any]:
    return list(parent.getElementsByTagNameNS("*", tag))


def _new(beside: Any, tag: str, **attributes: str) -> Any:
    name = f"{beside.prefix}:{tag}" if beside.prefix else tag
    element = beside.ownerDocument.createElementNS(beside.namespaceURI, name)
    for field_name, value in attributes.items():
        element.setAttribute(field_name, value)
    return element

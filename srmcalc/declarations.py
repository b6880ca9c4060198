"""How a kind of problem declares its keys."""

from enum import StrEnum
from typing import NamedTuple


class Group(StrEnum):
    """The headings under which a command's help lists its options, in this order."""

    MAIN = "Options"
    TREES = "Trees"
    METHOD = "Method"
    COLUMNS = "Columns"
    NEW_ROWS = "New rows"
    QUESTIONS = "Which questions"
    FILES = "Reading files"
    OUTPUT = "Output"


class Field(NamedTuple):
    """One key of a kind of problem. It is an option of the kind's command and a keyword too."""

    key: str
    help: str
    shape: str = "NUMBER"  # What the help calls its value: FILE names one, and a flag has none.
    group: Group = Group.MAIN
    repeats: bool = False  # Whether its option may be given more than once.
    default: str = ""  # For options and keywords. A problem file states its own.
    typed_as: tuple[str, ...] | None = None  # Its options, if not --key. An argument has none.


ENCODING = Field(
    "encoding", "For a file that is not UTF-8, such as mac-roman.", "NAME", Group.FILES
)
SHEET = Field(
    "sheet", "A workbook's sheet; by default the first with a table.", "NAME", Group.FILES
)

"""The headings of a command's help, and the help that calculators share with other commands."""

from enum import StrEnum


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


ENCODING_HELP = "For a file that is not UTF-8, such as mac-roman."
SHEET_HELP = "A workbook's sheet; by default the first with a table."

"""The fields that give a problem its data."""

from srmcalc.files.fields import FILE, FLAG, Field, free_text, name_list, unread
from srmcalc.option_help import ENCODING_HELP, SHEET_HELP, Group

_COLUMNS, _NEW_ROWS, _FILES = Group.COLUMNS, Group.NEW_ROWS, Group.FILES

TABLE_FIELD = Field("data", FILE, "A CSV or .xlsx table.", typed_as=())
TEXT_FIELD = Field(
    "text", name_list("COLUMN"), "Take this column as levels.", _COLUMNS, repeats=True
)
POSITIVE_FIELD = Field("positive", free_text("LABEL"), "The positive class.", _COLUMNS)
PREDICT_FIELD = Field("predict", FILE, "A table of rows to predict.", _NEW_ROWS)
TEST_FIELD = Field("test", FILE, "A table of rows to test on.", _NEW_ROWS)
DROP_MISSING_FIELD = Field("drop_missing", FLAG, "Leave out rows with a missing value.", _FILES)
DECIMAL_FIELD = Field(
    "decimal", free_text("MARK"), "The decimal mark, . or , if it is unclear.", _FILES
)
ENCODING_FIELD = Field("encoding", free_text("NAME"), ENCODING_HELP, _FILES)
SHEET_FIELD = Field("sheet", free_text("NAME"), SHEET_HELP, _FILES)

DATA_FIELDS: tuple[Field, ...] = (
    TABLE_FIELD,
    Field("x", unread("LIST"), "A feature, in place of a file.", repeats=True),
    Field("y", unread("LIST"), "The responses, in place of a file.", repeats=True),
    Field("column", unread("NAME=LIST"), "A named feature. Repeats.", _COLUMNS, repeats=True),
    Field("target", unread("COLUMN"), "The response; by default y, or the last.", _COLUMNS),
    Field("features", unread("COLUMNS"), "By default all the others.", _COLUMNS, repeats=True),
    TEXT_FIELD,
    POSITIVE_FIELD,
    Field("weight", unread("COLUMN"), "How much each row counts.", _COLUMNS),
    Field("record", unread("PAIRS"), "A row: age=44, zone=B. Repeats.", _NEW_ROWS, repeats=True),
    PREDICT_FIELD,
    TEST_FIELD,
    DROP_MISSING_FIELD,
    DECIMAL_FIELD,
    ENCODING_FIELD,
    SHEET_FIELD,
)

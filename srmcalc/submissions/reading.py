"""Reading a class from wherever `--answers` points."""

from pathlib import Path

from srmcalc.errors import InputError
from srmcalc.problems.sets import ProblemSet, is_yaml
from srmcalc.submissions.class_table import read_class_table
from srmcalc.submissions.copies import read_copies
from srmcalc.submissions.roll import Roll


def read_class(
    path: Path, problems: ProblemSet, student_column: str | None, encoding: str | None
) -> Roll:
    if not path.is_dir() and not is_yaml(path):
        roll = read_class_table(path, problems.problems, student_column, encoding)
    elif student_column is None:
        roll = read_copies(path, problems, encoding)
    else:
        raise InputError("copies are named by their files, and have no columns.", "--student")
    if not roll.submissions:
        raise InputError("holds no student's answers.", str(path))
    return roll

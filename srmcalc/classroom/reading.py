"""Reading what a class was set, and its answers from wherever `--answers` points."""

from collections.abc import Sequence
from pathlib import Path

from srmcalc.caller import spelt
from srmcalc.classroom.class_table import read_class_table
from srmcalc.classroom.copies import read_copies
from srmcalc.classroom.homework import Version, is_a_homework, read_homework
from srmcalc.classroom.register import Register
from srmcalc.classroom.roll import Roll
from srmcalc.errors import InputError
from srmcalc.problems.sets import ProblemSet, is_yaml, read_problems


def read_what_was_set(
    paths: Sequence[Path], for_a_class: bool, encoding: str | None
) -> tuple[ProblemSet, list[Version]]:
    """Problem files; or a homework's versions, with the first student's problems."""
    if not (for_a_class and len(paths) == 1 and is_a_homework(paths[0])):
        return read_problems(paths, ids_unique_across_files=for_a_class, encoding=encoding), []
    title, _, versions = read_homework(paths[0], encoding)
    return ProblemSet(list(paths), [title], versions[0].problems), versions


def read_class(
    path: Path,
    problems: ProblemSet,
    versions: Sequence[Version],
    student_column: str | None,
    encoding: str | None,
    sheet: str | None = None,
) -> Roll:
    """Where each student has a version, `problems` are any one student's."""
    register = Register(versions) if versions else None
    if not path.is_dir() and not is_yaml(path):
        roll = read_class_table(path, problems.problems, register, student_column, encoding, sheet)
    elif student_column is None and sheet is None:
        roll = read_copies(path, problems, register, encoding)
    else:
        raise InputError(
            "copies are named by their files, and have no columns.",
            spelt("sheet") if sheet else spelt("student"),
        )
    if not roll.submissions:
        why = f" {roll.notices[-1]}" if register and roll.notices else ""
        raise InputError(f"holds no student's answers to mark.{why}", str(path))
    absent = [one.sheet for one in versions if one.student.key not in roll.submissions]
    if absent and not (path.is_file() and is_yaml(path)):
        roll.warn(f"nothing is marked for {', '.join(absent)}.", str(path))
    is_from_moodle = any(one.in_moodle for one in roll.submissions.values())
    if not (versions or is_from_moodle) and any(problem.pattern for problem in problems.problems):
        roll.warn(
            "each one_of is marked by its first value. If the sheets drew their own, mark them "
            "against the marking file that was written with them.",
            problems.name,
        )
    return roll

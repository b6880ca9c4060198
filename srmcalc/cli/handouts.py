"""The folder that `worksheet --students` writes: a sheet a student, and the marking file."""

import shlex
from dataclasses import replace
from pathlib import Path

from srmcalc import limits
from srmcalc.cli import output
from srmcalc.cli.sheets import (
    Destination,
    Written,
    key_text,
    latex_notices,
    save_texts,
    sheet_text,
    title_of,
)
from srmcalc.document import Document, Verbatim
from srmcalc.errors import InputError, Notice, counted
from srmcalc.files import saving
from srmcalc.practice.order import Order
from srmcalc.practice.versions import Versions
from srmcalc.submissions.file_names import FileNames
from srmcalc.submissions.homework import MARKING_FILE, Homework, Version, ids_of, read_homework
from srmcalc.submissions.roll import Student
from srmcalc.submissions.roster import read_roster
from srmcalc.submissions.students import lasting_label
from srmcalc.views.worksheet import homework_yaml

_SHEETS = "sheets"
_FORMATS = ("yaml", "html", "tex")  # The default first.


def write_homework(order: Order, roster: Path, to: Destination, has_own_seed: bool) -> Written:
    """In a folder that has a homework, only new students get sheets, unless it is forced."""
    if to.key_form == "yaml":
        raise InputError(f"{MARKING_FILE} is written anyway. Give a .html or .tex key.", "--key")
    students, notices = read_roster(roster, order.encoding)
    marking = to.out / MARKING_FILE
    before = read_homework(marking) if marking.exists() else None
    if before and not has_own_seed:
        order = replace(order, seed=before.seed)
    earlier = before.versions if before else []
    kept = [] if to.force else earlier
    added = _new_versions(order, students, kept, earlier)
    if kept:
        _check_is_the_same(order, kept[0], marking, notices)
    homework = Homework(title_of(order), order.seed, kept + added)

    sheets = _sheets_to_write(homework, kept, to)
    if not sheets:
        advice = "To set them all again, add --force."
        raise InputError(f"every student has a sheet in {to.out} already. {advice}", "--out")
    saving.check_not_inputs([marking, *sheets], "--out", to.inputs)
    saving.check_unused([] if to.force else sheets, "--out")
    texts = {
        path: sheet_text(path.suffix[1:], homework.title, one.problems, one)
        for path, one in sheets.items()
    }
    texts[marking] = _marking_text(homework)
    command = f"{order.command('worksheet')} {shlex.join(['--students', str(roster)])}"
    if to.key:
        papers = {one.sheet: one.problems for one in homework.versions}
        texts[to.key] = key_text(to.key_form, homework.title, papers, command)
    save_texts(texts)
    notices += [*order.problem_set.notices, *_doubts(homework, earlier)]
    notices += latex_notices(homework.versions[0].problems)
    return Written(list(texts), command, _report(sheets, homework, to), notices)


def _sheets_to_write(
    homework: Homework, kept: list[Version], to: Destination
) -> dict[Path, Version]:
    """In every format that the folder holds, so that none is left out of date or short."""
    folder = to.out / _SHEETS
    forms = [form for form in _FORMATS if form == to.form or any(folder.glob(f"*.{form}"))]
    handed_out = {version.sheet for version in kept}
    places = {
        folder / f"{version.sheet}.{form}": version
        for form in forms or _FORMATS[:1]
        for version in homework.versions
    }
    return {
        path: one for path, one in places.items() if not (one.sheet in handed_out and path.exists())
    }


def _new_versions(
    order: Order, students: list[Student], kept: list[Version], earlier: list[Version]
) -> list[Version]:
    versions = Versions(order, len(students))
    names = FileNames(version.sheet for version in earlier)
    earlier_sheets = {lasting_label(version.student): version.sheet for version in earlier}
    added = []
    for student in output.with_progress(students, len(students), "Setting"):
        label, by_name = lasting_label(student), lasting_label(Student(student.name))
        # The earlier roster may have had names alone.
        sheet = earlier_sheets.pop(label, "") or earlier_sheets.pop(by_name, "")
        if not (sheet and kept):
            added.append(Version(student, sheet or names.new(student), versions.labelled(label)))
    return added


def _check_is_the_same(order: Order, kept: Version, marking: Path, notices: list[Notice]) -> None:
    again = kept._replace(problems=Versions(order, 1).labelled(lasting_label(kept.student)))
    if ids_of(again) != ids_of(kept):
        advice = "Choose another folder, or add --force to replace it."
        raise InputError(f"{marking} is for other questions. {advice}", "--out")
    if _changed_ids(kept, again):
        message = (
            "the students already here keep their sheets, which other questions or options set."
        )
        notices.append(Notice(f"{message} To set them all again, add --force.", str(marking)))


def _changed_ids(before: Version, after: Version) -> list[str]:
    fields = {problem.id: problem.fields.as_data() for problem in before.problems}
    return [one.id for one in after.problems if fields.get(one.id) != one.fields.as_data()]


def _marking_text(homework: Homework) -> str:
    text = homework_yaml(homework)
    if len(text.encode(errors="replace")) > limits.MARKING_BYTES:
        most = limits.MARKING_BYTES // 10**6
        raise InputError(f"{MARKING_FILE} would be over the limit of {most} MB. Split the roster.")
    return text


def _doubts(homework: Homework, earlier: list[Version]) -> list[Notice]:
    first, *others = homework.versions
    doubts = []
    if others and all(version.problems == first.problems for version in others):
        doubts.append("every sheet is the same. To vary a number, write it as {one_of: [2, 3, 5]}.")
    sheets = {version.sheet: version for version in homework.versions}
    if gone := [version.sheet for version in earlier if version.sheet not in sheets]:
        doubts.append(f"these sheets are no longer marked, and can be deleted: {', '.join(gone)}.")
    changes = [_changed_ids(one, sheets[one.sheet]) for one in earlier if one.sheet in sheets]
    if ids := dict.fromkeys(name for names in changes for name in names):
        whose = counted(sum(map(bool, changes)), "student")
        doubts.append(f"{', '.join(ids)} changed for {whose}. Hand out the sheets again.")
    return list(map(Notice, doubts))


def _report(written: dict[Path, Version], homework: Homework, to: Destination) -> Document:
    marking, students = to.out / MARKING_FILE, len({one.sheet for one in written.values()})
    private = " and ".join(str(path) for path in (marking, to.key) if path)
    news = f"Wrote {counted(len(written), 'sheet')} in {to.out / _SHEETS}"
    if students < len(homework.versions):
        news += ", and left the others as they were"
    command = shlex.join(["srmcalc", "grade", str(marking), "--answers", "PATH"])
    return [f"{news}. Keep {private} to yourself. Mark with:", Verbatim([command])]

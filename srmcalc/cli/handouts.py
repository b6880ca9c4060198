"""The folder that `worksheet --students` writes: a sheet a student, and the marking file."""

import shlex
from dataclasses import replace
from pathlib import Path

from srmcalc import limits
from srmcalc.cli import output
from srmcalc.cli.sheets import Destination, Written, key_text, save_texts, sheet_text, title_of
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


def write_homework(order: Order, roster: Path, to: Destination, has_own_seed: bool) -> Written:
    """In a folder that has a homework, only new students get sheets, unless it is forced."""
    if to.key_form == "yaml":
        raise InputError(f"{MARKING_FILE} is written anyway. Give a .html or .tex key.", "--key")
    students, notices = read_roster(roster, order.encoding)
    marking = to.out / MARKING_FILE
    before = read_homework(marking) if marking.exists() else None
    order = order if has_own_seed else replace(order, seed=_default_seed(order, before))
    earlier = before.versions if before else []
    kept = [] if to.force else earlier
    added = _new_versions(order, students, kept, earlier)
    if kept:
        _check_is_the_same(order, kept[0], marking, notices)
    homework = Homework(title_of(order), order.seed, kept + added)

    places = {to.out / "sheets" / f"{one.sheet}.{to.form}": one for one in homework.versions}
    handed_out = {version.sheet for version in kept}
    sheets = {
        path: one for path, one in places.items() if not (one.sheet in handed_out and path.exists())
    }
    if not sheets:
        advice = "To set them all again, add --force."
        raise InputError(f"every student has a sheet in {to.out} already. {advice}", "--out")
    saving.check_not_inputs([marking, *sheets], "--out", to.inputs)
    saving.check_unused([] if to.force else sheets, "--out")
    texts = {
        path: sheet_text(to.form, homework.title, one.problems, one) for path, one in sheets.items()
    }
    texts[marking] = _marking_text(homework)
    command = f"{order.command('worksheet')} {shlex.join(['--students', str(roster)])}"
    if to.key:
        papers = {one.sheet: one.problems for one in homework.versions}
        texts[to.key] = key_text(to.key_form, homework.title, papers, command)
    save_texts(texts)
    notices += [*order.problem_set.notices, *_doubts(homework, earlier)]
    return Written(list(texts), command, _report(len(sheets), homework, to), notices)


def _default_seed(order: Order, before: Homework | None) -> int:
    """A tutor's whole file gives the same sheets every time, so a lost folder can be made again."""
    if before:
        return before.seed
    return 0 if order.sources and not order.count else order.seed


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
    pairs = zip(again.problems, kept.problems, strict=True)
    if any(one.fields.as_data() != other.fields.as_data() for one, other in pairs):
        message = (
            "the students already here keep their sheets, which other questions or options set."
        )
        notices.append(Notice(f"{message} To set them all again, add --force.", str(marking)))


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
    sheets = {version.sheet for version in homework.versions}
    if gone := [version.sheet for version in earlier if version.sheet not in sheets]:
        doubts.append(f"these sheets are no longer marked, and can be deleted: {', '.join(gone)}.")
    return list(map(Notice, doubts))


def _report(written: int, homework: Homework, to: Destination) -> Document:
    kept = len(homework.versions) - written
    marking = to.out / MARKING_FILE
    sentences = [f"Wrote {counted(written, 'sheet')} in {to.out / 'sheets'}"]
    sentences += [f", and left {kept:,} as they were" if kept else "", f". Keep {marking}"]
    sentences += [f" and {to.key}" if to.key else "", " to yourself. Mark with:"]
    return [
        "".join(sentences),
        Verbatim([shlex.join(["srmcalc", "grade", str(marking), "--answers", "PATH"])]),
    ]

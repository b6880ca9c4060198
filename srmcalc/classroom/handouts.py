"""A homework folder: a sheet for each student, the marking file, and any key.

It loses nothing, even if its writer is killed or is run twice at once.
"""

import re
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from msgspec import Struct
from msgspec.structs import replace
from propcache.api import cached_property

from srmcalc import limits
from srmcalc.caller import spelt, watched
from srmcalc.classroom.homework import MARKING_FILE, Homework, Version, read_homework
from srmcalc.classroom.roster import read_roster
from srmcalc.classroom.sheet_files import homework_yaml
from srmcalc.classroom.sheets import (
    Destination,
    Written,
    all_sheets_text,
    check_nothing_is_given_away,
    check_the_sources,
    key_text,
    latex_notices,
    sheet_text,
    title_of,
    unfilled_notices,
)
from srmcalc.classroom.versions import Resetting, fairness_report
from srmcalc.errors import InputError, Notice, counted
from srmcalc.files import saving
from srmcalc.practice.order import Order
from srmcalc.shell import command_line
from srmcalc.working.document import Document, Verbatim

FORMATS = ("html", "yaml", "tex")  # The default first.

_FILLED_IN = re.compile(rb"^ *answer *:(?: *\S|\s*\n +[^-#\s])", re.MULTILINE)


class Folder(Struct, dict=True):
    path: Path

    def __post_init__(self) -> None:
        self.marking, self.sheets = self.path / MARKING_FILE, self.path / "sheets"
        self.earlier = self.path / "earlier"

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Lock the folder, and clear any drafts that a killed run left."""
        # The system releases the lock if its holder is killed.
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            lock = FileLock(self.path / ".lock").acquire(blocking=False)
        except Timeout:
            message = "another run is writing this folder. Run the command again when it has ended."
            raise InputError(message, str(self.path)) from None
        except OSError as error:
            raise InputError(f"cannot be written: {error.strerror}.", str(self.path)) from None
        with lock:
            saving.remove_drafts(self.path)
            yield

    def all_sheets(self, form: str) -> Path:
        return self.path / f"all-sheets.{form}"

    def homework(self) -> Homework | None:
        return read_homework(self.marking) if self.marking.exists() else None

    def formats(self, wanted: str) -> list[str]:
        """Every format that the folder already holds, so that all are brought up to date."""
        held = [one for one in FORMATS if one == wanted or any(self.sheets.glob(f"*.{one}"))]
        return held or list(FORMATS[:1])

    def is_as_we_wrote_it(self, file: Path) -> bool:
        return self._ledger.holds(file)

    def is_filled_in(self, sheet: Path) -> bool:
        return sheet.suffix == ".yaml" and bool(_FILLED_IN.search(sheet.read_bytes()))

    def save(
        self, files: Mapping[Path, bytes], removed: list[Path], keeps_all_it_replaces: bool
    ) -> Path | None:
        """Write the files, and return the folder that what they replace was copied to, if any.

        The marking file goes last. Until then it describes the earlier homework, so the same
        command comes to the same conclusions again and finishes the job.
        """
        replaced = [path for path in (*files, *removed) if path.exists()]
        at_risk = [
            one for one in replaced if keeps_all_it_replaces or not self.is_as_we_wrote_it(one)
        ]
        archive = self._copied_to_earlier(at_risk)
        in_order = dict(sorted(files.items(), key=lambda pair: pair[0] == self.marking))
        for path in removed:
            path.unlink()
        saving.save(self._ledger.with_a_record_of(in_order) if files else {})
        return archive

    def _copied_to_earlier(self, files: list[Path]) -> Path | None:
        """Copy files to a new numbered folder, unless a run that was cut short already has."""
        numbers = [int(one.name) for one in self.earlier.glob("*") if one.name.isdecimal()]
        last = self.earlier / str(max(numbers, default=0))
        if not files:
            return None
        if all(_is_a_copy(last / self._place_of(file), file) for file in files):
            return last
        draft = saving.draft_beside(last)
        try:
            for file in files:
                (draft / self._place_of(file)).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(file, draft / self._place_of(file))
            return draft.replace(self.earlier / str(int(last.name) + 1))
        except OSError as error:
            raise InputError(f"cannot be written: {error.strerror}.", str(self.earlier)) from None

    def _place_of(self, file: Path) -> Path:
        return file.relative_to(self.path) if file.is_relative_to(self.path) else Path(file.name)

    @cached_property
    def _ledger(self) -> saving.Ledger:
        return saving.Ledger.beside(self.marking)


def _is_a_copy(copy: Path, file: Path) -> bool:
    return copy.is_file() and copy.read_bytes() == file.read_bytes()


def write_homework(
    order: Order, roster: Path, sheet: str | None, to: Destination, has_own_seed: bool
) -> Written:
    """Bring a folder up to date. Numbers that were handed out change only if it is forced."""
    folder = Folder(to.out)
    _check_key(to, folder)
    students, notices = read_roster(roster, order.encoding, sheet)
    check_the_sources(order)
    with folder.locked():
        before = folder.homework()
        if before and not has_own_seed:
            order = replace(order, seed=before.seed)
        resetting = Resetting(order, students, before, to.force)
        versions = resetting.versions(watched(students, len(students), "Setting"))
        homework = Homework(title_of(order, versions[0].problems), order.seed, versions)
        if not before or resetting.changed:
            check_nothing_is_given_away(versions[0].problems)
        words = ["--students", roster, *(["--sheet", sheet] if sheet else [])]
        command = f"{order.command('worksheet')} {command_line(words)}"

        texts = _sheets(homework, before, resetting, folder, to.form)
        texts[folder.marking] = _marking_text(homework)
        for form in (form for form in folder.formats(to.form) if form != "yaml"):
            texts[folder.all_sheets(form)] = all_sheets_text(form, homework.title, versions)
        if to.key:
            papers = {f"{one.sheet} ({one.student.name})": one.problems for one in versions}
            texts[to.key] = key_text(to.key_form, homework.title, papers, command)
        saving.check_not_inputs(texts, spelt("out"), to.inputs)
        contents = {path: text.encode(errors="replace") for path, text in texts.items()}
        files = {p: new for p, new in contents.items() if not p.exists() or p.read_bytes() != new}
        removed = [path for path in folder.sheets.glob("*") if path.stem in resetting.dropped]
        archive = folder.save(files, removed, bool(resetting.changed or resetting.dropped))
    notices += [*order.problem_set.notices, *resetting.notices, *_doubts(homework)]
    fairness = fairness_report([version.problems for version in versions], resetting.draws_dropped)
    report = [*fairness, *_report(list(files), homework, folder, to, archive)]
    return Written(list(files), command, report, notices)


def _check_key(to: Destination, folder: Folder) -> None:
    if not to.key:
        return
    if to.key_form == "yaml":
        raise InputError(
            f"{MARKING_FILE} is written anyway. Give a .html or .tex key.", spelt("key")
        )
    key = to.key.resolve()
    if any(key.is_relative_to(inner.resolve()) for inner in (folder.sheets, folder.earlier)):
        raise InputError(
            f"{to.key} is among the students' sheets. Put it in {folder.path}.", spelt("key")
        )
    if key in (folder.all_sheets(form).resolve() for form in ("html", "tex")):
        raise InputError(f"{to.key} holds the students' sheets. Choose another name.", spelt("key"))
    if not (to.force or key.is_relative_to(folder.path.resolve()) or folder.is_as_we_wrote_it(key)):
        saving.check_unused([to.key], spelt("key"))


def _sheets(
    homework: Homework, before: Homework | None, resetting: Resetting, folder: Folder, wanted: str
) -> dict[Path, str]:
    """The sheets to write: each student's in each format, except edited ones that can stay."""
    earlier = {one.sheet: one for one in before.versions} if before else {}
    texts = {}
    for form in folder.formats(wanted):
        for version in homework.versions:
            path, old = folder.sheets / f"{version.sheet}.{form}", earlier.get(version.sheet)
            is_edited = path.is_file() and not folder.is_as_we_wrote_it(path)
            may_stay = is_edited and version.sheet not in resetting.changed
            if not (may_stay and old and (folder.is_filled_in(path) or _read_alike(old, version))):
                texts[path] = sheet_text(
                    form, homework.title, version, resetting.order.problem_set.title
                )
    return texts


def _read_alike(old: Version, new: Version) -> bool:
    pairs = zip(old.problems, new.problems, strict=True)
    return old.student.name == new.student.name and all(
        a.tutors_copy == b.tutors_copy for a, b in pairs
    )


def _marking_text(homework: Homework) -> str:
    text = homework_yaml(homework)
    if len(text.encode(errors="replace")) > limits.MARKING_BYTES:
        most = limits.MARKING_BYTES // 10**6
        raise InputError(f"{MARKING_FILE} would be over the limit of {most} MB. Split the roster.")
    return text


def _doubts(homework: Homework) -> list[Notice]:
    first, *others = homework.versions
    doubts = [*latex_notices(first.problems), *unfilled_notices(first.problems)]
    if others and all(version.problems == first.problems for version in others):
        advice = "Give a number more values, as in {one_of: [2, 3, 5]} or {between: [1, 9]}."
        doubts.append(Notice(f"every sheet is the same. {advice}"))
    return doubts


def _report(
    files: list[Path], homework: Homework, folder: Folder, to: Destination, archive: Path | None
) -> Document:
    sheets = [path for path in files if path.parent == folder.sheets]
    news = f"Wrote {counted(len(sheets), 'sheet')} in {folder.sheets}"
    if not sheets:
        news = f"The sheets in {folder.sheets} are up to date"
    elif len({path.stem for path in sheets}) < len(homework.versions):
        news += ", and left the others as they were"
    kept = f" What was replaced is in {archive}." if archive else ""
    private = " and ".join(str(path) for path in (folder.marking, to.key) if path)
    command = command_line(["srmcalc", "grade", folder.marking, "--answers", "PATH"])
    whole = [str(folder.all_sheets(form)) for form in folder.formats(to.form) if form != "yaml"]
    news += f". To print them all, use {' or '.join(whole)}" if whole else ""
    return [f"{news}.{kept} Keep {private} to yourself. Mark with:", Verbatim([command])]

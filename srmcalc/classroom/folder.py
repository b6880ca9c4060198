"""A homework folder, which loses nothing even if its writer is killed or run twice at once."""

import re
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from filelock import FileLock, Timeout

from srmcalc.classroom.homework import MARKING_FILE, Homework, read_homework
from srmcalc.errors import InputError
from srmcalc.files import saving

FORMATS = ("html", "yaml", "tex")  # The default first.

_FILLED_IN = re.compile(rb"^ *answer *:(?: *\S|\s*\n +[^-#\s])", re.MULTILINE)


@dataclass
class Folder:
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

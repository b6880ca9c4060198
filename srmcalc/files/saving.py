"""Writing files: whole or not at all, and never over an input."""

import os
import shutil
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from msgspec import Struct

from srmcalc.caller import spelt
from srmcalc.errors import InputError

_DRAFT = ".srmcalc-"


def check_destination(
    path: Path,
    option: str,
    endings: Sequence[str],
    inputs: Iterable[Path] = (),
    new_folder: Path | None = None,
) -> None:
    """Refuse a file that could not, or must not, be written, before any work is done."""
    if path.suffix.lower() not in map(str.lower, endings):
        raise InputError(f"{path} must end in {' or '.join(endings)}.", option)
    if not path.parent.is_dir() and path.parent != new_folder:
        raise InputError(f"there is no folder for {path}. Create {path.parent} first.", option)
    check_not_inputs([path], option, inputs)


def check_not_inputs(paths: Iterable[Path], option: str, inputs: Iterable[Path]) -> None:
    sources = set(map(_identity, filter(Path.exists, inputs)))
    for path in filter(Path.exists, paths):
        if path.is_dir():
            raise InputError(f"{path} is a folder. Choose another name.", option)
        if _identity(path) in sources:
            message = f"{path} is one of this command's inputs. Choose another name."
            raise InputError(message, option)


def _identity(path: Path) -> tuple[int, int]:
    """A value that is the same for every link to one file."""
    status = path.stat()
    return status.st_dev, status.st_ino


def check_folder(path: Path, option: str) -> None:
    """Refuse a folder that a file stands in the way of. One that is missing is made on saving."""
    nearest = next(one for one in (path, *path.absolute().parents) if one.exists())
    if not nearest.is_dir():
        raise InputError(f"{nearest} is a file. Name a folder.", option)


def check_unused(paths: Iterable[Path], option: str) -> None:
    for path in filter(Path.exists, paths):
        raise InputError(f"{path} exists. Choose another name, or add {spelt('force')}.", option)


def draft_beside(path: Path, number: int = 0) -> Path:
    return path.with_name(f"{_DRAFT}{os.getpid()}-{number}")


def remove_drafts(folder: Path) -> None:
    """Remove the drafts that a killed run has left anywhere in a folder."""
    for draft in list(folder.rglob(f"{_DRAFT}*")):
        if draft.is_dir():
            shutil.rmtree(draft)
        else:
            draft.unlink(missing_ok=True)


def save(contents: Mapping[Path, bytes]) -> None:
    """Write each file as a draft beside its place, and move them in once all are written."""
    drafts: dict[Path, Path] = {}
    try:
        for path, content in contents.items():
            target = path.resolve()  # So that a link stays a link.
            target.parent.mkdir(parents=True, exist_ok=True)
            draft = drafts[target] = draft_beside(target, len(drafts))
            draft.write_bytes(content)
            if target.exists():
                shutil.copymode(target, draft)
        for path, draft in drafts.items():
            draft.replace(path)
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror}.", str(path)) from None
    finally:
        for draft in filter(Path.exists, drafts.values()):
            draft.unlink()


class Ledger(Struct, frozen=True):
    """The digests of files that we wrote. One that is unchanged since then holds nobody's work."""

    path: Path
    digests: frozenset[str]

    @classmethod
    def beside(cls, file: Path) -> "Ledger":
        path = file.with_name(f".{file.name}.written")
        text = path.read_text(errors="replace") if path.is_file() else ""
        return cls(path, frozenset(text.split()))

    def holds(self, file: Path) -> bool:
        return file.is_file() and _digest(file.read_bytes()) in self.digests

    def with_a_record_of(self, files: Mapping[Path, bytes]) -> dict[Path, bytes]:
        """Put the updated ledger first, so that a run that is interrupted loses no record."""
        digests = self.digests.union(map(_digest, files.values()))
        return {self.path: "\n".join(sorted(digests)).encode(), **files}


def _digest(content: bytes) -> str:
    from hashlib import sha256  # It is slow to load, and most commands write no file.

    return sha256(content).hexdigest()[:32]

"""Writing files: whole or not at all, and never over an input."""

import os
import shutil
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from srmcalc.errors import InputError


def check_destination(
    path: Path, option: str, endings: Sequence[str], inputs: Iterable[Path] = ()
) -> None:
    """Refuse a file that could not, or must not, be written, before any work is done."""
    if path.suffix.lower() not in map(str.lower, endings):
        raise InputError(f"{path} must end in {' or '.join(endings)}.", option)
    if not path.parent.is_dir():
        raise InputError(f"there is no folder for {path}. Create {path.parent} first.", option)
    if path.is_dir():
        raise InputError(f"{path} is a folder. Choose another name.", option)
    if path.exists() and any(source.exists() and path.samefile(source) for source in inputs):
        raise InputError(f"{path} is one of this command's inputs. Choose another name.", option)


def save(contents: Mapping[Path, bytes]) -> None:
    """Each file is written beside its place, and none is moved in until all have been written."""
    drafts: dict[Path, Path] = {}
    try:
        for path, content in contents.items():
            target = path.resolve()  # So that a link stays a link.
            draft = drafts[target] = target.with_name(f".srmcalc-{os.getpid()}-{len(drafts)}")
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

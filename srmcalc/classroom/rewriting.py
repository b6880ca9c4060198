"""What a sheet for everyone keeps when it is written again: its numbers and its codes."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from html import unescape
from pathlib import Path

from srmcalc import limits
from srmcalc.caller import spelt
from srmcalc.classroom.identity import Fingerprint, first_version, new_homework
from srmcalc.classroom.saved_answers import Paper, SavedAnswers, SavedProblem
from srmcalc.errors import InputError
from srmcalc.files.text import read_bytes
from srmcalc.practice.order import Order

_COMMENTS = {"html": "<!-- {} -->", "xml": "<!-- {} -->", "tex": "% {}", "yaml": "# {}"}
_SEED = re.compile(r"srmcalc drew these numbers with seed (\d{1,101})|worksheet --seed (\d{1,101})")
_IS_OURS = re.compile(r'Written by srmcalc|content="srmcalc |top/srmcalc/')
_ATTRIBUTE = re.compile(r'data-(\w+)="([^"]*)"')


def with_its_seed(text: str, form: str, order: Order) -> str:
    """A file's text, ending with the seed if the questions are the tutor's own.

    The seed of a generated paper is left out, since anyone could replay it for the answers.
    """
    if not order.sources or order.bundled or form not in _COMMENTS:
        return text
    return (
        text + _COMMENTS[form].format(f"srmcalc drew these numbers with seed {order.seed}") + "\n"
    )


def with_the_seed_of(order: Order, replaced: Sequence[Path]) -> Order:
    """The order with the seed of the files that it replaces, so that their numbers stay."""
    texts = {path: _text_of(path) for path in replaced if path.is_file() and order.sources}
    for found in filter(None, map(_SEED.search, texts.values())):
        return replace(order, seed=int(found[1] or found[2]))
    varies = order.count or any(problem.pattern for problem in order.problem_set.problems)
    for path in (path for path, text in texts.items() if varies and _IS_OURS.search(text)):
        raise InputError(
            f"{path} does not record its seed, so its numbers would change. Give the seed that it "
            "was written with, or another for new numbers.",
            spelt("seed"),
        )
    return order


def codes_for(paper: Paper, source: str, replaced: Path) -> tuple[str, dict[str, str]]:
    """The codes of a sheet's homework, and of its questions' versions by their ids.

    They are those of the sheet that it replaces, as far as that has the same questions.
    """
    earlier, kept = _questions_on(replaced), []
    with suppress(InputError):
        kept = paper.problems_answered_by(earlier)
    homework = (kept and earlier.homework) or new_homework(
        paper.title, source, list(paper.problems)
    )
    return homework, {
        one.id: earlier.problems[one.id].version if one in kept else first_version(one, homework)
        for one in paper.problems
    }


def _questions_on(sheet: Path) -> SavedAnswers:
    """The questions on an HTML sheet, read as the answers that it would save if left blank."""
    text = _text_of(sheet) if sheet.is_file() else ""
    about, *sections = [
        {name: unescape(value) for name, value in _ATTRIBUTE.findall(tag)}
        for tag in re.findall(r"<(?:article|section) data-[^>]*>", text)
    ] or [{}]
    problems = {}
    for one in sections:
        with suppress(ValueError, TypeError, KeyError):  # The file may have been edited.
            shown = Fingerprint(*json.loads(one["question"])) if "question" in one else None
            problems[one["id"]] = SavedProblem(one["numbers"], {}, [], shown)
    homework, title = about.get("homework", ""), about.get("title", "")
    return SavedAnswers("", "", "", "", homework, title, "", problems)


def _text_of(path: Path) -> str:
    return read_bytes(path, limits.MARKING_BYTES).decode(errors="replace")

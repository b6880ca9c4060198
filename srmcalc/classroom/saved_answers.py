"""The answers that an HTML sheet saves as a file, or copies as text. Both are one line of JSON."""

import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple

from srmcalc.classroom.homework import Version
from srmcalc.classroom.identity import Fingerprint, fingerprint_of, version_in_0_3_0
from srmcalc.errors import InputError
from srmcalc.problems.problem import Problem
from srmcalc.views.sheet_pages import labels_of

_VERSION = 1
_ABOUT = ("sheet", "student", "saved", "browser")
_ABOUT_SINCE_0_3_0 = ("homework", "title", "student_id")
_OPENING = re.compile(r"\W{0,20}format\W{1,9}srmcalc answers")


class AnotherHomework(InputError):
    """Some answers are sound, but are not to the paper that is being marked."""


class SavedProblem(NamedTuple):
    version: str  # The code of the question's version.
    boxes: dict[str, str]  # What was typed, under each label.
    labels: list[str]  # Those of all its boxes, in order. 0.3.0 saved none, and no fingerprint.
    fingerprint: Fingerprint | None
    times: Mapping[str, str] = MappingProxyType({})  # When each box was last changed, by its label.

    def boxes_in(self, problem: Problem) -> dict[str, tuple[str, str]]:
        """Each box's text and when it was changed, under the labels that the question has today."""
        labels, today = labels_of(problem), {}
        if not set(self.labels) <= set(labels) and len(self.labels) == len(labels):
            today = dict(zip(self.labels, labels, strict=True))  # A level's name was mended.
        return {
            today.get(label, label): (self.times.get(label, ""), self._renamed(typed, problem))
            for label, typed in self.boxes.items()
        }

    def _renamed(self, typed: str, problem: Problem) -> str:
        earlier = self.fingerprint.names if self.fingerprint else []
        for old, new in zip(earlier, fingerprint_of(problem).names, strict=False):
            if old != new and len(old) > 1:
                typed = re.sub(rf"\b{re.escape(old)}\b", new, typed, flags=re.IGNORECASE)
        return typed


class SavedAnswers(NamedTuple):
    sheet: str
    student: str
    saved: str  # When, in UTC, as text that sorts by time.
    browser: str  # A random name for one student's work, which tells it from a namesake's.
    homework: str  # Its code.
    title: str
    student_id: str  # An email or id, which the sheet for everyone asks for.
    problems: dict[str, SavedProblem]  # By their ids.


class Paper(NamedTuple):
    """The questions that a student's saved answers are checked against."""

    title: str
    problems: Sequence[Problem]
    version: Version | None = None

    def problems_answered_by(self, answers: SavedAnswers) -> list[Problem]:
        """The problems to which these are answers. Raises an error if they are another paper's."""
        shared = [one for one in self.problems if one.id in answers.problems]
        homework = self.version.homework if self.version else ""
        if not shared or (homework and answers.homework not in ("", homework)):
            name = " ".join(
                filter(None, [answers.title, answers.homework and f"({answers.homework})"])
            )
            raise AnotherHomework(
                f"these answers are to another homework{f', {name}' if name else ''}."
            )
        fitting = [one for one in shared if self._fits(answers.problems[one.id], one)]
        if homework and answers.homework:
            return fitting
        # No code says whose they are, and two homeworks may well share a question.
        if answers.homework and answers.title != self.title and not self.version:
            shown = (answers.problems[one.id].fingerprint == fingerprint_of(one) for one in shared)
            return fitting if all(shown) else []
        by_words_alone = not answers.homework and all(fingerprint_of(p).words for p in fitting)
        return [] if by_words_alone and len(fitting) < len(shared) else fitting

    def _fits(self, saved: SavedProblem, problem: Problem) -> bool:
        codes: Mapping[str, str] = self.version.question_versions if self.version else {}
        if saved.fingerprint and not codes:
            return saved.fingerprint.is_surely(fingerprint_of(problem))
        if saved.version == codes.get(problem.id):
            return True
        # The code from 0.3.0 is the same for all statements, so it cannot outweigh a later one.
        is_enough = not (saved.fingerprint or (codes and fingerprint_of(problem).words))
        return is_enough and saved.version == version_in_0_3_0(problem)


def are_saved_answers(text: str) -> bool:
    return bool(_OPENING.match(text))


def holds_saved_answers(path: Path) -> bool:
    """Whether a file is a sheet's answers, whatever it has been renamed to."""
    with path.open("rb") as file:
        opening = file.read(200).decode("ascii", "ignore").replace("\0", "")
    return path.suffix.lower() == ".json" or are_saved_answers(opening)


def parse_answers(text: str) -> SavedAnswers:
    try:
        data = json.loads(text[text.index("{") : text.rindex("}") + 1])
        if data["version"] != _VERSION:
            raise InputError("these answers were saved by a newer sheet. Upgrade srmcalc.")
        about = {key: _text(data[key]) for key in _ABOUT}
        about |= {key: _text(data.get(key, "")) for key in _ABOUT_SINCE_0_3_0}
        problems = {_text(one["id"]): _saved_problem(one) for one in data["problems"]}
        return SavedAnswers(**about, problems=problems)
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        message = "these answers are damaged or cut short. Ask the student to save them again."
        raise InputError(message) from None


def _saved_problem(data: Any) -> SavedProblem:
    fingerprint = None
    if "question" in data:
        outline, *lists = data["question"]
        fingerprint = Fingerprint(_text(outline), *(list(map(_text, one)) for one in lists))
    boxes = {label: _text(typed) for label, typed in data["boxes"].items() if _text(typed).strip()}
    labels = list(map(_text, data.get("labels", [])))
    times = {label: _text(time) for label, time in data.get("times", {}).items()}
    return SavedProblem(_text(data["numbers"]), boxes, labels, fingerprint, times)


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError
    return value

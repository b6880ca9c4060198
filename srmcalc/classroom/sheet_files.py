"""A paper as a problem file to fill in, and the seed and codes that a sheet keeps if rewritten."""

import io
import json
import re
import textwrap
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from html import unescape
from pathlib import Path
from typing import Any, ClassVar

import yaml
from msgspec.structs import replace

from srmcalc import limits
from srmcalc.caller import spelt
from srmcalc.classroom.homework import Homework, Version
from srmcalc.classroom.identity import Fingerprint, first_version, new_homework
from srmcalc.classroom.saved_answers import Paper, SavedAnswers, SavedProblem
from srmcalc.errors import InputError
from srmcalc.files.text import read_bytes
from srmcalc.maths.sentences import Sentence, Unparsed, plain_text
from srmcalc.practice.order import Order
from srmcalc.problems.problem import Problem
from srmcalc.views.characters import as_characters
from srmcalc.views.printable import printable
from srmcalc.views.problems import how_to_answer, question
from srmcalc.views.sheet_pages import WRITTEN_BY
from srmcalc.working.document import Abreast, Block, Figure, Verbatim
from srmcalc.working.layouts import drawing_of

_FOR_THE_TUTOR = "# For the tutor only. Mark with: srmcalc grade THIS-FILE --answers PATH"
_DUMPER: Any = getattr(yaml, "CSafeDumper", yaml.SafeDumper)  # The C one is quicker, but optional.
_REMEMBERED = 4_096  # Problems, which many students' sheets may share.


class _TextDumper(_DUMPER):
    """Writes YAML with no quotes round numbers, since srmcalc reads every scalar as text."""

    yaml_implicit_resolvers: ClassVar[dict[str, Any]] = {}

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_scalar(self, tag: str, value: str, style: str | None = None) -> yaml.ScalarNode:
        """Write text of several lines as a block, and quote `null`, which may be a name."""
        style = "'" if value in ("null", "~") else style
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)


def worksheet_yaml(title: str, problems: list[Problem], version: Version | None = None) -> str:
    whose = {"student": version.student.name, "sheet": version.sheet} if version else {}
    lines = ["# Type each answer after `answer:`. Several values go in order: [1/4, -0.2]."]
    lines += [f"# {WRITTEN_BY}", _as_yaml({"title": title, **whose}), "problems:"]
    return "\n".join([*lines, *map(_to_fill_in, problems)])


def marking_yaml(title: str, problems: list[Problem]) -> str:
    lines = [_FOR_THE_TUTOR, f"# {WRITTEN_BY}", _as_yaml({"title": title}), "problems:"]
    return "\n".join([*lines, *map(_in_full, problems), ""])


def homework_yaml(homework: Homework) -> str:
    code = homework.versions[0].homework
    settings = _as_yaml({"title": homework.title, "homework": code, "seed": str(homework.seed)})
    lines = [_FOR_THE_TUTOR, f"# {WRITTEN_BY}", settings, "students:"]
    for version in homework.versions:
        lines += [_as_item(version.as_data()), "  problems:"]
        lines += [textwrap.indent(_in_full(problem), "  ") for problem in version.problems]
    return "\n".join([*lines, ""])


def marking_advice(problems: list[Problem], sources: list[Problem]) -> list[str]:
    """Which file marks a sheet that was made from a tutor's own."""
    originals = {problem.id: problem.tutors_copy for problem in sources}
    if any(originals.get(problem.id) != problem.tutors_copy for problem in problems):
        return [
            "Its numbers, options or ids are not those of the source, which cannot mark it. "
            "Add --key marking.yaml for a file that can."
        ]
    if len(problems) < len(sources):
        return [
            "The source would count the problems left out as blank. "
            "Add --key marking.yaml for a file that does not."
        ]
    if any(problem.needs_the_tutors_copy for problem in problems):
        return ["It does not hold its own answers, so mark it against the source file."]
    return []


@lru_cache(_REMEMBERED)
def _to_fill_in(problem: Problem) -> str:
    return "\n".join([_as_item(problem.students_copy), *_as_comments(problem), "  answer:", ""])


@lru_cache(_REMEMBERED)
def _in_full(problem: Problem) -> str:
    return _as_item(problem.tutors_copy)


def _as_item(fields: dict[str, Any]) -> str:
    """A problem as a YAML list item, with one field on each line."""
    return "- " + textwrap.indent(_as_yaml(fields), "  ").lstrip()


def _as_yaml(fields: dict[str, Any]) -> str:
    dumper = _TextDumper(io.StringIO(), default_flow_style=None, sort_keys=False)
    node = dumper.represent_mapping("tag:yaml.org,2002:map", fields, flow_style=False)
    return yaml.serialize(node, Dumper=_TextDumper, allow_unicode=True).rstrip()


def _as_comments(problem: Problem) -> Iterator[str]:
    """The question in YAML comments, which state the settings that its fields leave unsaid."""
    blocks = [*question(replace(problem, prompt="")), *how_to_answer(problem)]
    if any(part.choices for part in problem.parts):
        blocks.append("Give the option's letter.")
    if any(part.is_marked_by_hand and part.mark for part in problem.parts):
        blocks.append("Under `answer:`, give each part a line of its own, as in `a: 0.25`.")
    return (f"  # {printable(line)}" for block in blocks for line in _lines_of(block))


def _lines_of(block: Block) -> list[str]:
    match block:
        case Verbatim(lines):
            return list(lines)
        case Abreast(figures):
            drawn = {title: _lines_of(figure) for title, figure in figures.items()}
            return [line for title, lines in drawn.items() if lines for line in (title, *lines)]
        case _ if isinstance(block, Figure) and (drawing := drawing_of(block)):
            return as_characters(drawing)
        case str() | Sentence() | Unparsed():
            return textwrap.wrap(printable(plain_text(block)), 76, break_on_hyphens=False)
    return []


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

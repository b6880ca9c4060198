"""Problem files and folders of them. A bad problem is set aside, and the rest are kept."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec import Struct, field

from srmcalc import limits
from srmcalc.caller import spelt, warn, watched
from srmcalc.errors import InputError, Notice, raise_together
from srmcalc.files.fields import Fields
from srmcalc.files.nodes import Node
from srmcalc.files.text import read_text
from srmcalc.files.yaml_reader import parse_yaml
from srmcalc.problems.problem import Problem, read_problem
from srmcalc.problems.substitution import as_0_3_0_read_it

_KEY_FROM_0_3_0 = re.compile(r"\W*For the tutor only.*\s+# Written by srmcalc 0\.3\.0\.")
_FILE_FIELDS = ("title", "student", "sheet", "problems")


class ProblemSet(Struct):
    files: list[Path]
    titles: list[str] = field(default_factory=list)  # Empty for a file that has none.
    problems: list[Problem] = field(default_factory=list)
    errors: list[InputError] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)

    @property
    def title(self) -> str:
        return self.titles[0] if len(self.titles) == 1 else ""

    def sound(self) -> list[Problem]:
        """Return the problems after giving any warnings, or raise one error for every fault."""
        warn(self.notices)
        raise_together(self.errors)
        return self.problems

    @property
    def name(self) -> str:
        return self.files[0].name if len(self.files) == 1 else f"{len(self.files)} problem files"


def read_problems(
    paths: Iterable[Path], ids_unique_across_files: bool = False, encoding: str | None = None
) -> ProblemSet:
    found = ProblemSet(problem_files(paths))
    places: dict[str, str] = {}
    for path in found.files:
        if not ids_unique_across_files:
            places.clear()
        try:
            text, notices = read_text(path, limits.YAML_BYTES, encoding)
            title, nodes = problem_nodes(text, path)
        except InputError as error:
            found.errors.append(error)
            continue
        if _KEY_FROM_0_3_0.match(text):
            nodes = list(map(as_0_3_0_read_it, nodes))
        found.notices += notices
        found.titles.append(title)
        for number, node in enumerate(watched(nodes, len(nodes), "Solving"), 1):
            try:
                problem = read_problem(node, default_id=str(number))
                if first := places.get(problem.id.casefold()):
                    message = f"the id {problem.id} is already used at {first}. Rename one."
                    raise InputError(message, node.where)
            except InputError as error:
                found.errors.append(error)
            else:
                places[problem.id.casefold()] = node.where
                found.problems.append(problem)
    return found


def problem_files(paths: Iterable[Path]) -> list[Path]:
    files = [file for path in paths for file in _yaml_files(path)]
    return list({file.absolute(): file for file in files}.values())


def problem_nodes(text: str, path: Path) -> tuple[str, list[Node]]:
    root = parse_yaml(text, path)
    if not isinstance(root.content, dict):
        raise InputError("a problem file starts with `problems:`, then the list.", root.where)
    if "students" in root.content and "problems" not in root.content:
        message = (
            f"this has a version for each student. Give it alone to grade, with {spelt('answers')}."
        )
        raise InputError(message, str(path))
    # Any other key may stand at the top to hold an anchor.
    entries = {
        name: node
        for name, node in root.mapping.items()
        if name in _FILE_FIELDS or not node.anchored
    }
    fields = Fields.from_node(Node(entries, root.where), _FILE_FIELDS)
    with fields.reading("problems") as problems:
        if not isinstance(problems.content, list) or not problems.items:
            raise InputError("problems must be a list. Start each one with `- id:`.")
        return fields.text("title"), problems.items


def is_yaml(path: Path) -> bool:
    return path.suffix.lower() in (".yaml", ".yml")


def visible_files(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.rglob("*")):
        if path.is_file() and not any(part[0] == "." for part in path.relative_to(folder).parts):
            yield path


def _yaml_files(path: Path) -> list[Path]:
    files = list(filter(is_yaml, visible_files(path))) if path.is_dir() else [path]
    if not files:
        raise InputError("this folder holds no .yaml file.", str(path))
    return files

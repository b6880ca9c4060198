"""A class's answers, from a table or a folder of YAML copies. Nothing is dropped unreported."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from srmcalc.errors import InputError, suggestion
from srmcalc.files.nodes import Node
from srmcalc.files.tables import TableFile, read_table, row_naming_most
from srmcalc.problems.fields import Fields, plain_key
from srmcalc.problems.problem import Problem
from srmcalc.problems.sets import is_yaml, read_problem_nodes, visible_files

Column = tuple[Problem, str | None]  # With the quantity, where the column holds only one.

_NAME_HEADINGS = ("student", "name")
_DATE = re.compile(r"\d{1,2}[-/.]\d{1,2}[-/.]\d{4}|\d{4}-\d\d-\d\d|\d+[-. ]+[A-Z][a-z]{2}")


@dataclass(frozen=True)
class Submission:
    student: str | None
    answers: dict[Problem, Node]
    decimal_comma: bool = False


@dataclass
class Roll:
    submissions: dict[str, Submission] = field(default_factory=dict)
    warnings: list[InputError] = field(default_factory=list)

    def warn(self, message: str, where: str) -> None:
        self.warnings.append(InputError(message, where))

    def enter(
        self, name: str, answers: dict[Problem, Node], where: str, decimal_comma: bool = False
    ) -> None:
        if not name or name.casefold() in self.submissions:
            fault = f"{name} appears more than once" if name else "there is no student's name"
            name = f"{name or 'unnamed'} ({where})"
            self.warn(f"{fault}. These answers are marked as {name}.", where)
        self.submissions[name.casefold()] = Submission(name, answers, decimal_comma)


def own_answers(problems: Sequence[Problem]) -> Submission:
    return Submission(None, {problem: problem.answer for problem in problems if problem.answer})


def read_class(path: Path, problems: Sequence[Problem]) -> Roll:
    roll = Roll()
    if path.is_dir() or is_yaml(path):
        by_id = {problem.id.casefold(): problem for problem in problems}
        files = list(visible_files(path)) if path.is_dir() else [path]
        stems = Counter(file.stem for file in files if is_yaml(file))
        for file in files:
            if is_yaml(file):
                # With a folder a student, every copy has the same name.
                name = (
                    file.parent.name if stems[file.stem] > 1 and file.parent != path else file.stem
                )
                roll.enter(name, _copied_answers(file, by_id, roll), str(file))
            else:
                roll.warn("is not a .yaml file, so it is not marked.", str(file))
    else:
        _read_class_table(path, problems, roll)
    if not roll.submissions:
        raise InputError("holds no student's answers.", str(path))
    return roll


def _copied_answers(path: Path, by_id: dict[str, Problem], roll: Roll) -> dict[Problem, Node]:
    """Only ids and answers are read, so a copy cannot change the problem."""
    try:
        _, nodes = read_problem_nodes(path)
    except InputError as error:
        roll.warnings.append(error)
        return dict.fromkeys(by_id.values(), Node("", error.where, error))
    answers: dict[Problem, Node] = {}
    for number, node in enumerate(nodes, 1):
        entries = node.content if isinstance(node.content, dict) else {}
        fields = Fields({plain_key(key): value for key, value in entries.items()}, node.where)
        name = str(fields["id"].content).strip() if "id" in fields else str(number)
        problem, fault = by_id.get(name.casefold()), node.fault
        if not problem:
            roll.warn(f"the id {name} matches no problem. {_nearest(name, by_id)}", node.where)
            continue
        if problem in answers:
            fault = InputError(f"the id {name} is answered twice. Keep one.", node.where)
        if fault:
            roll.warnings.append(fault)
            answers[problem] = Node("", node.where, fault)
        elif "answer" in fields:
            answers[problem] = fields["answer"]
        else:
            roll.warn(f"{name} has no `answer:` line, so it is blank.", node.where)
    return answers


def _read_class_table(path: Path, problems: Sequence[Problem], roll: Roll) -> None:
    by_id = {problem.id.casefold(): problem for problem in problems}

    def column_for(heading: str) -> Column | None:
        if problem := by_id.get(heading.casefold()):
            return problem, None
        name, _, label = heading.rpartition(".")
        problem = by_id.get(name.strip().casefold())
        quantity = problem.quantity_named(label) if problem else None
        return (problem, quantity) if problem and quantity else None

    def headings_in(cells: list[str]) -> int:
        return len(set(map(column_for, cells)) - {None}) if len(cells) > 1 else 0

    table = read_table(path, row_naming_most(headings_in))
    columns = [column_for(heading) for heading in table.header]
    if len(columns) < 2 or not any(columns):
        raise InputError(
            "no row holds the problems' ids. Head the first column `student`, and the others "
            f"with ids, such as {problems[0].id}.",
            str(path),
        )
    # The first column names the student, unless it holds answers or unheaded row numbers.
    named = [i for i, heading in enumerate(table.header) if heading.lower() in _NAME_HEADINGS]
    unmatched = [index for index, column in enumerate(columns) if not column]
    name_index = (named or unmatched or [0])[0] if columns[0] or not table.header[0] else 0
    columns[name_index] = None
    _check_columns(table, columns, name_index, problems, roll)
    for line, cells in table.rows:
        padded = cells + [""] * (len(columns) - len(cells))
        answers = _row_answers(padded, columns, table.where(line), roll)
        roll.enter(padded[name_index], answers, table.where(line), table.separator == ";")


def _check_columns(
    table: TableFile,
    columns: list[Column | None],
    name_index: int,
    problems: Sequence[Problem],
    roll: Roll,
) -> None:
    where = table.where(table.header_line)
    by_id = {problem.id: problem for problem in problems}
    covered: set[Column] = set()
    for index, (heading, column) in enumerate(zip(table.header, columns, strict=True)):
        if column:
            problem, quantity = column
            parts = {(problem, part) for part in ([quantity] if quantity else problem.ask)}
            if parts & covered:
                raise InputError(f"two columns answer {heading}. Remove one.", where)
            covered |= parts
        elif index != name_index:
            label = heading or f"number {index + 1}"
            roll.warn(f"the column {label} matches no problem. {_nearest(heading, by_id)}", where)
    for problem in problems:
        for quantity in problem.ask:
            if (problem, quantity) not in covered:
                heading = f"{problem.id}.{quantity}" if problem.ask[1:] else problem.id
                roll.warn(f"no column is headed {heading}, so it is blank for everyone.", where)


def _row_answers(
    cells: list[str], columns: list[Column | None], where: str, roll: Roll
) -> dict[Problem, Node]:
    if len(cells) > len(columns):
        fault = InputError(
            f"this row has {len(cells)} cells under {len(columns)} headings, so they cannot be "
            "matched. Put double quotes round any answer that holds the separator.",
            where,
        )
        roll.warnings.append(fault)
        return {column[0]: Node("", where, fault) for column in columns if column}
    answers: dict[Problem, Node] = {}
    for cell, column in zip(cells, columns, strict=True):
        if column:
            problem, quantity = column
            node = Node(cell, where, _date_fault(cell, where))
            if quantity:
                answers.setdefault(problem, Node({}, where)).mapping[quantity] = node
            else:
                answers[problem] = node
    return answers


def _date_fault(cell: str, where: str) -> InputError | None:
    if not _DATE.fullmatch(cell):
        return None
    return InputError("a spreadsheet has made this fraction a date. Format it as text.", where)


def _nearest(name: str, by_id: dict[str, Problem]) -> str:
    return suggestion(name, (problem.id for problem in by_id.values()))

"""The files that students hand in. In a copy of a YAML sheet, only ids and answers count."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from srmcalc import limits
from srmcalc.answers.scopes import scope_headed
from srmcalc.classroom.hand_ins import enter_saved_answers, paper_of
from srmcalc.classroom.identity import fingerprint_in, fingerprint_of
from srmcalc.classroom.register import Register
from srmcalc.classroom.roll import Roll, in_order, nearest_id
from srmcalc.classroom.saved_answers import Paper, holds_saved_answers
from srmcalc.errors import InputError
from srmcalc.files.fields import folded_name
from srmcalc.files.nodes import Node, plain_data
from srmcalc.files.text import at_line, read_text
from srmcalc.files.yaml_reader import parse_yaml
from srmcalc.marking.results import Student
from srmcalc.problems.problem import Problem
from srmcalc.problems.sets import ProblemSet, is_yaml, problem_nodes, visible_files

_MOODLE_FOLDER = re.compile(r"_[0-9]+_assignsubmission_file_?$")
_NOT_THE_QUESTION = ("id", "answer", "prompt", "points", "tolerance", "parts")
_LIST_ITEM = re.compile(r"( *)- ")
_ID = re.compile(r"^[-\s{]*id *: *['\"]?([^'\",}#\n]*)", re.IGNORECASE | re.MULTILINE)
_SHEET = re.compile(r"^sheet: *(\S+)", re.MULTILINE)
_ANSWER = re.compile(r"^[ \t]*answer *:(.*)", re.IGNORECASE | re.MULTILINE)
_LINE_OF_AN_ANSWER = re.compile(r"^ *(?:answer|\(?[a-z]\)?) *:.*[^\W\d]{3}.*", re.MULTILINE)


def read_copies(
    path: Path, problems: ProblemSet, register: Register | None, encoding: str | None
) -> Roll:
    """Read one copy, or a folder of copies, or a folder with a folder for each student."""
    roll = Roll()
    files = list(visible_files(path)) if path.is_dir() else [path]
    saved = list(filter(holds_saved_answers, files))
    copies = [file for file in files if is_yaml(file) and file not in saved]
    for file in files:
        if file not in (*saved, *copies):
            roll.warn("is not saved answers or a .yaml copy, so it is not marked.", str(file))
    enter_saved_answers(saved, path, Paper(problems.title, problems.problems), register, roll)
    names = _names_in(path, copies, roll) if path.is_dir() else [_name_of(path, problems)]
    for name, file in zip(names, copies, strict=False):
        student, paper = Student(name), Paper(problems.title, problems.problems)
        if register:
            try:
                version = register.find(student, [file.stem, _sheet_named(file, encoding)])
            except InputError as error:
                advice = "The copy is not marked. Give it the name of the student's own sheet."
                roll.warn(f"{error.message} {advice}", str(file))
                continue
            student, paper = version.student, paper_of(version, paper.title)
        roll.enter(
            student, in_order(paper.problems, _answers(file, paper, encoding, roll)), str(file)
        )
    return roll


def _sheet_named(copy: Path, encoding: str | None) -> str:
    """The name on a copy's `sheet:` line, which says whose it is even if its file is renamed."""
    found = _SHEET.search(read_text(copy, limits.YAML_BYTES, encoding).content)
    return found[1] if found else ""


def _name_of(copy: Path, problems: ProblemSet) -> str:
    """The student's name for a copy: its file's, or its folder's if it has the sheet's name."""
    keeps_its_name = any(copy.stem == file.stem for file in problems.files)
    return copy.absolute().parent.name if keeps_its_name else copy.stem


def _names_in(folder: Path, copies: list[Path], roll: Roll) -> Iterator[str]:
    """A name for each copy: the outermost inner folder that holds it alone, or else its own."""
    paths = [copy.relative_to(folder) for copy in copies]
    copies_under = Counter(parent for path in paths for parent in path.parents)
    for path in paths:
        inner_folders = list(reversed(path.parents))[1:]
        if own := next((inner for inner in inner_folders if copies_under[inner] == 1), None):
            yield _MOODLE_FOLDER.sub("", own.name)
        elif inner_folders:
            name = path.with_suffix("").as_posix()
            roll.warn(f"shares its folder with another copy. It is marked as {name}.", str(path))
            yield name
        else:
            yield path.stem


def _answers(path: Path, paper: Paper, encoding: str | None, roll: Roll) -> dict[Problem, Node]:
    problems = paper.problems
    try:
        title, nodes = _problem_nodes(path, problems, encoding, roll)
    except InputError as error:
        roll.warn(error.message, error.where)
        return dict.fromkeys(problems, Node("", error.where, error))
    by_id = {problem.id.casefold(): problem for problem in problems}
    answers: dict[Problem, Node] = {}
    changed, seen = [], set()
    for number, node in enumerate(nodes, 1):
        content = node.content if isinstance(node.content, dict) else {}
        entries = {folded_name(key): value for key, value in content.items()}
        name = str(entries["id"].content).strip() if "id" in entries else str(number)
        problem, fault = by_id.get(name.casefold()), node.fault
        seen.add(name.casefold())
        if not problem:
            roll.warn(f"the id {name} matches no problem. {nearest_id(name, problems)}", node.where)
            continue
        if problem in answers:
            fault = InputError(f"the id {name} is answered twice. Keep one.", node.where)
        if fault:
            roll.warn(fault.message, fault.where)
            answers[problem] = Node("", node.where, fault)
        elif "answer" in entries:
            answers[problem] = _with_lines_beside_it(entries, problem)
        else:
            roll.warn(f"{name} has no `answer:` line, so it is blank.", node.where)
        if not fault and _asks_something_else(entries, problem):
            changed.append(name)
            is_answered = problem in answers and plain_data(answers[problem])
            if is_answered and _may_be_as_handed_out(problem, paper, title):
                fault = InputError("this answers another version of the question.", node.where)
                answers[problem] = replace(answers[problem], fault=fault)
    if lacking := [problem.id for problem in problems if problem.id.casefold() not in seen]:
        roll.warn(
            f"this copy has no {', '.join(lacking)}, which the set counts as blank.", str(path)
        )
    if changed:
        roll.warn(
            f"this copy's questions differ from the set's in {', '.join(changed)}. "
            "Is it a copy of another sheet?",
            str(path),
        )
    return answers


def _may_be_as_handed_out(problem: Problem, paper: Paper, title: str) -> bool:
    """Whether a changed question may come from another sheet, and not from the student's edits.

    If it cannot, the answer is marked against the numbers that were set.
    """
    has_letters = any(part.choices for part in problem.parts) or fingerprint_of(problem).words
    return bool(paper.version or problem.pattern or has_letters or title not in ("", paper.title))


def _with_lines_beside_it(entries: dict[str, Node], problem: Problem) -> Node:
    """The answer, with any lines such as `b: 0.75` that were not indented under it."""
    answer, own_keys = entries["answer"], set(map(folded_name, problem.tutors_copy))
    others = (key for key in entries if key not in (*own_keys, "answer"))
    lines = {key: entries[key] for key in others if scope_headed(key, problem)}
    return Node({"": answer, **lines}, answer.where) if lines else answer


def _asks_something_else(entries: dict[str, Node], problem: Problem) -> bool:
    """Whether a copy's question differs from the one that was set in more than its wording."""
    originals = [
        {folded_name(key): value for key, value in original.items()}
        for original in (problem.fields.as_data(), problem.tutors_copy, problem.students_copy)
    ]
    differing = {
        key: plain_data(node)
        for key, node in entries.items()
        if key not in _NOT_THE_QUESTION
        and (key == "choices" or any(key in one for one in originals))
        and _outline(plain_data(node)) not in (_outline(one.get(key)) for one in originals)
    }
    shown = originals[-1] | differing
    return bool(differing) and not fingerprint_in(shown).is_surely(fingerprint_of(problem))


def _outline(data: Any) -> str:
    """Data as text, without the spaces, brackets and quotes that an editor may change."""
    return re.sub(r"[\s'\"\[\]{}()]", "", str(data)).casefold()


def _problem_nodes(
    path: Path, problems: Sequence[Problem], encoding: str | None, roll: Roll
) -> tuple[str, list[Node]]:
    text, notices = read_text(path, limits.YAML_BYTES, encoding)
    roll.notices += notices
    if any(part.is_marked_by_hand for problem in problems for part in problem.parts):
        # In prose, `tree #2` starts no comment. YAML passes over the full-width sign.
        text = _LINE_OF_AN_ANSWER.sub(lambda line: line[0].replace("#", "＃"), text)
    try:
        return problem_nodes(text, path)
    except InputError as error:
        nodes = [_problem_on_its_own(part, path, line) for line, part in _parts(text)]
        if not nodes:
            raise
        roll.warn(f"{error.message} Each problem in this copy was read on its own.", error.where)
        return "", nodes


def _parts(text: str) -> Iterator[tuple[int, str]]:
    """Each problem's first line number, and its text."""
    lines = text.splitlines()
    items = [(index, item) for index, line in enumerate(lines) if (item := _LIST_ITEM.match(line))]
    starts = [index for index, item in items if item[1] == items[0][1][1]]
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=False):
        yield start + 1, "\n".join(lines[start:end])


def _problem_on_its_own(text: str, path: Path, line: int) -> Node:
    """Read one problem of a broken copy. If YAML cannot, the answer is the rest of its line."""
    where = at_line(path, line)
    try:
        return parse_yaml(text, path, line).items[0]
    except InputError as error:
        name, answer = _ID.search(text), _ANSWER.search(text)
        entries = {"id": Node(name[1], where)} if name else {}
        typed = answer[1].partition(" #")[0].strip() if answer else ""
        entries["answer"] = Node(typed, error.where, None if typed else error)
        return Node(entries, where)

"""A paper as a problem file to fill in, as a page to print, and as a key."""

import io
import textwrap
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import yaml

from srmcalc import __version__
from srmcalc.document import Heading
from srmcalc.notation.sentences import Sentence, Template, plain_text
from srmcalc.problems.problem import Problem
from srmcalc.views.html import page
from srmcalc.views.problems import question, solution
from srmcalc.views.safety import printable

_WRITTEN_BY = f"Written by srmcalc {__version__}."
_RULED_LINE = "_" * 28


class _TextDumper(yaml.SafeDumper):
    """srmcalc reads every scalar as text, so none needs quotes to stop it being a number."""

    yaml_implicit_resolvers = {}  # noqa: RUF012

    def ignore_aliases(self, data: Any) -> bool:
        return True


def worksheet_yaml(title: str, problems: list[Problem]) -> str:
    lines = ["# Type each answer after `answer:`. Several values go in order: [1/4, -0.2]."]
    lines += [f"# {_WRITTEN_BY}", _as_yaml({"title": title}), "problems:"]
    for problem in problems:
        lines += [_as_item(problem.students_copy), *_as_comments(problem), "  answer:", ""]
    return "\n".join(lines)


def marking_yaml(title: str, problems: list[Problem]) -> str:
    lines = ["# For the tutor only. Mark with: srmcalc grade THIS-FILE --answers PATH"]
    lines += [f"# {_WRITTEN_BY}", _as_yaml({"title": title}), "problems:"]
    return "\n".join([*lines, *(_as_item(problem.tutors_copy) for problem in problems), ""])


def marking_advice(problems: list[Problem], sources: list[Problem]) -> list[str]:
    """Which file marks a sheet that was made from a tutor's own."""
    originals = {problem.id: problem.tutors_copy for problem in sources}
    if any(originals.get(problem.id) != problem.tutors_copy for problem in problems):
        return [
            "Its options or ids are not those of the source, which therefore cannot mark it. "
            "Add --key marking.yaml for a file that can."
        ]
    if len(problems) < len(sources):
        return [
            "The source would count the problems left out as blank. "
            "Add --key marking.yaml for a file that does not."
        ]
    if any(problem.subject.needs_the_tutors_copy for problem in problems):
        return ["It does not say which statements are true, so mark it against the source file."]
    return []


def _as_item(fields: dict[str, Any]) -> str:
    """A key to a line, so that more lines can follow. Short lists within stay on one line."""
    return "- " + textwrap.indent(_as_yaml(fields), "  ").lstrip()


def _as_yaml(fields: dict[str, Any]) -> str:
    dumper = _TextDumper(io.StringIO(), default_flow_style=None, sort_keys=False)
    node = dumper.represent_mapping("tag:yaml.org,2002:map", fields, flow_style=False)
    return yaml.serialize(node, Dumper=_TextDumper, allow_unicode=True).rstrip()


def _as_comments(problem: Problem) -> Iterator[str]:
    """The question's sentences, which state the conventions that its keys leave to defaults."""
    blocks = question(replace(problem, prompt=""))
    sentences = [
        plain_text(block) for block in blocks if isinstance(block, str | Sentence | Template)
    ]
    if problem.choices:
        sentences.append("Give the letter.")
    plain = printable(" ".join(sentences))
    return (f"  # {line}" for line in textwrap.wrap(plain, 76, break_on_hyphens=False))


def worksheet_page(title: str, problems: list[Problem]) -> str:
    sections = [
        [Heading(problem.id), *question(problem), f"Answer: {_RULED_LINE}"] for problem in problems
    ]
    instructions = "Answer exactly, or to at least three figures and the nearest unit. Log is ln."
    return page(title, [f"Name: {_RULED_LINE}", f"{instructions} {_WRITTEN_BY}"], sections)


def key_page(title: str, problems: list[Problem], command: str) -> str:
    sections = [solution(problem) for problem in problems]
    return page(f"Key: {title}", [f"{_WRITTEN_BY} These questions come from: {command}"], sections)

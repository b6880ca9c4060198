"""A paper as a problem file to fill in, as a page to print, and as a key."""

import textwrap
from collections.abc import Iterator
from typing import Any

import yaml

from srmcalc.exact.writing import DEFAULT_DIGITS
from srmcalc.practice.paper import Question
from srmcalc.problems.concepts import Concept
from srmcalc.problems.problem import Problem
from srmcalc.views.document import Heading, literal, spans
from srmcalc.views.html import page
from srmcalc.views.problems import solution
from srmcalc.views.questions import question

_RULED_LINE = "_" * 28


class _TextDumper(yaml.SafeDumper):
    """srmcalc reads every scalar as text, so none needs quotes to stop it being a number."""

    yaml_implicit_resolvers = {}  # noqa: RUF012

    def ignore_aliases(self, data: Any) -> bool:
        return True


def worksheet_yaml(title: str, paper: list[Question]) -> str:
    lines = [
        "# Type each answer after `answer:`. Several values go in order: [1/4, -0.2].",
        yaml.safe_dump({"title": title}).strip(),
        "problems:",
    ]
    for one in paper:
        text = yaml.dump(
            [one.problem.fields.as_data()],
            Dumper=_TextDumper,
            sort_keys=False,
            default_flow_style=None,
            allow_unicode=True,
        )
        lines += [text.rstrip(), *_as_comments(one.problem), "  answer:", ""]
    return "\n".join(lines)


def _as_comments(problem: Problem) -> Iterator[str]:
    """The question's sentences, which state the conventions that its keys leave to defaults."""
    sentences = [block for block in question(problem) if isinstance(block, str)]
    sentences = sentences[bool(problem.prompt) :]
    if isinstance(problem.subject, Concept):
        sentences.append("From the top, they are I, II and so on.")
    text = " ".join([*sentences, "Give the letter." * bool(problem.choices)])
    plain = "".join(piece for piece, _ in spans(text))
    return (f"  # {line}" for line in textwrap.wrap(plain, 76, break_on_hyphens=False))


def worksheet_page(title: str, paper: list[Question]) -> str:
    sections = [
        [Heading(literal(one.problem.id)), *question(one.problem), f"Answer: {_RULED_LINE}"]
        for one in paper
    ]
    instructions = "Answer exactly, or to at least three figures and the nearest unit. Log is ln."
    return page(title, [f"Name: {_RULED_LINE}", instructions], sections)


def key_page(title: str, paper: list[Question], command: str) -> str:
    sections = [solution(one.problem, DEFAULT_DIGITS) for one in paper]
    return page(f"Key: {title}", [literal(f"These questions come from: {command}")], sections)

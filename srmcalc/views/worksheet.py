"""A paper as a problem file to fill in, as a page to print, and as a key."""

from typing import Any

import yaml

from srmcalc.exact.writing import DEFAULT_DIGITS
from srmcalc.files.nodes import plain_data
from srmcalc.practice.paper import Question
from srmcalc.views.document import Heading, literal, spans
from srmcalc.views.html import page
from srmcalc.views.problems import solution
from srmcalc.views.questions import question, request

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
        fields = {key: plain_data(node) for key, node in one.problem.fields.nodes.items()}
        text = yaml.dump(
            [fields],
            Dumper=_TextDumper,
            sort_keys=False,
            default_flow_style=None,
            allow_unicode=True,
        )
        task = "".join(piece for piece, _ in spans(request(one.problem)))
        reminder = " Give the letter." * bool(one.problem.choices)
        lines += [f"{text}  # {task}{reminder}", "  answer:", ""]
    return "\n".join(lines)


def worksheet_page(title: str, paper: list[Question]) -> str:
    sections = [
        [Heading(literal(one.problem.id)), *question(one.problem), f"Answer: {_RULED_LINE}"]
        for one in paper
    ]
    instructions = "Give exact values, or at least three significant figures. Logs are natural."
    return page(title, [f"Name: {_RULED_LINE}", instructions], sections)


def key_page(title: str, paper: list[Question], command: str) -> str:
    sections = [solution(one.problem, DEFAULT_DIGITS) for one in paper]
    return page(f"Key: {title}", [literal(f"These questions come from: {command}")], sections)

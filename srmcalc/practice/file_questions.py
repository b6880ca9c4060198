"""Questions taken from problem files, with their answers left behind."""

from collections.abc import Collection, Iterable
from pathlib import Path
from random import Random

from srmcalc.errors import InputError
from srmcalc.files.nodes import plain_data
from srmcalc.practice.generator import Spec
from srmcalc.problems.concepts import Concept, bank
from srmcalc.problems.problem import Problem
from srmcalc.problems.rounds import Rounds
from srmcalc.problems.sets import read_problems


def specs_from_files(
    paths: Iterable[Path], topics: Collection[str], srm: bool, count: int, random: Random
) -> list[Spec]:
    """Up to `count` of the problems, in the files' order. No `topics` means any."""
    found = read_problems(paths)
    if found.errors:
        raise found.errors[0]
    problems = [
        problem
        for problem in found.problems
        if (not topics or problem.subject.topic in topics)
        and (not srm or _is_in_srm_reading(problem))
    ]
    if not problems:
        raise InputError("no problem there fits --topic and --srm. Leave them out.", "--from")
    picked = sorted(random.sample(range(len(problems)), min(count, len(problems))))
    specs = [_without_answers(problems[index]) for index in picked]
    if len({spec["id"].casefold() for spec in specs}) < len(specs):
        return [spec | {"id": f"{spec['id']}-{number}"} for number, spec in enumerate(specs, 1)]
    return specs


def _is_in_srm_reading(problem: Problem) -> bool:
    subject = problem.subject
    if isinstance(subject, Concept):
        return all(statement.in_srm_reading for statement in subject.statements)
    is_plain = not isinstance(subject, Rounds) or subject.run.plan.method.name == "plain"
    return subject.loss.name == "squared" and is_plain


def _without_answers(problem: Problem) -> Spec:
    fields = problem.fields.as_data()
    spec = {"id": problem.id} | {k: v for k, v in fields.items() if k not in ("id", "answer")}
    if isinstance(problem.subject, Concept):
        nodes = problem.fields["statements"].items
        spec["statements"] = [
            {"id": one.id, "text": one.text} if bank().get(one.id) == one else plain_data(node)
            for one, node in zip(problem.subject.statements, nodes, strict=True)
        ]
    return spec

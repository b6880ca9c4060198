"""Questions taken from problem files, with their answers left behind."""

from collections.abc import Collection
from random import Random

from srmcalc import limits
from srmcalc.errors import InputError
from srmcalc.kinds.generator import Spec
from srmcalc.problems.sets import ProblemSet


def specs_from_files(
    found: ProblemSet, topics: Collection[str], srm: bool, count: int | None, random: Random
) -> list[Spec]:
    """Up to `count` of the problems, or all, in the files' order. No `topics` means any."""
    if found.errors:
        raise found.errors[0]
    problems = [
        problem
        for problem in found.problems
        if (not topics or problem.subject.topic in topics)
        and (not srm or problem.subject.is_in_srm_reading)
    ]
    if not problems:
        raise InputError("no problem there fits --topic and --srm. Leave them out.")
    if count is None and len(problems) > limits.QUESTIONS:
        most = limits.QUESTIONS
        message = f"its {len(problems):,} problems are over the limit of {most}. Add --count."
        raise InputError(message, "--from")
    if count is not None and count < len(problems):
        problems = [problems[index] for index in sorted(random.sample(range(len(problems)), count))]
    specs = [problem.tutors_copy for problem in problems]
    if len({spec["id"].casefold() for spec in specs}) < len(specs):
        return [spec | {"id": f"{spec['id']}-{number}"} for number, spec in enumerate(specs, 1)]
    return specs

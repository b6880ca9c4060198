"""Which of the problems in some files a paper takes."""

from random import Random

from srmcalc import limits
from srmcalc.caller import spelt
from srmcalc.errors import InputError
from srmcalc.practice.order import Order
from srmcalc.problems.problem import Problem


def chosen_problems(order: Order, random: Random) -> dict[str, Problem]:
    """Up to the order's count, or all, in the files' order and under ids that are distinct."""
    found, srm, count = order.problem_set, order.srm, order.count
    topics = {slot.topic for slot in order.slots}
    if found.errors:
        raise found.errors[0]
    problems = [
        problem
        for problem in found.problems
        if (not topics or problem.subject.topic in topics)
        and (not srm or problem.subject.is_in_srm_reading)
    ]
    if not problems:
        raise InputError(
            f"no problem there fits {spelt('topic')} and {spelt('srm')}. Leave them out."
        )
    if count is None and len(problems) > limits.QUESTIONS:
        most = limits.QUESTIONS
        message = f"its {len(problems):,} problems are over the limit of {most}."
        raise InputError(f"{message} Add {spelt('count')}.", spelt("from"))
    if count is not None and count < len(problems):
        problems = [problems[index] for index in sorted(random.sample(range(len(problems)), count))]
    if len({problem.id.casefold() for problem in problems}) < len(problems):
        return {f"{problem.id}-{number}": problem for number, problem in enumerate(problems, 1)}
    return {problem.id: problem for problem in problems}

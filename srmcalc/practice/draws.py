"""Which of a tutor's problems a paper takes, and the numbers that are drawn for them."""

from collections.abc import Hashable
from random import Random

from srmcalc import limits
from srmcalc.caller import spelt
from srmcalc.errors import InputError, Notice
from srmcalc.files.fields import Node, plain_data
from srmcalc.kinds.generator import Spec
from srmcalc.marking.keys import keys_of
from srmcalc.practice.order import Order
from srmcalc.problems.one_of import drawn
from srmcalc.problems.problem import Problem, read_problem

_TRIES = 200

Picks = dict[Hashable, int]  # The place drawn in each list.


class Draws:
    """Any number of papers from the same problems. Each distinct draw is solved once."""

    def __init__(self, problems: dict[str, Problem], notices: list[Notice]):
        self.problems, self.notices = problems, notices
        self._solved: dict[str, Problem | None] = {}

    def paper(self, seed: str) -> list[Spec]:
        """Draw a paper. Each problem has its own dice, so that correcting one changes no other."""
        settled: Picks = {}
        return [
            self._sound_draw(problem, Random(f"{seed} {name}"), settled).tutors_copy | {"id": name}
            for name, problem in self.problems.items()
        ]

    def _sound_draw(self, problem: Problem, random: Random, settled: Picks) -> Problem:
        """Draw a problem that has an answer, and if possible no tie."""
        # A list that an earlier problem shares keeps the value that it had there.
        if not problem.pattern:
            return problem
        tied = None
        for _ in range(_TRIES):
            node, picks = _draw(problem.pattern, random, settled)
            solved = self._solve(node, problem.id)
            if solved and solved.subject.is_clear_cut:
                settled |= picks
                return solved
            tied = tied or (solved and (solved, picks))
        if not tied:
            message = f"no draw of {problem.id} has an answer. Correct its one_of lists."
            raise InputError(message, problem.where)
        message = f"every draw of {problem.id} has a tie or no split. Each tied answer is right."
        self._report(Notice(message, problem.where))
        settled |= tied[1]
        return tied[0]

    def _solve(self, node: Node, name: str) -> Problem | None:
        if (text := repr(plain_data(node))) not in self._solved:
            try:
                problem = self._solved[text] = read_problem(node, name)
                for key in keys_of(problem):
                    _ = key.value
            except InputError as error:
                self._solved[text] = None
                message = f"some draws for the problem {name} are not used, as {error.message}"
                self._report(Notice(message, error.where or node.where))
        return self._solved[text]

    def _report(self, notice: Notice) -> None:
        if all(other.where != notice.where for other in self.notices):
            self.notices.append(notice)


def _draw(pattern: Node, random: Random, settled: Picks) -> tuple[Node, Picks]:
    picks: Picks = {}

    def pick(which: Hashable, length: int) -> int:
        fresh = random.randrange(length)
        return picks.setdefault(which, settled.get(which, fresh))

    return drawn(pattern, pick), picks


def chosen_problems(order: Order, random: Random) -> dict[str, Problem]:
    """The problems that an order takes, in the files' order and under distinct ids."""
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

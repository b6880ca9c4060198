"""Which of a tutor's problems a paper takes, and the numbers that are drawn for them."""

from collections.abc import Hashable
from random import Random
from typing import NamedTuple

from srmcalc import limits
from srmcalc.caller import spelt
from srmcalc.errors import InputError, Notice, raise_together
from srmcalc.files.nodes import Node
from srmcalc.marking.keys import keys_of
from srmcalc.practice.order import Order
from srmcalc.problems.one_of import changes_between, drawn
from srmcalc.problems.problem import Problem, read_problem

_TRIES = 200

Picks = dict[Hashable, int]  # The place drawn in each list.


class Dropped(NamedTuple):
    values: str  # Those that were drawn, in the order in which the problem has them.
    reason: str


class Draws:
    """Any number of papers from the same problems. Each distinct draw is solved once."""

    def __init__(self, problems: dict[str, Problem], notices: list[Notice]):
        self.problems, self.notices = problems, notices
        self.dropped: dict[str, list[Dropped]] = {name: [] for name in problems}
        self._solved: dict[tuple[str, Hashable], tuple[Problem | None, str]] = {}
        self._always_flawed: set[str] = set()

    def paper(self, seed: str) -> list[Problem]:
        """Draw a paper. Each problem has its own dice, so that correcting one changes no other."""
        settled: Picks = {}
        return [self._fair_draw(name, Random(f"{seed} {name}"), settled) for name in self.problems]

    def _fair_draw(self, name: str, random: Random, settled: Picks) -> Problem:
        """Draw a problem that has an answer, and if possible no tie or close call.

        A list that an earlier problem shares keeps the value that it is `settled` at there.
        """
        source, flawed = self.problems[name], None
        if not source.pattern:
            return source
        for _ in range(_TRIES):
            node, picks = _draw(source.pattern, random, settled)
            problem, flaw = self._solve(name, node, picks)
            if problem and (not flaw or name in self._always_flawed):
                settled |= picks
                return problem
            flawed = flawed or (problem and (problem, picks, flaw))
        if not flawed:
            message = (
                f"no draw of {source.id} has an answer. Correct the numbers that it draws from."
            )
            raise InputError(message, source.where)
        self._always_flawed.add(name)
        self.dropped[name].clear()
        message = (
            f"every draw of {source.id} is kept although {flawed[2]}. Each tied answer is right."
        )
        self._report(Notice(message, source.where))
        settled |= flawed[1]
        return flawed[0]

    def _solve(self, name: str, node: Node, picks: Picks) -> tuple[Problem | None, str]:
        """A draw solved, if it has an answer, and why it is not to be used, if it is not."""
        if (which := (name, tuple(picks.items()))) not in self._solved:
            try:
                problem = read_problem(node, name)
                for key in keys_of(problem):
                    _ = key.value
                self._solved[which] = problem, _flaw_in(problem)
            except InputError as error:
                self._solved[which] = None, "there is no answer"
                message = f"some draws for the problem {name} are not used, as {error.message}"
                self._report(Notice(message, error.where or node.where))
            if (flaw := self._solved[which][1]) and name not in self._always_flawed:
                values = changes_between(self.problems[name].pattern or node, node)
                self.dropped[name].append(Dropped(", ".join(values), flaw))
        return self._solved[which]

    def _report(self, notice: Notice) -> None:
        if all(other.where != notice.where for other in self.notices):
            self.notices.append(notice)


def _flaw_in(problem: Problem) -> str:
    if not problem.subject.is_clear_cut:
        return "there is a tie or no split"
    return "rounding could swap the best two splits" if problem.subject.is_a_close_call else ""


def _draw(pattern: Node, random: Random, settled: Picks) -> tuple[Node, Picks]:
    picks: Picks = {}

    def pick(which: Hashable, length: int) -> int:
        fresh = random.randrange(length)
        return picks.setdefault(which, settled.get(which, fresh))

    return drawn(pattern, pick), picks


def chosen_problems(order: Order, random: Random) -> dict[str, Problem]:
    """The problems that an order takes, in the files' order and under distinct ids."""
    found, srm, count = order.problem_set, order.srm, order.count
    raise_together(found.errors)
    problems = [
        problem
        for problem in found.problems
        if order.takes(problem.subject.topics) and (not srm or problem.subject.is_in_srm_reading)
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

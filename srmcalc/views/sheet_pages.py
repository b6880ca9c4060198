"""A paper as a page to hand out, and as a key."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from srmcalc import __version__
from srmcalc.document import Blanks, Block, Heading, Page
from srmcalc.kinds.answers import Formulas
from srmcalc.notation.tutors_words import prose
from srmcalc.problems.problem import Problem
from srmcalc.submissions.homework import Version
from srmcalc.views.problems import full_label, question, solution

WRITTEN_BY = f"Written by srmcalc {__version__}."
_INSTRUCTIONS = "Answer exactly, or to at least three figures and the nearest unit. Log is ln."


def worksheet_page(title: str, problems: list[Problem], version: Version | None = None) -> Page:
    whose = f"{version.student.name} (sheet {version.sheet})" if version else Blanks(["Name"])
    total = points(sum(problem.points for problem in problems))
    preamble = [whose, f"{total} in all. {_INSTRUCTIONS} {WRITTEN_BY}"]
    return Page(prose(title), preamble, list(map(_question, problems)))


def key_page(title: str, papers: dict[str, list[Problem]], command: str) -> Page:
    """`papers` are by the names of their sheets. A lone paper needs none."""
    sections = [
        [*([Heading(f"Sheet {name}")] if name and not index else []), *solution(problem)]
        for name, problems in papers.items()
        for index, problem in enumerate(problems)
    ]
    return Page(
        prose(f"Key: {title}"), [f"{WRITTEN_BY} These questions come from: {command}"], sections
    )


def points(amount: float) -> str:
    return f"{amount:.6g} {'point' if amount == 1 else 'points'}"


@lru_cache(4_096)
def _question(problem: Problem) -> list[Block | Blanks]:
    heading = Heading(f"{problem.id} ({points(problem.points)})")
    if problem.choices:
        return [heading, *question(problem), Blanks(["Letter"])]
    return [heading, *question(problem), *_blanks(problem)]


def _blanks(problem: Problem) -> Iterator[Blanks]:
    """A quantity with several values starts a line of its own."""
    counts = Counter(one.askable for one in problem.asked)
    for _, group in groupby(problem.asked, lambda one: counts[one.askable] > 1 and one.askable):
        asked = list(group)
        are_long = any(isinstance(one.askable.answer, Formulas) for one in asked)
        yield Blanks([full_label(problem, one) for one in asked], are_long)

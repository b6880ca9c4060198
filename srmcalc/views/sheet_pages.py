"""A paper as a page to hand out, and as a key."""

from functools import lru_cache

from srmcalc import __version__
from srmcalc.kinds.askables import Formulas
from srmcalc.maths.tutors_words import prose
from srmcalc.problems.parts import Part
from srmcalc.problems.problem import Problem
from srmcalc.views.problems import points, request, setting, solution
from srmcalc.working.document import Blanks, Block, Heading, Page

WRITTEN_BY = f"Written by srmcalc {__version__}."
_INSTRUCTIONS = "Answer exactly, or to at least three figures and the nearest unit. Log is ln."
_LINES_TO_WRITE_ON = 3


def worksheet_page(title: str, problems: list[Problem], owner: str = "") -> Page:
    whose = owner or Blanks(["Name"])
    total = points(sum(problem.points for problem in problems))
    preamble = [whose, f"{total} in all. {_INSTRUCTIONS} {WRITTEN_BY}"]
    return Page(prose(title), preamble, list(map(_question, problems)))


def key_page(title: str, papers: dict[str, list[Problem]], command: str) -> Page:
    """The solutions to `papers`, which go by their sheets' names. A lone paper needs no name."""
    sections = [
        [*([Heading(f"Sheet {name}")] if name and not index else []), *solution(problem)]
        for name, problems in papers.items()
        for index, problem in enumerate(problems)
    ]
    return Page(
        prose(f"Key: {title}"), [f"{WRITTEN_BY} These questions come from: {command}"], sections
    )


@lru_cache(4_096)
def _question(problem: Problem) -> list[Block | Blanks]:
    heading = Heading(f"{problem.id} ({points(problem.points)})")
    document: list[Block | Blanks] = [heading, *setting(problem)]
    for part in problem.parts:
        document += [*request(problem, part, shows_points=True), _blanks(part)]
    return document


def _blanks(part: Part) -> Blanks:
    if part.is_marked_by_hand:
        return Blanks([""] * _LINES_TO_WRITE_ON, are_long=True)
    are_long = any(isinstance(one.askable.answer, Formulas) for one in part.asked)
    return Blanks(
        [box.label + (" (letter)" if part.choices else "") for box in part.boxes], are_long
    )

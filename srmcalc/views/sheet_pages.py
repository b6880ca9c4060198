"""A paper as a page to hand out, and as a key."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from srmcalc import __version__
from srmcalc.errors import listed
from srmcalc.maths.sentences import Convention, Text, conventions_in, joined, pieces_of
from srmcalc.maths.tree import Call, Maths, subtrees
from srmcalc.maths.tutors_words import prose
from srmcalc.problems.parts import Box, Part
from srmcalc.problems.problem import Problem
from srmcalc.subjects.askables import Numbers, Thresholds, Words
from srmcalc.views import problems
from srmcalc.views.problems import points
from srmcalc.working.document import (
    Blank,
    Blanks,
    Document,
    Heading,
    Lettered,
    Page,
    PageBlock,
    Printed,
)

WRITTEN_BY = f"Written by srmcalc {__version__}."
_LINES_TO_WRITE_ON = 3
_REMEMBERED = 4_096  # Problems, which many students' sheets may share.

Stated = tuple[Convention, ...]


def title_for(paper: Iterable[Problem]) -> str:
    """A title that names the paper's topics, for where the tutor has given none."""
    areas = list(dict.fromkeys(problem.subject.area for problem in paper))
    named = sorted([area for area in areas if area != "concepts"] or areas, key=str.lower)
    return f"Worksheet on {listed(named)}"


def worksheet_page(title: str, paper: list[Problem], owner: str = "") -> Page:
    stated = conventions_of(paper)
    total = points(sum(problem.points for problem in paper))
    is_numeric = any(_takes_a_number(part) for problem in paper for part in problem.parts)
    rules = [problems.HOW_TO_ROUND if is_numeric else "", *_on_logs(paper), *stated]
    whose = owner or Blanks([Blank("Name", "")], lines=1)
    preamble: list[PageBlock] = [whose, joined([f"This paper has {total}.", *rules])]
    return Page(prose(title), preamble, [_on_a_sheet(problem, stated) for problem in paper])


def labels_of(problem: Problem) -> list[str]:
    """The label of each place to type on a sheet, in order. An essay goes by its part's mark."""
    return [
        label
        for part in problem.parts
        for label in [box.label for box in part.boxes] or [part.mark]
    ]


def key_pages(title: str, papers: dict[str, list[Problem]], command: str) -> list[Page]:
    """A key for each paper, by the name of its sheet. A lone paper needs no name."""
    pages: list[Page] = []
    for name, paper in papers.items():
        stated = conventions_of(paper)
        preamble: Document = [f"Sheet {name}."] if name else []
        preamble += [] if pages else [f"{WRITTEN_BY} These questions come from: {command}"]
        preamble += [joined(stated)] if stated else []
        pages.append(
            Page(prose(f"Key: {title}"), preamble, [_in_a_key(one, stated) for one in paper])
        )
    return pages


def conventions_of(paper: Iterable[Problem]) -> Stated:
    """The conventions that the questions state, less any on which two of them differ."""
    versions: dict[str, dict[Convention, None]] = defaultdict(dict)
    for problem in paper:
        for one in _conventions_in(problem):
            versions[one.about][one] = None
    return tuple(one for texts in versions.values() if len(texts) == 1 for one in texts)


def set_out(
    problem: Problem,
    stated: Stated,
    after: Callable[[Part], Sequence[PageBlock]],
    worth: Callable[[Part | None], str],
) -> list[PageBlock]:
    """The story, the data, and then each part with what comes `after` it.

    `worth` words the points of a part, or with None those of the whole problem.
    """
    number = re.fullmatch("q?([0-9]+)", problem.id, re.IGNORECASE)
    heading = Heading(f"{f'Question {number[1]}' if number else problem.id} ({worth(None)})")
    blocks: list[PageBlock] = [heading, *problems.setting(problem, stated)]
    for part in problem.parts:
        body = [*problems.unlettered_request(problem, part), *after(part)]
        blocks += [Lettered(part.mark, body, worth(part))] if part.mark else body
    return blocks


@lru_cache(_REMEMBERED)
def working_of(problem: Problem, digits: int = 4) -> Document:
    steps = problems.working(problem, digits)
    return [Heading("Working"), *steps] if steps else []


@lru_cache(_REMEMBERED)
def _on_a_sheet(problem: Problem, stated: Stated) -> Printed:
    return Printed(_with_boxes(problem, stated, lambda box: ""))


@lru_cache(_REMEMBERED)
def _in_a_key(problem: Problem, stated: Stated) -> Printed:
    def answer(box: Box) -> Text:
        choices = problem.part_of(box).choices
        is_a_phrase = choices and isinstance(box.asked.askable.answer, Words)
        return f"({choices.right})" if choices and is_a_phrase else problems.key(problem, box)

    answered = _with_boxes(problem, stated, answer)
    return Printed(answered, working_of(problem))


def _with_boxes(problem: Problem, stated: Stated, answer: Callable[[Box], Text]) -> list[PageBlock]:
    def boxes(part: Part) -> list[PageBlock]:
        if not part.is_marked_by_hand:
            return [_blanks(problem, part, answer)]
        if problem.boxes and answer(problem.boxes[0]):
            return ["Marked by hand."]
        return [Blanks([Blank("", f"{problem.id} {part.mark}".strip())], _LINES_TO_WRITE_ON)]

    return set_out(problem, stated, boxes, lambda part: points((part or problem).points))


def _blanks(problem: Problem, part: Part, answer: Callable[[Box], Text]) -> Blanks:
    """A box for each value. Those of a quantity's rows are a column of a table."""
    askable = part.asked[0].askable
    is_a_column = len(part.boxes) > 2 and askable.step.quantity.is_by_row
    is_a_column &= all(one.askable is askable for one in part.asked)
    blanks, letters = [], "".join(part.choices.options) if part.choices else ""
    for box in part.boxes:
        label = "letter of your answer" if part.choices else box.title
        label = str(box.asked.item + 1) if is_a_column else label
        blanks.append(Blank(label, f"{problem.id} {box.label}", answer(box), letters))
    if is_a_column:
        return Blanks(blanks, header=[askable.step.quantity.unit, askable.noun])
    return Blanks(blanks, lines=1 if askable.is_long and not part.choices else 0)


def _takes_a_number(part: Part) -> bool:
    answers = (one.askable.answer for one in part.asked)
    return not part.choices and any(isinstance(one, Numbers | Thresholds) for one in answers)


def _on_logs(paper: Iterable[Problem]) -> list[Text]:
    return ["Logs are natural logs."] if any(map(_uses_logs, paper)) else []


def _conventions_in(problem: Problem) -> Iterable[Convention]:
    return (one for block in problems.facts(problem) for one in conventions_in(block))


@lru_cache(_REMEMBERED)
def _uses_logs(problem: Problem) -> bool:
    texts = (block for block in problems.facts(problem) if isinstance(block, Text))
    trees = (piece for text in texts for piece, _ in pieces_of(text) if isinstance(piece, Maths))
    parts = (part for tree in trees for part in subtrees(tree))
    return any(isinstance(part, Call) and part.function == "log" for part in parts)

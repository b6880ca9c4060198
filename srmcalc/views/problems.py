"""A problem as a question, and as a solution."""

import math
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from srmcalc.marking.diagnosis import MistakenValue
from srmcalc.marking.keys import Key, keys_of
from srmcalc.marking.wrong_options import mistakes_behind_options, mistakes_beside_the_options
from srmcalc.maths.measure import as_float
from srmcalc.maths.sentences import Convention, Sentence, Text, conventions_in, joined, say, without
from srmcalc.maths.tutors_words import paragraphs
from srmcalc.maths.writing import DEFAULT_DIGITS, Json, answer_json
from srmcalc.problems.choices import NotGiven, OneValue
from srmcalc.problems.comparisons import Comparison
from srmcalc.problems.own_keys import is_a_tutors
from srmcalc.problems.parts import Box, Part, titles_of
from srmcalc.problems.problem import Problem
from srmcalc.subjects.askables import NUMBERS, Asked, Formulas, Words
from srmcalc.subjects.subject import Subject
from srmcalc.working.document import Abreast, Answer, Document, Heading, Options, Section, renamed
from srmcalc.working.showing import lines_on_options


def how_precisely(figures: int = 3) -> str:
    """What is said of rounding, wherever numbers are asked for."""
    whole = f"Keep every digit before the decimal point, even if there are more than {figures}."
    return f"at least {figures} significant figures. {whole}"


HOW_TO_ROUND = f"Give each answer exactly, or to {how_precisely()}"


def question(problem: Problem, with_options: bool = True) -> Document:
    requests = (block for part in problem.parts for block in request(problem, part, with_options))
    return [*setting(problem), *requests]


@lru_cache(4_096)
def facts(problem: Problem) -> Document:
    """What a problem states. Its data are shown even if every part is marked by hand."""
    subject = problem.subject
    stated = subject.facts(problem.computed or [Asked(one, 0) for one in subject.askables.default])
    if problem.is_restated:
        return stated
    shown: Document = [block for block in stated if not isinstance(block, Text)]
    conventions = [one for block in stated for one in conventions_in(block)]
    return [*shown, joined(conventions)] if conventions else shown


def setting(problem: Problem, stated: Collection[Convention] = ()) -> Document:
    """The story and the facts, less any conventions that have been `stated` already."""
    kept = (without(one, stated) if isinstance(one, Sentence) else one for one in facts(problem))
    return [*paragraphs(problem.prompt), *renamed(list(filter(None, kept)), problem.notation)]


def request(problem: Problem, part: Part, with_options: bool = True) -> Document:
    """A part's question after its letter."""
    first, *rest = unlettered_request(problem, part, with_options)
    assert isinstance(first, Text)
    return [joined([part.mark, first]), *rest]


def wording_of(problem: Problem, part: Part) -> Document:
    """A part's wording: the tutor's if there is any, followed by any statements."""
    stock: Document = ["Give the value." if len(part.boxes) == 1 else "Give the values."]
    if part.boxes and not is_a_tutors(part.asked[0]):
        stock = renamed(_stock_request(problem.subject, part.asked), problem.notation)
    return [*paragraphs(part.prompt), *stock[1:]] if part.prompt else stock


def unlettered_request(problem: Problem, part: Part, with_options: bool = True) -> Document:
    """A part's wording and its options. Figures are shown even where the options are not."""
    document = wording_of(problem, part)
    if part.choices and part.choices.figures:
        document.append(Abreast({f"({k})": one for k, one in part.choices.figures.items()}))
    elif part.choices and with_options:
        if _could_seem_not_given(problem, part):
            document.append("Round to the precision of the options.")
        document.append(Options({f"({k})": text for k, text in part.choices.shown.items()}))
    return document


def _could_seem_not_given(problem: Problem, part: Part) -> bool:
    """Whether a candidate could fairly say that no rounded option is the answer."""
    assert part.choices
    askable, item = part.asked[0]
    value = problem.subject.values(askable)[item]
    if isinstance(value, str) or not problem.subject.is_exam_style:
        return False
    meanings = part.choices.meanings.values()
    if {type(one) for one in meanings} != {OneValue, NotGiven}:
        return False
    places = max(len(one.text.partition(".")[2]) for one in meanings if isinstance(one, OneValue))
    return not math.isclose(round(as_float(value), places), as_float(value))


def _stock_request(subject: Subject, asked: Sequence[Asked]) -> Document:
    """Our own request for some values, where the tutor has written none."""
    if request := asked[0].askable.request:
        return request(asked)
    clauses = []
    for askable, values in groupby(asked, lambda one: one.askable):
        items, own = subject.items_of(askable.step), [one.item for one in values]
        which = items.some_in_a_sentence(own) if own[1:] else items.in_a_sentence(own[0])
        has_several = len(subject.values(askable)) > 1
        clauses.append(joined([askable.wording, which if has_several else ""], " for "))
    verb = "Find"
    if subject.is_exam_style:
        verb = "Calculate" if asked[0].askable.answer is NUMBERS else "Determine"
    return [say("{verb} {wanted}.", verb=verb, wanted=joined(clauses, "; then "))]


def how_to_answer(problem: Problem) -> Document:
    """The order of the values, for where they all go on one line."""
    if len(problem.boxes) < 2:
        return []
    parts = [part for part in problem.parts if part.boxes]
    order = (joined([part.mark, titles_of(part.boxes)]) for part in parts)
    return [say("Answer in this order: {order}.", order=joined(order, "; "))]


def hints(problem: Problem) -> list[Text]:
    subject = problem.subject
    each = subject.hints(problem.computed) if problem.computed else ()
    return renamed(list(dict.fromkeys(filter(None, each))), problem.notation)


def working(problem: Problem, digits: int = DEFAULT_DIGITS, keys: Sequence[Key] = ()) -> Document:
    """The steps to the answer. Pass `keys` if they are to hand, to save working them out again."""
    subject, asked = problem.subject, problem.computed
    style = subject.style.to(digits)
    steps = subject.solution(asked, style) if asked else []
    for askable, _ in problem.asked:
        steps = [*steps, *askable.conclusion(style)] if isinstance(askable, Comparison) else steps
    options = _other_options(problem, keys) if asked else ()
    return [*renamed([*steps, *options], problem.notation), *own_solutions(problem)]


def own_solutions(problem: Problem) -> Document:
    return [
        Section(joined(["Solution", part.mark]), paragraphs(part.solution))
        for part in problem.parts
        if part.solution
    ]


def _other_options(problem: Problem, keys: Sequence[Key]) -> Iterator[Section]:
    """For each part that has options, the mistakes that lead to some, or else the likeliest."""
    if problem.subject.judges_every_option or not any(part.choices for part in problem.parts):
        return
    for key in keys or keys_of(problem):
        reasons = {
            letter: mistaken.explain() for letter, mistaken in mistakes_behind_options(key).items()
        }
        if reasons:
            yield Section(joined(["If you chose", key.part.mark]), lines_on_options(reasons))
        if mistaken_values := mistakes_beside_the_options(key):
            yield Section(
                joined(["If you got", key.part.mark]), list(map(_with_its_value, mistaken_values))
            )


def _with_its_value(mistaken: MistakenValue) -> Text:
    assert not isinstance(mistaken.exact_value, str)
    value = mistaken.diagnosis.subject.style.rounded(mistaken.exact_value)
    return joined([value, mistaken.explain()], ": ")


def solution(problem: Problem, digits: int = DEFAULT_DIGITS) -> Document:
    return [
        Heading(joined([problem.id, problem.subject.title], ": ")),
        *paragraphs(problem.prompt),
        *working(problem, digits),
        answer(problem, digits),
    ]


def answer(problem: Problem, digits: int = DEFAULT_DIGITS) -> Answer:
    lines: Document = []
    for part in problem.parts:
        lines += [joined([box.label, key(problem, box, digits)], ": ") for box in part.boxes]
        lines += [joined([part.mark, "Marked by hand."])] if part.is_marked_by_hand else []
    return Answer(lines)


def problem_json(problem: Problem) -> Json:
    data = ({"id": problem.id} if problem.id else {}) | problem.subject.as_json()
    own = (problem.subject.values(one.askable)[0] for one in problem.asked if is_a_tutors(one))
    if values := list(map(answer_json, own)):
        data["own_keys"] = values
    only, *others = problem.parts
    return data | {"key": only.choices.right} if only.choices and not others else data


def key(problem: Problem, box: Box, digits: int = DEFAULT_DIGITS) -> Text:
    askable, item = box.asked
    wanted, value = askable.answer, problem.subject.values(askable)[item]
    if isinstance(wanted, Formulas):
        return wanted.key
    choices, style = problem.part_of(box).choices, problem.subject.style.to(digits)
    if choices and choices.figures:
        return f"({choices.right})"
    shown = wanted.show(str(value)) if isinstance(wanted, Words) else style.full(value)
    if choices and problem.subject.is_exam_style and not isinstance(wanted, Words):
        if not isinstance(choices.meanings[choices.right], OneValue):
            return say(
                "({letter}), since the value is {x}", letter=choices.right, x=style.rounded(value)
            )
        shown = choices.shown[choices.right]
    if choices and isinstance(choices.meanings[choices.right], NotGiven):
        return say('({letter}): no option gives "{x}"', letter=choices.right, x=shown)
    return joined([f"({choices.right})", shown]) if choices else shown


def points(amount: float) -> str:
    return f"{round(amount, 2):.6g} {'point' if amount == 1 else 'points'}"

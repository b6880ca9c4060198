"""A problem as a question, and as a solution."""

from srmcalc.document import Answer, Document, Heading, Options, renamed
from srmcalc.exact.writing import DEFAULT_DIGITS, Json
from srmcalc.kinds.answers import Formulas, Words
from srmcalc.kinds.subject import Asked
from srmcalc.notation.sentences import Text, joined
from srmcalc.notation.tutors_words import paragraphs
from srmcalc.problems.problem import Problem


def question(problem: Problem, with_options: bool = True) -> Document:
    subject = problem.subject
    facts = renamed(subject.facts(problem.asked), subject.notation)
    return [*paragraphs(problem.prompt), *facts, *request(problem, with_options)]


def request(problem: Problem, with_options: bool = True) -> Document:
    document = renamed(problem.subject.request(problem.asked), problem.subject.notation)
    if problem.choices and with_options:
        document.append(Options({f"({k})": text for k, text in problem.choices.shown.items()}))
    return list(document)


def hints(problem: Problem) -> list[Text]:
    subject = problem.subject
    return renamed(
        list(dict.fromkeys(filter(None, subject.hints(problem.asked)))), subject.notation
    )


def working(problem: Problem, digits: int = DEFAULT_DIGITS) -> Document:
    subject = problem.subject
    return renamed(subject.solution(problem.asked, subject.styled(digits)), subject.notation)


def solution(problem: Problem, digits: int = DEFAULT_DIGITS) -> Document:
    return [
        Heading(f"{problem.id}: {problem.subject.title}"),
        *paragraphs(problem.prompt),
        *working(problem, digits),
        answer(problem, digits),
    ]


def answer(problem: Problem, digits: int = DEFAULT_DIGITS) -> Answer:
    return Answer(
        [joined([label(problem, one), key(problem, one, digits)], ": ") for one in problem.asked]
    )


def problem_json(problem: Problem) -> Json:
    data = {"id": problem.id, **problem.subject.as_json()}
    return data | {"key": problem.choices.right} if problem.choices else data


def label(problem: Problem, asked: Asked) -> Text:
    """A short name for one of a problem's asked values."""
    has_several = len(problem.subject.values(asked.askable)) > 1
    name = renamed(asked.askable.label, problem.subject.notation)
    return joined([name, f"[{asked.item + 1}]" if has_several else ""])


def full_label(problem: Problem, asked: Asked) -> Text:
    """It names the row or leaf in words, for where there is room."""
    subject, part = problem.subject, asked.askable
    place = subject.name_of(part.step, asked.item) if len(subject.values(part)) > 1 else ""
    return joined([renamed(part.label, subject.notation), place and f"({place})"])


def key(problem: Problem, asked: Asked, digits: int = DEFAULT_DIGITS) -> Text:
    wanted, value = asked.askable.answer, problem.subject.values(asked.askable)[asked.item]
    if isinstance(wanted, Formulas):
        return wanted.key
    shown = (
        wanted.show(str(value))
        if isinstance(wanted, Words)
        else problem.subject.styled(digits).full(value)
    )
    return joined([f"({problem.choices.right})", shown]) if problem.choices else shown

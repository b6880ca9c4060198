"""A problem as a question, and as a solution."""

from srmcalc.document import Answer, Document, Heading, Options
from srmcalc.exact.measure import Value
from srmcalc.exact.reader import read
from srmcalc.exact.writing import DEFAULT_DIGITS, Json, NumberStyle
from srmcalc.kinds.answers import Formulas, Words
from srmcalc.kinds.subject import Asked
from srmcalc.notation.sentences import Text, joined, prose
from srmcalc.problems.problem import Problem


def question(problem: Problem) -> Document:
    subject = problem.subject
    document: Document = [prose(problem.prompt)] if problem.prompt else []
    document += [*subject.facts(problem.asked), *subject.request(problem.asked)]
    if problem.choices:
        are_words = isinstance(problem.asked[0].part.answer, Words)
        options = problem.choices.options.items()
        document.append(
            Options({f"({k})": text if are_words else read(text).tree for k, text in options})
        )
    return document


def hints(problem: Problem) -> list[Text]:
    return list(dict.fromkeys(filter(None, problem.subject.hints(problem.asked))))


def working(problem: Problem, digits: int = DEFAULT_DIGITS) -> Document:
    return problem.subject.solution(problem.asked, problem.subject.styled(digits))


def solution(problem: Problem, digits: int = DEFAULT_DIGITS) -> Document:
    answers = [
        joined([label(problem, one), key(problem, one, digits)], ": ") for one in problem.asked
    ]
    return [
        Heading(f"{problem.id}: {problem.subject.title}"),
        *([prose(problem.prompt)] if problem.prompt else []),
        *working(problem, digits),
        Answer(answers),
    ]


def problem_json(problem: Problem) -> Json:
    data = {"id": problem.id, **problem.subject.as_json()}
    return data | {"key": problem.choices.right} if problem.choices else data


def label(problem: Problem, asked: Asked) -> Text:
    """A short name for one of a problem's asked values."""
    has_several = len(problem.subject.values(asked.part)) > 1
    return joined([asked.part.label, f"[{asked.item + 1}]" if has_several else ""])


def key(problem: Problem, asked: Asked, digits: int = DEFAULT_DIGITS) -> Text:
    if isinstance(asked.part.answer, Formulas):
        return asked.part.answer.loss.residual
    value = in_full(problem.subject.values(asked.part)[asked.item], problem.subject.styled(digits))
    return joined([f"({problem.choices.right})", value]) if problem.choices else value


def in_full(value: Value | str, style: NumberStyle) -> Text:
    return value if isinstance(value, str) else style.full(value)

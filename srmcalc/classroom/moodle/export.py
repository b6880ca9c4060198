"""Problems as Moodle XML, for a course's question bank.

Moodle knows a number only as a value and a margin, so each key and mistake is given one. Its editor
strips or deletes an inline <svg>, so each figure goes in as a file.
"""

import html
import math
import re
from base64 import b64encode
from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from srmcalc.answers.entries import AS_TYPED
from srmcalc.marking.diagnosis import MistakenValue
from srmcalc.marking.examiner import Examiner
from srmcalc.marking.keys import Key
from srmcalc.marking.marks import Verdict
from srmcalc.maths.measure import approximate, as_float
from srmcalc.maths.sentences import Text, plain_text
from srmcalc.problems.choices import LETTERS
from srmcalc.problems.problem import Problem
from srmcalc.subjects.askables import Formulas, Words
from srmcalc.views import problems
from srmcalc.views.html import FOR_A_COURSE_SYSTEM as HTML
from srmcalc.views.printable import printable
from srmcalc.working.document import Document, renamed

DIGITS = 3
_MOST_DIGITS = 9
_UNITS_CARRIED = (-2, -1, 1, 2)


class Margin(NamedTuple):
    value: float
    margin: float

    def holds(self, value: float) -> bool:
        return abs(value - self.value) <= self.margin


class NumericalKey(NamedTuple):
    right: Margin
    digits: int  # How many it takes to tell the key from a common mistake.
    mistakes: list[tuple[Margin, MistakenValue]]


def numerical_key(key: Key) -> NumericalKey:
    """A key and its mistakes as values with margins."""
    # The key's margin takes in the roundings that srmcalc accepts, but no named mistake.
    assert not isinstance(key.value, str)
    value = as_float(key.value)
    mistaken_values = sorted(
        key.mistaken_values, key=lambda mistaken: not mistaken.variant.is_common
    )
    wrong = [
        (as_float(mistaken.value), mistaken)
        for mistaken in mistaken_values
        if not isinstance(mistaken.value, str)
    ]
    gaps = [
        abs(other - value)
        for other, mistaken in wrong
        if not mistaken.variant.is_rare or not key.accepts(repr(other), AS_TYPED)
    ]
    room = min(gaps, default=math.inf) / 2
    counts = range(DIGITS, _MOST_DIGITS)
    digits = next((n for n in counts if _last_place(value, n) < room), _MOST_DIGITS)
    margin = min(_widest_accepted(key, value, digits), room)
    if tolerance := key.part.tolerance:
        margin = max(margin, float(tolerance.around(approximate(key.value))))
    right = Margin(value, margin)
    mistakes: list[tuple[Margin, MistakenValue]] = []
    for other, mistaken in wrong:
        if not right.holds(other) and not any(known.holds(other) for known, _ in mistakes):
            mistakes.append((Margin(other, _last_place(other, digits) / 2), mistaken))
    return NumericalKey(right, digits, mistakes)


def _last_place(value: float, digits: int) -> float:
    """The place value of a number's last significant digit, but at most 1."""
    return min(10.0 ** (math.floor(math.log10(abs(value))) + 1 - digits), 1) if value else 0


def _widest_accepted(key: Key, value: float, digits: int) -> float:
    if not (unit := _last_place(value, digits)):
        return 0
    places = round(-math.log10(unit))
    neighbours = (f"{(round(value / unit) + step) * unit:.{places}f}" for step in _UNITS_CARRIED)
    gaps = [abs(float(one) - value) for one in neighbours if key.accepts(one, AS_TYPED)]
    return max([unit / 2, *gaps]) + unit / 100  # So that no answer falls on the very edge.


_FIGURE = re.compile(
    r'<div class="figure">(?P<svg><svg role="img" aria-label="(?P<description>[^"]*)" '
    r'width="(?P<width>\d+)".*?</svg>)</div>',
    re.DOTALL,
)
_AS_A_FILE = '<svg xmlns="http://www.w3.org/2000/svg" color="#111"'
# A file takes no font or colour from the page round it, which may be dark.
_LOOK = 'style="font-family: sans-serif; background: #fff"'


def with_figures_as_files(markup: str) -> tuple[str, list[Element]]:
    files: list[Element] = []

    def as_an_image(figure: re.Match[str]) -> str:
        name = f"f{len(files) + 1}.svg"
        svg = re.sub(r'style="[^"]*"', _LOOK, figure["svg"].replace("<svg", _AS_A_FILE), count=1)
        files.append(Element("file", name=name, path="/", encoding="base64"))
        files[-1].text = b64encode(svg.encode()).decode()
        about = f'alt="{figure["description"]}" width="{figure["width"]}" class="img-fluid"'
        return f'<div><img src="@@PLUGINFILE@@/{name}" {about}></div>'

    return _FIGURE.sub(as_an_image, markup), files


def as_a_report_may_have_it(markup: str) -> list[str]:
    """The forms that HTML may take in a report: figures as descriptions, as labels, or left out."""
    described = _FIGURE.sub(lambda figure: f" {figure['description']} ", markup)
    return list(dict.fromkeys([described, markup, _FIGURE.sub(" ", markup)]))


_LARGEST_SCALE = 2_520  # Which every number up to 10 divides.
_ANYTHING_ELSE = "*"
_UNEXPLAINED = "That is not right. Compare your steps with the working."
_IN_A_GAP = str.maketrans({"&": "&amp;", "}": r"\}", "#": r"\#", "~": "&#126;"})


class _Answer(NamedTuple):
    """An answer that Moodle will recognise. Moodle uses the first that fits what was typed."""

    text: Text
    is_right: bool
    feedback: Text = ""
    margin: str = "0"


def moodle_xml(category: str, versions: Sequence[Sequence[Problem]]) -> str:
    """The question bank. A question's variants share a category, for a quiz to draw one from."""
    quiz, scale = Element("quiz"), _scale([one for version in versions for one in version])
    for variants in map(dict.fromkeys, zip(*versions, strict=True)):
        name = next(iter(variants)).id
        path = (part.replace("/", "//") for part in ("srmcalc", category, name))
        heading = SubElement(quiz, "question", type="category")
        _add_text(heading, "category", printable("$course$/top/" + "/".join(path)))
        for number, problem in enumerate(variants, 1):
            label = f"{name} ({number})" if len(variants) > 1 else name
            quiz.append(_question(problem, label, scale))
    for holder in quiz.findall(".//*[@format='html']"):
        text = holder[0]
        text.text, files = with_figures_as_files(text.text or "")
        holder.extend(files)
    indent(quiz)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(quiz, encoding="unicode")}\n'


def marks_for_slots(paper: Sequence[Problem]) -> Document:
    """What each of a quiz's slots should be worth. Moodle makes a random one worth 1."""
    marks = ", ".join(f"{problem.id}: {problem.points:g}" for problem in paper)
    return [f"In the quiz, set each slot's maximum mark to its points. {marks}."]


def _scale(paper: Sequence[Problem]) -> int:
    """The factor that makes each gap's share of the points a whole number, as Moodle needs."""
    clozes = (one for one in paper if len(one.boxes) > 1 and not needs_hand_marking(one))
    shares = (part.points / len(part.boxes) for problem in clozes for part in problem.parts)
    denominators = (
        Fraction(share).limit_denominator(_LARGEST_SCALE).denominator for share in shares
    )
    return min(math.lcm(*denominators), _LARGEST_SCALE)


def question_texts(problem: Problem) -> list[str]:
    """The question as HTML, in each form that Moodle's report of responses may repeat it in."""
    question = _question(problem, "", scale=1)
    text = question.findtext("questiontext/text", "")
    text = re.sub(r"\{\d+:[A-Z]+:(?:\\.|[^}])*\}", " ", text)  # A gap holds its answers.
    texts = as_a_report_may_have_it(text)
    if question.get("type") != "multichoice":
        return texts
    options = " ".join(answer.findtext("text", "") for answer in question.findall("answer"))
    return [*texts, *(f"{one} {options}" for one in texts)]


def needs_hand_marking(problem: Problem) -> bool:
    """Whether a problem asks for a formula or prose, neither of which Moodle can mark."""
    has_a_formula = any(isinstance(one.askable.answer, Formulas) for one in problem.asked)
    return has_a_formula or any(part.is_marked_by_hand for part in problem.parts)


def _question(problem: Problem, name: str, scale: int) -> Element:
    question = Element("question")
    _add_text(question, "name", printable(name))
    examiner = Examiner(problem)
    if needs_hand_marking(problem):
        _as_an_essay(question, problem)
    elif len(examiner.keys) > 1:
        _as_a_cloze(question, examiner, scale)
    elif _has_options(examiner.keys[0]):
        _as_multiple_choice(question, examiner)
    else:
        _as_numerical(question, examiner)
    working = [*problems.working(problem), problems.answer(problem)]
    _add_html(question, "generalfeedback", HTML.blocks(working))
    _add_values(question, defaultgrade=_decimal(problem.points * scale), penalty="0")
    return question


def _as_an_essay(question: Element, problem: Problem) -> None:
    question.set("type", "essay")
    text = [*problems.question(problem), *problems.how_to_answer(problem)]
    _add_html(question, "questiontext", HTML.blocks(text))
    _add_values(question, responseformat="plain", responserequired="1", responsefieldlines="3")
    key = [*problems.own_solutions(problem), problems.answer(problem)]
    _add_html(question, "graderinfo", HTML.blocks(key))


def _as_numerical(question: Element, examiner: Examiner) -> None:
    question.set("type", "numerical")
    text = [*problems.question(examiner.problem), *_how_to_type(examiner.keys)]
    _add_html(question, "questiontext", HTML.blocks(text))
    for answer in _numerical_answers(examiner, 0):
        _add_values(_add_answer(question, answer, str(answer.text)), tolerance=answer.margin)


def _as_multiple_choice(question: Element, examiner: Examiner) -> None:
    """Fill in a multiple-choice question, unshuffled as an option may name others' letters."""
    question.set("type", "multichoice")
    text = problems.question(examiner.problem, with_options=False)
    _add_html(question, "questiontext", HTML.blocks(text))
    _add_values(question, single="true", shuffleanswers="false", answernumbering="ABCD")
    for answer in _options(examiner, 0):
        _add_answer(question, answer, HTML.inline(answer.text)).set("format", "html")


def _as_a_cloze(question: Element, examiner: Examiner, scale: int) -> None:
    question.set("type", "cloze")
    problem = examiner.problem
    lines = [HTML.blocks([*problems.setting(problem), *_how_to_type(examiner.keys)])]
    places = {box: place for place, box in enumerate(problem.boxes)}
    for part in problem.parts:
        lines.append(HTML.blocks(problems.request(problem, part, with_options=False)))
        lines += [
            f"<p>{HTML.inline(b.label)}: {_gap(examiner, places[b], scale)}</p>" for b in part.boxes
        ]
    _add_html(question, "questiontext", "\n".join(lines))


def _gap(examiner: Examiner, place: int, scale: int) -> str:
    part = examiner.keys[place].part
    if _has_options(examiner.keys[place]):
        kind, answers = "MULTICHOICE", list(_options(examiner, place))
        texts = [_in_a_gap(one.text) for one in answers]
        if part.choices:  # A drop-down has no letters, and an option may name others by theirs.
            texts = [f"({letter}) {text}" for letter, text in zip(LETTERS, texts, strict=False)]
    else:
        kind, answers = "NUMERICAL", list(_numerical_answers(examiner, place))
        texts = [f"{one.text}:{one.margin}" for one in answers[:-1]] + [_ANYTHING_ELSE]
    alternatives = (
        ("=" if one.is_right else "%0%")
        + text
        + (f"#{_in_a_gap(one.feedback)}" if one.feedback else "")
        for one, text in zip(answers, texts, strict=True)
    )
    # A gap's weight is a whole number, and Moodle takes their sum as the question's points.
    weight = max(1, round(scale * part.points / len(part.boxes)))
    return f"{{{weight}:{kind}:{'~'.join(alternatives)}}}"


def _in_a_gap(text: Text) -> str:
    """Text escaped for a gap, where Moodle shows no LaTeX and decodes entities twice."""
    return html.escape(printable(plain_text(text)), quote=False).translate(_IN_A_GAP)


def _has_options(key: Key) -> bool:
    return bool(key.part.choices) or isinstance(key.asked.askable.answer, Words)


def _how_to_type(keys: list[Key]) -> Document:
    """The instruction to type decimals, since Moodle reads 1/4 as 1."""
    if not (digits := [numerical_key(key).digits for key in keys if not _has_options(key)]):
        return []
    kind = "Type a decimal with a point, such as 0.75, and not 0,75 or a fraction."
    return [f"{kind} Give {problems.how_precisely(max(digits))}"]


def _numerical_answers(examiner: Examiner, place: int) -> Iterator[_Answer]:
    key = examiner.keys[place]
    numerical = numerical_key(key)
    rights = [numerical.right]
    for other in (numerical_key(one).right for one in _tied(examiner, place)):
        if not any(right.holds(other.value) for right in rights):
            rights.append(other)
    yield from (_within(right, is_right=True) for right in rights)
    for margin, mistaken in numerical.mistakes:
        yield _within(margin, False, renamed(mistaken.explain(), key.problem.notation))
    yield _Answer(_ANYTHING_ELSE, False, _UNEXPLAINED)


def _tied(examiner: Examiner, place: int) -> list[Key]:
    """This value's key under each other way of breaking a tie that changes no other value.

    Moodle marks each gap alone, and would otherwise accept half of one tree with half of another.
    The question states how a tie is broken.
    """
    usual = [key.outline for key in examiner.keys]
    changes = [
        [key.outline != one for key, one in zip(keys, usual, strict=True)]
        for keys in examiner.tied_keys
    ]
    if any(changed[other] for changed in changes for other in range(len(usual)) if other != place):
        return []
    return [keys[place] for keys in examiner.tied_keys if keys[place].found is not None]


def _within(margin: Margin, is_right: bool, feedback: Text = "") -> _Answer:
    """An answer with a margin, whose value has enough digits to lie well inside that margin."""
    needed = (
        math.log10(abs(margin.value) / margin.margin) + 4 if margin.value and margin.margin else 0
    )
    value = _decimal(margin.value, digits=min(max(12, math.ceil(needed)), 17))
    return _Answer(value, is_right, feedback, _decimal(margin.margin, digits=6))


def _options(examiner: Examiner, place: int) -> Iterator[_Answer]:
    key, problem = examiner.keys[place], examiner.problem
    if key.part.choices:
        shown = key.part.choices.shown
    else:
        words = key.asked.askable.answer
        assert isinstance(words, Words)
        shown = {option: words.show(option) for option in words.options}
    tied = _tied(examiner, place)
    for typed, text in shown.items():
        is_right = any(one.mark(typed).verdict == Verdict.RIGHT for one in (key, *tied))
        mistaken_values = sorted(
            key.mark(typed).mistaken_values, key=lambda mistaken: not mistaken.variant.is_common
        )
        feedback = "" if is_right or not mistaken_values else mistaken_values[0].explain()
        yield _Answer(text, is_right, renamed(feedback, problem.notation))


def _decimal(value: float, digits: int = 12) -> str:
    return f"{Decimal(f'{value + 0:.{digits}g}'):f}"


def _add_answer(question: Element, answer: _Answer, text: str) -> Element:
    element = _add_text(question, "answer", text)
    element.set("fraction", "100" if answer.is_right else "0")
    _add_html(element, "feedback", HTML.inline(answer.feedback))
    return element


def _add_html(parent: Element, tag: str, markup: str) -> None:
    _add_text(parent, tag, markup).set("format", "html")


def _add_text(parent: Element, tag: str, text: str) -> Element:
    element = SubElement(parent, tag)
    SubElement(element, "text").text = text
    return element


def _add_values(parent: Element, **values: str) -> None:
    for tag, value in values.items():
        SubElement(parent, tag).text = value

"""From a whole answer, however it is laid out, to a text for each asked value."""

import re
from itertools import groupby
from typing import NamedTuple

from srmcalc.errors import InputError, counted
from srmcalc.exact.reader import label_of, spaced_values, split_list
from srmcalc.files.fields import Fields, plain_key
from srmcalc.files.nodes import Node
from srmcalc.kinds.answers import Words
from srmcalc.kinds.subject import Asked
from srmcalc.marking.groups import lettered_parts, ungrouped
from srmcalc.marking.marks import Mark, unreadable
from srmcalc.problems.problem import Problem
from srmcalc.submissions.roll import NO_ANSWER, Typing

_LONGEST_WORKING = 5_000
_BETWEEN_STEPS = re.compile(r"(?:[,;\n→⇒]|=>|\b(?:and|so|then|hence)\b)\s*", re.IGNORECASE)
_AND = re.compile(r"(\bbetween\b.+?\band\b)|,?\s+(?:and|&)\s+", re.IGNORECASE)
_NEXT_CASE = re.compile(r"^(?:else|otherwise|where|with)\b|\botherwise$", re.IGNORECASE)
_LABELLED = re.compile(r"([^=:<>≤≥]{1,40}?)\s*[=:]\s*(.+)", re.DOTALL)
_WORD_AND_NUMBER = re.compile(r"([A-Za-z]+) +([-+]?[.0-9].*)")
_POSITION = re.compile(  # left -4.2, x < 3: -4.2, leaf 1: -4.2, or -4.2 (left)
    r"""^(?P<before>left|right)(?:\ (?:leaf|node|side))?\b\s*:?(?!\s*=)\s*
      | ^[\w\ ]{1,40}(?P<test>[<>≤≥])=?[-\w.\ ]{1,40}:\s*
      | ^(?:leaf|row|region)\s*[0-9]+\s*[:=]\s*
      | \s*\((?P<after>left|right)\)$""",
    re.VERBOSE | re.IGNORECASE,
)


class Typed(NamedTuple):
    text: str
    typing: Typing


Entry = Typed | Mark  # A list that cannot be read is marked as a whole.


def entries_in(answer: Node, problem: Problem, typing: Typing) -> list[Entry]:
    """One for each of the problem's asked values."""
    if isinstance(answer.content, dict) and _places_of_labels(
        list(answer.content), problem, problem.asked
    ):
        answer = Node(
            [Node(f"{k}: {_as_typed(v)}", v.where) for k, v in answer.content.items()], answer.where
        )
    if not isinstance(answer.content, dict):
        return _listed(answer, problem, problem.asked, typing)
    try:
        parts = Fields.from_node(answer, problem.parts, problem.part_named).nodes
    except InputError as error:
        return [unreadable(_as_typed(answer), error)] * len(problem.asked)
    return [
        entry
        for name, asked in groupby(problem.asked, lambda one: one.askable.name)
        for entry in _listed(parts.get(name, NO_ANSWER), problem, list(asked), typing)
    ]


def labelled_steps(text: str) -> list[str]:
    """`p = 0.75, so r = 0.25` in two."""
    if "=" not in text or len(text) > _LONGEST_WORKING:
        return [text]
    steps, start = [], 0
    for gap in _BETWEEN_STEPS.finditer(text):
        if label_of(text[gap.end() :]) and not _BETWEEN_STEPS.match(text, gap.end()):
            steps.append(text[start : gap.start()].strip(" ,;\n"))
            start = gap.end()
    return list(filter(None, [*steps, text[start:]]))


def _listed(answer: Node, problem: Problem, asked: list[Asked], typing: Typing) -> list[Entry]:
    try:
        texts = [item.text for item in answer.expecting(len(asked)).items]
        if not any(texts):
            return [Typed("", typing)] * len(asked)
        if len(texts) > 1 and len(asked) == 1 and isinstance(asked[0].askable.answer, Words):
            texts = [", ".join(texts)]  # [F, T, T]
        if len(texts) == 1:
            texts, typing = _values_in(texts[0], problem, asked, typing)
        elif len(asked) == 1:
            texts = _steps_asked_for(texts, problem, asked)
        if len(texts) < len(asked) and len(values := ungrouped(texts)) == len(asked):
            texts = values
        _check_count(texts, len(asked))
        texts = [_with_an_equals_sign(text, problem) for text in texts]
        texts = _in_order_of_items(texts, problem, asked)
        if len(texts) > 1:
            texts = _in_order_of_labels(_without_positions(texts), problem, asked)
    except InputError as error:
        return [unreadable(_as_typed(answer), error)] * len(asked)
    return [Typed(text, typing) for text in texts]


def _values_in(
    text: str, problem: Problem, asked: list[Asked], typing: Typing
) -> tuple[list[str], Typing]:
    if not problem.choices and any(parts := lettered_parts(text)):
        return parts, typing
    steps = labelled_steps(text)
    wanted = _steps_asked_for(steps, problem, asked)
    if len(asked) == 1:
        return wanted if len(wanted) == 1 else [text], typing
    has_decimal_commas = ";" in text or (typing.decimal_comma and _AND.search(text))
    separator = "; " if has_decimal_commas else ", "
    listed = text if wanted is steps else separator.join(wanted)
    texts, semicolons = split_list(_AND.sub(lambda found: found[1] or separator, listed))
    if len(texts) == 1:
        texts = spaced_values(texts[0])
    return _with_cases_rejoined(texts), typing._replace(decimal_comma=semicolons)


def _steps_asked_for(steps: list[str], problem: Problem, asked: list[Asked]) -> list[str]:
    """If every asked part is there under its label, the other steps are working that was shown."""
    if len(steps) == 1:
        return steps
    names = list(dict.fromkeys(one.askable.name for one in asked))
    named = [(problem.part_named(label_of(step)), step) for step in steps]
    if not {name for name, _ in named}.issuperset(names):
        return steps
    return [step for wanted in names for name, step in named if name == wanted]


def _with_cases_rejoined(texts: list[str]) -> list[str]:
    """The comma in `τ if y > F, else τ - 1` parts nothing."""
    joined: list[str] = []
    for text in texts:
        if joined and _NEXT_CASE.search(text):
            joined[-1] += f", {text}"
        else:
            joined.append(text)
    return joined


def _with_an_equals_sign(text: str, problem: Problem) -> str:
    """`Gini 0.37` is `Gini = 0.37`."""
    found = _WORD_AND_NUMBER.fullmatch(text)
    return f"{found[1]} = {found[2]}" if found and problem.part_named(found[1]) else text


def _check_count(texts: list[str], wanted: int) -> None:
    if len(texts) != wanted:
        advice = "Put commas between them."
        if len(texts) > wanted:
            advice = "Inside [ ] every comma parts values: a decimal is 0.25, not 0,25."
        found = counted(len(texts), "value")
        raise InputError(f"this has {found}, and the problem asks for {wanted}. {advice}")


def _places_of_labels(labels: list[str], problem: Problem, asked: list[Asked]) -> list[int]:
    """If the labels name the asked values, as R2 and R1 do: the place of each value's label."""
    places = {_squeezed(label): place for place, label in enumerate(labels)}
    found = [
        places[name]
        for part, item in asked
        for name in map(_squeezed, problem.subject.labels_of(part.step, item))
        if name in places
    ]
    return found if len(set(found)) == len(found) == len(labels) == len(asked) else []


def _squeezed(label: str) -> str:
    return plain_key(label).replace("_", "")


def _in_order_of_items(texts: list[str], problem: Problem, asked: list[Asked]) -> list[str]:
    """So that `R2 = 9.5, R1 = 5.5` is taken leaf by leaf, and not as it was written."""
    if not any(map(_LABELLED.fullmatch, texts)):
        return texts
    ordered: list[str] = []
    for _, group in groupby(asked, lambda one: one.askable):
        values = list(group)
        own = texts[len(ordered) : len(ordered) + len(values)]
        pairs = [_LABELLED.fullmatch(text) for text in own]
        labels = [pair[1] for pair in pairs if pair]
        places = _places_of_labels(labels, problem, values)
        ordered += [[pair[2] for pair in pairs if pair][place] for place in places] or own
    return ordered


def _without_positions(texts: list[str]) -> list[str]:
    """And with the left leaf before the right, whichever was written first."""
    texts, sides = list(texts), list(map(_side, texts))
    for index in range(len(texts) - 1):
        if sides[index : index + 2] == ["right", "left"] and sides.count("left") == 1:
            texts[index], texts[index + 1] = texts[index + 1], texts[index]
    return [_POSITION.sub("", text) for text in texts]


def _side(text: str) -> str:
    found = _POSITION.search(text)
    if found and found["test"]:
        return "left" if found["test"] in "<≤" else "right"
    return ((found and (found["before"] or found["after"])) or label_of(text)).lower()


def _in_order_of_labels(texts: list[str], problem: Problem, asked: list[Asked]) -> list[str]:
    """So that `[r = 1/4, p = 3/4]` answers a problem that asks for p first."""
    names = list(dict.fromkeys(one.askable.name for one in asked))
    if len(names) == 1:
        return texts
    named = {text: problem.part_named(label_of(text)) for text in texts}
    if all(named.values()):
        texts = sorted(texts, key=lambda text: names.index(str(named[text])))
    pairs = zip(texts, asked, strict=True)
    if any(named[text] not in (None, one.askable.name) for text, one in pairs):
        raise InputError(f"label every value, or give them in the order {', '.join(names)}.")
    return texts


def _as_typed(node: Node) -> str:
    if isinstance(node.content, dict):
        return ", ".join(f"{key}: {_as_typed(item)}" for key, item in node.content.items())
    if isinstance(node.content, list):
        return f"[{', '.join(map(_as_typed, node.content))}]"
    return node.content

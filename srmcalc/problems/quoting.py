"""How `{{name}}` puts a named value into a text, with brackets where they are needed."""

import re
from collections.abc import Callable

from srmcalc.maths.reader import read
from srmcalc.maths.tutors_words import with_each_kind_changed
from srmcalc.maths.typesetting import as_latex
from srmcalc.problems.names import PLAIN_NUMBER, Names

QUOTED = re.compile(r"\{\{\s*([^{}]{1,300}?)\s*\}\}")

_A_WORD = r"(?!(?:log|ln|exp|sqrt|abs|sign)\b)(?<![\w\\])[^\W\d]{2,}"
_RELATION = r"[=<>≤≥≈]|\\(?:approx|[lg]eq?|[lg]t|neq?|in|to|quad)\b"
# A value needs no brackets where one of these comes before it, and one of the next after it.
_OPENS = re.compile(rf"(?:^|[(\[{{,;:|&$]|{_RELATION}|{_A_WORD}\s)\s*$")
_CLOSES = re.compile(rf"\s*(?:$|[-+)\]}},;:|&]|\.(?!\d)|{_RELATION}|\\right|\\\\)|\s+{_A_WORD}")
_OPERATOR_BEFORE = re.compile(r"[\w)] ?[-+*/×^] ?$")
_POWER_AFTER = re.compile(r"[\^²³]")
_GROUP = r"\{(?:[^{}]|\{[^{}]*\})*\}"
_TAKES_AN_ARGUMENT = re.compile(rf"(?:[\^_]|\\sqrt|\\[dt]?frac(?:{_GROUP}|\d)?)\s*$")
_CONTEXT = 200  # Characters.

Fitting = Callable[[str, str, str], str]  # From a value, and the text before and after it.


def quoted_in_a_prompt(text: str, names: Names) -> str:
    def in_latex(latex: str) -> str:
        return _quoted(latex, names, _in_latex, braces_may_be_its_own=True)

    return with_each_kind_changed(
        text,
        words=lambda words: _quoted(words, names, _among_words),
        maths=lambda maths: quoted_in_mathematics(maths, names),
        latex=in_latex,
    )


def quoted_in_mathematics(text: str, names: Names) -> str:
    return _quoted(text, names, _in_mathematics)


def quoted_in_a_label(text: str, names: Names) -> str:
    return _quoted(text, names, lambda value, before, after: value)


def _quoted(text: str, names: Names, fitted: Fitting, braces_may_be_its_own: bool = False) -> str:
    done, end = "", 0
    for found in QUOTED.finditer(text):
        expression, after = found[1], text[found.end() : found.end() + _CONTEXT]
        done, end = done + text[end : found.start()], found.end()
        if braces_may_be_its_own and not (expression.isidentifier() or names.used_in(expression)):
            done += found[0]
        elif expression in names and not names.is_a_number(expression):
            done += names[expression]
        else:
            done += fitted(names.value_of(expression), done[-_CONTEXT:], after)
    return done + text[end:]


def _among_words(value: str, before: str, after: str) -> str:
    follows_a_digit = before[-1:].isdigit()  # It is a product in a key, and the story must agree.
    if PLAIN_NUMBER.fullmatch(value):
        return f" × {value}" if follows_a_digit else value
    is_an_operand = follows_a_digit or _OPERATOR_BEFORE.search(before) or _POWER_AFTER.match(after)
    return f"({value})" if is_an_operand else value


def _in_mathematics(value: str, before: str, after: str) -> str:
    if PLAIN_NUMBER.fullmatch(value):
        return f"*{value}" if before[-1:].isdigit() else value
    return value if _OPENS.search(before) and _CLOSES.match(after) else f"({value})"


def _in_latex(value: str, before: str, after: str) -> str:
    latex = as_latex(read(value).tree)
    if _TAKES_AN_ARGUMENT.search(before):
        return f"{{{latex}}}"
    if PLAIN_NUMBER.fullmatch(value):
        return rf"\times {latex}" if before.rstrip()[-1:].isdigit() else latex
    if _OPENS.search(before) and _CLOSES.match(after):
        return latex
    return rf"\left({latex}\right)" if r"\frac" in latex else f"({latex})"

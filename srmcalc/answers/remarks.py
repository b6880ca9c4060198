"""What may come with a value: a remark, its working, the same value again, or a console's marks."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from srmcalc import limits
from srmcalc.answers.labels import FILLERS, HEDGES, NUMBERED, QUALIFIERS, UNITS, words_in
from srmcalc.errors import InputError
from srmcalc.maths.reader import label_of, read
from srmcalc.maths.tokens import depths, plain

_REASON = re.compile(r"[,\s]*\b(?:because|since)\b[^,;\n\t]*$", re.IGNORECASE)
_THAT_IS = r"i\.?e\b\.?|that\ is\b|or\b"
_RESTATEMENT = re.compile(rf",?\s+(?=(?:{_THAT_IS})[^;\n]*$)", re.IGNORECASE)
_LEAD_IN = re.compile(
    rf"(?:(?:{_THAT_IS}|about\b|approx(?:imately)?\b\.?|roughly\b|from\b|[=≈~]),?\s*)*",
    re.IGNORECASE,
)
_CLAUSE = re.compile(
    r"""[,;.]?\s+(?=(?:so|which|as|meaning|giving|using|from|where|because|since|i\.e)\b)
      | (?:[,;.]\s+|\n\s*|\s+(?:\#|<-+)\s*|(?<=[\d.]\d)\s+[-–—]+\s+)(?=[^\W\d]{2}\D*$)""",
    re.VERBOSE | re.IGNORECASE,
)
_REPEAT = re.compile(
    r"""(?P<value>(?<![^\s,;=:])[-−]?[\d./]+%?) \s* (?:
        \(\s*(?:[x×*]\s*(?P<after>\d{1,3})|(?P<before>\d{1,3})\s*(?:[x×]|times))\s*\)
      | [x×]\s*(?P<bare>\d{1,3})(?![\d./]) )""",
    re.VERBOSE,
)
_NUMBER = re.compile(r"(?<![\w.])-?(?:\d*\.)?\d+(?:/\d+|%)?")
_COUNTED = "|".join(sorted(UNITS.union(*NUMBERED.values(), ["leaves", "round"]) - {"#", "i"}))
# Any other number in a remark could be a second answer, as in `0.25 (final answer 0.75)`.
_NUMBER_WITH_A_ROLE = re.compile(
    rf"""\b(?!(?:answer|ans|result|value)\b)[^\W\d]\w*\s*[=<>≤≥]+[-+*/^()\d.\s=]+   # y = 0
      | \b(?:(?:{_COUNTED})s?|between|(?:midpoint|mean|average|median|sum)\ of)
        \s+-?[\d.]+(?:(?:,|\s*-|,?\s+(?:and|to))\s*-?[\d.]+)*                      # rows 1 and 2
      | [\d.]+\s*(?:(?:out\ )?of\s+\d+|st|nd|rd|th|d\.?\ ?p|s\.?\ ?f|sig|decimal\w*|{_COUNTED})\b
      | \d+\s*(?:[-+*/]|minus|plus)\s*[^\W\d]\b | \b[^\W\d]\s*[-+*/^]\s*[\d.]+     # 1 - p""",
    re.VERBOSE,
)
_SCALE = re.compile(
    r"^\W*[x×*/]\s*\d|\btimes\s+\d|\b(?:hundred|thousand|million|billion)s?\b|\b000s|(?<!\d)%"
)
# "The negative gradient" and "1 minus p" say nothing of the value's own sign.
_SAYS_IT_IS_NEGATIVE = re.compile(
    r"(?:\b(?:negative|minus|neg)|-ve)\b(?!\s+(?:of|for|the|gradient|slope|derivative|log|\w)\b|\s+\d)"
)
_MOST_CLAUSES = 4


class Remark(NamedTuple):
    stated: str  # What comes before it.
    words: str
    is_set_off: bool = True  # The bracket of 0.1(5.5) touches its number, and is not.

    @property
    def numbers(self) -> tuple[str, ...]:
        return tuple(_NUMBER.findall(plain(self.words)))

    @property
    def has_words(self) -> bool:
        """Whether it has words of its own, as `about 3 claims` has and `about 3` has not."""
        return not FILLERS.issuperset(words_in(self.words))

    @property
    def is_a_scale(self) -> bool:
        """Whether it multiplies the value, as `x1000` and `in thousands` do."""
        return bool(_SCALE.search(plain(self.words).casefold()))

    @property
    def as_a_value(self) -> str:
        """The remark without a lead-in such as `i.e.`, if the rest is one number."""
        rest = _LEAD_IN.sub("", self.words.strip(), count=1)
        return rest if rest[-1:] in "0123456789)%}" and _is_a_number(rest) else ""

    def restates(self, value: str) -> bool:
        """Whether it is the same number in another form, as 25% and 1 - 0.75 are for 0.25."""
        other = self.as_a_value
        is_another_form = other not in ("", value) and _is_a_number(value)
        return is_another_form and _is_a_number(f"{value} = {other}")

    @property
    def is_a_reason(self) -> bool:
        return self.words.casefold().startswith(("because", "since"))

    @property
    def hedges(self) -> bool:
        return self.is_a_scale or not HEDGES.isdisjoint(words_in(self.words))

    def leaves_standing(self, value: str) -> bool:
        """Whether it is a remark in words, which neither hedges this value nor offers another."""
        text = plain(self.words).casefold()
        words = set(words_in(text))
        if self.as_a_value or not words or self.hedges:
            return False
        unexplained = (
            [] if self.is_a_reason else _NUMBER.findall(_NUMBER_WITH_A_ROLE.sub(" ", text))
        )
        if not all(one == value or Remark("", one).restates(value) for one in unexplained):
            return False
        if _SAYS_IT_IS_NEGATIVE.search(text):
            return plain(value).startswith("-")
        only_qualifies = words & QUALIFIERS and words <= QUALIFIERS | FILLERS | UNITS
        return not only_qualifies or bool(self.numbers and "than" not in words and len(words) > 2)


def closing_remark(text: str) -> Remark | None:
    """The bracket, the reason or the restatement that ends a text, if there is one."""
    if reason := _REASON.search(text):
        is_in_brackets = list(depths(text))[reason.start()]
        if not is_in_brackets:
            return Remark(text[: reason.start()], reason[0].lstrip(", "))
    if (body := text.rstrip(".! ")).endswith((")", "]")):
        levels = list(depths(body))[:-1]
        opening = max((place + 1 for place, depth in enumerate(levels) if not depth), default=0)
        if opening:
            stated = body[:opening]
            return Remark(stated.rstrip(", "), body[opening + 1 : -1], stated[-1].isspace())
    if gap := _RESTATEMENT.search(text):
        return Remark(text[: gap.start()], text[gap.end() :].rstrip("."))
    return None


def closing_clauses(text: str) -> Iterator[Remark]:
    """Yield each ending of a text that could be a clause, such as `so F rises`, shortest first."""
    if len(text) > limits.NUMBER_LENGTH:
        return
    levels = list(depths(text))
    gaps = [gap for gap in _CLAUSE.finditer(text) if gap.start() and not levels[gap.start()]]
    for gap in reversed(gaps[-_MOST_CLAUSES:]):
        yield Remark(text[: gap.start()], text[gap.end() :])


def with_repeats_in_full(text: str) -> str:
    """The text with `13.25 (x3)` written as `13.25, 13.25, 13.25`."""

    def in_full(repeat: re.Match[str]) -> str:
        count = int(repeat["after"] or repeat["before"] or repeat["bare"])
        return ", ".join([repeat["value"]] * count) or repeat[0]

    return _REPEAT.sub(in_full, text) if len(text) <= limits.NUMBER_LENGTH else text


def _is_a_number(text: str) -> bool:
    try:
        read(text)
    except InputError:
        return False
    return not label_of(text)


_COMMAND = re.compile(r"^> .*\n", re.MULTILINE)
_VALUE = r"-?[0-9./]+(?:e[-+]?[0-9]+)?"
_LINE = rf"\[([0-9]{{1,6}})\]((?:\s+{_VALUE})+)[\s,;]*"
_FIRST_INDEX = re.compile(r"^([^\[]*[=:])?\s*\[1\]\s(?!.*\[2\])", re.DOTALL)
_NUMPY_ARRAY = re.compile(r"(?:np\.)?array\((\[[^\[\]]*\])(?:,\s*dtype=\w+)?\)")
_OUTPUT = re.compile(rf"(?P<label>[^\[]*[=:])?\s*(?:{_LINE})+")


def without_the_console(text: str, wanted: int, is_a_label: Callable[[str], bool]) -> str:
    """The values alone, with any names, if a text was pasted. Any other is returned as it is.

    `wanted` is the number of values that are asked for.
    """
    printed = _COMMAND.sub("", text)
    if array := _NUMPY_ARRAY.fullmatch(printed):
        return array[1]
    return _numbered_lines(printed) or _values_under_names(printed, wanted, is_a_label) or text


def _numbered_lines(text: str) -> str:
    if not (output := _OUTPUT.fullmatch(text)):
        return _FIRST_INDEX.sub(r"\1", text) if _FIRST_INDEX.match(text) else ""
    values: list[str] = []
    for index, line in re.findall(_LINE, output[0]):
        if int(index) not in (1, len(values) + 1):  # R starts each line with its place in a vector.
            raise InputError("the values are not numbered in turn. Type them alone, in order.")
        values += line.split()
    return f"{output['label'] or ''} {', '.join(values)}".lstrip()


def _values_under_names(text: str, wanted: int, is_a_label: Callable[[str], bool]) -> str:
    """Read lines of names above lines of numbers, and write them as `city = 0.12, town = 0.07`."""
    lines = [line.split("\t" if "\t" in line else None) for line in text.strip().splitlines()]
    if not lines or list(map(len, lines[::2])) != list(map(len, lines[1::2])):
        return ""
    names, values = ([word for line in half for word in line] for half in (lines[::2], lines[1::2]))
    if not all(re.fullmatch(_VALUE, value) for value in values):
        return ""
    if names == [str(row) for row in range(1, wanted + 1)]:  # As R names the rows of a fit.
        return ", ".join(values)
    are_words = all(re.match(r"\(?[^\W\d]", name) for name in names)
    if are_words and (len(values) == wanted or all(map(is_a_label, names))):
        return ", ".join(f"{name} = {value}" for name, value in zip(names, values, strict=True))
    return ""

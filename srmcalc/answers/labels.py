"""Reading a label: the words that a student may put round a value, and what they name."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from enum import Enum, auto

from msgspec import Struct, field

from srmcalc.maths.tokens import GREEK, plain


def _set_of(words: str) -> frozenset[str]:
    return frozenset(words.split())


# Words that say nothing of a value's size or sign, or of which value it is.
FILLERS = _set_of(
    """
    a an the of for in on at to from by with its it s this that these those their my our we i
    so then thus hence therefore and get gets got gives give be will would has have think find
    answer answers ans result value values final new updated respectively resp after if when where
    about approx approximately roughly around exactly rounded side branch group
    which comes come out just again thanks overall
    """
)
UNITS = _set_of(
    """
    claim claims dollar dollars euro euros pound pounds usd day days year years yr yrs old per unit
    units nat nats bit bits point points observation observations row rows tree trees subtree
    node nodes minute minutes hour hours month months km mile miles
    """
)
# Words that take a value back, or offer another.
HEDGES = _set_of(
    """
    not no never neither nor or either but maybe perhaps possibly probably unless except instead
    actually wait wrong incorrect ignore oops sorry typo correction meant should might could
    crossed scratch disregard retract unsure guess guessing guessed dunno idk alternatively
    isn doesn don cannot
    """
)
# Words that could change a value or hedge it, even where the question itself uses them.
QUALIFIERS = HEDGES | _set_of(
    """
    more less fewer greater larger smaller bigger higher lower than least most over under above
    below between within beyond up down max min maximum minimum almost nearly
    minus plus negative opposite twice double doubled triple half halved quarter times squared
    square root log ln exp sqrt inverse reciprocal complement percent cent increase decrease
    zero one two three four five six seven eight nine ten hundred hundreds thousand thousands
    million millions billion billions bn mn mil dozen halves thirds quarters fifths tenths cubed
    pct pc pi neg
    """
)
ORDINALS = {
    word: number
    for words in ("first second third fourth fifth sixth seventh eighth", "1st 2nd 3rd 4th 5th 6th")
    for number, word in enumerate(words.split(), 1)
}
# The words that come before an item's number, under the units that they can mean.
NUMBERED = {
    "row": _set_of("row obs observation point case record policy claim customer i #"),
    "leaf": _set_of("leaf node region"),
    "subtree": _set_of("subtree tree"),
}
_UNIT_FAMILIES = {"new row": "row", "test row": "row", "node": "leaf"}
_LETTERS = GREEK | {"epsilon": "ε", "eps": "ε", "gamma": "γ", "μ": "mu", "ell": "l"}
_FORMS_OF_PREDICTION = _set_of("predict predicts predicted pred preds")
_ORNAMENTS = re.compile(
    r"[\u0302\u0304$]|\\(?:hat|bar|text|mathrm)|(?<=\b[a-z])[-_ ]?(?:hat|bar)(?![a-z])|\\|[{}]",
    re.IGNORECASE,
)


def words_for(unit: str) -> frozenset[str]:
    """The words that may come before the number of a row, a leaf or other such item."""
    return NUMBERED.get(_UNIT_FAMILIES.get(unit, unit), frozenset()) | {unit}


def simplified(text: str) -> str:
    """A label without its typography, so that ŷ_{R₁} is `y R1`."""
    text = _ORNAMENTS.sub("", unicodedata.normalize("NFKD", plain(text)))
    text = re.sub(r"_(?=\d)", "", text.replace("∂", "d"))
    text = re.sub(r"_|(?<=[^\W\d]{2})-(?=[^\W\d]{2})|(?<![^\d])-(?=[^\W\d]{3})", " ", text)
    return unicodedata.normalize("NFC", text).strip()


def stem(word: str) -> str:
    """A word's stem, which it shares with its plural, and a Greek letter with its name."""
    word = word.casefold()
    word = _LETTERS.get(word, word).replace("leaves", "leaf").replace("ies", "y")
    word = "prediction" if word in _FORMS_OF_PREDICTION else word
    return word[:3] + word[3:].rstrip("es")


def words_in(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", simplified(text).casefold())


JOINER = r"(?<![<>!=])==?(?![=>])|[:≈→⇒]|[-=]>|\b(?:is|are|was|equals?)\b"
NUMBER_LIST = r"\d+(?:(?:\s*-\s*|\s+to\s+|,?\s*(?:and|&)\s+|,\s*)\d+)*"

_SEVERAL = r"\s*\#?\d+\s*(?:[-,&=:]|and|to|is|are)"  # The claims of `3 claims 1` are a unit.
_NUMBER = r"[-+]?[0-9]*\.?[0-9]+"
_INEQUALITY = r"(?:[<>]=?|[≤≥])"
_BOUND_IN_WORDS = {"under": "<", "below": "<", "over": ">", "above": ">"}
_THE_REST = (
    r"(?:all\s+)?(?:the\s+)?(?:rest|others?|remaining)"
    r"(?:\s+(?:two|three|four|five|six|seven|eight|nine))?"
    r"|otherwise|elsewhere|else|all|each|every|both"
)
_NOT_IN_WORKING = {"if", "else", "where", "with", "not", "or"}
_PART_OF_A_NUMBER = {"e", "x", "log", "ln", "exp", "sqrt", "abs", "sign", "max", "min", "frac"}
_END_OF_A_VALUE = re.compile(r"[,;#\n]|[\d%]\s+(?!x\b)[^\W\d]|\S\s+(?:and|so|then)\b")
_ARITHMETIC = re.compile(r"[-+*/^(]|\d[^\W\d]")
# These surely name several items: w1-w3, w1-3, w1 to w3, w1...w3 and row 1 - row 3.
_RANGE = re.compile(
    r"""\b(?P<name>[^\W\d]+(?P<space>\ )?)(?P<first>[1-9]\d{0,8})
        (?: (?(space)\s*-\s*|-) (?P=name)
          | \s*(?:to|through|\.{2,3})\s* (?P=name)
          | (?<!\ \d)- )
        (?P<last>\d{1,9})(?![\d.])""",
    re.VERBOSE | re.IGNORECASE,
)
# These could be a range or a difference, as w1 - w3 could.
_POSSIBLE_RANGE = re.compile(r"\b([^\W\d]+) ?\d+\s*(?:-|to)\s*\1 ?\d|\b[^\W\d]\d+-\d")
_LONGEST_RANGE = 1_000


class Way(Enum):
    """The ways in which a label can pick out rows, leaves or parts."""

    NAME = auto()
    NUMBER = auto()
    CONDITION = auto()
    PART = auto()


Item = tuple[Way, str, tuple[int, ...]]  # With its name, unit or condition, and its numbers.


class Label(Struct):
    text: str = ""
    words: set[str] = field(default_factory=set)  # The stems of those that name quantities.
    items: list[Item] = field(default_factory=list)
    subscripts: list[int] = field(default_factory=list)  # Each is an item's number or a round's.
    argument: str = ""  # The 40 of F(40).
    round: int = 0
    feature: str = ""
    is_not: str = ""  # A symbol that the value is worked out from, and so is not itself.
    question_words: set[str] = field(default_factory=set)
    unknown_words: set[str] = field(default_factory=set)
    lists_items: bool = False  # Whether it means any of its items, and not one by several names.
    means_the_rest: bool = False
    has_unknown_units: bool = False  # Whether words that nothing explains follow the value.
    is_joined: bool = False  # Whether a sign such as = or : joins it to its value.
    may_name_more: bool = False  # Whether some of it was read as working, but could be a range.


class LabelReader(Struct, dict=True):
    """Reads labels in one problem's words: names and terms as phrases, and other words by stem."""

    names: Collection[str]  # Those of its rows and leaves.
    terms: dict[str, set[str]]  # Names of quantities that are read whole, with their stems.
    units: Collection[str]  # The words that may come before an item's number.
    features: Collection[str]
    quantity_words: Collection[str]
    question_words: Collection[str]

    def __post_init__(self) -> None:
        feature = _any_of(self.features)
        one_condition = rf"""
            (?:{_NUMBER}\s*{_INEQUALITY}\s*)?(?:{feature}\s*|\w+\s*)?{_INEQUALITY}\s*{_NUMBER}
            | (?:{feature}\s+)?(?:{"|".join(_BOUND_IN_WORDS)})\s+{_NUMBER}
            | {feature}\s*(?:==?|!=|≠)\s*-?[\w.]+ | {feature}\s+{_NUMBER}"""
        self._features = {squeezed(name): name for name in self.features}
        self._token = re.compile(
            rf"""(?P<term>{_any_of(self.terms)}(?!\w|\((?!x\))))
            | (?P<part>part\s*\(?[a-z]\b\)?|(?:^|\s+)\((?-i:[a-e])\))
            | (?P<name>{_any_of(self.names)}(?!\w))
            | (?P<condition>(?:{one_condition})(?:\s*(?:and|&)\s*(?:{one_condition}))*)
            | (?P<numbered>(?P<unit>{_any_of(self.units)}|leaves)(?:s(?={_SEVERAL}))?
                \s*\#?(?P<numbers>{NUMBER_LIST}))
            | (?P<round>(?:round|tree|stump|iteration|@)\s*(?P<count>\d{{1,9}}))
            | (?P<feature>{feature}(?!\w))
            | (?P<rest>(?:{_THE_REST})\b)
            | (?P<joiner>{JOINER})
            | (?P<argument>(?<=\w)\(\s*(?:x[ ]?i?|x\d+|{_NUMBER}(?:,\s*{_NUMBER})*)\s*\))
            | (?P<subscript>(?<=[^\W\d])\d{{1,9}}(?![\d.])|\s*\[\d{{1,9}}\])
            | (?P<word>\d(?:st|nd|rd|th)|[^\W\d]+)
            | (?P<space>[\s()\[\]|.!'’"]+|(?<=[^\W\d]\d),)
            | (?P<operator>.)""",
            re.VERBOSE | re.IGNORECASE | re.DOTALL,
        )

    def read(self, text: str) -> Label | None:
        """Read the words beside a value as a label. None if they could change or hedge it."""
        label, text = Label(text.strip()), self._with_a_range_in_full(simplified(text))
        label.may_name_more = bool(_POSSIBLE_RANGE.search(text.casefold()))
        for tokens, joiner in self._sides(text):
            if any(token.lastgroup == "operator" for token in tokens):
                if not (joiner and _is_working(tokens)):
                    return None
                self._take_working("".join(token[0] for token in tokens), label)
            elif not all(self._take(token, label) for token in tokens):
                return None
            label.lists_items |= (joiner == "=" and label.is_joined) or "," in text
            label.is_joined |= bool(joiner)
        return label

    def _with_a_range_in_full(self, text: str) -> str:
        """Write a range such as `w1-w3` as `w1 and w2 and w3`, unless it is a subtraction."""

        def in_full(match: re.Match[str]) -> str:
            first = match["name"] + match["first"]
            is_a_leaf = squeezed(first) in self.names and not self._is_a_symbol(first)
            is_working = re.search(JOINER, text[: match.start()].rpartition(":")[2])
            numbers = _numbers_in(f"{match['first']}-{match['last']}")
            if is_a_leaf or is_working or len(numbers) < 2:
                return match[0]
            return " and ".join(f"{match['name']}{number}" for number in numbers)

        return _RANGE.sub(in_full, text)

    def _sides(self, text: str) -> Iterator[tuple[list[re.Match[str]], str]]:
        """Cut a label at signs such as =, and yield each side's tokens with its sign."""
        tokens: list[re.Match[str]] = []
        for token in self._token.finditer(text):
            if token.lastgroup == "joiner":
                yield tokens, token[0]
                tokens = []
            else:
                tokens.append(token)
        yield tokens, ""

    def _take(self, token: re.Match[str], label: Label) -> bool:
        """Add a token to the label, and say whether it is one that a label may hold."""
        match token.lastgroup:
            case "term":
                label.words |= self.terms[squeezed(token[0])]
            case "name" if self._is_a_symbol(token[0]):
                label.words.add(token[0][0])
                label.subscripts += [int(token[0][1:])] if token[0][1:] else []
            case "name":
                label.items.append((Way.NAME, squeezed(token[0]), ()))
            case "part":
                label.items.append((Way.PART, token[0].rstrip(")")[-1].casefold(), ()))
            case "condition":
                label.items.append((Way.CONDITION, _with_a_sign(token[0]), ()))
            case "numbered":
                unit = token["unit"].casefold().replace("leaves", "leaf")
                label.items.append((Way.NUMBER, unit, _numbers_in(token["numbers"])))
            case "round":
                label.round = int(token["count"])
            case "feature":
                label.feature = self._features[squeezed(token[0])]
            case "rest":
                label.means_the_rest = True
            case "argument":
                label.argument = token[0].strip("() ")
            case "subscript":
                label.subscripts.append(int(token[0].strip().strip("[]")))
            case "word":
                return self._take_word(token[0].casefold(), label)
        return True

    def _take_working(self, text: str, label: Label) -> None:
        """Record what a step in symbols shows: after `1 - p =`, the value is not p."""
        if len(symbols := re.findall(r"[^\W\d]+\d*", text)) == 1 and not label.words:
            label.is_not = stem(symbols[0])
        if re.fullmatch(r"\s*d\w\s*/\s*d\w\s*", text) and not label.words:
            label.unknown_words.add(text)

    def _is_a_symbol(self, name: str) -> bool:
        """Whether a name is a quantity's symbol: r1 and r are residuals, but R1 is a region."""
        return bool(re.fullmatch(r"[a-z]\d{0,9}", name)) and name[0] in self.quantity_words

    def _take_word(self, word: str, label: Label) -> bool:
        if word in QUALIFIERS:
            return False
        label.lists_items |= word == "and"
        if word in ORDINALS:
            label.subscripts.append(ORDINALS[word])
        elif stem(word) in self.quantity_words:
            label.words.add(stem(word))
        elif word in FILLERS or word in UNITS or len(stem(word)) == 1:
            pass  # A single letter that names no quantity is the student's own symbol.
        elif stem(word) in self.question_words:
            label.question_words.add(stem(word))
        else:
            label.unknown_words.add(word)
        return True


def squeezed(name: str) -> str:
    """A name without its spacing, letter case or typography, so that spellings compare equal."""
    return "".join(simplified(name).casefold().split())


def _any_of(phrases: Collection[str]) -> str:
    """A pattern for any of these phrases, the longest first, however they are spaced."""
    spellings = sorted(filter(None, map(squeezed, phrases)), key=len, reverse=True)
    patterns = (r"\s*".join(map(re.escape, spelling)) for spelling in spellings)
    return f"(?:{'|'.join(patterns) or '(?!)'})"


def _is_working(tokens: list[re.Match[str]]) -> bool:
    """Whether these tokens are a step in symbols, such as `y - p`, and not part of a value."""
    text = "".join(token[0] for token in tokens).casefold()
    words = set(re.findall(r"[^\W\d]+", text))
    holds_a_value = _END_OF_A_VALUE.search(re.sub(r"\([^()]*\)", "", text))
    if holds_a_value or words & _NOT_IN_WORKING or not _ARITHMETIC.search(text):
        return False
    return bool(words - _PART_OF_A_NUMBER)


def _with_a_sign(condition: str) -> str:
    """A condition written with a sign: `age under 41` as `age < 41`, `age 40` as `age = 40`."""
    words = [_BOUND_IN_WORDS.get(word.casefold(), word) for word in condition.split()]
    if not re.search("[<>≤≥=≠]", "".join(words)):
        words.insert(-1, "=")
    return " ".join(words)


def _numbers_in(listed: str) -> tuple[int, ...]:
    """Each number of a list such as `1, 3 and 5-7`."""
    numbers: list[int] = []
    for first, last in re.findall(r"(\d{1,9})(?:\s*(?:-|to)\s*(\d{1,9}))?", listed):
        numbers += range(int(first), int(last or first) + 1)[:_LONGEST_RANGE]
    return tuple(numbers)

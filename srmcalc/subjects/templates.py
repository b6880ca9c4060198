"""What a question template is, and the lines of insurance that its stories are about."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import Enum, auto
from functools import partial, wraps
from random import Random
from typing import Any, NamedTuple, ParamSpec, TypeVar

from msgspec import Struct
from propcache.api import cached_property

from srmcalc.errors import listed

AGES = range(20, 75, 5)
_FEW, _EVEN = range(2, 14), range(2, 26, 2)


class Business(NamedTuple):
    """A line of insurance, whose three numeric predictors run over AGES, 2 to 13, and 2 to 24."""

    holder: str  # Who or what is insured.
    meanings: dict[str, str]  # What each predictor stands for. R could name the first and last.
    someone: str  # A sentence on one holder, with a slot for each predictor's value.
    category: str  # A qualitative predictor with two levels.
    levels: tuple[str, str]

    @property
    def features(self) -> dict[str, range]:
        return dict(zip(self.meanings, (AGES, _FEW, _EVEN), strict=True))

    def predictors(self, features: Iterable[str]) -> str:
        """What some of the predictors stand for, as in "age and number of rooms"."""
        return listed([self.meanings[name] for name in features if name in self.meanings])

    def in_words(self, features: Iterable[str]) -> str:
        """Describe some predictors for a story that has not yet said whose they are."""
        return f"the insured {self.holder}'s {self.predictors(features)}"


BUSINESSES = (
    Business(
        "driver",
        {"age": "age", "car age": "car age", "miles": "annual miles (in thousands)"},
        "A driver aged {0} drives {2},000 miles a year in a car aged {1}.",
        "use",
        ("leisure", "work"),
    ),
    Business(
        "house",
        {
            "age": "age",
            "rooms": "number of rooms",
            "space": "floor space (in hundreds of square feet)",
        },
        "A house is {0} years old, with {1} rooms and {2}00 square feet of space.",
        "walls",
        ("brick", "timber"),
    ),
    Business(
        "patient",
        {
            "age": "age",
            "visits": "number of clinic visits last year",
            "tenure": "tenure (years in the plan)",
        },
        "A patient aged {0}, with a tenure of {2} years, made {1} visits last year.",
        "plan",
        ("basic", "full"),
    ),
    Business(
        "firm",
        {
            "staff": "number of staff",
            "sites": "number of sites",
            "revenue": "revenue (in millions)",
        },
        "A firm has {0} staff at {1} sites, and a revenue of {2} million.",
        "trade",
        ("factory", "retail"),
    ),
    Business(
        "traveller",
        {"age": "age", "trips": "number of trips a year", "luggage": "luggage value (in hundreds)"},
        "A traveller aged {0} makes {1} trips a year, with luggage worth {2}00.",
        "purpose",
        ("business", "holiday"),
    ),
)


Spec = dict[str, Any]
Item = TypeVar("Item")
Arguments = ParamSpec("Arguments")

_MOST_REDRAWS = 10_000


class Dice(Struct, frozen=True, dict=True):
    random: Random
    topic: str
    level: int
    slack: int  # Rises as a long quiz uses up the friendliest numbers.
    srm: bool
    seen: set[str]  # The cards that have been dealt. It is kept for a whole paper.

    @cached_property
    def business(self) -> Business:
        return self.pick(BUSINESSES)

    @property
    def features(self) -> dict[str, range]:
        return self.business.features

    def pick(self, options: Sequence[Item]) -> Item:
        return self.random.choice(options)

    def between(self, low: int, high: int) -> int:
        return self.random.randint(low, high + self.slack)

    def ascending(self, count: int, options: Sequence[int]) -> list[int]:
        return sorted(self.random.sample(options, count))


Story = TypeVar("Story", bound=Callable[..., Spec])
Topics = Sequence[str] | Callable[[], Sequence[str]]  # A function, if they are slow to find.


class Form(Enum):
    """What a question mainly hangs on."""

    CALCULATION = auto()
    FIGURE = auto()
    STATEMENTS = auto()


class Template(NamedTuple):
    """A question that can be set again and again, with fresh numbers."""

    name: str  # Saved progress holds it, to set a missed question again.
    topics: Sequence[str]
    levels: Sequence[int]
    write: Callable[[Dice], Spec]
    tests: Sequence[str] = ()  # Mistakes that must never give the right answer.
    form: Form = Form.CALCULATION
    in_srm_reading: bool = True
    always_has_options: bool = False
    has_fresh_numbers: bool = True  # Otherwise a missed question is set again as it was.


class Templates:
    """The templates of one file, in the order in which they stand there."""

    def __init__(self, topics: Topics, **usual: Any):
        """Take the settings of `Template` that its templates have unless they say otherwise."""
        self._usual = {"topics": topics, **usual}
        self._each: list[dict[str, Any]] = []

    def add(self, name: str, levels: Sequence[int], **settings: Any) -> Callable[[Story], Story]:
        """Declare a template, above the function that writes its story.

        A setting that is not one of `Template`'s is passed to that function, so several templates
        can stand above one story.
        """
        template = self._usual | {"name": name, "levels": levels}
        template |= {one: settings.pop(one) for one in Template._fields if one in settings}
        self._each.append(template)

        def register(story: Story) -> Story:
            template["write"] = partial(story, **settings)
            return story

        return register

    def __iter__(self) -> Iterator[Template]:
        for settings in self._each:
            topics = settings["topics"]
            yield Template(**settings | {"topics": topics() if callable(topics) else topics})


def redrawn(draw: Callable[Arguments, Item | None]) -> Callable[Arguments, Item]:
    """Make a function draw again whenever it returns None, up to a limit."""

    @wraps(draw)
    def until_it_will_do(*arguments: Arguments.args, **named: Arguments.kwargs) -> Item:
        for _ in range(_MOST_REDRAWS):
            if (drawn := draw(*arguments, **named)) is not None:
                return drawn
        raise RuntimeError(f"{draw.__name__} found no numbers that would do.")

    return until_it_will_do


def worded(story: str, question: str, **fields: object) -> Spec:
    """Make a problem with its own wording, which must state every setting that its key needs.

    Without a question, each quantity is asked for in the usual words.
    """
    asking = {"question": question} if question else {}
    return {"prompt": story, **asking, "restate": "false", **fields}


ORDINALS = ("", "first", "second", "third", "fourth", "fifth", "sixth", "seventh")
NUMBER_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def a_holder(dice: Dice) -> tuple[dict[str, int], str]:
    """Draw a new row, and return it with a sentence that gives it."""
    record = {name: dice.pick(values[2:-2]) for name, values in dice.features.items()}
    return record, dice.business.someone.format(*record.values())


def costs_with_a_step(dice: Dice) -> list[int]:
    """Six costs, whose best split is as likely to be in any of the five gaps."""
    step, levels = dice.pick(range(1, 6)), dice.pick([(0, 5), (5, 0)])
    return [6 * (levels[row >= step] + dice.between(2, 7)) for row in range(6)]


def random_tree(
    dice: Dice,
    depth: int,
    leaves: Iterator[object],
    record: Mapping[str, int],
    features: Sequence[str] | None = None,
) -> object:
    """Draw a tree that tests no feature twice on a path, at times at the record's own value."""
    if not depth:
        return next(leaves)
    features = list(record) if features is None else features
    name, *others = dice.random.sample(features, len(features))
    threshold = dice.pick([record[name], *dice.random.sample(dice.features[name][2:-2], 2)])
    depths = dice.random.sample((depth - 1, max(depth - 2, 0)), 2)
    yes, no = (random_tree(dice, one, leaves, record, others) for one in depths)
    test = f"{name} {dice.pick(('<', '<=', '>', '>='))} {threshold}"
    return {"if": test, "then": yes, "else": no}

"""What a loss is made of, and the quantities that every loss has."""

from collections.abc import Callable, Iterable, Mapping
from enum import Enum, auto
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct, field
from propcache.api import cached_property
from sympy import Expr, Integer

from srmcalc.errors import InputError
from srmcalc.losses.symbolic import SIDE, F, symbolic
from srmcalc.maths.measure import approximate
from srmcalc.maths.parser import maths
from srmcalc.maths.sentences import Text, say
from srmcalc.maths.tree import Call, Cases, Maths, Name, subtrees
from srmcalc.maths.writing import brief
from srmcalc.working.steps import ROW, Quantity, amount, share

RESPONSE = Quantity("y", maths("y"), say("the response `y`"), ROW, is_constant=True)
SCORE = Quantity(
    "F", maths("F"), say("the score `F`"), ROW, nouns=("score", "prediction", "log odds", "logit")
)
PROBABILITY = share(
    "p",
    maths("p"),
    say("the probability `p`"),
    ROW,
    nouns=("probability", "prob", "chance", "prediction"),
)
FITTED_MEAN = amount(
    "mu",
    maths("mu"),
    say("the fitted mean `mu`"),
    ROW,
    nouns=("fitted mean", "rate", "λ", "expected number", "prediction"),
)
LOSS = amount("loss", maths("ℓ"), "the loss", ROW, nouns=("loss", "log loss"))
RAW_RESIDUAL = Quantity(
    "raw_residual", maths("y - F"), say("the raw residual `y - F`"), ROW, nouns=("raw residual",)
)
LOWER_END = Quantity(
    "subgradient_low",
    "lower end",
    say("the lower end of the interval of values that `r` could take"),
    ROW,
)
UPPER_END = Quantity(
    "subgradient_high",
    "upper end",
    say("the upper end of the interval of values that `r` could take"),
    ROW,
)
PSEUDO_RESIDUAL = Quantity(
    "pseudo_residual",
    maths("r"),
    say("the pseudo-residual `r`"),
    ROW,
    nouns=("pseudo-residual", "residual", "resid", "pseudoresidual", "negative gradient"),
    between=(LOWER_END, UPPER_END),
)
HESSIAN = Quantity("hessian", maths("h"), say("the Hessian `h`"), ROW, nouns=("Hessian",))


@lru_cache(maxsize=1_000)  # Equal formulas must be one quantity. The catalogue has only a few.
def on_the_way(formula: str) -> Quantity:
    """The quantity for a part of a formula that gets a line of its own, such as e^-F."""
    symbol = maths(formula)
    return RAW_RESIDUAL if symbol == RAW_RESIDUAL.symbol else Quantity(formula, symbol, symbol, ROW)


class Corner(Enum):
    """Which value is taken for r where the loss has a corner, and any in an interval would do."""

    NEAREST_ZERO = auto()
    LOWER_END = auto()
    UPPER_END = auto()


class Labels(NamedTuple):
    description: str
    allows: Callable[[Fraction | float], bool]
    classes: tuple[int, int] | None = None  # The negative class, then the positive.

    @property
    def negative(self) -> int:
        assert self.classes
        return self.classes[0]

    def recoded(self, labels: Iterable[Expr]) -> list[Expr]:
        """Labels of either coding as these two classes. The positive class is 1 in both."""
        return [Integer(1 if y == 1 else self.negative) for y in labels]


class Link(NamedTuple):
    quantity: Quantity
    formula: str
    inverse: str
    derivative: str
    score_is: str
    score_is_not: str
    steps: tuple[str, ...] = ()  # The parts of `formula` that have a line of their own.


class Parameter(Struct, frozen=True, eq=False, dict=True):
    option: str
    symbol: str
    description: str
    allows: Callable[[Fraction], bool]
    examples: tuple[str, ...]  # For generated questions.

    @cached_property
    def quantity(self) -> Quantity:
        return Quantity(self.option, Name(self.symbol), is_constant=True)


REAL = Labels("any real number", lambda y: True)


class Meaning(NamedTuple):
    """What a row's pseudo-residual says of the fit, in one case. The first case that holds is used.

    The clause follows words such as "Here" or "In rows 1 and 2". The last case has no condition.
    """

    condition: str
    clause: Text


class Kink(NamedTuple):
    """Where a loss has its corner, and the formulas for the two ends of the interval of r there."""

    condition: str
    in_words: str
    low: str
    high: str


_FOR_ANY_LOSS = say("Differentiate the loss with respect to `F`, change the sign, and substitute.")
_UNDER_ANY_LOSS = (
    Meaning("r > 0", say("raising the score lowers the loss, at the rate `|r|`.")),
    Meaning("r < 0", say("lowering the score lowers the loss, at the rate `|r|`.")),
    Meaning("", say("`r` is 0, so the loss gives the score no push either way.")),
)


class Teaching(Struct, frozen=True, eq=False):
    title: str
    derivation: tuple[Text, ...]
    contrast: Text  # Why r is, or is not, the raw residual y - F.
    meanings: tuple[Meaning, ...] = _UNDER_ANY_LOSS
    hint: Text = _FOR_ANY_LOSS  # How to find r.
    label: str = ""  # What goes before the word "loss", where that is not its name.
    corner: Kink | None = None
    readings: tuple[Text, ...] = ()  # How the names in a typed formula were read.
    caution: str = ""  # Where a typed formula may not mean what its writer thinks.
    advice: Mapping[int, str] = field(default_factory=dict)  # For a label that it does not allow.


class Loss(Struct, frozen=True, eq=False, dict=True):
    name: str
    formula: Maths
    residual: Maths  # r = -∂ℓ/∂F.
    teaching: Teaching
    labels: Labels = REAL  # The responses that it allows.
    link: Link | None = None  # How F gives the p or mu that its formulas use, if they use one.
    parameters: tuple[Parameter, ...] = ()  # Constants that the user gives, such as Huber's δ.
    settings: tuple[Expr, ...] = ()  # The parameters' values, once they have been given.
    steps: tuple[str, ...] = ()  # The parts of `residual` that have a line of their own.
    residual_from_p: str = ""  # The other way to work out r, where `residual` has no p in it.
    curvature: str = ""  # The second derivative, away from any corner. A typed loss's is derived.
    score_from_residual: str = ""  # Where r determines F.
    on_the_way_back: str = ""  # The equation that comes before that one, in solving for F.
    coding_of: str = ""  # What it is called, whichever way its classes are labelled.
    has_deviance: bool = False  # Whether it is a negative log-likelihood with a log link.
    is_typed: bool = False

    @property
    def family(self) -> str:
        return self.coding_of or self.name

    @property
    def label(self) -> str:
        """What students see it called in a heading, or before the word "loss"."""
        return self.teaching.label or self.name

    @property
    def score_noun(self) -> str:
        return "prediction" if self.predicts_y_directly else "score"

    @property
    def setting(self) -> Expr | None:
        """The value of its first parameter. No built-in loss has more."""
        return self.settings[0] if self.settings else None

    @property
    def has_corner(self) -> bool:
        """Whether it is known to have a corner. A typed loss's is found only at a point on it."""
        return bool(self.teaching.corner)

    @property
    def predicts_y_directly(self) -> bool:
        return not self.link and not self.labels.classes

    @cached_property
    def expression(self) -> Expr:
        return self.symbolic(self.formula)

    @cached_property
    def descent(self) -> Expr:
        """The negative derivative in F, taken on one SIDE of F."""
        return -self.expression.diff(F)

    @cached_property
    def second_derivative(self) -> Expr:
        return -self.descent.diff(F)

    @cached_property
    def is_piecewise(self) -> bool:
        return bool(self.expression.has(SIDE))

    @property
    def is_written_in_pieces(self) -> bool:
        """Whether its formula has cases or corners. This needs no value for any parameter."""
        return any(map(corners_in, subtrees(self.formula)))

    def symbolic(self, formula: Maths) -> Expr:
        """A formula that may use this loss's own symbols, such as p or δ, in y and F alone."""
        return _symbolic(self, formula)

    def check_label(self, y: Expr) -> None:
        if not self.labels.allows(approximate(y)):
            advice = self.teaching.advice.get(y, "For any real y, use a loss such as squared.")
            allowed = self.labels.description
            raise InputError(f"under {self.name}, y must be {allowed}, not {brief(y)}. {advice}")


def corners_in(part: Maths) -> int:
    """How many corners one node of a formula can make, apart from any in its own parts."""
    if isinstance(part, Call) and part.function in ("abs", "sign", "max", "min"):
        return max(len(part.parts) - 1, 1)
    return 1 if isinstance(part, Cases) else 0


@lru_cache(maxsize=1_000)
def _symbolic(loss: Loss, formula: Maths) -> Expr:
    names = {one.symbol: value for one, value in zip(loss.parameters, loss.settings, strict=True)}
    if loss.link:
        names[loss.link.quantity.name] = symbolic(maths(loss.link.formula), {})
    return symbolic(formula, names)

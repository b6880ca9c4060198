"""The lines of insurance that generated questions are about, each with its predictors."""

from collections.abc import Iterable
from typing import NamedTuple

AGES = range(20, 75, 5)
_FEW, _EVEN = range(2, 14), range(2, 26, 2)


class Business(NamedTuple):
    """Its three numeric predictors take the values of AGES, of 2 to 13, and of 2, 4, … 24."""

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
        *others, last = (self.meanings[name] for name in features if name in self.meanings)
        return f"{', '.join(others)} and {last}" if others else last

    def in_words(self, features: Iterable[str]) -> str:
        """The same, for a story that has not yet said whose they are."""
        return f"the insured {self.holder}'s {self.predictors(features)}"


BUSINESSES = (
    Business(
        "driver",
        {
            "age": "age",
            "car age": "car age",
            "miles": "annual miles (in thousands)",
        },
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
        {
            "age": "age",
            "trips": "number of trips a year",
            "luggage": "luggage value (in hundreds)",
        },
        "A traveller aged {0} makes {1} trips a year, with luggage worth {2}00.",
        "purpose",
        ("business", "holiday"),
    ),
)

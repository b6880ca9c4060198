"""The lines of insurance that generated questions are about, each with its predictors."""

from collections.abc import Iterable
from typing import NamedTuple

AGES = range(20, 75, 5)
_FEW, _EVEN = range(1, 13), range(2, 26, 2)


class Business(NamedTuple):
    """Its three numeric predictors take the values of AGES, of 1 to 12, and of 2, 4, … 24."""

    holder: str  # Who has a policy.
    meanings: dict[str, str]  # What each predictor stands for. R could name the first and last.
    someone: str  # A sentence on one holder, with a slot for each predictor's value.
    category: str  # A qualitative predictor with two levels.
    levels: tuple[str, str]

    @property
    def features(self) -> dict[str, range]:
        return dict(zip(self.meanings, (AGES, _FEW, _EVEN), strict=True))

    def in_words(self, features: Iterable[str]) -> str:
        """What some of the predictors stand for, as a list in a story."""
        *others, last = (self.meanings[name] for name in features if name in self.meanings)
        return f"{', '.join(others)} and {last}" if others else last


BUSINESSES = (
    Business(
        "driver",
        {
            "age": "the driver's age",
            "car age": "the car's age",
            "miles": "the miles driven in a year (in thousands)",
        },
        "A driver aged {0} drives {2},000 miles a year in a car aged {1}.",
        "use",
        ("leisure", "work"),
    ),
    Business(
        "homeowner",
        {
            "age": "the house's age",
            "rooms": "the number of rooms",
            "tenure": "the owner's tenure (in years)",
        },
        "A homeowner has a tenure of {2} years in a house that is {0} years old and has {1} rooms.",
        "build",
        ("brick", "timber"),
    ),
    Business(
        "member",
        {
            "age": "the health plan member's age",
            "visits": "the number of doctor's visits last year",
            "tenure": "the member's tenure (in years)",
        },
        "A member aged {0}, with a tenure of {2} years, made {1} visits last year.",
        "plan",
        ("basic", "full"),
    ),
    Business(
        "firm",
        {
            "staff": "the firm's number of staff",
            "sites": "the number of sites",
            "revenue": "the firm's revenue (in millions)",
        },
        "A firm has {0} staff at {1} sites, and a revenue of {2} million.",
        "trade",
        ("factory", "retail"),
    ),
    Business(
        "traveller",
        {
            "age": "the traveller's age",
            "trips": "the number of trips in a year",
            "luggage": "the luggage's value (in hundreds)",
        },
        "A traveller aged {0} makes {1} trips a year, with luggage worth {2} hundred.",
        "purpose",
        ("business", "holiday"),
    ),
)

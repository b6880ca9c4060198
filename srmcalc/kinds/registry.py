"""Every kind of problem. A new one is a folder whose kind.py has a KIND, and an entry here."""

from collections.abc import Collection, Iterator
from importlib import import_module

from srmcalc.kinds.generator import Generator, Spec
from srmcalc.kinds.subject import Kind

# A problem that does not name its kind is of the first whose keys it has, or else of the default.
TELLTALE_KEYS = {
    "residual": (),
    "impurity": ("counts",),
    "pruning": ("rss", "errors", "cv_error", "folds"),
    "bagging": ("predictions", "probabilities"),
    "forest": ("m", "n"),
    "tree": ("criterion", "prune", "alpha"),
    "adaboost": ("vote", "alphas", "error"),
    "boosting": ("data", "trees", "tree", "rate"),
    "concepts": ("statements",),
}
_DEFAULT = "residual"


def kind_named(name: str) -> Kind:
    """It is imported on first use, so that a file of one kind does not wait for all."""
    return import_module(f"srmcalc.kinds.{name}.kind").KIND


def kinds() -> Iterator[Kind]:
    return map(kind_named, TELLTALE_KEYS)


def kind_with(keys: Collection[str]) -> Kind:
    fitting = (name for name, own in TELLTALE_KEYS.items() if any(key in keys for key in own))
    return kind_named(next(fitting, _DEFAULT))


def generators() -> list[Generator]:
    return [generator for kind in kinds() for generator in kind.generators()]


def topics() -> list[str]:
    return list(dict.fromkeys(topic for generator in generators() for topic in generator.topics))


def mistake_ids() -> list[str]:
    return [mistake.id for kind in kinds() for mistake in kind.mistakes]


def summary_of(mistake: str) -> str:
    """Empty for one that saved progress names and this release does not."""
    return next((one.summary for kind in kinds() for one in kind.mistakes if one.id == mistake), "")


def cards(srm: bool) -> list[str]:
    return [card for kind in kinds() for card in kind.cards(srm)]


def by_heart() -> list[Spec]:
    return [spec for kind in kinds() for spec in kind.by_heart()]

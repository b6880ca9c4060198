"""Every kind of problem. A new one is a module that has a KIND, and a line here."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from srmcalc.subjects.subject import Kind
    from srmcalc.subjects.templates import Spec, Template


class Registered(NamedTuple):
    """What must be known of a kind before it is imported."""

    module: str
    command: str = ""
    summary: str = ""  # What its command does.
    telltale_fields: tuple[str, ...] = ()


# A problem that does not name its kind is of the first whose keys it has, or else a residual.
KINDS = {
    "residual": Registered(
        "residual.kind", "residual", "Work out a pseudo-residual, or derive its formula."
    ),
    "impurity": Registered(
        "impurity.kind",
        "impurity",
        "Find the Gini index, entropy and error rate of splits.",
        ("counts",),
    ),
    "confusion": Registered(
        "confusion", "confusion", "Read error rates from a confusion matrix.", ("matrix",)
    ),
    "figures": Registered(
        "figures.kind",
        telltale_fields=(
            "candidates",
            "layouts",
            "patterns",
            "shapes",
            "graphs",
            "fits",
            "ensembles",
        ),
    ),
    "curves": Registered("curves", telltale_fields=("against",)),
    "importance": Registered("importance", telltale_fields=("importance",)),
    "summary": Registered("summary", telltale_fields=("terminal_nodes",)),
    "pruning": Registered(
        "pruning.kind",
        "pruning",
        "Choose the best of a table of subtrees.",
        ("rss", "errors", "cv_error", "folds"),
    ),
    "bagging": Registered(
        "bagging",
        "bagging",
        "Combine bagged trees by their mean, or by a vote.",
        ("predictions", "probabilities"),
    ),
    "forest": Registered(
        "forest", "forest", "Find the chances of being drawn in a random forest.", ("m", "n", "rho")
    ),
    "tree": Registered(
        "tree.kind",
        "tree",
        "Grow, fill, prune or bag decision trees.",
        ("criterion", "prune", "alpha", "bootstrap", "show"),
    ),
    "adaboost": Registered(
        "adaboost.kind",
        "adaboost",
        "Work through rounds of AdaBoost.",
        ("vote", "alphas", "error", "wrong"),
    ),
    "boosting": Registered(
        "boosting.kind",
        "boost",
        "Work through rounds of gradient tree boosting.",
        ("data", "trees", "tree", "rate", "x", "method"),
    ),
    "concepts": Registered("concepts", telltale_fields=("statements",)),
    "essay": Registered("essay"),
}

TREES = "trees"
TREE_TOPICS = ("growing", "predicting", "impurity", "pruning", "bagging", "forests")
_TOPIC_NAMES = {
    TREES: "Decision trees",
    "growing": "Growing a tree",
    "predicting": "Predicting with a tree",
    "forests": "Random forests",
    "binomialboost": "BinomialBoost",
    "adaboost": "AdaBoost",
    "multinomial": "Three or more classes",
    "derivations": "Deriving pseudo-residuals",
    "formula": "Other losses",
}


def kind_named(name: str) -> "Kind":
    """The kind of this name, imported on first use so that no command waits for all of them."""
    return import_module(f"srmcalc.kinds.{KINDS[name].module}").KIND


def kinds() -> Iterator["Kind"]:
    return map(kind_named, KINDS)


def kind_with(names: Collection[str]) -> str:
    fitting = (
        name for name, one in KINDS.items() if not set(one.telltale_fields).isdisjoint(names)
    )
    return next(fitting, "residual")


def templates() -> list["Template"]:
    return [one for kind in kinds() for own in kind.templates for one in own]


def topics() -> list[str]:
    own = (topic for template in templates() for topic in template.topics)
    return list(dict.fromkeys([*own, TREES]))


@lru_cache(maxsize=1)
def topic_names() -> dict[str, str]:
    """What students see each topic called. Options, files and JSON use the ids."""
    from srmcalc.losses.catalogue import LOSSES

    return _TOPIC_NAMES | {loss.name: loss.teaching.title for loss in LOSSES}


def topic_name(topic: str) -> str:
    return topic_names().get(topic) or topic.capitalize()


def topics_within(topic: str) -> tuple[str, ...]:
    """The topics that a name stands for: several for `trees`, and otherwise itself."""
    return TREE_TOPICS if topic == TREES else (topic,)


def mistake_ids() -> list[str]:
    return [mistake.id for kind in kinds() for mistake in kind.mistakes]


@lru_cache(maxsize=1_000)
def summary_of(mistake: str) -> str:
    """The summary of the mistake with this id, or "" if only another release has it."""
    return next((one.summary for kind in kinds() for one in kind.mistakes if one.id == mistake), "")


def cards(srm: bool) -> list[str]:
    return [card for kind in kinds() for card in kind.cards(srm)]


def by_heart() -> list["Spec"]:
    return [spec for kind in kinds() for spec in kind.by_heart()]

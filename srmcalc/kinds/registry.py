"""Every kind of problem. A new one is a folder, and one more entry here."""

from collections.abc import Collection

from srmcalc.kinds.adaboost.kind import ADABOOST
from srmcalc.kinds.bagging.kind import BAGGING
from srmcalc.kinds.boosting.kind import BOOSTING
from srmcalc.kinds.concepts.kind import CONCEPTS
from srmcalc.kinds.forest.kind import FOREST
from srmcalc.kinds.generator import Generator, Spec
from srmcalc.kinds.impurity.kind import IMPURITY
from srmcalc.kinds.pruning.kind import PRUNING
from srmcalc.kinds.residual.kind import RESIDUAL
from srmcalc.kinds.subject import Kind
from srmcalc.kinds.tree.kind import TREE

# Of two kinds whose telltale keys a problem has, it is of the first.
_IN_ORDER = (RESIDUAL, IMPURITY, PRUNING, BAGGING, FOREST, TREE, ADABOOST, BOOSTING, CONCEPTS)
KINDS = {kind.name: kind for kind in _IN_ORDER}


def kind_with(keys: Collection[str]) -> Kind:
    """For a problem that does not name its kind."""
    fitting = (kind for kind in KINDS.values() if any(key in keys for key in kind.telltale_keys))
    return next(fitting, RESIDUAL)


def generators() -> list[Generator]:
    return [generator for kind in KINDS.values() for generator in kind.generators()]


def topics() -> list[str]:
    return list(dict.fromkeys(topic for generator in generators() for topic in generator.topics))


def mistake_summaries() -> dict[str, str]:
    return {mistake.id: mistake.summary for kind in KINDS.values() for mistake in kind.mistakes}


def cards(srm: bool) -> list[str]:
    return [card for kind in KINDS.values() for card in kind.cards(srm)]


def by_heart() -> list[Spec]:
    return [spec for kind in KINDS.values() for spec in kind.by_heart()]

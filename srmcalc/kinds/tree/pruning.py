"""A tree's weakest-link sequence, as rules for its working."""

from functools import partial
from typing import NamedTuple

import numpy as np
import sympy

from srmcalc.data.dataset import Dataset
from srmcalc.errors import InputError
from srmcalc.kinds.pruning.rules import (
    ALPHAS,
    COSTS,
    PENALTY,
    SIZE,
    SIZES,
    cost_complexity,
    cuts_between,
)
from srmcalc.kinds.tree.plan import TreePlan
from srmcalc.kinds.tree.quantities import (
    GROWN,
    LINKS,
    NODE_COSTS,
    RATIOS,
    RESPONSE,
    TEST_ERRORS,
    TEST_RESPONSE,
    TEST_WEIGHT,
)
from srmcalc.kinds.tree.responses import Sample
from srmcalc.maths.measure import Value
from srmcalc.trees.growing import Growth
from srmcalc.trees.pruning import along, subtree, weakest_links
from srmcalc.trees.steps import WEIGHT
from srmcalc.trees.tree import Tree
from srmcalc.working.arithmetic import Arithmetic, Constant, step_of, worked_from
from srmcalc.working.rules import Given
from srmcalc.working.steps import Place, Quantity, Rule, Step


class Links(NamedTuple):
    tree: Tree
    steps: list[list[Tree]]  # The nodes that are collapsed at each.
    fits: dict[Tree, Value]  # What each node would predict as a leaf.
    costs: dict[Tree, Value]

    def ratio(self, node: Tree, arithmetic: Arithmetic) -> Constant:
        """The rise in error for each leaf that is removed, if this node is made a leaf."""
        costs = [self.costs[one] for one, _ in node.nodes() if not one.split]
        leaves = {f"leaf{place}": arithmetic.number(cost) for place, cost in enumerate(costs)}
        branch = " + ".join(f"{{{name}}}" for name in leaves)
        return worked_from(
            arithmetic,
            f"({{pruned}} - ({branch}))/({{count}} - 1)",
            pruned=arithmetic.number(self.costs[node]),
            count=arithmetic.number(sympy.Integer(len(leaves))),
            **leaves,
        )


def rules(plan: TreePlan) -> dict[Quantity, Rule]:
    found: dict[Quantity, Rule] = {
        **cost_complexity(plan.response.cost),
        NODE_COSTS: partial(_node_costs, plan),
        LINKS: partial(_links, plan),
        RATIOS: partial(_ratios, plan),
        SIZES: _sizes,
        COSTS: partial(_costs, plan),
        ALPHAS: lambda at: cuts_between(at[COSTS], at[SIZES]),
        TEST_ERRORS: partial(_test_errors, plan),
    }
    return found if plan.alpha is None else found | {PENALTY: Given((plan.alpha,))}


def best_subtree(plan: TreePlan, at: Place) -> Step:
    links, places = at[LINKS].values, np.flatnonzero(at[SIZES].floats == at[SIZE].floats[0])
    if not len(places):  # As a student's size may not be.
        raise InputError("no subtree in the sequence has that size.")
    return Step(Growth(subtree(links.tree, links.steps[: places[0]]), plan.data))


def _node_costs(plan: TreePlan, at: Place) -> Step:
    """Each node's error and branch in the whole tree, before any pruning."""
    tree, sample = at[GROWN].values.tree, plan.response.sample(at[RESPONSE], at[WEIGHT])
    fits: dict[Tree, Value] = {}
    for node, rows in tree.rows_of_each_node(plan.data):
        if sample.weights[rows].any():  # Otherwise it keeps its parent's.
            fits[node] = plan.response.fit(sample.on(rows)).value
        fits |= dict.fromkeys(node.children, fits[node])
    return Step(Links(tree, [], fits, _costs_of_nodes(plan, tree, fits, plan.data, sample)))


def _ratios(plan: TreePlan, at: Place) -> Step:
    links, noun = at[NODE_COSTS].values, plan.response.cost_noun
    arithmetic = plan.response.sample(at[RESPONSE], at[WEIGHT]).arithmetic
    method = (
        f"Making a node terminal raises the {noun} from the total over the terminal nodes below it "
        "to its own. Divide that rise by the number of terminal nodes that are lost. The node with "
        "the least ratio is the weakest link, and goes first."
    )
    branches = (node for node, _ in links.tree.nodes() if node.split)
    return step_of(arithmetic, (links.ratio(node, arithmetic) for node in branches), method)


def _links(plan: TreePlan, at: Place) -> Step:
    tree, _, fits, costs = at[NODE_COSTS].values
    arithmetic = plan.response.sample(at[RESPONSE], at[WEIGHT]).arithmetic
    comparable, tolerance = arithmetic.comparable(np.array(list(costs.values())))
    steps = weakest_links(tree, dict(zip(costs, comparable, strict=True)), tolerance)
    method = (
        f"For each branch, divide the rise in {plan.response.cost_noun} from pruning it by the "
        "number of leaves lost. Prune the branch with the smallest ratio, work the ratios out "
        "again, and repeat."
    )
    return Step(Links(tree, steps, fits, costs), method)


def _costs_of_nodes(
    plan: TreePlan, tree: Tree, fits: dict[Tree, Value], data: Dataset, sample: Sample
) -> dict[Tree, Value]:
    costs = {}
    for node, rows in tree.rows_of_each_node(data):
        own = sample.on(rows)
        costs[node] = own.total(plan.response.errors(own, fits[node]))
    return costs


def _sizes(at: Place) -> Step:
    tree, steps, _, costs = at[LINKS].values
    return Step(tuple(sympy.Integer(size) for size, _ in along(tree, steps, costs)))


def _costs(plan: TreePlan, at: Place) -> Step:
    tree, steps, _, costs = at[LINKS].values
    arithmetic = plan.response.sample(at[RESPONSE], at[WEIGHT]).arithmetic
    return Step(arithmetic.values(arithmetic.number(cost) for _, cost in along(tree, steps, costs)))


def _test_errors(plan: TreePlan, at: Place) -> Step:
    assert plan.rows.test
    tree, steps, fits, _ = at[LINKS].values
    sample = plan.response.sample(at[TEST_RESPONSE], at[TEST_WEIGHT], at[COSTS])
    arithmetic, weight = sample.arithmetic, sample.arithmetic.total(sample.weights)
    fits = {node: plan.response.as_fit(arithmetic, fit) for node, fit in fits.items()}
    costs = _costs_of_nodes(plan, tree, fits, plan.rows.test, sample)
    errors = (
        worked_from(arithmetic, "{total}/{rows}", total=arithmetic.number(total), rows=weight)
        for _, total in along(tree, steps, costs)
    )
    return step_of(arithmetic, errors, plan.response.error_rule)

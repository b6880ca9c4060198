"""A tree as rules for a working: its pruning, splits and leaves, what it predicts and how well."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import sympy
from msgspec.structs import replace

from srmcalc.data.dataset import MOST_EXACT_ROWS, Dataset
from srmcalc.errors import InputError
from srmcalc.kinds.impurity.rules import COUNTS, Layout, falls
from srmcalc.kinds.pruning.rules import (
    ALPHAS,
    COSTS,
    PENALTY,
    SIZE,
    SIZES,
    cost_complexity,
    cuts_between,
)
from srmcalc.kinds.tree.plan import AS_A_PARTITION, Leaf, TreePlan
from srmcalc.kinds.tree.quantities import (
    FITTED,
    FOLD_ERRORS,
    GROWN,
    IMPORTANCE,
    LEAF_RSS,
    LEAVES,
    LINKS,
    NODE_COSTS,
    PREDICTIONS,
    RATIOS,
    REGIONS,
    RESPONSE,
    ROOT_RSS,
    RSS,
    TEST_ERRORS,
    TEST_PREDICTIONS,
    TEST_RESPONSE,
    TEST_WEIGHT,
)
from srmcalc.kinds.tree.responses import Classes, Sample
from srmcalc.maths.measure import Value
from srmcalc.maths.sentences import Text, joined
from srmcalc.trees.criterion import squares_about
from srmcalc.trees.growing import Grower, Growth, Size
from srmcalc.trees.impurity import measures
from srmcalc.trees.pruning import along, subtree, weakest_links
from srmcalc.trees.regions import region_text
from srmcalc.trees.steps import (
    CANDIDATES,
    CHOICES,
    FEATURE,
    GAIN,
    LEAF_OF_NEW_ROW,
    LEAF_OF_ROW,
    LEAF_OF_TEST_ROW,
    THRESHOLD,
    TREE,
    WEIGHT,
    after_each_first_split,
    first_feature,
    first_threshold,
    routing_rules,
)
from srmcalc.trees.tree import MIDPOINT, Tree
from srmcalc.trees.wording import size_in_words
from srmcalc.working.arithmetic import (
    DECIMALS,
    NOISE,
    Arithmetic,
    Constant,
    arithmetic_of,
    difference,
    mean,
    step_of,
    total_of,
    worked_from,
)
from srmcalc.working.rules import Given
from srmcalc.working.steps import Place, Quantity, Rule, Step, StepId, Working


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


def _pruning_rules(plan: TreePlan) -> dict[Quantity, Rule]:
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


_THE_CUTPOINT = "The cutpoint lies between the two values that the best first split separates."


def rules_of(plan: TreePlan) -> dict[Quantity, Rule]:
    rows, response = plan.rows, plan.response
    rules: dict[Quantity, Rule] = {
        **routing_rules(rows),
        GROWN: partial(_grown, plan),
        TREE: partial(_tree, plan),
        THRESHOLD: lambda at: Step(first_threshold(at, GROWN), _THE_CUTPOINT),
        FEATURE: partial(first_feature, tree=GROWN),
        CANDIDATES: partial(after_each_first_split, tree=GROWN),
        REGIONS: partial(_regions, plan),
        LEAVES: partial(_leaves, plan),
        FITTED: partial(_predicted, plan, LEAF_OF_ROW),
    }
    if plan.data.target:
        rules |= _given(plan, plan.data, RESPONSE, WEIGHT) | _values_of(plan)
        rules[response.training_error] = partial(_error, plan, RESPONSE, WEIGHT, FITTED)
        rules[IMPORTANCE] = partial(_importance, plan)
    if plan.can_be_pruned:
        rules |= _pruning_rules(plan)
    if rows.new:
        rules[PREDICTIONS] = partial(_predicted, plan, LEAF_OF_NEW_ROW)
    if rows.test:
        rules |= _given(plan, rows.test, TEST_RESPONSE, TEST_WEIGHT)
        rules[TEST_PREDICTIONS] = partial(_predicted, plan, LEAF_OF_TEST_ROW)
        rules[response.test_error] = partial(
            _error, plan, TEST_RESPONSE, TEST_WEIGHT, TEST_PREDICTIONS
        )
    return rules


def growing_rule(plan: TreePlan) -> str:
    size, rule = size_in_words(plan.size), plan.response.split_rule
    if plan.size == Size(leaves=2):
        return f"Make the one split that {rule}."
    return f"Grow a tree of up to {size}, each time making the split that {rule}."


def growing_method(plan: TreePlan) -> Text:
    has_numbers = not all(column.levels for column in plan.data.features.values())
    return joined([growing_rule(plan), MIDPOINT.method if has_numbers else ""])


def _given(
    plan: TreePlan, data: Dataset, response: Quantity, weight: Quantity
) -> dict[Quantity, Rule]:
    assert data.target
    return {response: plan.response.rule_for(data.target), weight: Given(data.row_weights)}


def _values_of(plan: TreePlan) -> dict[Quantity, Rule]:
    """The rules for the error or impurity of each leaf, and of the whole tree."""
    if isinstance(response := plan.response, Classes):
        rules = Layout(len(response.names)).rules(list(measures(plan.base).values()))
        return rules | {COUNTS: partial(_counts, plan, response)}
    return {
        LEAF_RSS: partial(_rss_of_leaves, plan),
        RSS: partial(_rss, plan),
        ROOT_RSS: partial(_root_rss, plan),
        GAIN: lambda at: falls(at[ROOT_RSS], at[RSS]),
    }


def _grown(plan: TreePlan, at: Place) -> Step:
    if plan.trees:
        return Step(Growth(plan.trees[at.stage].tree, plan.data), is_given=True)
    data, y, weights = plan.data, at[RESPONSE], at[WEIGHT]
    if plan.samples:
        rows = plan.samples[at.stage]
        data, y, weights = data.take(rows), y.take(rows), weights.take(rows)
    criteria = plan.response.criteria(y, weights, data)
    with np.errstate(all="ignore"):
        growth = Grower(data, plan.size).grow(*criteria, at[CHOICES].values)
    return Step(growth, growing_method(plan))


def _tree(plan: TreePlan, at: Place) -> Step:
    if at.stage not in plan.stages:
        root = at.of_stage(0, GROWN).values.tree
        stump = root.rebuilt(lambda node: node.split if node is root else None)
        return Step(Growth(stump, plan.data))
    if plan.samples:
        return Step(Growth(at[GROWN].values.tree, plan.data))
    return best_subtree(plan, at) if plan.is_pruned else Step(at[GROWN].values)


def _regions(plan: TreePlan, at: Place) -> Step:
    method = (
        "Follow the path to the leaf. A yes keeps a split's test, and a no gives its opposite. "
        "Then keep the tightest bounds on each feature."
    )
    return Step(
        tuple(region_text(path, plan.data) for path in at[TREE].values.tree.paths()), method
    )


def _given_leaves(plan: TreePlan, at: Place) -> list[Leaf]:
    """The leaves as they were given, or blank ones if the tree was grown or cut back."""
    given = plan.trees[at.stage].leaves if plan.trees and at.stage in plan.stages else []
    count = len(at[TREE].values.rows_of_each_leaf)
    return given if len(given) == count else [Leaf()] * count


def _each_leaf(plan: TreePlan, at: Place, *others: Step) -> Iterator[Sample]:
    sample = plan.response.sample(at[RESPONSE], at[WEIGHT], *others)
    rows, count = plan.rows_fitted(at.stage), len(at[TREE].values.rows_of_each_leaf)
    leaf_of_row = at[LEAF_OF_ROW].values[rows]
    ends = np.bincount(leaf_of_row, minlength=count).cumsum().tolist()
    by_leaf = rows[leaf_of_row.argsort(kind="stable")]
    return (sample.on(by_leaf[start:end]) for start, end in pairwise([0, *ends]))


def _leaves(plan: TreePlan, at: Place) -> Step:
    response, given = plan.response, _given_leaves(plan, at)
    if all(leaf.value is not None for leaf in given):
        return Step(tuple(leaf.value for leaf in given), is_given=True)
    constants = []
    for number, (leaf, sample) in enumerate(zip(given, _each_leaf(plan, at), strict=True), 1):
        if leaf.value is not None:
            constants.append(Constant(response.as_fit(sample.arithmetic, leaf.value)))
        elif sample.weights.any():
            constants.append(response.fit(sample))
        else:
            name = leaf.name or f"leaf {number}"
            raise InputError(f"no row reaches {name}, so the data cannot fill it. Check its tests.")
    values = response.values(sample.arithmetic, (one.value for one in constants))
    return Step(values, response.leaf_rule, lambda leaf: constants[leaf].worked)


def _counts(plan: TreePlan, response: Classes, at: Place) -> Step:
    counts = [count for sample in _each_leaf(plan, at) for count in response.counts(sample)]
    return Step(arithmetic_of(at[WEIGHT]).values(counts), "Count each class in each leaf.")


def _squares(plan: TreePlan, sample: Sample, centre: Value) -> Constant:
    rss = sample.total(plan.response.errors(sample, centre))
    weights = sample.weights if plan.data.weights else None
    return Constant(rss, squares_about(centre, sample.y, weights))


def _rss_of_leaves(plan: TreePlan, at: Place) -> Step:
    arithmetic = arithmetic_of(at[RESPONSE], at[WEIGHT], at[LEAVES])
    leaves = zip(_each_leaf(plan, at, at[LEAVES]), arithmetic.array(at[LEAVES]), strict=True)
    method = (
        "In each leaf, add up the squared differences between the responses and its prediction."
    )
    return step_of(arithmetic, (_squares(plan, *leaf) for leaf in leaves), method)


def _rss(plan: TreePlan, at: Place) -> Step:
    arithmetic = arithmetic_of(at[LEAF_RSS])
    rss = total_of(arithmetic, arithmetic.array(at[LEAF_RSS]))
    nodes = "the leaves' RSS" if at.stage in plan.stages else "the RSS of the root's two children"
    return step_of(arithmetic, [rss], f"Add up {nodes}.")


def _root_rss(plan: TreePlan, at: Place) -> Step:
    sample = plan.response.sample(at[RESPONSE], at[WEIGHT])
    rss = _squares(plan, sample, plan.response.fit(sample).value)
    return step_of(sample.arithmetic, [rss], "Take the RSS about the mean of all the responses.")


def of_each_tree(plan: TreePlan, leaf_of_row: Quantity, at: Place) -> tuple[Arithmetic, np.ndarray]:
    """A table with a line for each tree, which holds its prediction for each of some rows."""
    trees = [(at.of_stage(m, LEAVES), at.of_stage(m, leaf_of_row).values) for m in plan.stages]
    is_long = len(trees[0][1]) > MOST_EXACT_ROWS
    arithmetic = DECIMALS if is_long else arithmetic_of(*(leaves for leaves, _ in trees))
    arrays = [plan.response.array(arithmetic, leaves)[route] for leaves, route in trees]
    return arithmetic, np.array(arrays)


def _predicted(plan: TreePlan, leaf_of_row: Quantity, at: Place) -> Step:
    response, (arithmetic, by_tree) = plan.response, of_each_tree(plan, leaf_of_row, at)
    if not plan.is_bagged:
        method = "Follow the splits down to a leaf, and take its prediction."
        if plan.shown_as == AS_A_PARTITION:
            method = "Find the region that holds the point, and take its prediction."
        return Step(response.values(arithmetic, by_tree[0]), method)
    constants = [response.bagged(arithmetic, row) for row in by_tree.T]
    values = response.values(arithmetic, (one.value for one in constants))
    return Step(values, f"{response.bagging_rule}.", lambda row: constants[row].worked)


def _error(plan: TreePlan, y: Quantity, weight: Quantity, predicted: Quantity, at: Place) -> Step:
    response = plan.response
    sample = response.sample(at[y], at[weight], at[predicted])
    predictions = response.array(sample.arithmetic, at[predicted])
    errors = response.errors(sample, predictions)
    error = mean(sample.arithmetic, errors, sample.weights)
    if not plan.data.weights and len(errors) > 1:
        error = replace(
            error, worked=response.error_written_out(sample, predictions) or error.worked
        )
    return step_of(sample.arithmetic, [error], response.error_rule)


def _importance(plan: TreePlan, at: Place) -> Step:
    """Each feature's share of the fall in impurity, over all the trees."""
    sample = plan.response.sample(at[RESPONSE], at[WEIGHT])
    arithmetic = sample.arithmetic
    gains: dict[str, list[Value]] = {name: [] for name in plan.data.features}
    for stage in plan.stages:
        tree, fitted = at.of_stage(stage, TREE).values.tree, plan.rows_fitted(stage)
        data = plan.data.take(fitted) if plan.samples else plan.data
        impurity = {
            node: plan.response.impurity(sample.on(fitted[rows]))
            for node, rows in tree.rows_of_each_node(data)
        }
        for node in (node for node in impurity if node.split):
            after = sum(impurity[child] for child in node.children)
            gains[node.split.feature].append(difference(arithmetic, impurity[node], after))
    totals = np.array([arithmetic.total(np.array(own)) for own in gains.values()])
    whole = arithmetic.total(totals)
    shares = (
        worked_from(arithmetic, "{a}/{b}", a=total, b=whole or arithmetic.number(sympy.S.One))
        for total in totals
    )
    method = "Add up the gains of a feature's splits, and divide by those of all splits."
    return step_of(arithmetic, shares, method)


def has_named_leaves(working: Working) -> bool:
    """Whether each leaf predicts a class of its own, which can then serve as its name."""
    leaves = working[LEAVES].values
    return isinstance(leaves[0], str) and len(set(leaves)) == len(leaves)


def has_tied_splits(plan: TreePlan, working: Working) -> bool:
    in_a_fold = plan.folds and plan.is_short and working[FOLD_ERRORS].values.is_tied
    return bool(in_a_fold) or any(working[StepId(GROWN, m)].values.is_tied for m in plan.stages)


def has_tied_classes(plan: TreePlan, working: Working) -> bool:
    """Whether a leaf's class, or a vote on a new row, hangs on a tie."""
    response = plan.response
    if not isinstance(response, Classes):
        return False
    tallies = []
    for stage in plan.stages:
        if not working[StepId(LEAVES, stage)].is_given:
            tallies += list(working[StepId(COUNTS, stage)].floats.reshape(-1, len(response.names)))
    if plan.is_bagged and plan.rows.new:
        votes = [
            np.array(working[StepId(LEAVES, m)].values)[working[StepId(LEAF_OF_NEW_ROW, m)].values]
            for m in plan.stages
        ]
        tallies += [np.unique(row, return_counts=True)[1] for row in np.transpose(votes)]
    return any(_is_greatest(tally).sum() > 1 for tally in tallies)


def commonest_classes(response: Classes, counts: Step) -> list[list[str]]:
    leaves = counts.floats.reshape(-1, len(response.names))
    return [
        [response.names[code] for code in np.flatnonzero(_is_greatest(leaf))] for leaf in leaves
    ]


def _is_greatest(tally: np.ndarray) -> np.ndarray:
    return np.isclose(tally, tally.max(), rtol=NOISE, atol=0)


def mse_from_the_rss(at: Place) -> Step:
    return Step(at[RSS].floats / at[WEIGHT].floats.sum())


def of_the_whole_tree(at: Place) -> Step:
    return at.of_stage(0, at.step_id.quantity)

"""What a student is told about a tree, and all that is worked out about it."""

from collections.abc import Collection, Iterator, Sequence
from itertools import count

import sympy

from srmcalc.caller import spelt
from srmcalc.data.wording import description, further_rows, in_a_question
from srmcalc.errors import counted
from srmcalc.kinds.impurity.rules import NODE, PROPORTIONS, QUANTITIES_OF
from srmcalc.kinds.pruning.rules import (
    ALPHAS,
    COSTS,
    CV_ERROR,
    EQUAL_COSTS,
    SIZE,
    SIZES,
    best_place,
    penalty_in_words,
)
from srmcalc.kinds.tree.plan import AS_A_TREE, AS_R_PRINTS_IT, TreePlan
from srmcalc.kinds.tree.printout import printout
from srmcalc.kinds.tree.quantities import (
    FIRST_SPLIT,
    FITTED,
    FOLD_ERRORS,
    GROWN,
    IMPORTANCE,
    LEAVES,
    LINKS,
    OUT_OF_BAG,
    OUT_OF_BAG_ERROR,
    PREDICTIONS,
    REGIONS,
    TEST_ERRORS,
)
from srmcalc.kinds.tree.resampling import OUT_OF_BAG_RULE, POOLING, REGROWING, rows_out_of_bag
from srmcalc.kinds.tree.responses import Classes
from srmcalc.kinds.tree.rules import (
    growing_method,
    growing_rule,
    has_named_leaves,
    has_tied_classes,
    has_tied_splits,
)
from srmcalc.kinds.tree.wording import MOST_PATHS, Wording, judges_of
from srmcalc.maths.sentences import Text, convention, joined, say
from srmcalc.maths.writing import Json, answer_json, setting, value_json
from srmcalc.subjects.askables import Asked
from srmcalc.subjects.items import SUBTREE
from srmcalc.subjects.subject import sections
from srmcalc.trees.impurity import entropy
from srmcalc.trees.partitions import boundaries_in_words, splits_of
from srmcalc.trees.regions import in_ascii
from srmcalc.trees.steps import (
    LEAF_OF_NEW_ROW,
    LEAF_OF_ROW,
    LEAF_OF_TEST_ROW,
    TREE,
    depends_on_thresholds,
)
from srmcalc.trees.tree import MIDPOINT, Split
from srmcalc.trees.wording import (
    TIE_RULE,
    TIED_SPLITS,
    given_trees,
    importance_table,
    rows_in_words,
    searches,
)
from srmcalc.working.document import Answer, Block, Document, Heading, Section, Table
from srmcalc.working.steps import LEAF, Quantity, StepId, Working

_LEFT_UNSAID = (GROWN, FITTED, PROPORTIONS, LEAF_OF_NEW_ROW, LEAF_OF_TEST_ROW)


def solution(wording: Wording, asked: Sequence[Asked]) -> Document:
    plan, working = wording.plan, wording.working
    wanted = {one.step for one in asked}
    steps = working.leading_to(one.step for one in asked)
    document: Document = []
    if [(one.step, one.item) for one in asked] == [(StepId(CV_ERROR), 0)] and plan.is_short:
        return _unpruned_by_folds(wording)
    if plan.samples:
        document += (_of_a_sample(wording, stage) for stage in plan.stages)
        steps = [one for one in steps if one.quantity not in (LEAVES, LEAF_OF_ROW)]
    elif StepId(GROWN) in steps and (growth := working[GROWN].values).searched:
        is_of_the_first_split = StepId(TREE) not in steps and StepId(LINKS) not in steps
        shown = searches(growth, wording.style, 1 if is_of_the_first_split else None)
        is_in_full = plan.is_short and StepId(FOLD_ERRORS) not in steps
        body = list(shown) if is_in_full else [wording.splits_made()]
        if is_in_full:  # The search has worked out the first split's figures already.
            steps = [one for one in steps if one.stage != FIRST_SPLIT]
        document.append(Section("Splits", [working[GROWN].method, *body]))
    others = [one for one in steps if one in wanted or one.quantity not in _LEFT_UNSAID]

    def lines(step_id: StepId, needed: Sequence[int]) -> Iterator[Block]:
        leaves = [one.item for one in asked if one.step == step_id]
        if step_id.quantity is REGIONS and leaves:
            return wording.ways_to(leaves, step_id.stage)
        return wording.lines(step_id, needed)

    return [*document, *sections(working, others, asked, lines)]


def _unpruned_by_folds(wording: Wording) -> Document:
    """The cross-validation error of the whole tree, which needs none of its pruning."""
    method = "For each fold, grow a tree on the other rows, and add up its errors on the fold."
    return [
        Section("Folds", [method, *wording.lines(StepId(FOLD_ERRORS), [0])]),
        Section("CV error", [POOLING, *wording.lines(StepId(CV_ERROR), [0])]),
    ]


def _of_a_sample(wording: Wording, stage: int) -> Section:
    """A bagged tree, from its bootstrap sample to its leaves."""
    rows = rows_in_words(wording.plan.samples[stage])
    means = _means(wording, stage) if wording.plan.is_short else []
    return Section(f"Tree {stage + 1}", [f"Grown on {rows}.", wording.as_filled(stage), *means])


def in_full(wording: Wording) -> Document:
    plan = wording.plan
    with_steps = plan.is_short if plan.steps is None else plan.steps
    document: Document = [Heading(plan.title)]
    if len(plan.data):
        document.append(Section("Data", description(plan.data)))
    if method := list(_method(wording)):
        document.append(Section("Method", method))
    if not (plan.trees or plan.samples):
        document.append(Section("Splits", list(_splits(wording, with_steps))))
    if plan.shows_pruning:
        document.append(Section("Pruning", list(_pruning(wording, with_steps))))
    if plan.samples:
        shown = plan.stages if with_steps else plan.stages[:MOST_PATHS]
        document += (_of_a_sample(wording, stage) for stage in shown)
        lines = wording.lines(StepId(OUT_OF_BAG)) if with_steps else []
        document.append(Section("Out of bag", [OUT_OF_BAG_RULE, *lines]))
    for stage in () if plan.samples else plan.stages:
        number = f" {stage + 1}" if plan.is_bagged else ""
        document.append(Section(f"Tree{number}", [wording.as_filled(stage)]))
        if plan.data.target or not plan.is_bagged:
            means = _means(wording, stage) if with_steps else []
            document.append(Section(f"Leaves{number}", [*means, wording.leaves(stage)]))
    if plan.rows.new and len(plan.rows.new) <= MOST_PATHS:
        document.append(Section("Paths", list(wording.paths())))
    if plan.data.target:
        document.append(Answer(list(_result(wording)), "Result"))
    if plan.rows.new:
        notices = map(str, plan.rows.new.notices)
        document.append(Answer([*notices, wording.predictions()], "Predictions"))
    return document


def _method(wording: Wording) -> Iterator[Text]:
    plan, response = wording.plan, wording.plan.response
    if not plan.trees:
        yield growing_method(plan)
    if plan.data.target:
        is_given = wording.working[LEAVES].is_given
        yield (
            "The leaves are as given. Name them R1, R2, … to fill them from the data."
            if is_given
            else response.leaf_rule
        )
    yield from [f"{response.bagging_rule}."] if plan.is_bagged else []
    if plan.data.weight:
        yield f"Each row counts {plan.data.weight.name} times, in every mean, count and sum."
    if isinstance(response, Classes):
        yield from [response.measure.definition] if plan.data.target else []
        yield from [response.tie_rule] if has_tied_classes(plan, wording.working) else []


def _splits(wording: Wording, with_steps: bool) -> Iterator[Block]:
    growth = wording.working[GROWN].values
    if with_steps and growth.searched:
        yield from searches(growth, wording.style)
    elif growth.tree.split:
        yield wording.splits_made()
        yield from [f"There was a tie. {TIE_RULE}"] if growth.is_tied else []
        yield f"{spelt('steps')} shows each node's candidates."
    else:
        yield "No split gains anything."


def _pruning(wording: Wording, with_steps: bool) -> Iterator[Block]:
    plan, working = wording.plan, wording.working
    yield joined([penalty_in_words(plan.response.cost), working[LINKS].method])
    if with_steps and len(working[ALPHAS].values):
        yield from (working[ALPHAS].method, *wording.lines(StepId(ALPHAS)))
    if plan.folds:
        yield joined([f"There are {len(plan.folds):,} folds.", REGROWING])
        yield from wording.lines(StepId(FOLD_ERRORS)) if with_steps else []
        yield working[CV_ERROR].method
    yield wording.pruning()
    if plan.folds:
        best = working[SIZES].values[best_place(working[CV_ERROR], working[SIZES])]
        yield f"The cross-validation error is least with {counted(int(best), 'leaf', 'leaves')}."
    if plan.alpha is not None:
        size = counted(int(working[SIZE].values[0]), "leaf", "leaves")
        sentence = "At `α = {alpha}` the best subtree has {size}."
        yield joined([say(sentence, alpha=setting(plan.alpha), size=size), EQUAL_COSTS])
    if plan.rows.test:
        best = working[SIZES].values[best_place(working[TEST_ERRORS], working[SIZES])]
        yield f"The test error is least with {counted(int(best), 'leaf', 'leaves')}."


def _means(wording: Wording, stage: int) -> list[Block]:
    step_id = StepId(LEAVES, stage)
    step = wording.working[step_id]
    has_sums = any(map(step.worked, range(len(step.values))))
    return list(wording.lines(step_id)) if has_sums else []


def _result(wording: Wording) -> Iterator[Block]:
    plan, response = wording.plan, wording.plan.response
    shown: list[Quantity] = [] if plan.is_bagged else [response.impurity_quantity]
    shown += [response.training_error, *([response.test_error] if plan.rows.test else [])]
    shown += [OUT_OF_BAG_ERROR] if plan.samples and len(rows_out_of_bag(plan)) else []
    for quantity in shown:
        value = wording.working[quantity].values[0]
        yield joined([quantity.symbol, wording.style.compact.full(value)], ": ")
    if len(plan.data.features) > 1 and wording.working[IMPORTANCE].floats.any():
        yield importance_table(plan.data, wording.working[IMPORTANCE].floats)


def tree_json(plan: TreePlan, working: Working) -> Json:
    def values(quantity: Quantity) -> list:
        return list(map(answer_json, working[quantity].values))

    response = plan.response
    data: Json = {"criterion": response.criterion, "notices": list(map(str, plan.rows.notices))}
    trees = [{"leaves": _leaves(plan, working, stage)} for stage in plan.stages]
    data |= {"trees": trees} if plan.is_bagged else trees[0]
    if plan.can_be_pruned:
        data["tie"] = has_tied_splits(plan, working)
        data |= {"impurity": values(response.impurity_quantity)[0], "path": _path(plan, working)}
    if len(plan.data):
        data["fitted"] = values(FITTED)
    if plan.data.target:
        data["training_error"] = values(response.training_error)[0]
        data["importance"] = dict(zip(plan.data.features, values(IMPORTANCE), strict=True))
    if plan.rows.new:
        data["predictions"] = values(PREDICTIONS)
    if plan.rows.test:
        data["test_error"] = values(response.test_error)[0]
    if plan.samples:
        data |= {"out_of_bag": values(OUT_OF_BAG), "out_of_bag_error": values(OUT_OF_BAG_ERROR)[0]}
    return data


def _leaves(plan: TreePlan, working: Working, stage: int) -> list[Json]:
    regions, values = (working[StepId(one, stage)].values for one in (REGIONS, LEAVES))
    growth = working[StepId(GROWN if plan.samples else TREE, stage)].values
    members = map(plan.rows_fitted(stage).take, growth.rows_of_each_leaf)
    return [
        {
            "rule": in_ascii(region),
            "size": len(rows),
            "rows": (rows + 1).tolist(),
            "value": answer_json(value),
        }
        for region, rows, value in zip(regions, members, values, strict=True)
    ]


def _path(plan: TreePlan, working: Working) -> list[Json]:
    alphas = [sympy.S.Zero, *working[ALPHAS].values]
    path = [
        {"alpha": value_json(alpha), "leaves": int(size), "cost": value_json(cost)}
        for alpha, size, cost in zip(
            alphas, working[SIZES].values, working[COSTS].values, strict=True
        )
    ]
    for name, quantity in (("test_error", TEST_ERRORS), ("cv_error", CV_ERROR)):
        if quantity in judges_of(plan):
            for subtree, error in zip(path, working[quantity].values, strict=True):
                subtree[name] = value_json(error)
    return path


def facts(
    wording: Wording, needed: Collection[Quantity], asked: Sequence[Asked]
) -> Iterator[Block]:
    plan = wording.plan
    if plan.shown_as == AS_R_PRINTS_IT:
        yield from ("R prints this for a fitted tree.", printout(plan, wording.working))
    shows_data = len(plan.data) and (plan.shown_as != AS_R_PRINTS_IT or LEAF_OF_ROW in needed)
    has_figures = plan.trees and plan.shown_as != AS_R_PRINTS_IT
    if shows_data:
        with_a_tree = has_figures and not plan.is_bagged
        yield f"You are given these data{f', and a {plan.shown_as}' if with_a_tree else ''}."
        yield in_a_question(plan.data)
    yield from plan.data.recodings
    if plan.samples:
        samples = (", ".join(str(row + 1) for row in rows) for rows in plan.samples)
        yield "A tree is grown on each of these bootstrap samples, and the trees are bagged."
        yield Table(
            ["tree", "rows in its sample"], list(zip(map(str, count(1)), samples, strict=False))
        )
    elif plan.is_bagged:
        yield f"You are given the {len(plan.trees)} trees of a bagged model."
    elif not len(plan.data):
        yield f"You are given this {plan.shown_as}."
    if has_figures:
        yield given_trees(list(map(wording.as_given, plan.stages)))
    if sentences := list(_conventions(wording, needed, asked)):
        yield joined(sentences)
    yield from further_rows(plan.rows.new, plan.rows.test)


def _conventions(
    wording: Wording, needed: Collection[Quantity], asked: Sequence[Asked]
) -> Iterator[Text]:
    plan, response = wording.plan, wording.plan.response
    quantities = [one.quantity for one in asked]
    if plan.data.weight:
        yield f"Each row counts {plan.data.weight.name} times."
    if not plan.trees:
        yield growing_rule(plan)
        has_numbers = not all(column.levels for column in plan.data.features.values())
        is_placed = (
            not {REGIONS, FOLD_ERRORS}.isdisjoint(needed)
            or plan.samples
            or depends_on_thresholds(wording.working, (one.step for one in asked))
        )
        yield from [convention("thresholds", MIDPOINT.method)] if has_numbers and is_placed else []
        yield from [TIED_SPLITS] if has_tied_splits(plan, wording.working) else []
    if plan.shown_as != AS_A_TREE and (splits := _in_doubt(plan, REGIONS in needed)):
        figure = "R's output" if plan.shown_as == AS_R_PRINTS_IT else "a partition"
        yield from boundaries_in_words(splits, figure)
    if any(one in QUANTITIES_OF["entropy"] for one in needed):
        yield convention("entropy", entropy(plan.base).convention)
    if isinstance(response, Classes) and has_tied_classes(plan, wording.working):
        yield response.tie_rule
    if LINKS in needed:
        yield say(
            "The tree is pruned by the weakest link, with {cost} as a subtree's error.",
            cost=response.cost,
        )
    if FOLD_ERRORS in needed:
        folds = (f"fold {n} holds {rows_in_words(own)}" for n, own in enumerate(plan.folds, 1))
        yield joined([f"In cross-validation, {'; '.join(folds)}.", REGROWING])
    if CV_ERROR in needed:
        yield POOLING
    if LINKS in needed and plan.alpha is not None:
        yield say("The penalty is `α = {alpha}` a leaf.", alpha=setting(plan.alpha))
        yield from [convention("tied subtrees", EQUAL_COSTS)] if SIZE in needed else []
    if any(one.unit == SUBTREE or one is ALPHAS for one in quantities):
        yield "Subtrees and cuts are counted from the whole tree."
    has_names = plan.data.target or (REGIONS in quantities and has_named_leaves(wording.working))
    is_named = plan.trees and len(asked) == 1 and has_names
    if any(one.unit in (LEAF, NODE) for one in quantities) and not is_named:
        yield convention("order of regions", _order_of_leaves(plan))


def _in_doubt(plan: TreePlan, asks_for_regions: bool) -> list[Split]:
    """The splits at which it matters which side a value equal to the threshold goes to."""
    splits = [one for given in plan.trees for one in splits_of(given.tree) if not one.levels]
    return [
        split
        for split in splits
        if asks_for_regions
        or any(split.cut in data.features[split.feature].values for data in plan.rows if data)
    ]


def _order_of_leaves(plan: TreePlan) -> str:
    if plan.trees:
        return "Leaves are counted with each test's yes side first."
    order = "In a tree that you grow, lower values go left, and R1, R2, … count from the left."
    if not any(column.levels for column in plan.data.features.values()):
        return order
    first = (
        "is purest in the node's commonest class"
        if isinstance(plan.response, Classes)
        else "has the lowest mean"
    )
    return f"{order} Of two groups of levels, the first holds the level that {first}."

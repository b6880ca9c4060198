"""A tree as JSON. Scripts rely on these keys: add freely, rename none."""

import sympy

from srmcalc.exact.writing import Json, answer_json, value_json
from srmcalc.kinds.pruning.rules import COSTS, SIZES
from srmcalc.kinds.tree.plan import TreePlan
from srmcalc.kinds.tree.quantities import (
    ALPHAS,
    FITTED,
    GROWN,
    IMPORTANCE,
    LEAVES,
    PREDICTIONS,
    REGIONS,
    TEST_ERRORS,
)
from srmcalc.trees.regions import in_ascii
from srmcalc.trees.steps import TREE
from srmcalc.working.steps import Quantity, StepId, Working


def tree_json(plan: TreePlan, working: Working) -> Json:
    def values(quantity: Quantity) -> list:
        return list(map(answer_json, working[quantity].values))

    response = plan.response
    data: Json = {"criterion": response.criterion, "notices": list(map(str, plan.rows.notices))}
    trees = [{"leaves": _leaves(plan, working, stage)} for stage in plan.stages]
    data |= {"trees": trees} if plan.is_bagged else trees[0]
    if plan.can_be_pruned:
        data["tie"] = working[GROWN].values.is_tied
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
    return data


def _leaves(plan: TreePlan, working: Working, stage: int) -> list[Json]:
    growth, regions, values = (
        working[StepId(one, stage)].values for one in (TREE, REGIONS, LEAVES)
    )
    return [
        {
            "rule": in_ascii(region),
            "size": len(rows),
            "rows": (rows + 1).tolist(),
            "value": answer_json(value),
        }
        for region, rows, value in zip(regions, growth.rows_of_each_leaf, values, strict=True)
    ]


def _path(plan: TreePlan, working: Working) -> list[Json]:
    alphas = [sympy.S.Zero, *working[ALPHAS].values]
    path = [
        {"alpha": value_json(alpha), "leaves": int(size), "cost": value_json(cost)}
        for alpha, size, cost in zip(
            alphas, working[SIZES].values, working[COSTS].values, strict=True
        )
    ]
    for subtree, error in (
        zip(path, working[TEST_ERRORS].values, strict=True) if plan.rows.test else ()
    ):
        subtree["test_error"] = value_json(error)
    return path

"""A run as JSON. Scripts rely on these keys: add freely, rename none."""

from srmcalc.boosting.libraries.comparison import Comparison, Failure, first_departure
from srmcalc.boosting.quantities import EXPECTED, EXPECTED_PREDICTIONS, PREDICTIONS
from srmcalc.boosting.run import Round, Run, as_reported
from srmcalc.exact.writing import Json, value_json
from srmcalc.kinds.boosting.libraries import doubts_in_words
from srmcalc.losses.quantities import HESSIAN, PSEUDO_RESIDUAL, SCORE
from srmcalc.notation.sentences import plain_text
from srmcalc.trees.tree import rule_text
from srmcalc.working.steps import Step


def run_json(run: Run, with_steps: bool) -> Json:
    plan = run.plan
    data: Json = {
        "loss": plan.loss.name,
        "method": plan.method.name,
        "init": value_json(run.start),
        "rounds": [_round_json(run, one, with_steps) for one in run.rounds],
        "F": _values_json(run.final(SCORE)),
        "loss_rose_in_round": run.first_rise(),
        "notices": list(map(str, plan.notices)),
    }
    if not plan.trees:
        shares = map(value_json, run.importance().tolist())
        data["importance"] = dict(zip(plan.data.features, shares, strict=True))
    if plan.test_rows:
        data["best_round"] = run.best_round()
    if plan.data.exposure:
        data["expected"] = _values_json(run.final(EXPECTED))
    if library := plan.library:
        doubted, script = run.first_doubt(), library.script(plan)
        data["library"] = {
            "name": library.name,
            "version": library.version,
            "call": "\n".join([*script.data, *script.fit]),
            "may_differ_from_round": doubted and doubted.number,
            "notice": next(doubts_in_words(run), None),
        }
    if plan.new_rows:
        data["predictions"] = _values_json(run.final(PREDICTIONS))
    if plan.new_rows and plan.new_rows.exposure:
        data["expected_predictions"] = _values_json(run.final(EXPECTED_PREDICTIONS))
    return data


def comparison_json(comparison: Comparison, with_steps: bool) -> Json:
    textbook = comparison.textbook

    def method_json(run: Run | Failure) -> Json:
        if isinstance(run, Failure):
            method = run.plan.method.name
            return {"method": method, "F": None, "departure": None, "failure": run.reason}
        found = first_departure(run, textbook)
        departure = found and {
            "round": found.round,
            "rule": found.rule,
            "sentence": plain_text(found.sentence),
        }
        return run_json(run, with_steps) | {"departure": departure}

    return {
        "loss": textbook.plan.loss.name,
        "textbook": textbook.plan.method.name,
        "methods": list(map(method_json, [textbook, *comparison.others])),
    }


def _round_json(run: Run, one: Round, with_steps: bool) -> Json:
    leaves: list[Json] = [
        {"rule": rule_text(path), "size": size, "value": value}
        for path, size, value in zip(
            one.tree.paths(), one.sizes, _values_json(one.leaves), strict=True
        )
    ]
    data: Json = {"leaves": leaves, "tie": one.is_tied, "training_loss": one.fit.training}
    if run.plan.test_rows:
        data["test_loss"] = one.fit.test
    if run.plan.loss.has_deviance:
        deviances = as_reported(run.plan, one.fit)
        data |= {"deviance": deviances.training, "test_deviance": deviances.test}
    if not with_steps:
        return data
    steps = run.steps_of(one.number)
    for leaf, rows in zip(leaves, steps.rows_of_each_leaf, strict=True):
        leaf["rows"] = (rows + 1).tolist()
    if run.plan.data.target:
        data["pseudo_residual"] = _values_json(steps.before(PSEUDO_RESIDUAL))
    if run.plan.hessian:
        data["hessian"] = _values_json(steps.before(HESSIAN))
    return data | {"F": _values_json(steps[SCORE])}


def _values_json(step: Step) -> list[Json]:
    return list(map(value_json, step.values if step.is_exact else step.values.tolist()))

"""A run as JSON. Scripts rely on these keys: add freely, rename none."""

from srmcalc.kinds.boosting.libraries.comparison import (
    Comparison,
    Failure,
    doubts_in_words,
    first_departure,
)
from srmcalc.kinds.boosting.plan import EXPECTED, EXPECTED_PREDICTIONS, PREDICTIONS
from srmcalc.kinds.boosting.run import Round, Run
from srmcalc.losses.record import HESSIAN, PSEUDO_RESIDUAL, SCORE
from srmcalc.maths.sentences import plain_text
from srmcalc.maths.writing import Json, value_json
from srmcalc.subjects.classifying import CLASSES, PREDICTED_CLASSES, class_json
from srmcalc.trees.regions import in_ascii
from srmcalc.trees.tree import rule_text
from srmcalc.working.steps import Step


def run_json(run: Run) -> Json:
    plan = run.plan
    data: Json = {
        "loss": plan.loss.name,
        "init": value_json(run.start),
        "rounds": [_round_json(run, one) for one in run.rounds],
        "F": _values_json(run.final(SCORE)),
        **about_any_run(run, run),
    }
    if plan.data.exposure:
        data["expected"] = _values_json(run.final(EXPECTED))
    if plan.rows.new:
        data["predictions"] = _values_json(run.final(PREDICTIONS))
    if plan.classes:
        for quantity in (CLASSES, *([PREDICTED_CLASSES] if plan.rows.new else [])):
            data[quantity.name] = list(map(class_json, run.final(quantity).values))
    if plan.rows.new and plan.rows.new.exposure:
        data["expected_predictions"] = _values_json(run.final(EXPECTED_PREDICTIONS))
    return data


def about_any_run(by_round: Run, by_tree: Run) -> Json:
    """The JSON that every run has. Its two runs differ only if a round has several trees."""
    plan = by_round.plan
    data: Json = {
        "method": plan.method.name,
        "loss_rose_in_round": by_round.first_rise(),
        "notices": list(map(str, plan.rows.notices)),
    }
    if not plan.trees:
        shares = map(value_json, by_tree.importance().tolist())
        data["importance"] = dict(zip(plan.data.features, shares, strict=True))
    if plan.rows.test:
        data["best_round"] = by_round.best_round()
    if library := plan.library:
        doubted, script = by_tree.first_doubt(), library.script(plan)
        data["library"] = {
            "name": library.name,
            "version": library.version,
            "call": "\n".join([*script.data, *script.fit]),
            "may_differ_from_round": doubted and doubted.number,
            "notice": next(doubts_in_words(by_tree), None),
        }
    return data


def comparison_json(comparison: Comparison) -> Json:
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
        return run_json(run) | {"departure": departure}

    return {
        "loss": textbook.plan.loss.name,
        "textbook": textbook.plan.method.name,
        "methods": list(map(method_json, [textbook, *comparison.others])),
    }


def leaves_json(run: Run, one: Round) -> list[Json]:
    leaves: list[Json] = [
        {"rule": in_ascii(rule_text(path)), "size": size, "value": value}
        for path, size, value in zip(
            one.tree.paths(), one.sizes, _values_json(one.leaves), strict=True
        )
    ]
    if run.plan.shows_steps:
        for leaf, rows in zip(leaves, run.steps_of(one.number).rows_of_each_leaf, strict=True):
            leaf["rows"] = (rows + 1).tolist()
    return leaves


def _round_json(run: Run, one: Round) -> Json:
    data: Json = {"leaves": leaves_json(run, one), "tie": one.is_tied}
    data["training_loss"] = one.fit.training.loss
    if one.training_error is not None:
        data["training_error"] = value_json(one.training_error)
    if run.plan.rows.test:
        data["test_loss"] = one.fit.test.loss
    if run.plan.loss.has_deviance:
        data |= {"deviance": one.fit.training.measure, "test_deviance": one.fit.test.measure}
    if not run.plan.shows_steps:
        return data
    steps = run.steps_of(one.number)
    if run.plan.data.target:
        data["pseudo_residual"] = _values_json(steps.before(PSEUDO_RESIDUAL))
    if run.plan.hessian:
        data["hessian"] = _values_json(steps.before(HESSIAN))
    return data | {"F": _values_json(steps[SCORE])}


def _values_json(step: Step) -> list[Json]:
    return list(map(value_json, step.values if step.is_exact else step.values.tolist()))

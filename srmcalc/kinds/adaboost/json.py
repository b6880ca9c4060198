"""AdaBoost as JSON. Scripts rely on these keys: add freely, rename none."""

from srmcalc.exact.writing import Json, answer_json
from srmcalc.kinds.adaboost.quantities import (
    CLASSES,
    NORMALISER,
    PREDICTED_CLASSES,
    PREDICTIONS,
    WEIGHTS,
)
from srmcalc.kinds.adaboost.run import AdaBoostRound, AdaBoostRun, Stop
from srmcalc.kinds.adaboost.wording import stump_text
from srmcalc.losses.quantities import SCORE
from srmcalc.working.steps import Quantity


def run_json(run: AdaBoostRun) -> Json:
    plan = run.plan
    data: Json = {
        "vote": plan.convention.name,
        "rounds": [_round_json(run, one) for one in run.rounds],
        "stopped": run.stop,
        "notices": list(map(str, plan.rows.notices)),
    }
    if plan.data.target:
        data |= {"F": _final(run, SCORE), "classes": list(map(int, run.classes(CLASSES)))}
    if plan.rows.new:
        data |= {
            "predictions": _final(run, PREDICTIONS),
            "predicted_classes": list(map(int, run.classes(PREDICTED_CLASSES))),
        }
    if plan.rows.test:
        data["best_round"] = run.best_round()
    return data


def _round_json(run: AdaBoostRun, one: AdaBoostRound) -> Json:
    figures = {"error": one.error, "alpha": one.vote, "training_error": one.training_error}
    figures |= {"test_error": one.test_error} if run.plan.rows.test else {}
    data: Json = {"rule": stump_text(one.stump), "tie": one.is_tied}
    data |= {key: answer_json(value) for key, value in figures.items()}
    if not run.plan.keeps_steps or run.plan.steps is False or not run.plan.data.target:
        return data
    data["weights"] = _values(run, WEIGHTS, one.number - 1)
    if one.stop:
        return data | {"normaliser": None, "next_weights": None, "F": _final(run, SCORE)}
    return data | {
        "normaliser": _values(run, NORMALISER, one.number)[0],
        "next_weights": _values(run, WEIGHTS, one.number),
        "F": _values(run, SCORE, one.number),
    }


def _final(run: AdaBoostRun, scores: Quantity) -> list | None:
    """After a perfect stump they are infinite."""
    return None if run.stop is Stop.PERFECT else _values(run, scores, run.voters)


def _values(run: AdaBoostRun, quantity: Quantity, stage: int) -> list:
    return list(map(answer_json, run.step(quantity, stage).values))

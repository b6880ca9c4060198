"""A run with three or more classes as JSON. Scripts rely on these keys: add freely, rename none."""

from srmcalc.kinds.boosting.json import about_any_run, leaves_json
from srmcalc.kinds.boosting.plan import PREDICTED_MEAN, PREDICTIONS, START
from srmcalc.kinds.multinomial.run import ClassesRun
from srmcalc.losses import multinomial
from srmcalc.losses.record import HESSIAN, PROBABILITY, PSEUDO_RESIDUAL, SCORE
from srmcalc.maths.writing import Json, value_json
from srmcalc.subjects.classifying import CLASSES, PREDICTED_CLASSES, class_json
from srmcalc.working.steps import Quantity, StepId


def run_json(run: ClassesRun) -> Json:
    plan, last = run.plan.each, run.plan.each.rounds

    def classes(quantity: Quantity) -> list[int | str]:
        return list(map(class_json, run.working[StepId(quantity, last)].values))

    data: Json = {
        "loss": multinomial.NAME,
        "labels": list(map(class_json, run.plan.labels)),
        "init": _lists(run, START, 0)[0],
        "rounds": [_round_json(run, number) for number in range(1, last + 1)],
        "F": _lists(run, SCORE, last),
        "probabilities": _lists(run, PROBABILITY, last),
        "classes": classes(CLASSES),
        **about_any_run(run.each[0], run.every_tree),
    }
    if plan.rows.new:
        data["predictions"] = _lists(run, PREDICTIONS, last)
        data["predicted_probabilities"] = _lists(run, PREDICTED_MEAN, last)
        data["predicted_classes"] = classes(PREDICTED_CLASSES)
    return data


def _round_json(run: ClassesRun, number: int) -> Json:
    plan, rounds = run.plan.each, [one.rounds[number - 1] for one in run.each]
    trees = [
        {"class": class_json(label), "leaves": leaves_json(own, one), "tie": one.is_tied}
        for label, own, one in zip(run.plan.labels, run.each, rounds, strict=True)
    ]
    data: Json = {"trees": trees, "training_loss": rounds[0].fit.training.loss}
    data["training_error"] = value_json(rounds[0].training_error)
    if plan.rows.test:
        data["test_loss"] = rounds[0].fit.test.loss
    if plan.shows_steps:
        used = (PSEUDO_RESIDUAL, HESSIAN) if plan.hessian else (PSEUDO_RESIDUAL,)
        data |= {one.key: _lists(run, one, number - 1) for one in used}
        data["F"] = _lists(run, SCORE, number)
    return data


def _lists(run: ClassesRun, quantity: Quantity, stage: int) -> list[list[Json]]:
    return [list(map(value_json, row)) for row in run.table(quantity, stage)]

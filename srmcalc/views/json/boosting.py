from dataclasses import asdict

import numpy as np

from srmcalc.boosting.libraries.comparison import Comparison, Failure, first_departure
from srmcalc.boosting.loop import Round, Run
from srmcalc.boosting.trees import rule_text
from srmcalc.data.dataset import Dataset
from srmcalc.views.json.values import Json, value_json
from srmcalc.views.libraries import notices


def boosting_json(run: Run, new_rows: Dataset | None) -> Json:
    data: Json = {
        "loss": run.plan.loss.name,
        "method": run.plan.method.name,
        "init": value_json(run.start.value),
        "rounds": list(map(_round_json, run.rounds)),
        "F": _values_json(run.state.scores),
        "loss_rose_in_round": run.first_rise(),
        "notices": list(
            map(str, [*run.plan.data.notices, *(new_rows.notices if new_rows else ())])
        ),
    }
    if (library := run.plan.method.library) and not run.plan.trees:
        doubted, script = run.first_doubt(), library.script(run.plan, new_rows)
        data["library"] = {
            "name": library.name,
            "version": library.version,
            "call": "\n".join([*script.data, *script.fit]),
            "may_differ_from_round": doubted and doubted.number,
            "notice": next(notices(run, new_rows), None),
        }
    return data | ({"predictions": _values_json(run.predict(new_rows))} if new_rows else {})


def comparison_json(comparison: Comparison, new_rows: Dataset | None) -> Json:
    textbook = comparison.textbook

    def method_json(run: Run | Failure) -> Json:
        if isinstance(run, Failure):
            method = run.plan.method.name
            return {"method": method, "F": None, "departure": None, "failure": run.reason}
        departure = first_departure(run, textbook)
        return boosting_json(run, new_rows) | {"departure": departure and asdict(departure)}

    return {
        "loss": textbook.plan.loss.name,
        "textbook": textbook.plan.method.name,
        "methods": list(map(method_json, [textbook, *comparison.others])),
    }


def _round_json(one: Round) -> Json:
    steps = one.steps
    leaves = [
        {"rule": rule_text(path), "size": one.sizes[leaf], "value": value_json(leaf.value)}
        | ({"rows": (steps.rows[leaf] + 1).tolist()} if steps else {})
        for leaf, path in one.tree.leaves()
    ]
    data = {"leaves": leaves, "tie": one.tie, "training_loss": one.training_loss}
    if steps:
        by_row = {"pseudo_residual": steps.g, "hessian": steps.h, "F": steps.after.scores}
        data |= {key: _values_json(values) for key, values in by_row.items() if values is not None}
    return data


def _values_json(values: np.ndarray) -> list[Json]:
    return list(map(value_json, values.tolist()))

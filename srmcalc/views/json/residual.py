from srmcalc.losses.catalogue import LOSSES
from srmcalc.residual import Observation
from srmcalc.views.json.values import Json, value_json


def residual_json(rows: list[Observation]) -> Json:
    return {"loss": rows[0].loss.name, "rows": [_row_json(row) for row in rows]}


def _row_json(row: Observation) -> Json:
    link = [row.loss.link.symbol] if row.loss.link else []
    names = ["y", "F", *link, "loss", "raw_residual", "pseudo_residual"]
    return {name: value_json(row.quantity(name)) for name in names} | {
        "direction": row.direction,
        "subgradient": row.subgradient and [value_json(end) for end in row.subgradient],
    }


def losses_json() -> Json:
    return {
        "losses": [
            {
                "name": loss.name,
                "labels": loss.labels.description,
                "loss": loss.shown or loss.formula,
                "pseudo_residual": loss.residual,
                "link": loss.link and f"{loss.link.symbol} = {loss.link.formula}",
                "parameter": loss.parameter and loss.parameter.option,
                "corner": loss.corner.replace("`", "") or None,
            }
            for loss in LOSSES
        ]
    }

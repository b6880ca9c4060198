"""The loss against the score, with its tangent."""

import numpy as np

from srmcalc.errors import InputError
from srmcalc.losses.arrays import array_value
from srmcalc.losses.record import LOSS, PSEUDO_RESIDUAL, RESPONSE, SCORE, Loss
from srmcalc.maths.measure import as_float
from srmcalc.maths.printing import as_text
from srmcalc.maths.writing import NumberStyle
from srmcalc.working.charts import Chart, Series
from srmcalc.working.steps import Working

_MOST_PANELS = 6


def loss_charts(
    loss: Loss, working: Working, corners: list[bool], style: NumberStyle
) -> list[Chart]:
    if len(corners) > _MOST_PANELS:
        raise InputError(f"a plot shows at most {_MOST_PANELS} observations. Give fewer rows.")
    rows = zip(
        *(working[one].values for one in (RESPONSE, SCORE, LOSS, PSEUDO_RESIDUAL)), strict=True
    )
    return [_loss_chart(loss, row, at, style) for row, at in zip(rows, corners, strict=True)]


def _loss_chart(loss: Loss, exact: tuple, is_at_a_corner: bool, style: NumberStyle) -> Chart:
    y, score, height, r = map(as_float, exact)
    y_text, score_text, slope_text = (as_text(style.short(x)) for x in (*exact[:2], -exact[3]))
    reach = 2.5
    if loss.predicts_y_directly:
        reach = 2 * abs(y - score) or max(1, abs(score) / 100)
    if not max(map(abs, (score, height, r, reach))) < 1e100 or score + reach / 1e3 == score:
        raise InputError("these numbers are too large to plot. Leave the plot out.")
    scores = np.linspace(score - reach, score + reach, 201)
    losses = array_value(loss.expression, np.full_like(scores, y), scores)
    drawn, near = np.abs(losses) < 1e100, scores[10:191]
    line = "a subgradient" if is_at_a_corner else "tangent"
    series = [
        Series("loss", scores[drawn], losses[drawn]),
        Series(f"{line}, slope {slope_text}", near, height - r * (near - score), "dashed"),
        Series(f"F = {score_text}", np.array([score]), np.array([height]), "marker"),
    ]
    return Chart("loss", f"{loss.teaching.title}: y = {y_text}", "score F", "loss", series)

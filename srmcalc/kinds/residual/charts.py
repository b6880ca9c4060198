"""The loss against the score, with its tangent."""

import numpy as np

from srmcalc.charts import Chart, Series
from srmcalc.errors import InputError
from srmcalc.exact.measure import as_float
from srmcalc.kinds.residual.subject import Residuals
from srmcalc.losses.arrays import array_value
from srmcalc.losses.quantities import LOSS, PSEUDO_RESIDUAL, RESPONSE, SCORE
from srmcalc.notation.printing import as_text

_MOST_PANELS = 6


def loss_charts(subject: Residuals) -> list[Chart]:
    if len(subject.corners) > _MOST_PANELS:
        raise InputError(f"a plot shows at most {_MOST_PANELS} observations. Give fewer rows.")
    return [_loss_chart(subject, row) for row in range(len(subject.corners))]


def _loss_chart(subject: Residuals, row: int) -> Chart:
    loss = subject.loss
    exact = [subject.working[one].values[row] for one in (RESPONSE, SCORE, LOSS, PSEUDO_RESIDUAL)]
    y, score, height, r = map(as_float, exact)
    y_text, score_text, slope_text = (
        as_text(subject.style.short(x)) for x in (*exact[:2], -exact[3])
    )
    reach = 2.5
    if loss.predicts_y_directly:
        reach = 2 * abs(y - score) or max(1, abs(score) / 100)
    if not max(map(abs, (score, height, r, reach))) < 1e100 or score + reach / 1e3 == score:
        raise InputError("these numbers are too large to plot. Leave the plot out.")
    scores = np.linspace(score - reach, score + reach, 201)
    losses = array_value(loss.expression, np.full_like(scores, y), scores)
    drawn, near = np.abs(losses) < 1e100, scores[10:191]
    line = "a subgradient" if subject.corners[row] else "tangent"
    series = [
        Series("loss", scores[drawn], losses[drawn]),
        Series(f"{line}, slope {slope_text}", near, height - r * (near - score), "dashed"),
        Series(f"F = {score_text}", np.array([score]), np.array([height]), "marker"),
    ]
    return Chart(f"{loss.teaching.title}: y = {y_text}", "score F", "loss", series)

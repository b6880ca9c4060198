"""The charts of a run with three or more classes: its probabilities, its loss, and importance."""

from collections import deque
from itertools import cycle

import numpy as np

from srmcalc.errors import counted
from srmcalc.kinds.boosting.charts import loss_by_round
from srmcalc.kinds.multinomial.run import ClassesRun
from srmcalc.kinds.multinomial.softmax import softmax
from srmcalc.trees.charts import Stretches, importance_chart, points
from srmcalc.working.charts import COLOURS, Chart, Scale
from srmcalc.working.document import Picture


def pictures_of(run: ClassesRun) -> list[Picture]:
    data = run.plan.each.data
    feature, *others = data.features.values()
    fit = [] if others or feature.levels else [_fit(run)]
    return [*fit, loss_by_round(run.each[0]), *importance_chart(data, run.every_tree.importance())]


def _fit(run: ClassesRun) -> Picture:
    """Each class's probability along the one feature, with that class's rows above it, at 1."""
    plan, labels = run.plan.each, run.plan.labels
    (feature,) = plan.data.features.values()
    stretches = Stretches.of([one.tree for one in run.every_tree.rounds], feature)
    last = (deque(one.staged_scores(stretches.middles), maxlen=1)[0] for one in run.each)
    probabilities = softmax(np.column_stack(list(last))).T
    lines = [
        stretches.line(label, own)._replace(colour=colour)
        for label, own, colour in zip(labels, probabilities, cycle(COLOURS), strict=False)
    ]
    members = {label: plan.data.responses.values == place for place, label in enumerate(labels)}
    rows = points(feature.values, np.ones(len(plan.data)), members)
    description = f"Each class's probability against {feature.name}, below the rows' own classes."
    up = Scale("probability", covers=(0, 1))
    chart = Chart(Scale(feature.name), up, [*lines, *rows], description)
    return Picture("fit", f"After {counted(plan.rounds, 'round')}: the fit so far", chart)

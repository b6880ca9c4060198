"""How a run relates to a real library, and the methods side by side."""

from collections.abc import Iterator, Sequence

from srmcalc.caller import spelt
from srmcalc.document import Document, Heading, Section, Table, Verbatim
from srmcalc.errors import counted
from srmcalc.exact.measure import Value
from srmcalc.exact.writing import NumberStyle
from srmcalc.kinds.boosting.libraries.comparison import Comparison, Failure, first_departure
from srmcalc.kinds.boosting.libraries.doubts import in_predictions
from srmcalc.kinds.boosting.quantities import PREDICTIONS
from srmcalc.kinds.boosting.run import Run
from srmcalc.kinds.rounds import only_the_first_rows
from srmcalc.losses.quantities import SCORE
from srmcalc.notation.sentences import Text, joined

_MOST_ROWS = 30
_MOST_CELLS_IN_A_SCRIPT = 300


def doubts_in_words(run: Run) -> Iterator[str]:
    if not (library := run.plan.library):
        return
    if doubted := run.first_doubt():
        yield f"{library.name} may differ from round {doubted.number} on: {doubted.doubt}."
    elif run.plan.rows.new and (reason := next(in_predictions(run, run.plan.rows.new), "")):
        yield f"{library.name} may differ in its predictions: {reason}."


def library_section(run: Run) -> Document:
    plan = run.plan
    if not plan.library:
        return []
    doubts = list(doubts_in_words(run))
    document: Document = [Heading(f"In {plan.library.name} {plan.library.version}"), *doubts]
    claim = "has the same settings" if doubts else "gives the same scores"
    script = plan.library.script(plan)
    cells = (len(plan.data) + len(plan.rows.new or ())) * len(plan.data.features)
    if cells <= _MOST_CELLS_IN_A_SCRIPT:
        return [*document, f"This script {claim}.", Verbatim(script.lines)]
    rows = counted(len(plan.data), "row")
    saving = f"{spelt('script', 'FILE')} writes a script that holds all {rows}"
    return [*document, f"{saving} and {claim}. It fits the model like this:", Verbatim(script.fit)]


def side_by_side(comparison: Comparison, style: NumberStyle) -> Document:
    plan, runs = comparison.textbook.plan, comparison.runs
    figures: dict[str, Sequence[Value]] = {"start": [run.start for run in runs]}
    scores = zip(*(run.final(SCORE).values[:_MOST_ROWS] for run in runs), strict=True)
    figures |= {f"F [{row}]": values for row, values in enumerate(scores, 1)}
    figures["mean loss"] = [run.rounds[-1].fit.training.loss for run in runs]
    if plan.rows.test:
        figures["test loss"] = [run.rounds[-1].fit.test.loss for run in runs]
    if plan.rows.new:
        scores = zip(*(run.final(PREDICTIONS).values[:_MOST_ROWS] for run in runs), strict=True)
        figures |= {f"new [{row}]": values for row, values in enumerate(scores, 1)}
    header = ["", *(run.plan.method.name for run in runs)]
    document: Document = [
        Heading(f"{plan.loss.teaching.title}: scores after round {plan.rounds}"),
        *map(str, plan.data.notices),
        Table(header, [[name, *map(style.rounded, values)] for name, values in figures.items()]),
    ]
    if max(len(plan.data), len(plan.rows.new or ())) > _MOST_ROWS:
        document.append(only_the_first_rows(_MOST_ROWS))
    document.append(Heading("Where each first departs from friedman, the textbook's rules"))
    for other in comparison.others:
        lines: list[Text]
        if isinstance(other, Failure):
            lines = [f"It gives no scores: {other.reason}"]
        else:
            lines = [_departure(other, comparison.textbook), *doubts_in_words(other)]
        document.append(Section(other.plan.method.name, lines))
    return document


def _departure(run: Run, textbook: Run) -> Text:
    if not (found := first_departure(run, textbook)):
        return "Nowhere, on these data."
    return joined(
        [f"Round {found.round}, {found.rule}:" if found.round else "The start:", found.sentence]
    )

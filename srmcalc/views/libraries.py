"""How a run relates to a real library, and the methods side by side."""

from collections.abc import Iterator

from srmcalc.boosting.libraries.comparison import Comparison, Failure, first_departure
from srmcalc.boosting.libraries.hazards import in_predictions
from srmcalc.boosting.loop import Run
from srmcalc.data.dataset import Dataset
from srmcalc.errors import counted
from srmcalc.exact.writing import decimal
from srmcalc.views.document import Document, Heading, Step, Table, Verbatim, literal

_MOST_ROWS = 30
_MOST_CELLS_IN_A_SCRIPT = 300


def notices(run: Run, new_rows: Dataset | None) -> Iterator[str]:
    if not (library := run.plan.method.library) or run.plan.trees:
        return
    if doubted := run.first_doubt():
        yield f"{library.name} may differ from round {doubted.number} on: {doubted.doubt}."
    elif new_rows and (reason := next(in_predictions(run, new_rows), "")):
        yield f"{library.name} may differ in its predictions: {reason}."


def library_section(run: Run, new_rows: Dataset | None) -> Document:
    if not (library := run.plan.method.library):
        return []
    data = run.plan.data
    doubts = list(map(literal, notices(run, new_rows)))
    document: Document = [Heading(f"In {library.name} {library.version}"), *doubts]
    claim = "has the same settings" if doubts else "gives the same scores"
    script = library.script(run.plan, new_rows)
    if (len(data) + len(new_rows or ())) * len(data.features) <= _MOST_CELLS_IN_A_SCRIPT:
        return [*document, f"This script {claim}.", Verbatim(script.lines)]
    saving = (
        f"--script FILE writes a script that holds all {counted(len(data), 'row')} and {claim}."
    )
    return [*document, f"{saving} It fits the model like this:", Verbatim(script.fit)]


def side_by_side(comparison: Comparison, new_rows: Dataset | None, digits: int) -> Document:
    textbook, runs = comparison.textbook, comparison.runs
    header = ["", *(run.plan.method.name for run in runs)]
    figures = {"start": [run.start.value for run in runs]}
    for row in range(len(textbook.plan.data))[:_MOST_ROWS]:
        figures[f"F [{row + 1}]"] = [run.state.scores[row] for run in runs]
    figures["mean loss"] = [run.rounds[-1].training_loss for run in runs]
    if new_rows:
        predictions = zip(*(run.predict(new_rows)[:_MOST_ROWS] for run in runs), strict=True)
        figures |= {f"new [{row}]": list(values) for row, values in enumerate(predictions, 1)}
    rows = [
        [name, *(decimal(value, digits) for value in values)] for name, values in figures.items()
    ]
    document: Document = [
        Heading(f"{textbook.plan.loss.title}: scores after round {textbook.plan.rounds}"),
        *(literal(str(notice)) for notice in textbook.plan.data.notices),
        Table(header, rows),
    ]
    if max(len(textbook.plan.data), len(new_rows or ())) > _MOST_ROWS:
        document.append(f"The first {_MOST_ROWS} rows. --format json gives all.")
    document.append(Heading("Where each first departs from friedman, the textbook's rules"))
    for other in comparison.others:
        if isinstance(other, Failure):
            lines = [literal(f"It gives no scores: {other.reason}")]
        else:
            lines = [_departure(other, textbook), *map(literal, notices(other, new_rows))]
        document.append(Step(other.plan.method.name, lines))
    return document


def _departure(run: Run, textbook: Run) -> str:
    if not (found := first_departure(run, textbook)):
        return "Nowhere, on these data."
    when = f"Round {found.round}, {found.rule}" if found.round else "The start"
    return f"{when}: {found.sentence}"

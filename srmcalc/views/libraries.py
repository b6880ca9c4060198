"""How a run relates to a real library, and the methods side by side."""

from collections.abc import Iterator

from srmcalc.boosting.comparison import first_departure
from srmcalc.boosting.data import Dataset
from srmcalc.boosting.hazards import in_predictions
from srmcalc.boosting.loop import Run
from srmcalc.exact.writing import decimal
from srmcalc.views.document import Document, Heading, Step, Table, Verbatim, literal

_MOST_ROWS = 30


def notices(run: Run, new_rows: Dataset | None) -> Iterator[str]:
    if not (library := run.plan.method.library):
        return
    if doubted := run.first_doubt():
        yield f"{library.name} may differ from round {doubted.number} on: {doubted.doubt}."
    elif new_rows and (reason := next(in_predictions(run, new_rows), "")):
        yield f"{library.name} may differ in its predictions: {reason}."


def library_section(run: Run, new_rows: Dataset | None) -> Document:
    if not (library := run.plan.method.library):
        return []
    return [
        Heading(f"In {library.name} {library.version}"),
        *(map(literal, list(notices(run, new_rows)) or ["This call gives the same scores."])),
        Verbatim(library.call(run.plan)),
    ]


def comparison(runs: list[Run], new_rows: Dataset | None, digits: int) -> Document:
    """The first run is the textbook's."""
    textbook, *others = runs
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
        Table(header, rows),
    ]
    if max(len(textbook.plan.data), len(new_rows or ())) > _MOST_ROWS:
        document.append(f"The first {_MOST_ROWS} rows. --format json gives all.")
    document.append(Heading("Where each first departs from friedman, the textbook's rules"))
    for run in others:
        found = first_departure(run, textbook)
        when = found and (f"Round {found.round}, {found.rule}" if found.round else "The start")
        line = f"{when}: {found.sentence}" if found else "Nowhere, on these data."
        document.append(Step(run.plan.method.name, [line, *map(literal, notices(run, new_rows))]))
    return document

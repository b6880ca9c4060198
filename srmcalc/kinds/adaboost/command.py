"""A run as the command `adaboost` shows it."""

from collections.abc import Iterator

from srmcalc.data.dataset import Dataset
from srmcalc.data.wording import data_table, description
from srmcalc.document import Answer, Block, Document, Heading, Section, Table
from srmcalc.errors import counted
from srmcalc.exact.measure import Value
from srmcalc.exact.writing import NumberStyle
from srmcalc.kinds.adaboost.quantities import ERROR, PREDICTIONS, RESIDUALS, VOTE, WEIGHTS
from srmcalc.kinds.adaboost.rules import CLASSIFYING, FITTING
from srmcalc.kinds.adaboost.run import Run, Stop
from srmcalc.kinds.adaboost.votes import HALF, other
from srmcalc.kinds.adaboost.wording import WHY_IT_STOPS, Rounds, stump_text
from srmcalc.kinds.rounds import rounds_to_show
from srmcalc.losses.quantities import SCORE
from srmcalc.notation.sentences import Text, joined, say
from srmcalc.notation.tree import Number
from srmcalc.trees.thresholds import MIDPOINT
from srmcalc.working.steps import Quantity

_MOST_ROWS, _ROWS_OF_A_LONG_RESULT = 30, 10


def in_full(run: Run, with_steps: bool, style: NumberStyle) -> Document:
    plan = run.plan
    document: Document = [Heading("AdaBoost")]
    if not plan.data.target:
        return [*document, *summary(run, style), *_predictions(run, style)]
    document += [Section("Data", description(plan.data)), Section("Method", list(_method(run)))]
    if with_steps:
        document += [*Rounds(run, None, style).each(), *_tie_to_the_loss(run, style)]
    else:
        document += [Heading("Rounds"), *summary(run, style)]
    return [
        *document,
        Answer(list(_result(run, with_steps, style)), "Result"),
        *_predictions(run, style),
    ]


def _method(run: Run) -> Iterator[Text]:
    plan, convention = run.plan, run.plan.convention
    start = f"in proportion to {plan.data.weight.name}" if plan.data.weight else "equal"
    yield f"The weights start {start}, and always add up to 1."
    if not plan.stumps:
        yield joined([FITTING, MIDPOINT.method])
    scale = "twice" if convention is HALF else "half"
    yield joined(
        [
            convention.statement,
            f"That convention is {convention.source}. --vote {other(convention).name} gives "
            f"{scale} the votes, and the same weights and classes.",
        ]
    )
    yield joined(
        [
            say("The score `F` is the sum of the votes, each signed by its stump's class `h`."),
            CLASSIFYING,
        ]
    )


def summary(run: Run, style: NumberStyle) -> list[Block]:
    shown = rounds_to_show(len(run.rounds), also=run.best_round())
    rounds = [one for one in run.rounds if one.number in shown]
    figures: dict[Text, list[Value | None]] = {
        ERROR.symbol: [one.error for one in rounds],
        VOTE.symbol: [one.vote for one in rounds],
        "training error": [one.training_error for one in rounds],
        "test error": [one.test_error for one in rounds],
    }
    columns: dict[Text, list[Text]] = {
        "round": [Number(str(one.number)) for one in rounds],
        "stump": [stump_text(one.stump) for one in rounds],
    }
    for heading, values in figures.items():
        if any(value is not None for value in values):
            columns[heading] = ["" if value is None else style.rounded(value) for value in values]
    document: list[Block] = [Table.of_columns(columns.items())]
    if run.plan.data.target:
        document.append(
            f"{len(rounds)} of {counted(len(run.rounds), 'round')}. --steps shows every working."
        )
    return [*document, WHY_IT_STOPS[run.stop]] if run.stop else document


def _tie_to_the_loss(run: Run, style: NumberStyle) -> Iterator[Block]:
    if not run.voters:
        return
    score = "F" if run.plan.convention is HALF else "F/2"
    size = "|r|" if not run.plan.data.weight else "|r| × w_0"
    residuals = run.step(RESIDUALS, run.voters).floats
    columns = {
        SCORE.symbol: run.step(SCORE, run.voters).values,
        RESIDUALS.symbol: residuals,
        "its share": run.shares_of_the_residuals(),
        WEIGHTS.symbol: run.step(WEIGHTS, run.voters).values,
    }
    yield Heading("AdaBoost and the exponential loss")
    yield say(
        f"Under the loss `e^(-y{score})`, the pseudo-residual is `r = y e^(-y{score})`. The last "
        f"weights are just the sizes `{size}`, normalised."
    )
    yield Table.by_row({name: list(map(style.rounded, values)) for name, values in columns.items()})


def _result(run: Run, with_steps: bool, style: NumberStyle) -> Iterator[Block]:
    data, last = run.plan.data, run.rounds[-1]
    most = None if with_steps or len(data) <= _MOST_ROWS else _ROWS_OF_A_LONG_RESULT
    yield data_table(data, _columns(run, SCORE, data, style, most), most)
    if most:
        yield f"The first {most} rows. --format json gives all."
    yield say("The training error is {error}.", error=style.compact.full(last.training_error))
    if best := run.best_round():
        least, error = (style.compact.full(one.test_error) for one in (run.rounds[best - 1], last))
        sentence = "The test error is {error}. It is least after round {best}, at {least}."
        yield say(sentence, error=error, best=best, least=least)


def _predictions(run: Run, style: NumberStyle) -> Iterator[Block]:
    if new := run.plan.rows.new:
        table = data_table(new, _columns(run, PREDICTIONS, new, style))
        yield Answer([*map(str, new.notices), table], "Predictions")


def _columns(
    run: Run, score: Quantity, rows: Dataset, style: NumberStyle, most: int | None = None
) -> dict[Text, list[Text]]:
    classes: dict[Text, list[Text]] = {"class": [f"{label:+}" for label in run.labels(rows)[:most]]}
    if run.stop is Stop.PERFECT:
        return classes
    scores = run.step(score, run.voters).values[:most]
    return {score.symbol: list(map(style.compact.full, scores)), **classes}

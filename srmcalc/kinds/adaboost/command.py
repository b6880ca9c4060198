"""A run as the command `adaboost` shows it."""

from collections.abc import Iterator, Sequence

from srmcalc.caller import spelt
from srmcalc.data.wording import data_table, description
from srmcalc.document import Answer, Block, Document, Heading, Section, Table
from srmcalc.exact.measure import Value
from srmcalc.exact.writing import NumberStyle
from srmcalc.kinds.adaboost.quantities import (
    CLASSES,
    ERROR,
    PREDICTED_CLASSES,
    PREDICTIONS,
    RESIDUALS,
    VOTE,
    WEIGHTS,
)
from srmcalc.kinds.adaboost.rules import CLASSIFYING, FITTING
from srmcalc.kinds.adaboost.run import AdaBoostRun, Stop
from srmcalc.kinds.adaboost.votes import HALF, other
from srmcalc.kinds.adaboost.wording import WHY_IT_STOPS, StumpsInTurn, stump_text
from srmcalc.kinds.rounds import (
    how_many_are_listed,
    only_the_first_rows,
    rounds_to_list,
    table_of_rounds,
)
from srmcalc.losses.quantities import SCORE
from srmcalc.notation.sentences import Text, joined, say
from srmcalc.trees.thresholds import MIDPOINT
from srmcalc.working.steps import Quantity


def in_full(run: AdaBoostRun, style: NumberStyle) -> Document:
    plan = run.plan
    document: Document = [Heading("AdaBoost")]
    if not plan.data.target:
        return [*document, *summary(run, style), *_predictions(run, style)]
    document += [Section("Data", description(plan.data)), Section("Method", list(_method(run)))]
    if plan.shows_steps:
        document += [*StumpsInTurn(run, None, style).each(), *_tie_to_the_loss(run, style)]
    else:
        document += [Heading("Rounds"), *summary(run, style)]
    return [
        *document,
        Answer(list(_result(run, style)), "Result"),
        *_predictions(run, style),
    ]


def _method(run: AdaBoostRun) -> Iterator[Text]:
    plan, convention = run.plan, run.plan.convention
    start = f"in proportion to {plan.data.weight.name}" if plan.data.weight else "equal"
    yield f"The weights start {start}, and always add up to 1."
    if not plan.stumps:
        yield joined([FITTING, MIDPOINT.method])
    scale = "twice" if convention is HALF else "half"
    yield joined(
        [
            convention.statement,
            f"That convention is {convention.source}. "
            f"{spelt('vote', other(convention).name)} gives {scale} the votes, "
            "and the same weights and classes.",
        ]
    )
    yield joined(
        [
            say("The score `F` is the sum of the votes, each signed by its stump's class `h`."),
            CLASSIFYING,
        ]
    )


def summary(run: AdaBoostRun, style: NumberStyle) -> list[Block]:
    numbers = rounds_to_list(len(run.rounds), run.best_round())
    rounds = [run.rounds[number - 1] for number in numbers]
    columns: dict[Text, Sequence[Text | Value | None]] = {
        "stump": [stump_text(one.stump) for one in rounds],
        ERROR.symbol: [one.error for one in rounds],
        VOTE.symbol: [one.vote for one in rounds],
        "training error": [one.training_error for one in rounds],
        "test error": [one.test_error for one in rounds],
    }
    document: list[Block] = [table_of_rounds(numbers, columns, style)]
    if run.plan.data.target:
        document.append(how_many_are_listed(len(rounds), len(run.rounds)))
    return [*document, WHY_IT_STOPS[run.stop]] if run.stop else document


def _tie_to_the_loss(run: AdaBoostRun, style: NumberStyle) -> Iterator[Block]:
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


def _result(run: AdaBoostRun, style: NumberStyle) -> Iterator[Block]:
    data, last = run.plan.data, run.rounds[-1]
    most = run.plan.most_rows_shown
    yield data_table(data, _columns(run, SCORE, CLASSES, style, most), most)
    if most:
        yield only_the_first_rows(most)
    yield say("The training error is {error}.", error=style.compact.full(last.training_error))
    if best := run.best_round():
        least, error = (style.compact.full(one.test_error) for one in (run.rounds[best - 1], last))
        sentence = "The test error is {error}. It is least after round {best}, at {least}."
        yield say(sentence, error=error, best=best, least=least)


def _predictions(run: AdaBoostRun, style: NumberStyle) -> Iterator[Block]:
    if new := run.plan.rows.new:
        table = data_table(new, _columns(run, PREDICTIONS, PREDICTED_CLASSES, style))
        yield Answer([*map(str, new.notices), table], "Predictions")


def _columns(
    run: AdaBoostRun,
    score: Quantity,
    predicted: Quantity,
    style: NumberStyle,
    most: int | None = None,
) -> dict[Text, list[Text]]:
    classes: dict[Text, list[Text]] = {"class": list(run.classes(predicted)[:most])}
    if run.stop is Stop.PERFECT:
        return classes
    scores = run.step(score, run.voters).values[:most]
    return {score.symbol: list(map(style.compact.full, scores)), **classes}

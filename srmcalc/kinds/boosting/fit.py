"""How well a run fits: by round, on the test rows, by feature, and against experience."""

from collections.abc import Iterator, Sequence

from srmcalc.data.wording import cell
from srmcalc.document import Block, Heading, Table
from srmcalc.exact.measure import Value
from srmcalc.exact.writing import NumberStyle
from srmcalc.kinds.boosting.experience import experience
from srmcalc.kinds.boosting.quantities import DEVIANCE, MSE, TRAINING_LOSS
from srmcalc.kinds.boosting.run import Round, Run
from srmcalc.kinds.rounds import (
    how_many_are_listed,
    rounds_to_list,
    table_of_rounds,
)
from srmcalc.notation.sentences import Text, Tone, joined, say, toned
from srmcalc.notation.tree import Number
from srmcalc.trees.wording import importance_table

_HEADINGS = {
    TRAINING_LOSS: ("mean loss", "test loss"),
    MSE: ("MSE", "test MSE"),
    DEVIANCE: ("deviance", "test deviance"),
}


def summary(run: Run, style: NumberStyle) -> list[Block]:
    best, (training, test) = run.best_round(), _HEADINGS[run.plan.figure]
    numbers = rounds_to_list(len(run.rounds), best)
    rounds = [run.rounds[number - 1] for number in numbers]
    columns: dict[Text, Sequence[Text | Value | None]] = {
        "first split": list(map(_first_split, rounds)),
        "leaves": [Number(str(len(one.sizes))) for one in rounds],
        training: [one.fit.training.figure for one in rounds],
        test: [one.fit.test.figure for one in rounds],
        "": [toned("best", Tone.GOOD) if number == best else None for number in numbers],
    }
    count = how_many_are_listed(len(rounds), len(run.rounds))
    return [table_of_rounds(numbers, columns, style), count]


def _first_split(one: Round) -> str:
    split = one.tree.split.text() if one.tree.split else "none"
    return f"{split} (tie)" if one.is_tied else split


def findings(run: Run, style: NumberStyle) -> Iterator[Block]:
    plan = run.plan
    if plan.data.exposure:
        yield from (Heading("Actual against expected"), _experience(run, style))
    if len(plan.data.features) > 1 and (shares := run.importance()).any():
        yield from (Heading("Importance"), importance_table(plan.data, shares))
    if (best := run.best_round()) is not None:
        yield from (Heading("Test rows"), _verdict_of_the_test(run, best, style))


def _verdict_of_the_test(run: Run, best: int, style: NumberStyle) -> Text:
    plan, fits = run.plan, run.fits
    least, last = (style.rounded(fit.test.figure) for fit in (fits[best], fits[-1]))
    when = f"after round {best}" if best else "at the start"
    name = "loss" if plan.figure is TRAINING_LOSS else plan.figure.symbol
    sentence = say(
        "The test {name} is least {when}, at {least}.", name=name, when=when, least=least
    )
    if best == plan.rounds:
        return joined([sentence, "That is the last round, so more may help."])
    return joined([sentence, say("By round {rounds} it is {last}.", rounds=plan.rounds, last=last)])


def _experience(run: Run, style: NumberStyle) -> Table:
    totals = NumberStyle(digits=min(style.digits, 1))
    rows: list[list[Text]] = [
        [
            joined([f"{one.feature.name} =", cell(one.feature, one.first_row)])
            if one.feature
            else "all",
            *map(totals.rounded, (one.exposure, one.actual, one.expected)),
            "" if one.ratio is None else NumberStyle(digits=3).rounded(one.ratio),
            style.rounded(one.rate),
        ]
        for one in experience(run)
    ]
    return Table(["rows", "exposure", "actual", "expected", "A/E", "fitted rate"], rows)

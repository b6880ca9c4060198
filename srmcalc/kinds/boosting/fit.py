"""How well a run fits: by round, on the test rows, by feature, and against experience."""

from collections.abc import Iterator

from srmcalc.boosting.experience import experience
from srmcalc.boosting.quantities import TRAINING_LOSS
from srmcalc.boosting.run import Run, as_reported
from srmcalc.data.wording import cell
from srmcalc.document import Block, Heading, Table
from srmcalc.errors import counted
from srmcalc.exact.writing import NumberStyle
from srmcalc.kinds.rounds import rounds_to_show
from srmcalc.notation.sentences import Text, Tone, joined, plain_text, say, toned
from srmcalc.notation.tree import Number
from srmcalc.trees.wording import importance_table


def summary(run: Run, style: NumberStyle) -> list[Block]:
    plan, best = run.plan, run.best_round()
    name = plain_text(plan.figure.symbol)
    shown = rounds_to_show(len(run.rounds), also=best)
    rounds = [one for one in run.rounds if one.number in shown]
    reported = [as_reported(plan, one.fit) for one in rounds]
    figures = {
        name: [fit.training for fit in reported],
        f"test {name.removeprefix('mean ')}": [fit.test for fit in reported],
    }
    columns: dict[Text, list[Text]] = {
        "round": [Number(str(one.number)) for one in rounds],
        "first split": [
            (one.tree.split.text() if one.tree.split else "none")
            + (" (tie)" if one.is_tied else "")
            for one in rounds
        ],
        "leaves": [Number(str(len(one.sizes))) for one in rounds],
    }
    for heading, values in figures.items():
        if None not in values:
            columns[heading] = list(map(style.rounded, values))
    if best:
        columns[""] = [toned("best", Tone.GOOD) if one.number == best else "" for one in rounds]
    count = f"{len(rounds)} of {counted(len(run.rounds), 'round')}. --steps shows every working."
    return [Table.of_columns(columns.items()), count]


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
    least, last = (style.rounded(as_reported(plan, fit).test) for fit in (fits[best], fits[-1]))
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

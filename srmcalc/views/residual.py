"""The working of a pseudo-residual, set out as a textbook solution."""

from collections.abc import Iterator

from srmcalc.exact.measure import compare, sign
from srmcalc.exact.templates import fill
from srmcalc.exact.writing import brief, decimal, equals, in_full, numeral
from srmcalc.losses.catalogue import LOSSES
from srmcalc.losses.record import Loss
from srmcalc.losses.symbolic import formula_text
from srmcalc.residual import Observation
from srmcalc.views.document import Block, Document, Heading, Step, Table, maths

_VERDICTS = {
    "up": "Raising the score lowers the loss",
    "down": "Lowering the score lowers the loss",
    "none": "No small move of the score lowers the loss",
}


def residual_working(rows: list[Observation], digits: int, given: str = "F") -> Document:
    """`given` is what the problem states beside y: F, p or r."""
    loss = rows[0].loss
    if len(rows) == 1:
        substitution: list[Block] = [*_substituted(rows[0], digits, given)]
        comparison: list[Block] = [*_comparison(rows[0], digits)]
        check: list[Block] = [*_sign_check(rows[0], digits)]
    else:
        substitution = [*_found_score(loss, given), _substitution_table(rows, digits)]
        comparison = [_comparison_table(rows, digits), loss.contrast]
        check = ["The change in the loss on each side of `F`:", _sign_check_table(rows, digits)]
    steps = {
        "Loss": definition(loss),
        "Derivative": loss.derivation or [f"`r = -∂ℓ/∂F = {formula_text(loss.descent)}`"],
        "Substitute": substitution,
        "Compare": comparison,
        "Sign check": check,
        "Corner": list(_corners(rows)),
        "Recoded": _other_coding(rows, digits) if loss.family == "logistic" else [],
    }
    numbered = enumerate(((name, body) for name, body in steps.items() if body), 1)
    return [Heading(loss.title), *(Step(f"{n}. {name}", body) for n, (name, body) in numbered)]


def loss_formula(loss: Loss) -> str:
    formula = maths(f"ℓ = {loss.shown or loss.formula}")
    if loss.parameter and loss.setting:
        formula += f", with `{loss.parameter.symbol} = {numeral(loss.setting)}`"
    return formula


def residual_formula(loss: Loss) -> str:
    return maths(f"r = {loss.residual or formula_text(loss.descent)}")


def definition(loss: Loss) -> list[str]:
    if loss.link:
        score = f"`F` is {loss.link.meaning}: `{loss.link.symbol} = {loss.link.formula}`."
    elif loss.labels.classes:
        score = "`F` is a score whose sign predicts the class. It is not a probability."
    else:
        score = "`F` is the current prediction." if loss.residual else "`F` is the current score."
    return [f"{loss_formula(loss)}, where `y` is {loss.labels.description}.", score]


def _substituted(row: Observation, digits: int, given: str = "F") -> Iterator[str]:
    loss, score = row.loss, f"`F {equals(row.score, digits)}`"
    if given == "F":
        yield f"`y = {brief(row.y, digits)}` and {score}"
    else:
        yield f"`y = {brief(row.y, digits)}` and `{given} = {brief(row.value_of(given), digits)}`"
        yield f"`F = {score_formula(loss, given)} {equals(row.score, digits)}`"
    skipped = ("e^-F", "p") if given == "p" else ()
    yield from (step_line(row, name, digits) for name, _ in loss.steps if name not in skipped)
    result = f"`r {equals(row.pseudo_residual, digits)}`"
    if cases := loss.cases:
        case = (cases.at, cases.above, cases.below)[sign(row.value_of(cases.test))]
        yield f"Here {case}, so {result}"
    elif not loss.steps:
        yield result


def step_line(row: Observation, name: str, digits: int) -> str:
    sum_ = fill(dict(row.loss.steps)[name], row.value_of, digits)
    return f"`{name} {equals(row.value_of(name), digits, by_way_of=sum_)}`"


def loss_table() -> Document:
    document: Document = [Heading("Losses, by the name that --loss takes")]
    for loss in LOSSES:
        lines = [
            f"{loss_formula(loss)}; `y` is {loss.labels.description}",
            f"`r = {loss.residual}`",
        ]
        if loss.link:
            lines[1] += f", where `{loss.link.symbol} = {loss.link.formula}`"
        if loss.parameter:
            option = loss.parameter
            lines.append(f"--{option.option} sets `{option.symbol}`, {option.description}")
        if loss.corner:
            lines.append(f"corner at {loss.corner}")
        document.append(Step(loss.name, lines))
    typed = "any formula in `y` and `F`, such as `log(1 + exp(-2yF))`; `r` is derived"
    return [*document, Step("a formula", [typed])]


def score_formula(loss: Loss, given: str) -> str:
    if given == "r":
        return loss.score_for_residual
    assert loss.link
    return loss.link.inverse.replace("y", "p")


def _found_score(loss: Loss, given: str) -> list[str]:
    return (
        [] if given == "F" else [f"From the given `{given}`, `F = {score_formula(loss, given)}`."]
    )


def _substitution_table(rows: list[Observation], digits: int) -> Table:
    on_the_way = [name for name, _ in rows[0].loss.steps if name != "r"]
    names = [*on_the_way[-1:], "r"]
    return Table(
        ["row", "`y`", "`F`", *map(maths, names)],
        [
            [str(number), maths(brief(row.y, digits)), maths(in_full(row.score, digits))]
            + [maths(in_full(row.value_of(name), digits)) for name in names]
            for number, row in enumerate(rows, 1)
        ],
    )


def _relation(row: Observation) -> str:
    raw, r = row.raw_residual, row.pseudo_residual
    if not compare(raw, r):
        return "are equal"
    return "differ in sign" if sign(raw) * sign(r) < 0 else "differ in size"


def _comparison(row: Observation, digits: int) -> Iterator[str]:
    relation = _relation(row)
    yield f"The raw residual is `y - F {equals(row.raw_residual, digits)}`."
    chance = " here" if relation == "are equal" and row.loss.name != "squared" else ""
    yield f"It and `r = {brief(row.pseudo_residual, digits)}` {relation}{chance}."
    yield row.loss.contrast


def _comparison_table(rows: list[Observation], digits: int) -> Table:
    return Table(
        ["row", "raw `y - F`", "`r`", "they"],
        [
            [
                str(number),
                maths(in_full(row.raw_residual, digits)),
                maths(brief(row.pseudo_residual, digits)),
                _relation(row),
            ]
            for number, row in enumerate(rows, 1)
        ],
    )


def _changes(row: Observation, digits: int) -> list[str]:
    return [
        "undefined" if change is None else maths("+" * bool(change > 0) + decimal(change, digits))
        for change in (row.nudge.raised, row.nudge.lowered)
    ]


def _sign_check(row: Observation, digits: int) -> Iterator[str]:
    step, (raised, lowered) = decimal(row.nudge.step), _changes(row, digits)
    yield f"The loss changes by {raised} at `F + {step}` and {lowered} at `F - {step}`."
    lean = sign(row.pseudo_residual)
    claim = f"`r {'=><'[lean]} 0`"
    if row.direction == ("none", "up", "down")[lean]:
        yield f"{_VERDICTS[row.direction]}, as {claim} says."
    else:
        yield f"{_VERDICTS[row.direction]}, although {claim}: the loss is not convex here."


def _sign_check_table(rows: list[Observation], digits: int) -> Table:
    advice = {"up": "raising F", "down": "lowering F", "none": "neither"}
    return Table(
        ["row", "step", "F + step", "F - step", "what lowers it"],
        [
            [str(number), decimal(row.nudge.step), *_changes(row, digits), advice[row.direction]]
            for number, row in enumerate(rows, 1)
        ],
    )


def _corners(rows: list[Observation]) -> Iterator[str]:
    for number, row in enumerate(rows, 1):
        if row.subgradient:
            place = "here" if len(rows) == 1 else f"in row {number}"
            low, high = map(brief, row.subgradient)
            yield (
                f"No derivative exists {place}: the loss has a corner. The negative subgradients "
                f"fill `[{low}, {high}]`, and `r = {brief(row.pseudo_residual)}` is a convention."
            )


def _other_coding(rows: list[Observation], digits: int) -> list[str]:
    others = [row.in_other_coding() for row in rows]
    loss = others[0].loss
    labels = ", ".join(brief(row.y) for row in others)
    values = ", ".join(brief(row.pseudo_residual, digits) for row in others)
    return [f"{loss.name}, `y = {labels}`: `{loss.residual} = {values}`, the same `r`."]

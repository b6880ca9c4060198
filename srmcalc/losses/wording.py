"""What is said of a loss: in a solution, a question, the list of losses, or JSON."""

from srmcalc.losses import multinomial
from srmcalc.losses.catalogue import LOSSES
from srmcalc.losses.record import Corner, Kink, Link, Loss
from srmcalc.maths.parser import maths
from srmcalc.maths.printing import as_text
from srmcalc.maths.sentences import Text, joined, plain_text, say
from srmcalc.maths.tree import Maths, Name, equation, subtrees
from srmcalc.maths.writing import Json, setting
from srmcalc.working.document import Document, Heading, Section


def loss_formula(loss: Loss) -> Text:
    settings = [
        equation(Name(parameter.symbol), setting(value))
        for parameter, value in zip(loss.parameters, loss.settings, strict=False)
    ]
    formula = equation(maths("ℓ"), loss.formula)
    return joined([formula, joined(settings, " and ")], ", with ") if settings else formula


def link_formula(link: Link) -> Maths:
    return equation(Name(link.quantity.name), maths(link.formula))


def residual_formula(loss: Loss) -> Text:
    residual = equation(maths("r"), loss.residual)
    if not loss.link:
        return residual
    is_written_in_it = Name(loss.link.quantity.name) in subtrees(loss.residual)
    return joined([residual, link_formula(loss.link)], ", where " if is_written_in_it else ", and ")


def definition(loss: Loss) -> list[Text]:
    score: Text
    if link := loss.link:
        meaning = f"{link.score_is}, not {link.score_is_not}"
        score = say("`F` is {meaning}: {link}.", meaning=meaning, link=link_formula(link))
    elif loss.labels.classes:
        score = say("`F` is a score whose sign predicts the class. It is not a probability.")
    else:
        score = say(
            "`F` is the current score." if loss.is_typed else "`F` is the current prediction."
        )
    first = say("{loss}{labels}.", loss=loss_formula(loss), labels=_where_y_is(loss))
    return [first, joined([*loss.teaching.readings, score])]


def _where_y_is(loss: Loss) -> Text:
    """Say which responses a loss allows. For a typed loss that is unknown, so nothing is said."""
    return "" if loss.is_typed else say(", where `y` is {labels}", labels=loss.labels.description)


def _title_in_a_question(loss: Loss) -> str:
    return "The loss" if loss.is_typed else loss.teaching.title


def in_a_question(loss: Loss) -> Text:
    """The loss as a question states it, without the link's formula, which it may be testing."""
    line = say("{title}: {loss}.", title=_title_in_a_question(loss), loss=loss_formula(loss))
    return (
        joined([line, say("`F` is {meaning}.", meaning=loss.link.score_is)]) if loss.link else line
    )


def in_a_derivation(loss: Loss) -> Text:
    line = say(
        "{title}: {loss}{labels}",
        title=_title_in_a_question(loss),
        loss=loss_formula(loss),
        labels=_where_y_is(loss),
    )
    joint = ", where " if loss.is_typed else " and "
    return joined([joined([line, link_formula(loss.link)], joint) if loss.link else line, "."], "")


def corner_convention(loss: Loss, corner: Corner = Corner.NEAREST_ZERO) -> Text:
    if not (kink := loss.teaching.corner):
        return say("Where the loss has a corner, use the subgradient that is nearest to 0.")
    values = {Corner.NEAREST_ZERO: "0", Corner.LOWER_END: kink.low, Corner.UPPER_END: kink.high}
    return say(f"Use `r = {values[corner]}` {kink.in_words}.")


def interval_at(kink: Kink) -> Text:
    return say(f"`{kink.condition}`: `[{kink.low}, {kink.high}]`")


def loss_list() -> Document:
    document: Document = [Heading("Losses, by the name that --loss takes")]
    for loss in LOSSES:
        lines = [
            say("{loss}; `y` is {labels}", loss=loss_formula(loss), labels=loss.labels.description),
            residual_formula(loss),
        ]
        for one in loss.parameters:
            lines.append(
                joined([f"--{one.option} sets ", Name(one.symbol), f", {one.description}"], "")
            )
        if loss.teaching.corner:
            lines.append(joined(["corner at", interval_at(loss.teaching.corner)]))
        document.append(Section(loss.name, lines))
    typed = say("any formula in `y` and `F`, such as `log(cosh(y - F))`; `r` is derived")
    loss_of_classes = say(
        "{loss}; `y` is {labels}",
        loss=equation(maths("ℓ"), multinomial.FORMULA),
        labels=multinomial.LABELS,
    )
    document.append(Section(multinomial.NAME, [loss_of_classes, multinomial.THE_RESIDUAL]))
    return [*document, Section("a formula", [typed])]


def losses_json() -> Json:
    of_classes = {
        "name": multinomial.NAME,
        "labels": multinomial.LABELS,
        "loss": as_text(multinomial.FORMULA),
        "pseudo_residual": as_text(multinomial.RESIDUAL),
        "link": as_text(multinomial.SOFTMAX),
        "parameter": None,
        "corner": None,
    }
    return {"losses": [*map(_loss_json, LOSSES), of_classes]}


def _loss_json(loss: Loss) -> Json:
    return {
        "name": loss.name,
        "labels": loss.labels.description,
        "loss": as_text(loss.formula),
        "pseudo_residual": as_text(loss.residual),
        "link": loss.link and as_text(link_formula(loss.link)),
        "parameter": next((parameter.option for parameter in loss.parameters), None),
        "corner": loss.teaching.corner and plain_text(interval_at(loss.teaching.corner)),
    }


def derivation_json(loss: Loss) -> Json:
    return {"loss": loss.name, "formula": as_text(loss.residual), "rows": []}

"""Gradient tree boosting as a kind of problem: which subject its fields make."""

from msgspec.structs import replace

from srmcalc.data.wording import style_of
from srmcalc.errors import InputError
from srmcalc.files.fields import Fields
from srmcalc.kinds.boosting.mistakes import MISTAKES
from srmcalc.kinds.boosting.reading import (
    COMPARE_FIELD,
    FIELDS,
    plans_to_compare,
    read_plan,
    rows_under,
)
from srmcalc.kinds.boosting.subject import Boosting
from srmcalc.kinds.boosting.templates import BEYOND_THE_READING, BINOMIAL, IN_THE_READING
from srmcalc.kinds.multinomial.softmax import IN_A_LEAF
from srmcalc.kinds.multinomial.softmax import MISTAKES as IN_THE_SOFTMAX
from srmcalc.kinds.multinomial.templates import TEMPLATES as WITH_CLASSES
from srmcalc.losses.lookup import is_multinomial, read_loss, with_its_caution
from srmcalc.losses.record import Loss
from srmcalc.maths.writing import NumberStyle
from srmcalc.subjects.subject import Kind, Subject


def _read(fields: Fields) -> Subject:
    _check_stated(fields, "loss")
    if is_multinomial(fields):
        from srmcalc.kinds.multinomial.run import read_classes_plan  # Other runs do without these.
        from srmcalc.kinds.multinomial.subject import ManyClasses

        _check_stated(fields, "rate", "rounds")
        return ManyClasses(read_classes_plan(fields), _of_shares(style_of(fields)))
    with with_its_caution(loss := read_loss(fields)):
        return _read_under(loss, fields)


def _read_under(loss: Loss, fields: Fields) -> Subject:
    rows = rows_under(loss, fields)
    if fields.one_of("trees", "tree"):
        _check_stated(fields, "rate")
    elif rows.training.features:
        _check_stated(fields, "rate", "rounds")
    style = style_of(fields)
    if loss.labels.classes and not fields.one_of("trees", "tree"):
        style = _of_shares(style)
    if fields.get(COMPARE_FIELD, False):
        plan, *rivals = plans_to_compare(fields, loss, rows)
        return Boosting(plan, style, rivals)
    return Boosting(read_plan(fields, loss, rows), style)


def _of_shares(style: NumberStyle) -> NumberStyle:
    """The style for a run on classes, whose residuals are shares, such as 1/6."""
    return replace(style.compact, fractions=True)


def _check_stated(fields: Fields, *names: str) -> None:
    """Refuse a problem file that leaves to a default what its answers depend on."""
    for name in (name for name in names if fields.where and name not in fields):
        raise InputError(
            f"a boosting problem must state its {name}. Add `{name}:`, or another `kind:`."
        )


KIND = Kind(
    FIELDS,
    _read,
    examples=[
        '--x "1, 2, 3, 4" --y "5, 6, 9, 10" --rounds 2',
        '--rate 0.5 --tree "if age < 50 then 10 else 30" --record "age=44"',
        "data.csv --loss logistic01 --method friedman",
        '--x "1, 2, 3, 4, 5" --y "a, a, b, c, c" --loss multinomial',
        "claims.csv --loss poisson --exposure years --test later.csv",
        "problems/data/sinc.csv --rate 1 --rounds 200 --plot",
    ],
    templates=[IN_THE_READING, BEYOND_THE_READING, BINOMIAL, WITH_CLASSES],
    mistakes=[*MISTAKES, *IN_THE_SOFTMAX, *IN_A_LEAF],
    has_pictures=True,
    has_a_script=True,
)

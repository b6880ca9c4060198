from typing import Annotated

from typer import Option

from srmcalc.caller import warn
from srmcalc.cli import options
from srmcalc.cli.options import Format
from srmcalc.errors import InputError


def quiz(
    seed: options.Seed = None,
    count: Annotated[int, options.COUNT] = 10,
    topics: options.Topics = None,
    level: options.Level = None,
    srm: options.Srm = False,
    choices: options.Choices = False,
    exam: Annotated[
        bool, Option("--exam", help="Options, 6 minutes a question, and marks at the end.")
    ] = False,
    guided: Annotated[
        bool, Option("--guided", help="Ask for the working a step at a time.")
    ] = False,
    missed: Annotated[
        bool, Option("--missed", help="What you got wrong, with fresh numbers.")
    ] = False,
    bundled: options.Bundled = False,
    sources: options.Sources = None,
    encoding: options.Encoding = None,
    seen: options.Seen = None,
    form: Annotated[Format, options.FORMAT] = Format.table,
) -> None:
    """Practise on fresh questions, weakest topics first.

    \b
    Examples:
      srmcalc quiz
      srmcalc quiz --srm --exam
      srmcalc quiz --guided --topic trees
      srmcalc quiz --seed 7 --count 5 --topic logistic01 --choices
    """
    from srmcalc.practice.order import Order
    from srmcalc.views.sittings import sit

    if exam and guided:
        raise InputError("an exam gives no guidance. Leave out --exam or --guided.")
    if missed and (bundled or sources):
        raise InputError("--missed takes its questions from your progress. Leave out the files.")
    order = Order.of(
        seed,
        count,
        topics,
        sources,
        seen,
        level=level,
        srm=srm,
        choices=choices,
        exam=exam,
        guided=guided,
        bundled=bundled,
        encoding=encoding,
    )
    warn(order.problem_set.notices)
    sit(order, is_revision=missed, follows_history=seed is None, as_json=form == Format.json)

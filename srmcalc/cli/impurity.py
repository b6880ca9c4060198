from typing import Annotated

from typer import Argument, Option

from srmcalc.cli import options, output
from srmcalc.cli.options import WorkingFormat


def impurity(
    counts: Annotated[
        list[str],
        Argument(metavar="SPLIT...", help="Each node's class counts, with | between nodes."),
    ],
    classes: Annotated[
        str | None, Option(metavar="NAMES", help="What the classes are called.")
    ] = None,
    base: options.Base = None,
    digits: options.Digits = 4,
    form: Annotated[WorkingFormat, options.FORMAT] = WorkingFormat.table,
) -> None:
    """Find the Gini index, entropy and error rate of splits.

    \b
    Examples:
      srmcalc impurity "5, 3, 2"
      srmcalc impurity "30, 10 | 10, 30" "20, 40 | 20, 0"
    """
    from srmcalc.files.fields import Fields
    from srmcalc.files.nodes import node_of
    from srmcalc.kinds.impurity.subject import Splits

    fields = Fields.from_options(classes=classes, base=base)
    subject = Splits.read(Fields({**fields.nodes, "counts": node_of(counts, "")}))
    output.emit(form, lambda: subject.in_full(subject.styled(digits)), subject.as_json)

from typing import Annotated

from typer import Option

from srmcalc.cli import data_options as data
from srmcalc.cli import options, output
from srmcalc.cli.options import WorkingFormat, number


def tree(
    path: data.DataFile = None,
    x: data.X = None,
    y: data.Y = None,
    column: data.Columns = None,
    target: data.Target = None,
    features: data.Features = None,
    text: data.Texts = None,
    positive: data.Positive = None,
    drop_missing: data.DropMissing = False,
    decimal: data.Decimal = None,
    encoding: options.Encoding = None,
    sheet: options.Sheet = None,
    weight: data.Weight = None,
    criterion: Annotated[
        str | None, Option(metavar="NAME", help="rss; or for classes gini, entropy or error.")
    ] = None,
    base: options.Base = None,
    leaves: Annotated[str | None, number("The most leaves; 4 by default.")] = None,
    splits: data.Splits = None,
    depth: data.Depth = None,
    min_leaf: data.MinLeaf = None,
    tree: data.Trees = None,
    prune: Annotated[bool, Option("--prune", help="Show the weakest-link sequence.")] = False,
    alpha: Annotated[str | None, number("Prune to the best subtree at this α.")] = None,
    predict: data.Predict = None,
    record: data.Records = None,
    test: data.Test = None,
    steps: data.Steps = None,
    digits: options.Digits = 4,
    form: Annotated[WorkingFormat, options.FORMAT] = WorkingFormat.table,
    plot: options.Plot = False,
    plot_file: options.PlotFile = None,
    force: options.Force = False,
) -> None:
    """Grow, fill, prune or bag decision trees.

    \b
    Examples:
      srmcalc tree --x "1, 2, 3, 4" --y "5, 6, 9, 10" --leaves 2
      srmcalc tree data.csv --leaves 8 --prune --plot
      srmcalc tree data.csv --tree "if age <= 30 then R1 else R2"
      srmcalc tree --tree "if age < 40 then 1.25 else 0.8" --record "age=52"
    """
    fields, files = data.read(locals())
    from srmcalc.kinds.tree.charts import tree_pictures
    from srmcalc.kinds.tree.command import in_full
    from srmcalc.kinds.tree.subject import DecisionTree

    subject = DecisionTree.read(fields, files)
    output.warn(subject.plan.rows.notices)
    output.emit(form, lambda: in_full(subject, steps, subject.styled(digits)), subject.as_json)
    if plot or plot_file:
        output.plot(tree_pictures(subject.wording(subject.style)), form, plot, plot_file)

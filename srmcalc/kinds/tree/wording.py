"""A tree's working set out: its diagram, leaves, paths and pruning."""

from collections.abc import Iterator, Sequence

import numpy as np
from msgspec import Struct

from srmcalc.data.wording import cell, data_table, record
from srmcalc.kinds.impurity.rules import COUNTS, NODE, QUANTITIES_OF
from srmcalc.kinds.pruning.rules import (
    ALPHAS,
    COSTS,
    CV_ERROR,
    LEAST_COST,
    PENALISED,
    SIZE,
    SIZES,
    best_place,
    lines_by_size,
)
from srmcalc.kinds.tree.plan import AS_A_PARTITION, AS_R_PRINTS_IT, TreePlan
from srmcalc.kinds.tree.printout import node_number
from srmcalc.kinds.tree.quantities import (
    ERROR_RATE,
    FITTED,
    FOLD_ERRORS,
    GROWN,
    IMPORTANCE,
    LEAF_RSS,
    LEAVES,
    LINKS,
    NODE_COSTS,
    OUT_OF_BAG,
    PREDICTIONS,
    RATIOS,
    REGIONS,
    RESPONSE,
    ROOT_RSS,
    TEST_ERRORS,
    TEST_PREDICTIONS,
    TEST_RESPONSE,
)
from srmcalc.kinds.tree.resampling import left_out
from srmcalc.kinds.tree.responses import Classes
from srmcalc.kinds.tree.rules import has_named_leaves
from srmcalc.maths.measure import Value
from srmcalc.maths.parser import maths
from srmcalc.maths.sentences import Text, Tone, joined, plain_text, say, toned
from srmcalc.maths.tree import Number
from srmcalc.maths.writing import NumberStyle, setting
from srmcalc.subjects.items import SUBTREE, BySize, Items
from srmcalc.subjects.subject import each_value
from srmcalc.subjects.tree_items import Leaves, Splits, rows_of
from srmcalc.trees.criterion import squared_gaps, squares_about
from srmcalc.trees.growing import Growth
from srmcalc.trees.partitions import partition
from srmcalc.trees.regions import region_text
from srmcalc.trees.steps import (
    CANDIDATES,
    LEAF_OF_NEW_ROW,
    LEAF_OF_ROW,
    THRESHOLD,
    TREE,
    WEIGHT,
    table_of_candidates,
)
from srmcalc.trees.tree import Tree
from srmcalc.trees.wording import diagram, given_trees, path_text, rows_in_words
from srmcalc.working.arithmetic import DECIMALS, arithmetic_of
from srmcalc.working.document import Block, Diagram, Figure, Table
from srmcalc.working.showing import Cell, result_of, rows_named, worked_out, written_columns
from srmcalc.working.steps import LEAF, Quantity, StepId, Working

MOST_PATHS = 5
_MOST_CUTS_NAMED = 3
_MOST_LEAVES_TRACED = 16


def judges_of(plan: TreePlan) -> list[Quantity]:
    """The quantities by which the plan's subtrees can be compared."""
    has = {PENALISED: plan.alpha is not None, CV_ERROR: plan.folds, TEST_ERRORS: plan.rows.test}
    return [quantity for quantity, is_there in has.items() if is_there]


class Wording(Struct, frozen=True):
    plan: TreePlan
    working: Working
    style: NumberStyle

    def growth(self, stage: int) -> Growth:
        return self.working[StepId(TREE, stage)].values

    def values(self, quantity: Quantity, stage: int = 0) -> Sequence[Value | str]:
        return self.working[StepId(quantity, stage)].values

    def written(self, quantity: Quantity, stage: int = 0) -> Sequence[Text]:
        return self._alike(self.values(quantity, stage))

    def _alike(self, values: Sequence[Value | str]) -> Sequence[Text]:
        return written_columns({"": values}, self.style)[""]

    def _in_decimals(self, columns: dict[Text, Sequence[Cell]]) -> Table:
        """A table whose numbers are all decimals, so that they can be compared down a column."""
        written = written_columns(columns, self.style.in_decimals)
        return Table.of_columns(written.items())

    def _as_given(self, value: Value | str) -> Text:
        return value if isinstance(value, str) else self.style.as_given(value)

    def leaf_names(self, stage: int) -> list[str]:
        """Each leaf's name. One that pruning made of given leaves joins all their names."""
        paths = self.growth(stage).tree.paths()
        if not self.plan.trees or stage not in self.plan.stages:
            if self.plan.shown_as == AS_R_PRINTS_IT:
                return [f"node {node_number(path)}" for path in paths]
            return [f"R{number}" for number in range(1, len(paths) + 1)]
        given = self.plan.trees[stage]
        named = list(zip(given.names, given.tree.paths(), strict=True))
        return ["+".join(name for name, own in named if own[: len(path)] == path) for path in paths]

    def items_of(self, step_id: StepId) -> Items:
        quantity, rows = step_id.quantity, self.plan.rows
        if quantity is IMPORTANCE:
            return Items(unit=quantity.unit, titles=list(rows.training.features))
        if quantity is CANDIDATES:
            return Splits.of(self.working[GROWN].values)
        if quantity is RATIOS:
            return Items(unit=quantity.unit, titles=self._branches())
        if quantity.unit == SUBTREE:
            return BySize(sizes=list(self.working[SIZES].values))
        if quantity.unit not in (LEAF, NODE):
            return rows_of(rows, quantity.unit)
        names = self.leaf_names(step_id.stage)
        leaves = Leaves(self.growth(step_id.stage).tree, rows.training, names, unit=LEAF)
        if rows.training.target:
            leaves.titles = names
        elif quantity is REGIONS and has_named_leaves(self.working):
            leaves.given_names = self.working[LEAVES].values
            leaves.titles = [f"leaf {name}" for name in leaves.given_names]
        return leaves

    def _branches(self) -> list[str]:
        """Each node that is split: by R's number for it, or else by its test."""
        nodes = [(node.split, path) for node, path in self.working[GROWN].values.tree.nodes()]
        if self.plan.shown_as == AS_R_PRINTS_IT:
            return [f"node {node_number(path)}" for split, path in nodes if split]
        return [
            f"the node where {region_text(path, self.plan.data)}" if path else "the root"
            for split, path in nodes
            if split
        ]

    def lines(self, step_id: StepId, needed: Sequence[int] = ()) -> Iterator[Block]:
        """What a solution shows of one step, after its rule."""
        quantity, step = step_id.quantity, self.working[step_id]
        if quantity is LINKS:
            if self.plan.is_short:
                yield from (self._nodes(), *self._rss_of_the_nodes(), *self._ratios())
                yield "Pruning in turn gives these subtrees."
            yield self.subtrees()
        elif quantity is NODE_COSTS:
            return
        elif quantity is LEAVES and self.plan.shown_as == AS_R_PRINTS_IT and not needed:
            return  # They are in the printout, and the later steps pick out those that they use.
        elif quantity is FOLD_ERRORS:
            yield from self._folds(needed)
        elif quantity is OUT_OF_BAG:
            yield from self._out_of_bag(needed)
        elif quantity is COUNTS:
            yield self.counts(step_id.stage)
        elif quantity is LEAVES and self._counts_its_classes:
            yield self.counts(step_id.stage, with_classes=True)
        elif quantity is PREDICTIONS and len(step.values) <= MOST_PATHS:
            yield from self.paths()
        elif quantity is LEAF_OF_ROW:
            yield from self.members(step_id.stage)
        elif quantity in (SIZE, ALPHAS, PENALISED, LEAST_COST, CV_ERROR):
            yield from lines_by_size(self.working, step_id, self.style, needed)
        elif quantity is ERROR_RATE and self.plan.is_short and not step_id.stage:
            yield from (self._misclassified(), result_of(step, 0, self.style))
        elif quantity is ROOT_RSS and self.plan.shown_as != AS_R_PRINTS_IT:
            response = self.plan.response
            mean = response.fit(response.sample(self.working[RESPONSE], self.working[WEIGHT]))
            yield say("The mean is {x}.", x=worked_out(mean.worked, mean.value, self.style))
            yield result_of(step, 0, self.style)
        elif quantity is CANDIDATES:
            yield table_of_candidates(self.working[GROWN].values, step, self.style)
        elif quantity is THRESHOLD:
            yield from (say("It is {value}.", value=setting(one)) for one in step.values)
        else:
            yield from each_value(step, self.items_of(step_id), self.style, needed)

    def _misclassified(self) -> Text:
        predicted = self.plan.response.array(DECIMALS, self.working[FITTED])
        rows = np.flatnonzero(predicted != self.values(RESPONSE)).tolist()
        return f"The predicted class differs from the actual one in {rows_named(rows)}."

    def ways_to(self, leaves: Sequence[int], stage: int) -> Iterator[Text]:
        """The tests that are met on the way to each of these leaves, and the region they leave."""
        paths, items = self.growth(stage).tree.paths(), self.items_of(StepId(REGIONS, stage))
        for leaf in leaves:
            answers = (f"{'yes' if is_met else 'no'} to {x.text()}" for x, is_met in paths[leaf])
            way = ", then ".join(answers) or "no split"
            region = self.values(REGIONS, stage)[leaf]
            yield f"The path to {items.in_a_sentence(leaf)} is {way}. So its region is {region}."

    def _nodes(self) -> Table:
        """A table of what each node would predict, and would cost, if it were a leaf."""
        tree, _, fits, costs = self.working[LINKS].values
        arithmetic = arithmetic_of(self.working[COSTS])
        nodes, paths = zip(*tree.nodes(), strict=True)
        return self._in_decimals(
            {
                "node": [region_text(path, self.plan.data) for path in paths],
                "predicts": self.plan.response.values(arithmetic, [fits[node] for node in nodes]),
                self._cost: [arithmetic.number(costs[node]) for node in nodes],
            }
        )

    def _rss_of_the_nodes(self) -> Iterator[Text]:
        """Show the calculation behind each node's RSS, if the rows are few."""
        plan, (tree, _, fits, costs) = self.plan, self.working[LINKS].values
        if isinstance(plan.response, Classes) or plan.shown_as == AS_R_PRINTS_IT:
            return
        sample = plan.response.sample(self.working[RESPONSE], self.working[WEIGHT])
        paths = dict(tree.nodes())
        for node, rows in tree.rows_of_each_node(plan.data):
            own = sample.on(rows)
            if (
                len(rows) > 1
                and not plan.data.weights
                and (worked := squares_about(fits[node], own.y))
            ):
                path = paths[node]
                place = f"Where {region_text(path, plan.data)}" if path else "Over all rows"
                rss = worked_out(worked, own.arithmetic.number(costs[node]), self.style.in_decimals)
                yield say("{place}, the RSS is {rss}.", place=place, rss=rss)

    def _ratios(self) -> Iterator[Text]:
        """Each branch's ratio, and the branch that is pruned first."""
        links, arithmetic = self.working[LINKS].values, arithmetic_of(self.working[COSTS])
        places = {
            node: f"where {region_text(path, self.plan.data)}" if path else "at the root"
            for node, path in links.tree.nodes()
            if node.split
        }
        for node, place in places.items():
            ratio = links.ratio(node, arithmetic)
            value = worked_out(ratio.worked, ratio.value, self.style.in_decimals)
            yield say("For the branch {place}, the ratio is {value}.", place=place, value=value)
        if links.steps:
            weakest = places[links.steps[0][0]]
            yield f"The branch {weakest} has the smallest ratio, so it is pruned first."

    @property
    def _cost(self) -> str:
        return "misclassified" if isinstance(self.plan.response, Classes) else "RSS"

    def _folds(self, needed: Sequence[int]) -> Iterator[Block]:
        """Show each fold's tree and errors, with a table if every subtree's errors are needed."""
        (totals, workings), target = self.working[FOLD_ERRORS].values, self.plan.data.target
        assert target
        for number, (fold, rows) in enumerate(zip(workings, self.plan.folds, strict=False), 1):
            yield f"Fold {number} holds {rows_in_words(rows)}. The other rows give this tree."
            yield diagram(fold[GROWN].values.tree, self._alike(fold[LEAVES].values))
            yield say(
                "Unpruned, it predicts {predictions}, where the responses are {responses}.",
                predictions=joined(self._alike(fold[TEST_PREDICTIONS].values), ", "),
                responses=joined((cell(target, row) for row in rows), ", "),
            )
            yield from self._errors_on_a_fold(fold, totals[number - 1][0])
        if not needed:
            columns: dict[Text, Sequence[Cell]] = {maths("α"): [Number("0"), *self.values(ALPHAS)]}
            columns |= {f"fold {number}": own for number, own in enumerate(totals, 1)}
            yield self._in_decimals(columns)

    def _errors_on_a_fold(self, fold: Working, total: Value) -> Iterator[Text]:
        worked = None
        if not (isinstance(self.plan.response, Classes) or self.plan.data.weights):
            worked = squared_gaps(fold[TEST_RESPONSE].values, fold[TEST_PREDICTIONS].values)
        errors = "errors" if isinstance(self.plan.response, Classes) else "squared errors"
        sum_ = worked_out(worked, total, self.style.in_decimals)
        yield say("The {errors} add up to {sum}.", errors=errors, sum=sum_)

    def _out_of_bag(self, needed: Sequence[int]) -> Iterator[Text]:
        step, is_left_out = self.working[OUT_OF_BAG], left_out(self.plan)
        for row in needed or range(len(self.plan.data)):
            trees = [str(stage + 1) for stage in np.flatnonzero(is_left_out[:, row])]
            if not trees:
                yield f"Row {row + 1} is in every sample, so it has none."
                continue
            source = f"{'trees' if trees[1:] else 'tree'} {', '.join(trees)}"
            yield joined([f"Row {row + 1}, from {source}:", result_of(step, row, self.style)])

    def as_given(self, stage: int) -> Figure:
        """A given tree as its question shows it, with nothing that the data have filled in."""
        given = self.plan.trees[stage]
        labels = [
            name if leaf.value is None else self._as_given(leaf.value)
            for name, leaf in zip(given.names, given.leaves, strict=True)
        ]
        return self._figure(given.tree, labels)

    def _figure(self, tree: Tree, labels: Sequence[Text], reached: int | None = None) -> Figure:
        if self.plan.shown_as == AS_A_PARTITION and tree.split:
            return partition(tree, self.plan.known_columns, list(map(plain_text, labels)), reached)
        return diagram(tree, labels, reached)

    def as_filled(self, stage: int) -> Diagram:
        labels = self.written(LEAVES, stage)
        if self.plan.data.target:
            pairs = zip(self.leaf_names(stage), labels, strict=True)
            labels = [joined([f"{name}:", value]) for name, value in pairs]
        return diagram(self.growth(stage).tree, labels)

    def leaves(self, stage: int) -> Table:
        """Each leaf's region and prediction; and with data, how well it fits."""
        columns: dict[Text, Sequence[Text]] = {"region": self.written(REGIONS, stage)}
        numbers: dict[Text, Sequence[Cell]] = {"predicts": self.values(LEAVES, stage)}
        counts = []
        if self.plan.data.target:
            sizes = map(len, self.growth(stage).rows_of_each_leaf)
            columns = {"leaf": self.leaf_names(stage), **columns}
            columns["rows" if self.plan.data.weights else "size"] = [
                Number(str(size)) for size in sizes
            ]
            numbers |= self._fit_of_each_leaf(stage)
            counts = self._counts(stage) if isinstance(self.plan.response, Classes) else []
        predictions, *fit = written_columns(numbers, self.style, results=numbers).items()
        return Table.of_columns([*columns.items(), predictions, *counts, *fit])

    def members(self, stage: int) -> Iterator[Text]:
        names, regions = self.leaf_names(stage), self.written(REGIONS, stage)
        members = self.growth(stage).rows_of_each_leaf
        for name, region, rows in zip(names, regions, members, strict=True):
            yield f"{name}, where {region}: {rows_in_words(rows)}"

    @property
    def _counts_its_classes(self) -> bool:
        """Whether the student finds each leaf's class by counting the rows in it."""
        plan = self.plan
        is_printed = plan.shown_as == AS_R_PRINTS_IT
        return isinstance(plan.response, Classes) and bool(plan.data.target) and not is_printed

    def counts(self, stage: int, with_classes: bool = False) -> Table:
        classes = [("predicts", self.written(LEAVES, stage))] if with_classes else []
        return Table.of_columns([("leaf", self.leaf_names(stage)), *self._counts(stage), *classes])

    def _counts(self, stage: int) -> list[tuple[Text, Sequence[Text]]]:
        assert isinstance(self.plan.response, Classes)
        names, counts = self.plan.response.names, self.written(COUNTS, stage)
        return [(name, counts[code :: len(names)]) for code, name in enumerate(names)]

    def _fit_of_each_leaf(self, stage: int) -> dict[Text, Sequence[Cell]]:
        response = self.plan.response
        if not isinstance(response, Classes):
            return {"RSS": self.values(LEAF_RSS, stage)}
        return {
            response.measure.heading: self.values(QUANTITIES_OF[response.criterion].of_nodes, stage)
        }

    def splits_made(self) -> Table:
        rows: list[list[Text]] = []
        for node in self.working[GROWN].values.searched:
            if split := node.tree.split:
                gain = node.split_statistics(*node.sides_of(split))[-1].value
                place = region_text(node.path, self.plan.data)
                rows.append(
                    [place, Number(str(len(node.rows))), split.text(), self.style.rounded(gain)]
                )
        return Table(["node", "size", "split", "gain"], rows)

    def paths(self) -> Iterator[Block]:
        """Each new row's path down every tree, if there are only a few new rows."""
        new = self.plan.rows.new
        assert new
        predictions = self.working[PREDICTIONS]
        for row in range(len(new) if len(new) <= MOST_PATHS else 0):
            lines = [self._path(row, stage) for stage in self.plan.stages]
            yield joined([record(new, row), ":"], "")
            yield from self._traced(row)
            if not self.plan.is_bagged:
                yield joined(lines[0], " → ")
                continue
            numbered = [[Number(str(number)), *line] for number, line in enumerate(lines, 1)]
            yield Table(["tree", "path", "leaf"], numbered)
            result = result_of(predictions, row, self.style)
            yield joined(["Bagged prediction:", result])

    def _traced(self, row: int) -> Iterator[Block]:
        """The trees with a new row's path marked on each, if they are few and small."""
        stages = self.plan.stages
        if sum(len(self.working[StepId(LEAVES, m)].values) for m in stages) <= _MOST_LEAVES_TRACED:
            reached = (int(self.working[StepId(LEAF_OF_NEW_ROW, m)].values[row]) for m in stages)
            trees = (self.growth(m).tree for m in stages)
            labels = (self.written(LEAVES, m) for m in stages)
            yield given_trees(list(map(self._figure, trees, labels, reached)))

    def _path(self, row: int, stage: int) -> list[Text]:
        leaf = self.working[StepId(LEAF_OF_NEW_ROW, stage)].values[row]
        return [path_text(self.growth(stage).tree.paths()[leaf]), self.written(LEAVES, stage)[leaf]]

    def predictions(self) -> Table:
        assert self.plan.rows.new
        columns: dict[Text, Sequence[Cell]] = {"prediction": self.values(PREDICTIONS)}
        return data_table(self.plan.rows.new, written_columns(columns, self.style, columns))

    def subtrees(self) -> Table:
        numbers: dict[Text, Sequence[Cell]] = {
            "leaves": self.values(SIZES),
            self._cost: self.values(COSTS),
        }
        return self._in_decimals(numbers | {"split removed": ["", *self._cuts()]})

    def pruning(self) -> Table:
        """The table of subtrees with each one's α, marking the best by each kind of error."""
        judges = judges_of(self.plan)
        numbers: dict[Text, Sequence[Cell]] = {
            maths("α"): [Number("0"), *self.values(ALPHAS)],
            "leaves": self.values(SIZES),
            self._cost: self.values(COSTS),
            **{judge.symbol: self.values(judge) for judge in judges},
        }
        columns = written_columns(numbers, self.style.in_decimals)
        for judge in judges:
            best = best_place(self.working[judge], self.working[SIZES])
            columns[judge.symbol][best] = toned(columns[judge.symbol][best], Tone.GOOD)
        return Table.of_columns(
            [*columns.items(), ("split removed", ["", *self._cuts()])], label_columns=2
        )

    def _cuts(self) -> Iterator[str]:
        for nodes in self.working[LINKS].values.steps:
            tests = [node.split.text() for node in nodes]
            yield "; ".join(tests) if len(tests) <= _MOST_CUTS_NAMED else f"{len(tests)} splits"

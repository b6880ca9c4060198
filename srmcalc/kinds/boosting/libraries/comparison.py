"""How a run relates to a real library, and where one method first parts from another."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from srmcalc.caller import spelt
from srmcalc.errors import InputError, counted
from srmcalc.kinds.boosting.libraries.doubts import in_predictions
from srmcalc.kinds.boosting.plan import PREDICTIONS, BoostingPlan
from srmcalc.kinds.boosting.run import Round, Run, boost, residuals_at
from srmcalc.losses.record import SCORE
from srmcalc.maths.measure import Value
from srmcalc.maths.sentences import Text, joined, say
from srmcalc.maths.writing import NumberStyle, setting
from srmcalc.subjects.rounds import only_the_first_rows
from srmcalc.trees.tree import leaf_of_each_row
from srmcalc.working.arithmetic import TIE_TOLERANCE
from srmcalc.working.document import Document, Heading, Section, Table, Verbatim


class Departure(NamedTuple):
    round: int  # 0 is the start.
    rule: str
    sentence: Text


class Failure(NamedTuple):
    """A method whose scores overflowed."""

    plan: BoostingPlan
    reason: str


class Comparison(NamedTuple):
    textbook: Run
    others: list[Run | Failure]

    @property
    def runs(self) -> list[Run]:
        return [self.textbook, *(other for other in self.others if isinstance(other, Run))]


def compared(textbook: Run, plans: Sequence[BoostingPlan]) -> Comparison:
    """Run each plan to set beside the textbook's run. One that fails does not stop the others."""
    others: list[Run | Failure] = []
    for plan in plans:
        try:
            others.append(boost(plan))
        except InputError as error:
            others.append(Failure(plan, error.message))
    return Comparison(textbook, others)


def first_departure(run: Run, textbook: Run) -> Departure | None:
    return next(chain(_in_scores(run, textbook), _in_thresholds(run, textbook)), None)


def _in_scores(run: Run, textbook: Run) -> Iterator[Departure]:
    plan, usual = run.plan, textbook.plan
    if _differ(next(run.staged_scores(plan.data)), next(textbook.staged_scores(usual.data))):
        ours, theirs = plan.rules.start.as_a_start, usual.rules.start.as_a_start
        yield Departure(
            0, "start", say("It starts from {ours}, not {theirs}.", ours=ours, theirs=theirs)
        )
    stages = textbook.staged_scores(usual.data)
    for one, other, scores in zip(run.rounds, textbook.rounds, stages, strict=False):
        ours_at_corners, usual_at_corners = residuals_at(plan, scores), residuals_at(usual, scores)
        if _differ(ours_at_corners, usual_at_corners):
            value = ours_at_corners[np.abs(ours_at_corners - usual_at_corners).argmax()]
            yield Departure(one.number, "corner", f"At an exact fit it takes r = {value:g}, not 0.")
        groups, usual_groups = one.tree.route(plan.data), other.tree.route(usual.data)
        if {rows.tobytes() for rows in groups} != {rows.tobytes() for rows in usual_groups}:
            yield Departure(one.number, "split", _split_sentence(plan))
        changes = one.changes[leaf_of_each_row(groups)]
        if _differ(changes, other.changes[leaf_of_each_row(usual_groups)]):
            yield Departure(one.number, "leaf", _leaf_sentence(one, plan, usual))


def _in_thresholds(run: Run, textbook: Run) -> Iterator[Departure]:
    for one, other in zip(run.rounds, textbook.rounds, strict=True):
        if one.tree.paths() != other.tree.paths():
            sentence = joined(["Only new rows can differ.", run.plan.method.thresholds.method])
            yield Departure(one.number, "threshold", sentence)


def _split_sentence(plan: BoostingPlan) -> Text:
    if not plan.method.is_second_order:
        return "It splits even where nothing is gained."
    sentence = "It splits by second-order gain, with `λ = {l2}`, not by least squares."
    return say(sentence, l2=setting(plan.l2))


def _leaf_sentence(one: Round, plan: BoostingPlan, usual: BoostingPlan) -> Text:
    if not one.tree.split and not plan.method.adds_unsplit_tree:
        return "Its tree makes no split, and so adds nothing."
    details: list[Text] = []
    if plan.l2 and plan.rules.leaf.is_newton:
        details.append(say("`λ = {l2}` added to `H`", l2=setting(plan.l2)))
    if plan.hessian and plan.rules.hessian and not plan.has_unit_hessian:
        details.append(say("`h = {formula}`", formula=plan.hessian))
    clauses = [say("A leaf takes {rule}", rule=plan.rules.leaf.as_a_leaf)]
    if details:
        clauses.append(say("with {details}", details=joined(details, " and ")))
    if plan.rules.leaf is not usual.rules.leaf:
        clauses.append(say("not {rule}", rule=usual.rules.leaf.as_a_leaf))
    return say("{clauses}.", clauses=joined(clauses, ", "))


def _differ(left: np.ndarray, right: np.ndarray) -> bool:
    return not np.allclose(left, right, rtol=0, atol=TIE_TOLERANCE * np.abs(right).max())


_MOST_ROWS = 30
_MOST_CELLS_IN_A_SCRIPT = 300


def doubts_in_words(run: Run) -> Iterator[str]:
    if not (library := run.plan.library):
        return
    if doubted := run.first_doubt():
        yield f"{library.name} may differ from round {doubted.number} on: {doubted.doubt}."
    elif run.plan.rows.new and (reason := next(in_predictions(run, run.plan.rows.new), "")):
        yield f"{library.name} may differ in its predictions: {reason}."


def library_section(run: Run) -> Document:
    plan = run.plan
    if not plan.library:
        return []
    doubts = list(doubts_in_words(run))
    document: Document = [Heading(f"In {plan.library.name} {plan.library.version}"), *doubts]
    claim = "has the same settings" if doubts else "gives the same scores"
    script = plan.library.script(plan)
    cells = (len(plan.data) + len(plan.rows.new or ())) * len(plan.data.features)
    if cells <= _MOST_CELLS_IN_A_SCRIPT:
        return [*document, f"This script {claim}.", Verbatim(script.lines)]
    rows = counted(len(plan.data), "row")
    saving = f"{spelt('script', 'FILE')} writes a script that holds all {rows}"
    return [*document, f"{saving} and {claim}. It fits the model like this:", Verbatim(script.fit)]


def side_by_side(comparison: Comparison, style: NumberStyle) -> Document:
    plan, runs = comparison.textbook.plan, comparison.runs
    numbers: dict[str, Sequence[Value]] = {"start": [run.start for run in runs]}
    scores = zip(*(run.final(SCORE).values[:_MOST_ROWS] for run in runs), strict=True)
    numbers |= {f"F [{row}]": values for row, values in enumerate(scores, 1)}
    numbers["mean loss"] = [run.rounds[-1].fit.training.loss for run in runs]
    if plan.rows.test:
        numbers["test loss"] = [run.rounds[-1].fit.test.loss for run in runs]
    if plan.rows.new:
        scores = zip(*(run.final(PREDICTIONS).values[:_MOST_ROWS] for run in runs), strict=True)
        numbers |= {f"new [{row}]": values for row, values in enumerate(scores, 1)}
    header = ["", *(run.plan.method.name for run in runs)]
    document: Document = [
        Heading(f"{plan.loss.teaching.title}: scores after round {plan.rounds}"),
        *map(str, plan.data.notices),
        Table(header, [[name, *map(style.rounded, values)] for name, values in numbers.items()]),
    ]
    if max(len(plan.data), len(plan.rows.new or ())) > _MOST_ROWS:
        document.append(only_the_first_rows(_MOST_ROWS))
    document.append(Heading("Where each first departs from friedman, the textbook's rules"))
    for other in comparison.others:
        lines: list[Text]
        if isinstance(other, Failure):
            lines = [f"It gives no scores: {other.reason}"]
        else:
            lines = [_departure(other, comparison.textbook), *doubts_in_words(other)]
        document.append(Section(other.plan.method.name, lines))
    return document


def _departure(run: Run, textbook: Run) -> Text:
    if not (found := first_departure(run, textbook)):
        return "Nowhere, on these data."
    return joined(
        [f"Round {found.round}, {found.rule}:" if found.round else "The start:", found.sentence]
    )

"""A run with three or more classes as a problem: what can be asked, its hints, and its JSON."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace
from propcache.api import cached_property

from srmcalc.data import wording as data_wording
from srmcalc.errors import counted, listed
from srmcalc.kinds.boosting import leaves
from srmcalc.kinds.boosting import mistakes as in_any_run
from srmcalc.kinds.boosting.plan import LEAVES, PREDICTIONS, START, TEST_LOSS, TRAINING_LOSS
from srmcalc.kinds.boosting.question import about_the_splits, order_of_leaves
from srmcalc.kinds.boosting.wording import hessian_definition, leaf_method, tree_method, weighting
from srmcalc.kinds.multinomial.run import (
    PREDICTING,
    ClassesPlan,
    ClassesRun,
    Start,
    boost_classes,
    rules_of,
    start_method,
)
from srmcalc.kinds.multinomial.softmax import EXPONENTIAL, IN_A_LEAF, in_the_softmax
from srmcalc.kinds.multinomial.solution import Solution, pictures_of, run_json, the_idea, title_of
from srmcalc.losses import multinomial
from srmcalc.losses.record import HESSIAN, PROBABILITY, PSEUDO_RESIDUAL, SCORE
from srmcalc.maths.sentences import convention, joined, say
from srmcalc.maths.writing import Json, NumberStyle, setting
from srmcalc.subjects.askables import NUMBERS, Askable, Askables, Asked, noun_for, one_of
from srmcalc.subjects.classifying import CLASSES, PREDICTED_CLASSES, TRAINING_ERROR
from srmcalc.subjects.hints import Hint
from srmcalc.subjects.items import Items
from srmcalc.subjects.rounds import InRounds, RoundAskables
from srmcalc.subjects.tree_items import rows_of
from srmcalc.trees.steps import TREE
from srmcalc.trees.wording import TIED_SPLITS
from srmcalc.working.document import Block, Document, Picture
from srmcalc.working.mistakes import Variant
from srmcalc.working.steps import Changes, Quantity, StepId

_BEFORE_THE_TREES = (PSEUDO_RESIDUAL, HESSIAN)
_FOR_EACH_CLASS = (SCORE, PROBABILITY, PREDICTIONS, START, *_BEFORE_THE_TREES)
_HINTS = {
    EXPONENTIAL: say("Raise `e` to the power of each score."),
    PROBABILITY: say("Divide each `e^F` by its row's `S`, to get the probability `p`."),
    PSEUDO_RESIDUAL: say("For each class use `r = y - p`, with `y = 1` only in a row's own class."),
}


class _OfClasses(Items):
    """Values that each belong to a class, and to a row or a leaf."""

    places: Sequence[str]  # Such as "row 2", for each value. They are empty for the start.
    classes: Sequence[str]

    have_numbers_of_their_own = True

    def title(self, item: int) -> str:
        return " for ".join(filter(None, [self.places[item], f"class {self.classes[item]}"]))

    def names(self, item: int) -> set[str]:
        return {self.classes[item], f"class {self.classes[item]}"}

    def some_in_a_sentence(self, items: Sequence[int]) -> str:
        places = list(dict.fromkeys(self.places[item] for item in items))
        classes = list(dict.fromkeys(self.classes[item] for item in items))
        where = places[0] if len(places) == 1 else f"each {self.unit}"
        which = f"the classes {listed(classes)} in turn" if classes[1:] else f"class {classes[0]}"
        return " and ".join(filter(None, [where, which]))


class ManyClasses(InRounds):
    topic, area = multinomial.NAME, "boosting"
    is_in_srm_reading = False

    def __init__(self, plan: ClassesPlan, style: NumberStyle):
        self.run = run = boost_classes(plan)
        self.plan, self.schedule, self.working, self.style = plan, plan.each, run.working, style
        self.title, self.notices = title_of(plan), plan.each.rows.notices
        by_round = zip(*(one.rounds for one in run.each), strict=True)
        self.ties = [any(one.is_tied for one in trees) for trees in by_round]
        if library := plan.each.library:
            self.pinned = {"library_version": library.version}
            self.script = lambda: library.file(plan.each)

    @cached_property
    def _quantities(self) -> dict[str, Quantity]:
        quantities = [SCORE, PROBABILITY, LEAVES, *_BEFORE_THE_TREES, START, TRAINING_LOSS]
        quantities += [CLASSES, TRAINING_ERROR, PREDICTIONS, PREDICTED_CLASSES, TEST_LOSS]
        return {one.name: one for one in quantities if one in self.working.rules}

    @cached_property
    def askables(self) -> Askables:
        rounds = self.schedule.rounds
        last = (self._askable(StepId(one, rounds), rounds) for one in self._quantities.values())
        return RoundAskables(last, rounds, self._in_round)

    def _in_round(self, name: str, number: int) -> Askable:
        quantity = self._quantities[name]
        return self._askable(StepId(quantity, number - (quantity in _BEFORE_THE_TREES)), number)

    def _askable(self, step: StepId, number: int) -> Askable:
        quantity = step.quantity
        if quantity is START:
            return Askable.of(START, classes=self.plan.labels)
        when = _when(step)
        wording = joined([quantity.wording, when])
        askable = Askable(quantity.name, step, noun_for(quantity), wording, NUMBERS, number, when)
        if quantity in (CLASSES, PREDICTED_CLASSES):
            return replace(askable, answer=one_of(self.plan.labels, "a class"))
        classes = self.plan.labels if quantity in _FOR_EACH_CLASS else ()
        if quantity is LEAVES:
            classes = tuple(label for _, label in self._leaves(number))
        return replace(askable, classes=classes, alike=(step,))

    def _leaves(self, number: int) -> Iterator[tuple[str, str]]:
        """Each leaf of a round, as its name and its tree's class."""
        for label, run in zip(self.plan.labels, self.run.each, strict=True):
            count = len(run.rounds[number - 1].sizes)
            names = [f"leaf {leaf + 1}" for leaf in range(count)]
            yield from ((x, label) for x in (("left leaf", "right leaf") if count == 2 else names))

    def items_of(self, step_id: StepId) -> Items:
        quantity, when, labels = step_id.quantity, _when(step_id), self.plan.labels
        if quantity is LEAVES:
            places, classes = zip(*self._leaves(step_id.stage), strict=True)
        elif quantity is START:
            places, classes, when = ("",) * len(labels), labels, ""
        elif quantity.is_by_row and quantity not in (CLASSES, PREDICTED_CLASSES):
            rows = self.schedule.rows.new if quantity is PREDICTIONS else self.schedule.data
            numbers = range(1, len(rows or ()) + 1)
            places = tuple(f"{quantity.unit} {number}" for number in numbers for _ in labels)
            classes = labels * len(numbers)
        else:
            return rows_of(self.schedule.rows, quantity.unit, when)
        return _OfClasses(places, classes, unit=quantity.unit or "class", when=when)

    def facts(self, asked: Sequence[Asked]) -> Document:
        return list(filter(None, self._facts([one.step for one in asked])))

    def _facts(self, steps: list[StepId]) -> Iterator[Block]:
        plan, asked = self.plan.each, {step.quantity for step in steps}
        yield joined([f"{multinomial.TITLE}:", multinomial.THE_LOSS])
        yield from (data_wording.in_a_question(plan.data), *plan.data.recodings, weighting(plan))
        settings = [the_idea(self.plan), start_method(self.plan)]
        sentence = "The shrinkage rate is {rate}. Do {rounds}."
        settings.append(
            say(sentence, rate=setting(plan.rate), rounds=counted(plan.rounds, "round"))
        )
        settings += [tree_method(plan), hessian_definition(plan), leaf_method(plan)]
        yield joined([*settings, *about_the_splits(plan, self.working, steps)])
        if any(self.ties):
            yield TIED_SPLITS
        if LEAVES in asked:
            yield convention("order of leaves", order_of_leaves(plan))
        if asked & {CLASSES, PREDICTED_CLASSES, TRAINING_ERROR}:
            yield convention("classes", PREDICTING)
        yield from data_wording.further_rows(plan.rows.new, plan.rows.test)

    def solution(self, asked: Sequence[Asked], style: NumberStyle) -> Document:
        steps = (one.step for one in asked)
        needed = set(self.working.leading_to(steps) if self.schedule.is_short else steps)
        return Solution(self.run, needed, style).leading_to_what_is_needed()

    def in_full(self, style: NumberStyle) -> Document:
        return Solution(self.run, None, style).in_full()

    def as_json(self) -> Json:
        return run_json(self.run)

    def pictures(self) -> list[Picture]:
        return pictures_of(self.run)

    def hint_for(self, step_id: StepId) -> Hint:
        hint = super().hint_for(step_id)
        if step_id.quantity is TREE:
            rule = joined(["Each class has its own tree.", tree_method(self.plan.each)])
            again = f"In round {step_id.stage}, grow each class's tree afresh."
            return hint._replace(rule=rule, again=again)
        if self.working[step_id].is_given:
            return Hint("")
        # A list of every row's value for every class would be no help.
        return hint._replace(rule=_HINTS.get(step_id.quantity, hint.rule), result="")

    def splits_in_words(self, stage: int) -> str:
        pairs = zip(self.plan.labels, self.working[StepId(TREE, stage)].values.each, strict=True)
        splits = (f"{x.tree.split.text() if x.tree.split else 'none'} for {k}" for k, x in pairs)
        return f"the splits {listed(list(splits))}"

    @property
    def is_clear_cut(self) -> bool:
        return all(one.tree.split for one in self.run.every_tree.rounds) and not any(self.ties)

    def variants(self, asked: Sequence[Asked]) -> list[tuple[str, Variant]]:
        return in_a_run(self.run, list(dict.fromkeys(one.step for one in asked)))


def _when(step_id: StepId) -> str:
    if step_id.quantity in (TREE, LEAVES):
        return f"in round {step_id.stage}"
    return f"after round {step_id.stage}" if step_id.stage else "at the start"


_OF_ANY_RUN = in_any_run.MISTAKES.only(
    in_any_run.no_shrinkage,
    in_any_run.ignored_weights,
    in_any_run.no_update,
    in_any_run.last_tree_only,
    in_any_run.unshrunk_tree,
    in_any_run.old_residuals,
    in_any_run.shrunken_leaves,
)


def in_a_run(run: ClassesRun, asked: list[StepId]) -> list[tuple[str, Variant]]:
    plan, whole = run.plan, replace(run.each[0], working=run.working)
    found = _OF_ANY_RUN.made_in(in_any_run.BoostingCase(whole, asked))
    if not plan.each.is_short:
        return found
    if plan.each.rules.leaf.is_newton:
        found += IN_A_LEAF.made_in(_with_leaves(plan, leaves.NEWTON))
        sentence = "You took the mean of `r`. Under this method a leaf takes a Newton step."
        means = Variant(_with_leaves(plan, leaves.MEAN_PSEUDO_RESIDUAL), sentence)
        found.append((in_any_run.mean_leaf.id, means))
    if plan.start is not Start.ZERO:
        from_zero = {START: rules_of(replace(plan, start=Start.ZERO))[START]}
        sentence = f"You started from 0, but each class's score starts at {plan.start.value}."
        found.append((in_any_run.wrong_start.id, Variant(dict(from_zero.items()), sentence)))
    return [*found, *in_the_softmax(len(plan.labels))]


def _with_leaves(plan: ClassesPlan, rule: leaves.ConstantRule) -> Changes:
    each = replace(plan.each, rules=plan.each.rules._replace(leaf=rule))
    return {LEAVES: rules_of(replace(plan, each=each))[LEAVES]}

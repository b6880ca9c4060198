"""Which of a problem's boxes a label means, in an answer or at the head of a column."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

from propcache.api import cached_property

from srmcalc.answers.labels import (
    FILLERS,
    QUALIFIERS,
    UNITS,
    Item,
    Label,
    LabelReader,
    Way,
    squeezed,
    stem,
    words_for,
    words_in,
)
from srmcalc.errors import InputError
from srmcalc.files.fields import folded_name
from srmcalc.maths.sentences import plain_text
from srmcalc.problems.parts import Box
from srmcalc.problems.problem import Problem
from srmcalc.subjects.askables import Askable
from srmcalc.subjects.items import Items
from srmcalc.subjects.subject import Subject
from srmcalc.working.rules import Given
from srmcalc.working.steps import Quantity, StepId

Spots = set[tuple[StepId, int]]  # Values of the working, each as its step and its item.

_LEAF = stem("leaf")


class LabelMeaning(NamedTuple):
    boxes: list[Box]  # Those that the label could be for.
    names_a_quantity: bool = False
    names_items: bool = False
    steps_on_the_way: int = 0  # If it names something that was not asked: how many values that has.
    is_unclear: bool = False  # As T3 is, which could be the third subtree or that of three leaves.


class Vocabulary:
    """The names that a problem gives its quantities, rows and leaves."""

    def __init__(self, subject: Subject, boxes: Sequence[Box], prompts: str):
        self.subject, self.boxes, self.prompts = subject, boxes, prompts
        self.read = cache(lambda text: self._reader.read(text))
        self._spots = cache(self._spots_named)

    def boxes_named(self, text: str, among: Sequence[Box], heads_a_list: bool = False) -> list[Box]:
        """The boxes that this text names, if it holds nothing but their names."""
        by_name = [box for box in among if folded_name(box.asked.askable.name) == folded_name(text)]
        if named := by_name or self._titled(text, among):
            return named
        label = self.read(text)
        if not label or label.unknown_words or label.question_words:
            return []
        meaning = self.meaning(label, among, heads_a_list)
        return meaning.boxes if meaning.names_a_quantity or meaning.names_items else []

    def meaning(
        self, label: Label, among: Sequence[Box], heads_a_list: bool = False
    ) -> LabelMeaning:
        if titled := self._titled(label.text, among):
            return LabelMeaning(titled, names_a_quantity=True, names_items=True)
        words = label.words
        boxes = [
            box for box in among if words or {label.is_not} not in self._names[box.asked.askable]
        ]
        if label.text.rstrip(" =") in self._given_symbols:
            return LabelMeaning([], steps_on_the_way=1)
        if label.items:
            if not (spots := self._spots_of(label)):
                return LabelMeaning([])
            boxes = [box for box in boxes if (box.asked.step, box.asked.item) in spots]
            words = words - {_LEAF}
        names_a_quantity = False
        if words:
            best, names_a_quantity = self._best_named(words, boxes)
            boxes = [box for box in boxes if box.asked.askable in best]
            if label.lists_items and not (label.items or label.subscripts) and len(best) > 1:
                return LabelMeaning([])  # It names two quantities, but not which value is which.
            if not boxes:
                return LabelMeaning([], steps_on_the_way=1 if label.items else self._count(best[0]))
        boxes, is_numbered = self._by_numbers(label, boxes, heads_a_list)
        if not boxes:
            return LabelMeaning([], steps_on_the_way=int(bool(label.items or words)))
        names_items = is_numbered or any(way is not Way.PART for way, _, _ in label.items)
        names_a_quantity |= bool(label.items) and not names_items
        if label.unknown_words and not (names_items or (names_a_quantity and len(boxes) == 1)):
            return LabelMeaning([])
        is_unclear = is_numbered and self._items[boxes[0].asked.step].have_numbers_of_their_own
        return LabelMeaning(boxes, names_a_quantity, names_items, is_unclear=is_unclear)

    def tells_values_apart(self, label: Label, among: Sequence[Box]) -> bool:
        """Whether a label picks out some of these boxes, or surely names another value."""
        meaning = self.meaning(label, among)
        if meaning.boxes:
            picks_some = meaning.names_a_quantity or meaning.names_items or label.means_the_rest
            return picks_some or bool(label.question_words)
        steps = {box.asked.step for box in among}
        is_another_item = label.items and any(step in steps for step, _ in self._spots_of(label))
        is_another_quantity = any(label.words in names for names in self._names.values())
        return bool(is_another_item or (label.words and is_another_quantity))

    def _titled(self, text: str, among: Sequence[Box]) -> list[Box]:
        return [box for box in self._titles.get(squeezed(text).rstrip(":="), ()) if box in among]

    def _best_named(self, words: set[str], boxes: list[Box]) -> tuple[list[Askable], bool]:
        """Find the quantities that have most of these words, and say if they are surely meant.

        A tie goes to a quantity that is asked for, and then to one whose whole name is these words.
        """
        shared = {one: len(words & own) for one, own in self._words.items()}
        leading = [one for one in shared if shared[one] == max(shared.values())]
        asked = [one for one in leading if any(box.asked.askable == one for box in boxes)]
        exact = [one for one in leading if words in self._names[one]]
        if both := [one for one in asked if one in exact]:
            return both, True
        return asked or exact or leading, not exact

    def _by_numbers(
        self, label: Label, boxes: list[Box], heads_a_list: bool
    ) -> tuple[list[Box], bool]:
        """Narrow the boxes by a label's numbers, and say if those numbered rows or leaves.

        A subscript numbers a row or leaf, except in forms such as F_1(40) and F_1 = 12, 24, where
        it numbers a round.
        """
        if label.round:
            boxes = _of_round(boxes, label.round) or [b for b in boxes if not b.asked.askable.round]
        numbers, in_round = label.subscripts, []
        if numbers:
            in_round = _of_round(boxes, numbers[0])
        if numbers and label.argument and not in_round and boxes and boxes[0].asked.askable.round:
            return [], False
        if in_round and (label.argument or label.items or heads_a_list):
            boxes, numbers = in_round, []
        of_several = [box for box in boxes if self._count(box.asked.askable) > 1]
        if picked := self._at_argument(label.argument, of_several):
            return picked, True
        if picked := [box for box in of_several if box.asked.item + 1 in numbers]:
            return picked, True
        if numbers or label.argument[-1:].isdigit():
            lone = [box for box in boxes if box not in of_several]
            return (in_round if numbers else []) or lone, False
        return boxes, False

    def _at_argument(self, argument: str, boxes: list[Box]) -> list[Box]:
        """The boxes meant by F(40): the row whose only feature is 40, or else row 40."""
        # F(x_3) always means row 3.
        if len(self._features) == 1 and argument and argument[0] not in "xX":
            condition = f"{self._features[0]} = {argument}"
            if spots := self._spots((Way.CONDITION, condition, ())):
                return [box for box in boxes if (box.asked.step, box.asked.item) in spots]
        return [box for box in boxes if str(box.asked.item + 1) == argument.lstrip("xX")]

    def _spots_of(self, label: Label) -> Spots:
        each = list(map(self._spots, label.items))
        if not all(each):
            return set()
        shared = set.intersection(*each)
        return shared or (set.union(*each) if label.lists_items else set())

    def _spots_named(self, item: Item) -> Spots:
        way, text, numbers = item
        if way is Way.NAME:
            return self._item_names[text]
        if way is Way.PART:
            own = (box.asked for box in self.boxes if (box.mark or "(a)") == f"({text})")
            return {(one.step, one.item) for one in own}
        spots: Spots = set()
        for step, items in self._items.items():
            unit, count = items.unit, self._counts[step]
            if way is Way.CONDITION and unit:
                spots |= {(step, one) for one in _meeting(items, text)}
            elif text in self._words_for(step) and all(0 < one <= count for one in numbers):
                spots |= {(step, number - 1) for number in numbers}
        return spots

    def _words_for(self, step: StepId) -> frozenset[str]:
        """The words that may come before an item's number. A story may call a row a `fleet`."""
        unit = self._items[step].unit
        if not unit:
            return frozenset()
        return words_for(unit) | self._story_words if step.quantity.is_by_row else words_for(unit)

    @cached_property
    def _story_words(self) -> set[str]:
        taken = set().union(*self._words.values(), map(stem, self._features))
        words = set(words_in(self.prompts)) - FILLERS - UNITS - QUALIFIERS - {"round", "stump"}
        nouns = (word for word in words if len(word) > 3 and stem(word) not in taken)
        return {noun.removesuffix("s") for noun in nouns}

    def _count(self, askable: Askable) -> int:
        return self._counts.get(askable.step) or len(self.subject.values(askable))

    @cached_property
    def _counts(self) -> dict[StepId, int]:
        return {box.asked.step: len(self.subject.values(box.asked.askable)) for box in self.boxes}

    @cached_property
    def _items(self) -> dict[StepId, Items]:
        return {step: self.subject.items_of(step) for step in self._counts}

    @cached_property
    def _features(self) -> list[str]:
        return sorted({name for items in self._items.values() for name in items.features})

    @cached_property
    def _given_symbols(self) -> set[str]:
        if self._features:  # Then y may stand for what is predicted.
            return set()
        rules = self.subject.working.rules
        by_row = (one for one in rules if isinstance(one, Quantity) and one.is_by_row)
        return {plain_text(one.symbol) for one in by_row if isinstance(rules[one], Given)}

    @cached_property
    def _titles(self) -> dict[str, list[Box]]:
        titles = defaultdict(list)
        for box in self.boxes:
            titles[squeezed(box.title)].append(box)
        return titles

    @cached_property
    def _item_names(self) -> dict[str, Spots]:
        names = defaultdict(set)
        for box in self.boxes:
            step, item = box.asked.step, box.asked.item
            if (items := self._items[step]).unit:
                for name in {items.title(item), *items.names(item)} - {f"{items.unit} {item + 1}"}:
                    names[squeezed(name)].add((step, item))
        return names

    @cached_property
    def _askables(self) -> list[Askable]:
        asked = [box.asked.askable for box in self.boxes]
        return list(dict.fromkeys([*asked, *self.subject.askables.values()]))

    @cached_property
    def _names(self) -> dict[Askable, list[set[str]]]:
        return {one: list(map(_stems, _names_of(one))) for one in self._askables}

    @cached_property
    def _words(self) -> dict[Askable, set[str]]:
        """The words of a quantity's names and of the sentence that asks for it."""
        return {
            one: _plain_words(plain_text(one.wording)).union(*names)
            for one, names in self._names.items()
        }

    @cached_property
    def _reader(self) -> LabelReader:
        asked = {box.asked.askable for box in self.boxes}
        terms = {
            squeezed(name): _stems(name)
            for one in self._askables
            for name in _names_of(one)
            if _is_read_whole(name) or (one in asked and _is_a_formula(name))
        }
        return LabelReader(
            self._item_names,
            terms,
            {word for step in self._counts for word in self._words_for(step)},
            self._features,
            set().union(*self._words.values()),
            _plain_words(self.prompts),
        )


_VOCABULARIES: WeakKeyDictionary[Problem, Vocabulary] = WeakKeyDictionary()


def vocabulary_of(problem: Problem) -> Vocabulary:
    """A problem's vocabulary, which is kept for as long as the problem is."""
    if problem not in _VOCABULARIES:
        prompts = " ".join([problem.prompt, *(part.prompt for part in problem.parts)])
        _VOCABULARIES[problem] = Vocabulary(problem.subject, problem.boxes, prompts)
    return _VOCABULARIES[problem]


def _names_of(askable: Askable) -> Iterator[str]:
    quantity = askable.step.quantity
    yield from (askable.name.partition("@")[0], askable.noun, plain_text(quantity.symbol))
    yield from quantity.nouns


def _is_a_formula(name: str) -> bool:
    return any(character in "-/(0" for character in squeezed(name))


def _is_read_whole(name: str) -> bool:
    """Whether a name is a phrase with a qualifying word, as `negative gradient` is."""
    return bool(QUALIFIERS.intersection(words_in(name)))


def _stems(name: str) -> set[str]:
    """The stems of a name's words. A name in symbols, such as y - F, is one word."""
    if _is_a_formula(name) or _is_read_whole(name):
        return {squeezed(name)}
    words = words_in(name)
    return {stem(word) for word in words if len(words) == 1 or word not in FILLERS | UNITS}


def _plain_words(text: str) -> set[str]:
    words = set(words_in(text)) - FILLERS - UNITS - QUALIFIERS
    return {stem(word) for word in words if len(word) > 2}


def _of_round(boxes: list[Box], number: int) -> list[Box]:
    """The boxes of this round or, failing that, of this stage."""
    # The residuals that tree 2 is fitted to belong to round 2, and also come after tree 1.
    in_rounds = [box for box in boxes if box.asked.askable.round]
    own = [box for box in in_rounds if box.asked.askable.round == number]
    return own or [box for box in in_rounds if box.asked.step.stage == number]


def _meeting(items: Items, condition: str) -> list[int]:
    try:
        return list(items.meeting(condition))
    except InputError:  # It tests something that is no feature.
        return []

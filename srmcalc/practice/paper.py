"""The questions of one quiz or worksheet."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import cycle, islice, starmap
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from srmcalc.caller import spelt
from srmcalc.errors import InputError
from srmcalc.kinds import registry
from srmcalc.marking.keys import Key
from srmcalc.marking.marks import Verdict
from srmcalc.maths.writing import decimal
from srmcalc.practice.draws import Draws, chosen_problems
from srmcalc.practice.options import OPTIONS, Wishes
from srmcalc.practice.order import LEVELS, Order, Wanted
from srmcalc.practice.question import Question, substance_of
from srmcalc.subjects.templates import Dice, Form, Spec, Template

_DRAWS = 400
_DRAWS_A_TURN = 12
_CHANCES_OF_AVOIDING = {0: 0.9, 1: 0.8, -1: 0.8}
_SHARES_IN_THE_EXAM = {Form.STATEMENTS: 0.4, Form.FIGURE: 0.36, Form.CALCULATION: 0.24}
_SHARES_IN_PRACTICE = {Form.CALCULATION: 0.5, Form.FIGURE: 0.35, Form.STATEMENTS: 0.15}


class Position(NamedTuple):
    """Where one question stands in a paper, and what is wanted there."""

    templates: list[Template]  # Those that could set it.
    slot: Wanted
    name: str


def questions(order: Order) -> tuple[int, Iterator[Question]]:
    """The number of questions, and the questions one at a time, so that a quiz starts at once."""
    setter = Setter(order)
    if not order.is_from_files:
        return order.length, setter.generated()
    draws = Draws(chosen_problems(order, setter.random), order.problem_set.notices)
    drawn = zip(draws.problems, draws.paper(str(order.seed)), strict=True)
    paper = (
        setter.as_written(one.tutors_copy | {"id": name}, order.level or 2) for name, one in drawn
    )
    return len(draws.problems), paper


def templates_on(topic: str) -> list[Template]:
    within = set(registry.topics_within(topic))
    return [one for one in registry.templates() if within.intersection(one.topics)]


class Setter:
    """Sets one paper. It repeats no question, and no template while others are unused."""

    def __init__(self, order: Order, version: str = ""):
        self.order = order
        self.random = Random(f"{order.seed} {version}" if version else order.seed)
        self._dice = Dice(
            self.random, "", level=0, slack=0, srm=order.keeps_to_the_reading, seen=set(order.seen)
        )
        self._substances: set[str] = set()
        self._uses: Counter[str] = Counter()

    def generated(self) -> Iterator[Question]:
        return starmap(self.fresh, self.places())

    def generated_like(self, paper: list[Question]) -> Iterator[Question]:
        """Fresh numbers for the same templates, asking for the same things."""
        for (templates, slot, name), model in zip(self.places(), paper, strict=True):
            same = [one for one in templates if one.name == model.written_by]
            ask = None if "choices" in model.spec else model.spec.get("ask")
            try:
                yield self.fresh(same or templates, slot, name, ask)
            except InputError:  # A long paper can use up a template.
                yield self.fresh(templates, slot, name)

    def places(self, are_levels_mixed: bool = False) -> Iterator[Position]:
        """A position for each question. Levels rise through the paper, unless they are mixed."""
        order, topics, random = self.order, self.order.default_topics, Random(self.order.seed)
        slots = order.slots or map(Wanted, random.sample(topics, len(topics)))
        forms: list[Form] = []
        forms_by_topic: dict[str, list[Form]] = defaultdict(list)
        for index, slot in enumerate(islice(cycle(slots), order.length)):
            rising = LEVELS[len(LEVELS) * index // max(order.length, len(LEVELS))]
            usual = random.choice(LEVELS) if are_levels_mixed else rising
            slot = replace(slot, level=slot.level or order.level or usual)
            templates = [
                one
                for one in templates_on(slot.topic)
                if slot.level in one.levels
                and (one.in_srm_reading or not order.keeps_to_the_reading)
            ]
            own = forms_by_topic[slot.topic]
            form = self._form_most_owed({one.form for one in templates}, forms, own, random)
            forms.append(form)
            own.append(form)
            yield Position(templates, replace(slot, form=form), f"q{index + 1}")

    def _form_most_owed(
        self, possible: set[Form], so_far: list[Form], in_its_topic: list[Form], random: Random
    ) -> Form:
        """The form that is furthest behind its share: in the paper, and less so in its topic."""
        shares = _SHARES_IN_THE_EXAM if self.order.is_like_the_exam else _SHARES_IN_PRACTICE

        def behind(form: Form, forms: list[Form]) -> float:
            return shares[form] * (len(forms) + 1) - forms.count(form)

        owed = {
            form: behind(form, so_far) + behind(form, in_its_topic) / 2 + random.random() / 2
            for form in shares
            if form in possible
        }
        if self.order.guided and len(owed) > 1:  # Statements have no steps.
            owed.pop(Form.STATEMENTS, None)
        return max(owed, key=owed.__getitem__)

    def avoid(self, question: Question) -> None:
        self._substances.add(substance_of(question.spec))

    def as_written(self, spec: Spec, level: int) -> Question:
        question = Question(self.order.in_its_manner(spec), level)
        if not self.order.has_options:
            return question
        return question.with_options(self.random, Wishes(in_every_form=self.order.is_like_the_exam))

    def fresh(
        self, templates: list[Template], slot: Wanted, name: str, ask: object = None
    ) -> Question:
        """A new question that tests the slot's mistake, and has this `ask`, if that can be done."""
        order = self.order
        for question, template, mistake in self._draws(templates, slot, name, ask):
            if (substance := substance_of(question.spec)) in self._substances:
                continue
            if order.has_options or template.always_has_options:
                wishes = Wishes(mistake, order.is_like_the_exam)
                question = question.with_options(self.random, wishes)
            choices = question.problem.parts[0].choices
            if order.keeps_to_the_reading and not (choices and len(choices.options) == OPTIONS):
                continue
            self._substances.add(substance)
            self._uses[template.name] += 1
            return question
        raise InputError(f"{slot.topic} has run out of fresh questions. Lower {spelt('count')}.")

    def _draws(
        self, templates: list[Template], slot: Wanted, name: str, ask: object
    ) -> Iterator[tuple[Question, Template, str]]:
        """Yield fair questions, each with its template and the mistake that it is to test."""
        assert slot.level
        templates = self.random.sample(templates, len(templates))
        templates.sort(
            key=lambda one: (
                slot.mistake not in one.tests,
                one.form != slot.form,
                self._uses[one.name],
            )
        )
        avoided = self._keys_to_avoid() if self.order.has_options and not slot.mistake else []
        # Each gets several draws in turn, or the choosier ones would seldom appear.
        for draw in range(_DRAWS):
            lap, place = divmod(draw // _DRAWS_A_TURN, len(templates))
            template, mistake = templates[place], slot.mistake if lap < 2 else ""
            topics = [one for one in registry.topics_within(slot.topic) if one in template.topics]
            topic = self.random.choice(topics)
            dice = replace(self._dice, topic=topic, level=slot.level, slack=draw // 4)
            spec = self.order.in_its_manner({"id": name, **template.write(dice)})
            if ask and spec.get("ask") != ask and draw < _DRAWS // 2:
                continue
            name_if_fresh = template.name if template.has_fresh_numbers else ""
            question = Question(spec, slot.level, name_if_fresh, template.name)
            if not _is_fair(question, [*filter(None, [mistake]), *template.tests]):
                continue
            if draw >= _DRAWS // 4 or not any(key.value in avoided for key in question.keys):
                yield question, template, mistake

    def _keys_to_avoid(self) -> list[int]:
        """Draw the keys to avoid this time. A 0 or ±1 catches the eye, so is seldom made right."""
        roll = self.random.random()
        return [value for value, chance in _CHANCES_OF_AVOIDING.items() if roll < chance]


def _is_fair(question: Question, mistakes: Iterable[str]) -> bool:
    """Whether nothing hangs on a tie, and no mistake that is tested gives a right answer."""
    try:
        subject = question.problem.subject
        caught = (catches(key, mistake) for mistake in mistakes for key in question.keys)
        return subject.is_clear_cut and not subject.is_a_close_call and all(caught)
    except InputError:  # Such as the threshold of a tree that made no split.
        return False


def catches(key: Key, mistake: str) -> bool:
    """Whether the mistake applies to this value, and is marked wrong however it is made."""
    values = [mistaken.value for mistaken in key.mistaken_values if mistaken.mistake == mistake]
    texts = (value if isinstance(value, str) else decimal(value) for value in values)
    return bool(values) and all(key.mark(text).verdict == Verdict.WRONG for text in texts)

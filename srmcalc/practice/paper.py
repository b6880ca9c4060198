"""The questions of one quiz or worksheet. The same order always gives the same paper."""

import shlex
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from itertools import cycle, islice
from pathlib import Path
from random import Random

from srmcalc.errors import InputError
from srmcalc.exact.writing import decimal
from srmcalc.files.nodes import node_of
from srmcalc.kinds import registry
from srmcalc.kinds.generator import Dice, Generator, Spec
from srmcalc.marking.examiner import Examiner
from srmcalc.marking.keys import Key
from srmcalc.marking.marks import Verdict
from srmcalc.practice.distractors import options_for
from srmcalc.practice.file_questions import specs_from_files
from srmcalc.practice.schedule import next_slots
from srmcalc.practice.store import Entry
from srmcalc.practice.topics import DEFAULT_TOPICS, LEVELS, SRM_TOPICS, Slot, read_slots
from srmcalc.problems.problem import Problem, read_problem
from srmcalc.problems.sets import ProblemSet, read_problems

DEFAULT_COUNT = 10

_DRAWS = 400
_DRAWS_A_TURN = 12


@dataclass(frozen=True)
class Order:
    seed: int
    count: int | None  # None is every problem in the sources.
    slots: tuple[Slot, ...] = ()  # Taken in turn. Empty for the default mix.
    level: int | None = None
    srm: bool = False
    choices: bool = False
    exam: bool = False
    sources: tuple[Path, ...] = ()
    encoding: str | None = None

    @classmethod
    def of(
        cls,
        seed: int | None,
        count: int | None,
        topics: list[str] | None,
        level: int | None,
        srm: bool,
        choices: bool,
        exam: bool,
        sources: list[Path] | None,
        encoding: str | None,
    ) -> "Order":
        seed = Random().randrange(10**6) if seed is None else seed
        slots = tuple(read_slots(topics or [], srm))
        return cls(seed, count, slots, level, srm, choices, exam, tuple(sources or ()), encoding)

    def guided_by(self, history: list[Entry], now: datetime) -> "Order":
        """History only fills in the slots, so the command that replays a quiz needs no history."""
        wanted = [
            replace(slot, level=slot.level or self.level)
            for slot in self.slots or map(Slot, self.default_topics)
        ]
        return replace(self, slots=tuple(next_slots(history, wanted, self.length, now)))

    @property
    def has_options(self) -> bool:
        return self.choices or self.exam

    @property
    def length(self) -> int:
        """Of a paper whose questions are generated."""
        return self.count or DEFAULT_COUNT

    @cached_property
    def problem_set(self) -> ProblemSet:
        return read_problems(self.sources, encoding=self.encoding)

    @property
    def default_topics(self) -> tuple[str, ...]:
        return SRM_TOPICS if self.srm else DEFAULT_TOPICS

    def command(self, name: str) -> str:
        words = ["srmcalc", name, "--seed", str(self.seed)]
        words += ["--count", str(self.count)] if self.count else []
        words += ["--encoding", self.encoding] if self.encoding else []
        words += ["--topic", ",".join(map(str, self.slots))] if self.slots else []
        words += ["--level", str(self.level)] if self.level else []
        words += [f"--{flag}" for flag in ("srm", "choices", "exam") if getattr(self, flag)]
        return shlex.join([*words, *(w for path in self.sources for w in ("--from", str(path)))])


@dataclass(frozen=True)
class Question:
    spec: Spec
    examiner: Examiner
    level: int
    tests: tuple[str, ...] = ()

    @classmethod
    def of(cls, spec: Spec, level: int, tests: tuple[str, ...] = ()) -> "Question":
        return cls(spec, Examiner(read_problem(node_of(spec, spec["id"]), "")), level, tests)

    @property
    def problem(self) -> Problem:
        return self.examiner.problem

    @property
    def keys(self) -> list[Key]:
        return self.examiner.keys


def questions(order: Order) -> tuple[int, Iterator[Question]]:
    """How many there are, and the questions one at a time, so that a quiz starts at once."""
    random = Random(order.seed)
    stored = _from_files(order, random) if order.sources else []
    if not stored:
        return order.length, _generated(order, random)
    return len(stored), (_with_options(one, random) if order.has_options else one for one in stored)


def catches(key: Key, mistake: str) -> bool:
    """Whether the mistake applies to this value, and is marked wrong however it is made."""
    values = [slip.value for slip in key.slips if slip.mistake == mistake]
    texts = (value if isinstance(value, str) else decimal(value) for value in values)
    return bool(values) and all(key.mark(text).verdict == Verdict.WRONG for text in texts)


def _generated(order: Order, random: Random) -> Iterator[Question]:
    topics = order.default_topics
    slots = order.slots or map(Slot, Random(order.seed).sample(topics, len(topics)))
    dice = Dice(random, topic="", level=0, slack=0, srm=order.srm, decks={})
    seen: set[str] = set()
    for index, slot in enumerate(islice(cycle(slots), order.length)):
        level = slot.level or order.level or LEVELS[len(LEVELS) * index // max(order.length, 3)]
        draws = _draws(replace(dice, topic=slot.topic, level=level), slot.mistake, f"q{index + 1}")
        for question, generator in draws:
            sums = str({k: v for k, v in question.spec.items() if k not in ("id", "prompt")})
            if sums not in seen:
                seen.add(sums)
                has_options = order.has_options or generator.always_has_options
                yield _with_options(question, random) if has_options else question
                break
        else:
            raise InputError(f"{slot.topic} has run out of fresh questions. Lower --count.")


def _draws(dice: Dice, mistake: str, name: str) -> Iterator[tuple[Question, Generator]]:
    """Fair questions on the dice's topic, which test `mistake` if that can be done."""
    generators = [
        generator
        for generator in registry.generators()
        if dice.topic in generator.topics
        and dice.level in generator.levels
        and (generator.in_srm_reading or not dice.srm)
    ]
    dice.random.shuffle(generators)
    generators.sort(key=lambda generator: mistake not in generator.tests)
    # Each gets several draws in turn, or the choosier ones would seldom appear.
    for draw in range(_DRAWS):
        lap, place = divmod(draw // _DRAWS_A_TURN, len(generators))
        generator, focus = generators[place], [mistake] if mistake and lap < 2 else []
        spec = generator.write(replace(dice, slack=draw // 4))
        try:
            question = Question.of({"id": name, **spec}, dice.level, (*focus, *generator.tests))
        except InputError:  # Such as the threshold of a tree that made no split.
            continue
        if _is_fair(question):
            yield question, generator


def _is_fair(question: Question) -> bool:
    """Nothing hangs on a tie, and no mistake that is tested gives a right answer."""
    caught = (catches(key, mistake) for key in question.keys for mistake in question.tests)
    return question.problem.subject.is_clear_cut and all(caught)


def _with_options(question: Question, random: Random) -> Question:
    if "choices" in question.spec:
        return question
    key = random.choice(question.keys)
    options = options_for(key, random, list(question.tests))
    if len(options) < 2:
        return question
    spec, (part, item) = question.spec | {"choices": options}, key.asked
    if len(question.keys) > 1:
        spec["ask"] = [part.name]
        if len(key.problem.subject.values(part)) > 1:
            spec["row"] = item + 1
    return Question.of(spec, question.level, question.tests)


def _from_files(order: Order, random: Random) -> list[Question]:
    topics = {slot.topic for slot in order.slots}
    specs = specs_from_files(order.problem_set, topics, order.srm, order.count, random)
    return [Question.of(spec, order.level or 2) for spec in specs]

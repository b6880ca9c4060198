"""What a quiz or worksheet is to hold. Within a release, the same order gives the same paper."""

import re
from collections.abc import Collection
from importlib.resources import files
from pathlib import Path
from random import Random
from typing import Any

from msgspec import Struct
from msgspec.structs import replace
from propcache.api import cached_property

from srmcalc.caller import spelt
from srmcalc.errors import InputError, located
from srmcalc.files.fields import known_name
from srmcalc.kinds import registry
from srmcalc.kinds.registry import TREE_TOPICS, TREES, mistake_ids, topics, topics_within
from srmcalc.losses.lookup import plain_name
from srmcalc.problems.sets import ProblemSet, problem_files, read_problems
from srmcalc.shell import command_line
from srmcalc.subjects.templates import Form, Spec

DEFAULT_TOPICS = (
    "squared",
    "absolute",
    "logistic01",
    "logisticpm1",
    "boosting",
    "binomialboost",
    "trees",
    "concepts",
)
SRM_TOPICS = ("squared", "boosting", TREES, *TREE_TOPICS, "concepts")
# The syllabus's four outcomes: growing and pruning; predicting; trees against linear models, which
# is under predicting too; and ensembles. A lone residual is a subtraction, which it would not ask.
SRM_MIX = (*TREE_TOPICS, "predicting", "pruning", "boosting", "boosting")
LEVELS = (1, 2, 3)


class Wanted(Struct, frozen=True):
    topic: str
    level: int | None = None
    mistake: str = ""
    form: Form | None = None

    def __str__(self) -> str:
        return f"{self.topic}:{self.level or ''}:{self.mistake}".rstrip(":")


def read_slots(typed: list[str], srm: bool) -> list[Wanted]:
    """Read `topic`, `topic:level` or `topic:level:mistake` options. Commas part several."""
    with located(spelt("topic")):
        slots = [_slot(text.strip()) for option in typed for text in option.split(",")]
        for slot in slots:
            if srm and slot.topic not in SRM_TOPICS:
                raise InputError(
                    f"{slot.topic} is not in the SRM reading. Leave out {spelt('srm')}."
                )
    return slots


def read_topic(typed: str, known: Collection[str]) -> str:
    if plain_name(typed) == "logistic":
        raise InputError("say which coding you mean: logistic01 or logisticpm1.")
    return known_name(plain_name(typed), known, "topic", "")


def _slot(text: str) -> Wanted:
    topic, level, mistake = [*text.split(":", 2), "", ""][:3]
    if level not in ("", *map(str, LEVELS)):
        raise InputError(f"a level is 1, 2 or 3, not {level}.")
    return Wanted(
        read_topic(topic, topics()),
        int(level) if level else None,
        mistake and known_name(mistake, mistake_ids(), "mistake", ""),
    )


def code_of(seen: Collection[str]) -> str:
    """Encode the statements that have been seen, as a bit for each, in hexadecimal."""
    return (
        f"{sum(1 << place for place, card in enumerate(registry.cards(False)) if card in seen):x}"
    )


def read_code(code: str) -> frozenset[str]:
    if not code:
        return frozenset()
    if not re.fullmatch("[0-9a-f]{1,999}", code):
        raise InputError("copy this code from the command that ended a quiz.", spelt("seen"))
    bits = int(code, 16)
    return frozenset(card for place, card in enumerate(registry.cards(False)) if bits >> place & 1)


DEFAULT_COUNT = 10


class Order(Struct, frozen=True, dict=True):
    seed: int
    count: int | None  # None is every problem in the sources.
    slots: tuple[Wanted, ...] = ()  # Taken in turn. Empty for the default mix.
    level: int | None = None
    srm: bool = False
    choices: bool = False
    exam: bool = False
    guided: bool = False
    bundled: bool = False
    sources: tuple[Path, ...] = ()
    encoding: str | None = None
    seen: frozenset[str] = frozenset()  # Cards that are held back until the rest have been dealt.

    @classmethod
    def of(
        cls,
        seed: int | None,
        count: int | None,
        topics: list[str] | None,
        sources: list[Path] | None = None,
        seen: str | None = None,
        **settings: Any,
    ) -> "Order":
        seed = Random().randrange(10**6) if seed is None else seed
        slots = tuple(read_slots(topics or [], settings["srm"]))
        return cls(
            seed, count, slots, sources=tuple(sources or ()), seen=read_code(seen or ""), **settings
        )

    def with_a_lasting_seed(self) -> "Order":
        """The order with seed 0 if it takes a tutor's whole file, so that its draws repeat."""
        return replace(self, seed=0) if self.sources and not self.count else self

    def in_its_manner(self, spec: Spec) -> Spec:
        return spec | {"manner": "exam"} if self.srm else spec

    @property
    def keeps_to_the_reading(self) -> bool:
        """Whether fresh questions are on the SRM reading alone, as an exam's are by default."""
        return self.srm or (self.exam and {one.topic for one in self.slots} <= set(SRM_TOPICS))

    def takes(self, topics: set[str]) -> bool:
        """Whether a problem on these topics is among those that were asked for."""
        wanted = (one for slot in self.slots for one in (slot.topic, *topics_within(slot.topic)))
        return not self.slots or not topics.isdisjoint(wanted)

    @property
    def has_options(self) -> bool:
        return self.choices or self.is_like_the_exam

    @property
    def is_like_the_exam(self) -> bool:
        return self.exam or self.srm

    @property
    def length(self) -> int:
        return self.count or DEFAULT_COUNT

    @property
    def is_from_files(self) -> bool:
        return self.bundled or bool(self.sources)

    @property
    def problem_files(self) -> list[Path]:
        folder = Path(str(files("srmcalc.bundled")))
        bundled = sorted(folder.glob("*.yaml")) if self.bundled else []
        return problem_files([*bundled, *self.sources])

    @cached_property
    def problem_set(self) -> ProblemSet:
        return read_problems(self.problem_files, encoding=self.encoding)

    @property
    def default_topics(self) -> tuple[str, ...]:
        return SRM_MIX if self.is_like_the_exam else DEFAULT_TOPICS

    def command(self, name: str) -> str:
        words = ["srmcalc", name, "--seed", str(self.seed)]
        words += ["--count", str(self.count)] if self.count else []
        words += ["--encoding", self.encoding] if self.encoding else []
        words += ["--topic", ",".join(map(str, self.slots))] if self.slots else []
        words += ["--level", str(self.level)] if self.level else []
        words += ["--seen", code_of(self.seen)] if self.seen else []
        flags = ("srm", "choices", "exam", "guided", "bundled")
        words += [f"--{flag}" for flag in flags if getattr(self, flag)]
        return command_line([*words, *(w for path in self.sources for w in ("--from", str(path)))])

"""What a student has missed or skipped, and has not got right since."""

import json
from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from srmcalc.errors import InputError
from srmcalc.kinds import registry
from srmcalc.practice.order import Order, Wanted
from srmcalc.practice.paper import Setter, templates_on
from srmcalc.practice.question import Question
from srmcalc.practice.schedule import outstanding
from srmcalc.practice.store import SavedAnswer


def recalled(entry: SavedAnswer) -> Question | None:
    """The question of a saved answer, as it was put. None if this release cannot read it."""
    try:
        question = Question(json.loads(entry.question), entry.level, entry.template)
        return question if question.keys else None
    except (InputError, json.JSONDecodeError):
        return None


def under_their_topics(history: Sequence[SavedAnswer]) -> list[SavedAnswer]:
    """The history with each answer that was saved under `trees` moved to its own topic."""
    by_template = {one.name: one.topics[0] for one in registry.templates()}

    def topic_of(entry: SavedAnswer) -> str:
        if entry.template in by_template:
            return by_template[entry.template]
        question = recalled(entry)
        return question.problem.subject.topic if question else entry.topic

    return [
        replace(one, topic=topic_of(one)) if one.topic == registry.TREES else one for one in history
    ]


def to_revise(order: Order, history: Sequence[SavedAnswer]) -> tuple[int, Iterator[Question]]:
    """The number of misses to revise, and their questions, the oldest first."""
    # A question that a generator wrote gets fresh numbers.
    setter = Setter(order)
    wanted = (one for one in outstanding(history) if order.takes({one.topic}))
    missed = (recalled(one) or _like_it(setter, one) for one in wanted)
    chosen = list(
        islice(
            (q for q in missed if q and (q.problem.subject.is_in_srm_reading or not order.srm)),
            order.length,
        )
    )
    return len(chosen), (_again(setter, one, f"q{n}") for n, one in enumerate(chosen, 1))


def _like_it(setter: Setter, entry: SavedAnswer) -> Question | None:
    """A question of the same topic and level, for a miss whose own question was not kept."""
    of_the_topic = templates_on(entry.topic)
    templates = [one for one in of_the_topic if entry.level in one.levels] or of_the_topic
    slot = Wanted(entry.topic, entry.level, next(iter(entry.mistakes), ""))
    return setter.fresh(templates, slot, "q") if templates and not entry.question else None


def _again(setter: Setter, missed: Question, name: str) -> Question:
    topic = missed.problem.subject.topic
    templates = [g for g in registry.templates() if g.name == missed.template and topic in g.topics]
    if not templates:
        return setter.as_written(missed.spec | {"id": name}, missed.level)
    setter.avoid(missed)
    question = setter.fresh(templates, Wanted(topic, missed.level), name)
    if "manner" in missed.spec:
        question = replace(question, spec=question.spec | {"manner": missed.spec["manner"]})
    return question.with_options(setter.random) if "choices" in missed.spec else question

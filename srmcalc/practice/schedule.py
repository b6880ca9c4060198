"""What to practise next. FSRS says when a topic is due, and recent answers say how weak it is."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from fsrs import Card, Rating, Scheduler

from srmcalc.practice.store import Entry
from srmcalc.practice.topics import LEVELS, Slot

_RETRY = (timedelta(0),)  # A missed topic is due again at once.
_SCHEDULER = Scheduler(learning_steps=_RETRY, relearning_steps=_RETRY, enable_fuzzing=False)
_RECENT_IN_TOPIC = 10
_RECENT_OVERALL = 100
_RIGHT_TO_RISE, _WRONG_TO_FALL = 3, 2
_NEED_OF_A_NEW_TOPIC = 0.7


@dataclass(frozen=True)
class Skill:
    topic: str
    entries: list[Entry]
    due: datetime
    level: int

    @property
    def right(self) -> int:
        return sum(entry.is_right for entry in self.entries)

    def need(self, now: datetime) -> float:
        recent = self.entries[-_RECENT_IN_TOPIC:]
        missed = sum(not entry.is_right for entry in recent) / len(recent)
        return 0.2 + 2 * missed + 0.6 * (self.due <= now)


def skills(history: Sequence[Entry]) -> dict[str, Skill]:
    by_topic: dict[str, list[Entry]] = {}
    for entry in history:
        by_topic.setdefault(entry.topic, []).append(entry)
    return {topic: Skill(topic, own, _due(own), _level(own)) for topic, own in by_topic.items()}


def next_slots(
    history: Sequence[Entry], wanted: Sequence[Slot], count: int, now: datetime
) -> list[Slot]:
    """Repeated mistakes first, then the wanted topics in proportion to their need."""
    known = skills(history)
    needs = {
        slot: known[slot.topic].need(now) if slot.topic in known else _NEED_OF_A_NEW_TOPIC
        for slot in wanted
    }
    levels = {slot.topic: slot.level for slot in wanted}
    slots = [
        replace(slot, level=levels[slot.topic] or slot.level)
        for slot in _repeated_mistakes(history)
        if slot.topic in levels
    ][: (count + 1) // 2]
    taken = Counter(slot.topic for slot in slots)
    while len(slots) < count:
        slot = max(needs, key=lambda slot: needs[slot] / (1 + 2 * taken[slot.topic]))
        taken[slot.topic] += 1
        reached = known[slot.topic].level if slot.topic in known else LEVELS[0]
        slots.append(replace(slot, level=slot.level or reached))
    return slots


def _due(entries: list[Entry]) -> datetime:
    card = Card(card_id=0)
    for entry in sorted(entries, key=lambda entry: entry.time):
        passed = Rating.Hard if entry.hinted else Rating.Good
        card, _ = _SCHEDULER.review_card(
            card, passed if entry.is_right else Rating.Again, entry.time
        )
    return card.due


def _level(entries: list[Entry]) -> int:
    level, streak = LEVELS[0], 0
    for entry in entries:
        streak = max(streak, 0) + 1 if entry.is_right else min(streak, 0) - 1
        if streak in (_RIGHT_TO_RISE, -_WRONG_TO_FALL):
            level, streak = min(max(level + (1 if streak > 0 else -1), LEVELS[0]), LEVELS[-1]), 0
    return level


def _repeated_mistakes(history: Sequence[Entry]) -> list[Slot]:
    """Those made twice or more. Each right answer to a question that tests one cancels one."""
    counts: Counter[str] = Counter()
    latest: dict[str, Entry] = {}
    for entry in history[-_RECENT_OVERALL:]:
        counts.update(entry.mistakes)
        latest |= dict.fromkeys(entry.mistakes, entry)
        if entry.is_right:
            counts -= Counter(entry.tested)
    repeated = [name for name, times in counts.most_common() if times >= 2]
    return [Slot(latest[name].topic, latest[name].level, name) for name in repeated]

"""What to practise next. FSRS says when a topic is due, and recent answers say how weak it is."""

from collections import Counter
from collections.abc import Sequence
from datetime import UTC, date, datetime, time

from fsrs import Card, Rating, Scheduler
from msgspec import Struct
from msgspec.structs import replace

from srmcalc.kinds import registry
from srmcalc.practice.order import LEVELS, Order, Wanted
from srmcalc.practice.store import SavedAnswer

# With no steps within a day, since FSRS is given one review a day and Hard would never leave one.
_SCHEDULER = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
_PASS_MARK = 0.8
_RECENT_IN_TOPIC = 10
_RECENT_OVERALL = 100
_RIGHT_TO_RISE, _WRONG_TO_FALL = 3, 2
_NEED_OF_A_NEW_TOPIC = 1.5


class Skill(Struct, frozen=True):
    topic: str
    entries: list[SavedAnswer]  # The answers on this topic, less those that were skipped.
    to_revisit: int
    due: date
    level: int

    @property
    def right(self) -> int:
        return sum(entry.is_right for entry in self.entries)

    def need(self, today: date) -> float:
        """How much the topic needs practice: 1 if it is in hand, and more if missed or due."""
        # Four imagined right answers keep one miss in proportion.
        recent = self.entries[-_RECENT_IN_TOPIC:]
        missed = sum(not entry.is_right for entry in recent) / (len(recent) + 4)
        return 1 + 2 * missed + (0.3 if self.due <= today else 0)

    @property
    def trend(self) -> float | None:
        """The share that is right among the latest answers, less the share among as many before."""
        count = min(len(self.entries) // 2, _RECENT_IN_TOPIC)
        if count < 3:
            return None
        marks = [entry.is_right for entry in self.entries[-2 * count :]]
        return (sum(marks[count:]) - sum(marks[:count])) / count


def skills(history: Sequence[SavedAnswer]) -> dict[str, Skill]:
    by_topic: dict[str, list[SavedAnswer]] = {}
    for entry in history:
        by_topic.setdefault(entry.topic, []).append(entry)
    return {topic: _skill(topic, own) for topic, own in by_topic.items()}


def _skill(topic: str, entries: list[SavedAnswer]) -> Skill:
    answered, waiting = [one for one in entries if not one.is_skipped], outstanding(entries)
    due = min(one.day for one in waiting) if waiting else _due(entries)
    return Skill(topic, answered, len(waiting), due, _level(answered))


def outstanding(history: Sequence[SavedAnswer]) -> list[SavedAnswer]:
    """Misses and skips that no later answer to the same template, or question, has put right.

    Progress of schema 1 holds no questions. There a topic's latest miss waits, until a question on
    that topic is got right on a later day, or in a later schema.
    """
    latest: dict[tuple[str, str], SavedAnswer] = {}
    topics = registry.topics()
    for entry in history:
        unknown = latest.get((entry.topic, ""))
        if unknown and entry.is_right and (entry.question or entry.day > unknown.day):
            del latest[entry.topic, ""]
        if entry.question or (not entry.is_right and entry.topic in topics):
            source = entry.topic, entry.template or entry.sums
            latest.pop(source, None)
            latest[source] = entry
    return [entry for entry in latest.values() if not entry.is_right]


def by_day(entries: Sequence[SavedAnswer]) -> dict[date, list[SavedAnswer]]:
    days: dict[date, list[SavedAnswer]] = {}
    for entry in sorted(entries, key=lambda entry: entry.time):
        days.setdefault(entry.day, []).append(entry)
    return days


def next_slots(
    history: Sequence[SavedAnswer], wanted: Sequence[Wanted], count: int, today: date
) -> list[Wanted]:
    """What to ask next: repeated mistakes, then the wanted topics in proportion to their need."""
    known = skills(history)
    parts = {slot: registry.topics_within(slot.topic) for slot in wanted}
    levels = {topic: slot.level for slot in parts for topic in parts[slot]}
    needs = {
        topic: known[topic].need(today) if topic in known else _NEED_OF_A_NEW_TOPIC
        for topic in levels
    }
    slots = [
        replace(slot, level=levels[slot.topic] or slot.level)
        for slot in _repeated_mistakes(history)
        if slot.topic in levels
    ][: (count + 2) // 3]
    taken = Counter(slot.topic for slot in slots)

    def claim(topics: Sequence[str]) -> float:
        return max(map(needs.__getitem__, topics)) / (1 + 2 * sum(map(taken.__getitem__, topics)))

    while len(slots) < count:
        slot = max(parts, key=lambda slot: claim(parts[slot]))
        topic = max(parts[slot], key=lambda topic: claim([topic]))
        taken[topic] += 1
        reached = known[topic].level if topic in known else LEVELS[0]
        slots.append(replace(slot, topic=topic, level=slot.level or reached))
    return slots


def _due(entries: list[SavedAnswer]) -> date:
    # FSRS counts whole 24-hour spans, so each calendar day is one review at the same hour.
    card = Card(card_id=0)
    for day, own in by_day(entries).items():
        card, _ = _SCHEDULER.review_card(card, _rating(own), datetime.combine(day, time(), UTC))
    return card.due.date()


def _rating(entries: list[SavedAnswer]) -> Rating:
    if sum(entry.is_right for entry in entries) < _PASS_MARK * len(entries):
        return Rating.Again
    return Rating.Good if all(one.is_right and not one.hinted for one in entries) else Rating.Hard


def _level(entries: list[SavedAnswer]) -> int:
    level, streak = LEVELS[0], 0
    for entry in entries:
        streak = max(streak, 0) + 1 if entry.is_right else min(streak, 0) - 1
        if streak in (_RIGHT_TO_RISE, -_WRONG_TO_FALL):
            level, streak = min(max(level + (1 if streak > 0 else -1), LEVELS[0]), LEVELS[-1]), 0
    return level


def _repeated_mistakes(history: Sequence[SavedAnswer]) -> list[Wanted]:
    """A slot for each mistake made twice or more. A right answer that tests it cancels one."""
    counts: Counter[str] = Counter()
    latest: dict[str, SavedAnswer] = {}
    for entry in history[-_RECENT_OVERALL:]:
        counts.update(entry.mistakes)
        latest |= dict.fromkeys(entry.mistakes, entry)
        if entry.is_right:
            counts -= Counter(entry.tested)
    repeated = [name for name, times in counts.most_common() if times >= 2]
    return [Wanted(latest[name].topic, latest[name].level, name) for name in repeated]


def led_by(history: list[SavedAnswer], order: Order, today: date) -> Order:
    """The order with the topics and levels that this history calls for.

    History only fills in options, so the command that replays a quiz needs no history.
    """
    wanted = [
        replace(slot, level=slot.level or order.level)
        for slot in order.slots or map(Wanted, order.default_topics)
    ]
    times, cards = Counter(card for one in history for card in one.cards), registry.cards(order.srm)
    fewest = min(times[card] for card in cards)
    seen = frozenset(card for card in cards if times[card] > fewest)
    return replace(order, slots=tuple(next_slots(history, wanted, order.length, today)), seen=seen)

"""Saved progress: recent misses with their workings, each topic's standing, and what is due."""

from collections import Counter
from collections.abc import Iterator
from datetime import date, datetime, time

from srmcalc.errors import counted
from srmcalc.kinds.registry import topic_name
from srmcalc.maths.sentences import Text
from srmcalc.maths.tree import Number
from srmcalc.maths.writing import Json
from srmcalc.practice.conversation import marked
from srmcalc.practice.revision import recalled
from srmcalc.practice.schedule import Skill, by_day, outstanding, skills
from srmcalc.practice.store import SavedAnswer
from srmcalc.views import problems
from srmcalc.views.marks import mistakes_table, verdict
from srmcalc.working.document import Block, Document, Heading, Table

_BAR = 10
_DAYS_SHOWN = 7
_LEAST_CHANGE = 0.15


def progress_report(history: list[SavedAnswer], today: date, misses: int) -> Document:
    """Recent misses, and then the summary, which comes last so that it stays on the screen."""
    if not history:
        return ["No questions answered yet. Start with: srmcalc quiz"]
    ranked, answered = _by_need(history, today), [one for one in history if not one.is_skipped]
    rows: list[list[Text]] = [
        [
            *(topic_name(skill.topic), _bar(skill), f"{skill.right}/{len(skill.entries)}"),
            *(Number(str(skill.level)), _trend(skill), _when(skill, today)),
        ]
        for skill in ranked
    ]
    document: Document = [block for one in _recent(history, misses) for block in _miss(one)]
    document += [
        Heading(f"{counted(len(answered), 'question')} answered"),
        Table(["topic", "accuracy", "right", "level", "trend", "due"], rows),
    ]
    days = list(by_day(answered).items())[-_DAYS_SHOWN:]
    if len(days) > 1:
        marks = (f"{day:%d %b} {sum(one.is_right for one in own)}/{len(own)}" for day, own in days)
        document.append(f"By day: {', '.join(marks)}.")
    if mistakes := _mistakes(history):
        document += [Heading("Commonest mistakes"), mistakes_table(mistakes[:5])]
    due = [topic_name(skill.topic) for skill in ranked if skill.due <= today]
    document += ["", f"Due now: {'; '.join(due)}." if due else "Nothing is due now."]
    if waiting := len(outstanding(history)):
        document.append(f"To go over {counted(waiting, 'missed question')}: srmcalc quiz --missed")
    return document


def progress_json(history: list[SavedAnswer], today: date, misses: int) -> Json:
    topics = [
        {"topic": skill.topic, "answered": len(skill.entries), "right": skill.right}
        | {"level": skill.level, "trend": skill.trend, "to_revisit": skill.to_revisit}
        | {"due": datetime.combine(skill.due, time()).astimezone().isoformat()}
        for skill in _by_need(history, today)
    ]
    recent = [
        {"time": one.time.isoformat(), "topic": one.topic, "typed": one.typed}
        | {"skipped": one.is_skipped, "mistakes": one.mistakes, "question": question.spec}
        for one in _recent(history, misses)
        if (question := recalled(one))
    ]
    return {
        "answered": sum(not one.is_skipped for one in history),
        "topics": topics,
        "mistakes": dict(_mistakes(history)),
        "misses": recent,
    }


def _recent(history: list[SavedAnswer], count: int) -> list[SavedAnswer]:
    kept = [entry for entry in outstanding(history) if entry.question]
    return kept[max(len(kept) - count, 0) :]


def _miss(entry: SavedAnswer) -> Iterator[Block]:
    if question := recalled(entry):
        outcome = "Skipped" if entry.is_skipped else "Missed"
        yield Heading(f"{outcome} on {entry.day:%d %b}: {topic_name(entry.topic)}")
        yield from problems.question(question.problem)
        yield from problems.working(question.problem)
        if entry.typed:
            yield from verdict(marked(question.examiner, entry.typed))
        else:
            yield problems.answer(question.problem)


def _by_need(history: list[SavedAnswer], today: date) -> list[Skill]:
    return sorted(skills(history).values(), key=lambda skill: -skill.need(today))


def _mistakes(history: list[SavedAnswer]) -> list[tuple[str, int]]:
    return Counter(name for entry in history for name in entry.mistakes).most_common()


def _bar(skill: Skill) -> str:
    if not skill.entries:
        return ""
    share = skill.right / len(skill.entries)
    return ("█" * round(_BAR * share)).ljust(_BAR, "░") + f" {share:.0%}"


def _trend(skill: Skill) -> str:
    if skill.trend is None:
        return ""
    if abs(skill.trend) < _LEAST_CHANGE:
        return "steady"
    return "rising" if skill.trend > 0 else "falling"


def _when(skill: Skill, today: date) -> str:
    days = (skill.due - today).days
    if days <= 0:
        return "now"
    return "tomorrow" if days == 1 else f"in {days:,} days"

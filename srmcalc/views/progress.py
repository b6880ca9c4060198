"""Saved progress: accuracy by topic, the commonest mistakes, and what is due."""

from collections import Counter
from datetime import datetime

from srmcalc.document import Document, Heading, Table
from srmcalc.errors import counted
from srmcalc.exact.writing import Json
from srmcalc.practice.schedule import Skill, skills
from srmcalc.practice.store import Entry
from srmcalc.views.marks import mistakes_table

_BAR = 10


def progress_report(history: list[Entry], now: datetime) -> Document:
    if not history:
        return ["No questions answered yet. Start with: srmcalc quiz"]
    ranked = _by_need(history, now)
    rows = [
        [
            skill.topic,
            _bar(skill),
            f"{skill.right}/{len(skill.entries)}",
            _when(skill, now),
        ]
        for skill in ranked
    ]
    document: Document = [
        Heading(f"{counted(len(history), 'question')} answered"),
        Table(["topic", "accuracy", "right", "due"], rows),
    ]
    if mistakes := _mistakes(history):
        document += [Heading("Commonest mistakes"), mistakes_table(mistakes[:5])]
    due = [skill.topic for skill in ranked if skill.due <= now]
    return [*document, "", f"Due now: {', '.join(due)}." if due else "Nothing is due now."]


def progress_json(history: list[Entry], now: datetime) -> Json:
    topics = [
        {"topic": skill.topic, "answered": len(skill.entries), "right": skill.right}
        | {"level": skill.level, "due": skill.due.isoformat()}
        for skill in _by_need(history, now)
    ]
    return {"answered": len(history), "topics": topics, "mistakes": dict(_mistakes(history))}


def _by_need(history: list[Entry], now: datetime) -> list[Skill]:
    return sorted(skills(history).values(), key=lambda skill: -skill.need(now))


def _mistakes(history: list[Entry]) -> list[tuple[str, int]]:
    return Counter(name for entry in history for name in entry.mistakes).most_common()


def _bar(skill: Skill) -> str:
    share = skill.right / len(skill.entries)
    return ("█" * round(_BAR * share)).ljust(_BAR, "░") + f" {share:.0%}"


def _when(skill: Skill, now: datetime) -> str:
    days = round((skill.due - now).total_seconds() / 86_400)
    return "now" if skill.due <= now else f"in {counted(days, 'day')}" if days else "today"

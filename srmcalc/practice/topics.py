"""What a quiz is to be about: a topic for each question, with perhaps a level and a mistake."""

from dataclasses import dataclass

from srmcalc.caller import spelt
from srmcalc.errors import InputError, located
from srmcalc.files.fields import known_name
from srmcalc.kinds.registry import mistake_ids, topics
from srmcalc.losses.lookup import plain_name

DEFAULT_TOPICS = (
    "squared",
    "absolute",
    "logistic01",
    "logisticpm1",
    "boosting",
    "trees",
    "concepts",
)
SRM_TOPICS = ("squared", "boosting", "trees", "concepts")
SRM_MIX = SRM_TOPICS[1:]  # A lone residual is a subtraction, which the exam would not ask.
LEVELS = (1, 2, 3)


@dataclass(frozen=True)
class Wanted:
    topic: str
    level: int | None = None
    mistake: str = ""

    def __str__(self) -> str:
        return f"{self.topic}:{self.level or ''}:{self.mistake}".rstrip(":")


def read_slots(typed: list[str], srm: bool) -> list[Wanted]:
    """Each is `topic`, `topic:level` or `topic:level:mistake`; commas part several."""
    with located(spelt("topic")):
        slots = [_slot(text.strip()) for option in typed for text in option.split(",")]
        for slot in slots:
            if srm and slot.topic not in SRM_TOPICS:
                raise InputError(
                    f"{slot.topic} is not in the SRM reading. Leave out {spelt('srm')}."
                )
    return slots


def _slot(text: str) -> Wanted:
    topic, level, mistake = [*text.split(":", 2), "", ""][:3]
    if plain_name(topic) == "logistic":
        raise InputError("say which coding you mean: logistic01 or logisticpm1.")
    if level not in ("", *map(str, LEVELS)):
        raise InputError(f"a level is 1, 2 or 3, not {level}.")
    return Wanted(
        known_name(plain_name(topic), topics(), "topic", ""),
        int(level) if level else None,
        mistake and known_name(mistake, mistake_ids(), "mistake", ""),
    )

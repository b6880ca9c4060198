"""One question of a quiz or worksheet."""

from random import Random

from msgspec import Struct
from msgspec.structs import replace
from propcache.api import cached_property

from srmcalc.files.nodes import node_of, plain_data
from srmcalc.marking.examiner import Examiner
from srmcalc.marking.keys import Key
from srmcalc.practice.options import PLAIN, Wishes, options_for
from srmcalc.problems.problem import Problem, read_problem
from srmcalc.subjects.templates import Spec

_OF_ONE_SHOWING = (
    "id",
    "prompt",
    "question",
    "solution",
    "restate",
    "topic",
    "choices",
    "manner",
    "points",
)


def substance_of(spec: Spec) -> str:
    """The text of a question without its wording or options, by which repeats are found."""
    substance = {name: value for name, value in spec.items() if name not in _OF_ONE_SHOWING}
    if "parts" in substance:
        substance["parts"] = list(map(substance_of, substance["parts"]))
    return str(plain_data(node_of(substance, "")))


class Question(Struct, dict=True):
    spec: Spec
    level: int
    template: str = ""  # The name of its generator, if that can give it fresh numbers.
    written_by: str = ""  # The name of its generator in any case.

    @cached_property
    def examiner(self) -> Examiner:
        return Examiner(read_problem(node_of(self.spec, self.spec["id"]), ""))

    @property
    def problem(self) -> Problem:
        return self.examiner.problem

    @property
    def keys(self) -> list[Key]:
        return self.examiner.keys

    def with_options(self, random: Random, wishes: Wishes = PLAIN) -> "Question":
        """The question with options, for just one of its values. A tutor's own parts all stay."""
        if "parts" in self.spec:
            return self._with_options_in_each_part(random, wishes)
        if "choices" in self.spec:
            return self
        key = random.choice(self.keys)
        if len(options := options_for(key, random, wishes)) < 2:
            return self
        spec, (askable, item) = self.spec | {"choices": options}, key.asked
        if len(self.keys) == 1:
            lettered = replace(self, spec=spec)
            lettered.examiner = Examiner(
                self.problem.with_choices(node_of(options, self.problem.id))
            )
            return lettered
        spec.pop("question", None)  # It asked for them all.
        spec["ask"] = [askable.name]
        if len(self.problem.subject.values(askable)) > 1:
            spec["row"] = item + 1
        return replace(self, spec=spec)

    def _with_options_in_each_part(self, random: Random, wishes: Wishes) -> "Question":
        """The question with options in each part that asks for one value."""
        keys, parts = {key.box: key for key in self.keys}, []
        for written, part in zip(self.spec["parts"], self.problem.parts, strict=True):
            options = {}
            if len(part.boxes) == 1 and not part.choices:
                options = options_for(keys[part.boxes[0]], random, wishes)
            parts.append(written | {"choices": options} if len(options) > 1 else written)
        return replace(self, spec=self.spec | {"parts": parts})

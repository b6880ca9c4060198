"""What makes a question the same question, so that an answer belongs to one version of it.

Its numbers and settings must be the same. Its names and its wording may have been mended.
"""

import json
import re
from difflib import get_close_matches
from functools import lru_cache
from hashlib import sha256
from typing import Any, NamedTuple

from srmcalc.files.fields import folded_level, folded_name
from srmcalc.marking.keys import keys_of
from srmcalc.problems.choices import LETTERS, in_signs
from srmcalc.problems.problem import Problem
from srmcalc.subjects.templates import Spec

# Keys that change no answer.
WORDING = {"prompt", "question", "solution", "restate", "manner"}
WORDING |= {"points", "tolerance", "follow_through"}
NESTED_WORDING = {"parts": WORDING, "statements": {"text", "reason", "source", "hint"}}
_NOT_SHOWN = {"id", "library_version"}

_FIELDS_WITH_NAMES = {
    *("data", "test", "predict", "record", "x", "y", "column", "tree", "trees", "choices"),
    *("target", "features", "text", "positive", "weight", "exposure", "folds"),
    *("classes", "predictions", "importance"),
}
# Words in those keys that are no name of the tutor's.
_OWN_WORDS = "if|then|else|in|and|or|only|none|all|true|false|up|down|e|log|ln|exp|sqrt"
_OWN_WORD = rf"(?:{_OWN_WORDS}|(?-i:[IV]{{1,3}}))(?![^\W\d])"
_WORD_OF_A_NAME = rf"(?!{_OWN_WORD})[^\W\d]\w*"
_NAME = re.compile(rf"(?<![\w.]){_WORD_OF_A_NAME}(?:[ -]{_WORD_OF_A_NAME})*", re.IGNORECASE)

_NUMBER = re.compile(r"(?:(?<!\w)-)?\d+(?:[.,/]\d+)*")

_SHORTEST_KEYWORD = 4
_SHARE_OF_KEYWORDS = 0.7  # A mended sentence keeps this share of them, however they are spelt.
_LIKENESS_OF_A_TYPO = 0.7
_LONGEST_WORDING = 400


class Fingerprint(NamedTuple):
    """What identifies a question, as a student sees it. It holds nothing of the key."""

    outline: str  # A digest of its numbers and settings, with each name as its place in `names`.
    names: list[str]  # Of its columns, levels and classes.
    statements: list[str]
    essays: list[str]  # The questions that srmcalc does not work out.

    @property
    def words(self) -> list[str]:
        """The wording of its statements and essays, which have no numbers to identify them."""
        return [*self.statements, *self.essays]

    def is_surely(self, later: "Fingerprint") -> bool:
        """Whether two fingerprints are of the same question, when there are no keys to compare.

        One word can change a statement's truth, so only its spelling may differ.
        """
        pairs = map(_differ_only_in_spelling, self.statements, later.statements)
        return self.may_be_mended_to(later) and all(pairs)

    def may_be_mended_to(self, later: "Fingerprint") -> bool:
        if self.outline != later.outline or len(self.names) != len(later.names):
            return False
        renamed = (new for old, new in zip(self.names, later.names, strict=True) if old != new)
        # With two names swapped, an answer that gives one would mean the other.
        if not set(self.names).isdisjoint(renamed) or len(self.words) != len(later.words):
            return False
        return all(map(_say_the_same, self.words, later.words))


@lru_cache(4_096)
def fingerprint_of(problem: Problem) -> Fingerprint:
    return fingerprint_in(problem.students_copy)


def fingerprint_in(spec: Spec) -> Fingerprint:
    names: dict[str, int] = {}
    numbers = _with_names_numbered(without_wording(spec, _NOT_SHOWN | {"topic"}), names)
    return Fingerprint(_digest(numbers), list(names), *_words_of(spec))


def first_version(problem: Problem, homework: str) -> str:
    """The code for a question as it is first handed out. It keeps it through any mending."""
    return _digest([homework, fingerprint_of(problem)])


@lru_cache(4_096)
def version_in_0_3_0(problem: Problem) -> str:
    """The code that 0.3.0 gave a question, which took no account of its homework or its words."""
    return _digest(without_wording(problem.students_copy, _NOT_SHOWN))


def new_homework(title: str, source: str, problems: list[Problem]) -> str:
    """The code for a homework. The same source gives the same, so a lost folder can be remade."""
    return _digest([title, source, [[one.id, fingerprint_of(one)] for one in problems]])


def is_a_mend(earlier: Problem, later: Problem) -> bool:
    """Whether a problem is the same question with the same key, whatever its wording."""
    if earlier.tutors_copy == later.tutors_copy:
        return True
    is_the_same = fingerprint_of(earlier).may_be_mended_to(fingerprint_of(later))
    return is_the_same and _keys(earlier) == _keys(later)


def without_wording(spec: Spec, ignored: set[str], wording: set[str] = WORDING) -> Spec:
    """A problem without its wording. Options are listed, whether or not they were lettered."""
    substance = {
        folded_name(name): one
        for name, one in spec.items()
        if folded_name(name) not in ignored | wording
    }
    for name in (name for name in NESTED_WORDING if isinstance(substance.get(name), list)):
        inner = (one for one in substance[name] if isinstance(one, dict))
        substance[name] = [
            without_wording(one, ignored - {"id"}, NESTED_WORDING[name]) for one in inner
        ]
    if isinstance(substance.get("choices"), dict) and set(substance["choices"]) <= set(LETTERS):
        substance["choices"] = list(substance["choices"].values())
    return substance


def _with_names_numbered(spec: Spec, names: dict[str, int]) -> Spec:
    """Replace each name in a problem by its number in `names`, adding any that are new."""
    numbered: Spec = {}
    for name, value in sorted(spec.items()):
        if name == "parts" and isinstance(value, list):
            numbered[name] = [_with_names_numbered(part, names) for part in value]
        elif name == "choices" and isinstance(value, list):
            numbered[name] = [in_signs(str(one)) or _numbered(one, names) for one in value]
        else:
            numbered[name] = _numbered(value, names) if name in _FIELDS_WITH_NAMES else value
    return numbered


def _numbered(data: Any, names: dict[str, int]) -> Any:
    if isinstance(data, dict):
        return [_numbered([field_name, value], names) for field_name, value in data.items()]
    if isinstance(data, list):
        return [_numbered(item, names) for item in data]
    text = _NAME.sub(lambda name: f"<{names.setdefault(folded_level(name[0]), len(names))}>", data)
    return "".join(text.split())


def _keys(problem: Problem) -> list[object]:
    """A problem's keys in a form to compare, with any names in them replaced by numbers."""
    names = {name: place for place, name in enumerate(fingerprint_of(problem).names)}
    return [
        key.answer if key.part.choices else _numbered(str(key.outline), names)
        for key in keys_of(problem)
    ]


def _words_of(spec: Spec) -> tuple[list[str], list[str]]:
    fields = {folded_name(name): value for name, value in spec.items()}
    statements, parts = (_mappings_in(fields.get(name)) for name in ("statements", "parts"))
    texts = [one.get("text", "") for one in statements]
    if "key" in fields:
        parts = [{"key": fields["key"], "prompt": fields.get("question", "")}]
    essays = [part.get("prompt", "") for part in parts if "ask" not in part]
    story = fields.get("prompt", "")
    if parts and len(essays) == len(parts):  # Then the story may be all that says what is asked.
        essays[0] = f"{story} {essays[0]}"
    if any("key" in part for part in parts):  # Its numbers may stand nowhere but in its words.
        essays.append(" ".join(_NUMBER.findall(" ".join([str(story), *map(str, essays)]))))
    return list(map(_shortened, texts)), list(map(_shortened, essays))


def _shortened(text: object) -> str:
    return " ".join(str(text).split())[-_LONGEST_WORDING:]


def _differ_only_in_spelling(earlier: str, later: str) -> bool:
    """Whether two texts match word for word, but for misspellings that keep each word's start."""
    words = [re.findall(r"\w+", text.casefold()) for text in (earlier, later)]
    return len(words[0]) == len(words[1]) and all(
        old == new or (old[0] == new[0] and get_close_matches(old, [new], 1, _LIKENESS_OF_A_TYPO))
        for old, new in zip(*words, strict=True)
    )


def _mappings_in(data: Any) -> list[Spec]:
    items = data if isinstance(data, list) else [data]
    return [{folded_name(k): v for k, v in one.items()} for one in items if isinstance(one, dict)]


def _say_the_same(earlier: str, later: str) -> bool:
    """Whether two texts have the same numbers, and the shorter has most of its keywords in both."""
    numbers = [_NUMBER.findall(text) for text in (earlier, later)]
    if numbers[0] != numbers[1] and len(numbers[0]) == len(numbers[1]):
        return False
    words = (set(re.findall(r"[^\W\d]+", text.casefold())) for text in (earlier, later))
    shorter, longer = sorted(words, key=len)
    keywords = {word for word in shorter if len(word) >= _SHORTEST_KEYWORD} or shorter
    kept = [word for word in keywords if get_close_matches(word, longer, 1, _LIKENESS_OF_A_TYPO)]
    return len(kept) >= _SHARE_OF_KEYWORDS * len(keywords)


def _digest(data: object) -> str:
    return sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:8]

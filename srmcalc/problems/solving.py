"""From a problem's fields to its subject. Options, files and keywords all come this way."""

from collections.abc import Mapping
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from srmcalc.caller import spelt
from srmcalc.errors import InputError, located
from srmcalc.files.fields import Field, Fields, choice, folded_name, known_name
from srmcalc.files.nodes import Node
from srmcalc.kinds import registry
from srmcalc.problems.one_of import first_draw
from srmcalc.subjects.subject import Kind, Subject

PART_FIELDS = ("prompt", "ask", "row", "points", "tolerance", "choices", "key", "solution")
COMPARISON_FIELDS = ("rank", "least", "claims")
_COMMON_FIELDS: tuple[str, ...] = ("id", "kind", *PART_FIELDS, "parts", "answer", "follow_through")
_COMMON_FIELDS += ("manner", "question", "restate", *COMPARISON_FIELDS)


_MANNER = Field("manner", choice(("plain", "exam")))


class Solved(NamedTuple):
    fields: Fields
    subject: Subject
    drawn: Mapping[str, Node]  # Its fields as drawn, with any `let` and names still in them.
    pattern: Node | None  # As it was written, if its numbers can vary.


def solved(written: Node) -> Solved:
    """Read a problem's fields, and solve its subject. Options and keywords get their defaults."""
    with located(written.where):
        drawn = first_draw(written)
        node = _without_names(drawn)
        kind, names = _kind(node)
        fields = Fields.from_node(node, names)
        if not node.where:
            defaults = {
                one.name: Node(one.default, spelt(one.name)) for one in kind.fields if one.default
            }
            fields = Fields({**defaults, **fields.nodes})
        subject = kind.read(_with_every_ask(fields))
        subject.is_exam_style = fields.get(_MANNER, "plain") == "exam"
        if subject.is_exam_style:
            subject.style = subject.style.as_in_the_exam
        as_drawn = Fields.from_node(drawn, (*names, "let")).nodes
        return Solved(fields, subject, as_drawn, None if drawn is written else written)


def _without_names(problem: Node) -> Node:
    if "let" not in map(folded_name, problem.mapping):
        return problem
    from srmcalc.problems.substitution import with_names_replaced  # A calculator starts sooner.

    return with_names_replaced(problem)


def _kind(node: Node) -> tuple[Kind, list[str]]:
    """Find a problem's kind and the names of its fields, and refuse any other field."""
    entries = {folded_name(field_name): value for field_name, value in node.mapping.items()}
    if named := entries.get("kind"):
        name = known_name(named.text, registry.KINDS, "kind", named.where)
    elif {"parts", "key"} & set(entries) and set(entries) <= set(_COMMON_FIELDS):
        name = "essay"
    else:
        name = registry.kind_with(entries)
    if _strays(node, name) and not named:  # One stray key may have suggested the wrong kind.
        name = min([name, *registry.KINDS], key=lambda other: len(_strays(node, other)))
    for stray in _strays(node, name):
        raise InputError(_about_a_stray(stray, name, node), node.mapping[stray].where)
    return registry.kind_named(name), _field_names(name)


@lru_cache(maxsize=100)
def _field_names(kind: str) -> list[str]:
    return [*_COMMON_FIELDS, *(field.name for field in registry.kind_named(kind).fields)]


def _strays(node: Node, kind: str) -> list[str]:
    return [name for name in node.mapping if folded_name(name) not in _folded_field_names(kind)]


@lru_cache(maxsize=100)
def _folded_field_names(kind: str) -> set[str]:
    return set(map(folded_name, _field_names(kind)))


def _about_a_stray(name: str, kind: str, node: Node) -> str:
    """Say why a field is refused: it is another kind's, is misspelt, or has lost its comma."""
    owners = [other for other in registry.KINDS if name not in _strays(node, other)]
    if owners:
        clashes = [one for one in _strays(node, owners[0]) if one != "kind"]
        clash = f", which have no {clashes[0]}" if clashes else ""
        belongs = f"{name} is a key of {' and '.join(owners)} problems{clash}"
        return f"{belongs}, and not of {kind} problems. Remove what does not belong."
    if nearest := get_close_matches(name.lower()[:100], [*_field_names(kind), "let"], n=1):
        return f"unknown key {name!r}. Did you mean {nearest[0]}?"
    if not node.mapping[name].content:
        return f"unknown key {name!r}. Inside {{ }}, put quotes round a value that holds a comma."
    command = registry.KINDS[kind].command
    advice = f" Its keys are the options that `srmcalc {command} --help` lists." if command else ""
    return f"unknown key {name!r} in this {kind} problem.{advice}"


def _with_every_ask(fields: Fields) -> Fields:
    """The fields with all the parts' asks under `ask`, as a kind's needs may depend on them."""
    if "parts" not in fields or not isinstance(fields["parts"].content, list):
        return fields
    parts = (Fields.from_node(node, PART_FIELDS) for node in fields["parts"].items)
    asks = [item for part in parts if "ask" in part for item in part["ask"].items]
    return replace(fields, nodes={**fields.nodes, "ask": Node(asks, fields["parts"].where)})

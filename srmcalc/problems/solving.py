"""From a problem's keys to its subject. Options, problem files and keywords all come this way."""

from dataclasses import replace
from typing import NamedTuple

from srmcalc.caller import spelt
from srmcalc.errors import located
from srmcalc.files.fields import Fields, Node, known_name, plain_key
from srmcalc.kinds import registry
from srmcalc.kinds.subject import Kind, Subject
from srmcalc.problems.one_of import first_draw

PART_KEYS = ("prompt", "ask", "row", "points", "tolerance", "choices")
_COMMON_KEYS = ("id", "kind", *PART_KEYS, "parts", "answer", "follow_through", "manner")


class Solved(NamedTuple):
    fields: Fields
    subject: Subject
    pattern: Node | None  # As it was written, if its numbers can vary.


def solved(written: Node) -> Solved:
    """Read a problem's keys, and solve its subject. Options and keywords get their defaults."""
    with located(written.where):
        node = first_draw(written)
        kind = _kind(node)
        fields = Fields.from_node(node, (*_COMMON_KEYS, *(field.key for field in kind.fields)))
        if not node.where:
            defaults = {
                one.key: Node(one.default, spelt(one.key)) for one in kind.fields if one.default
            }
            fields = Fields({**defaults, **fields.nodes})
        subject = kind.read(_with_every_ask(fields))
        subject.is_exam_style = fields.choice("manner", ("plain", "exam"), "plain") == "exam"
        return Solved(fields, subject, None if node is written else written)


def _kind(node: Node) -> Kind:
    entries = {plain_key(key): value for key, value in node.mapping.items()}
    if named := entries.get("kind"):
        return registry.kind_named(known_name(named.text, registry.KINDS, "kind", named.where))
    if "parts" in entries and set(entries) <= set(_COMMON_KEYS):
        return registry.kind_named("essay")
    return registry.kind_with(entries)


def _with_every_ask(fields: Fields) -> Fields:
    """The fields with all the parts' asks under `ask`, as a kind's needs may depend on them."""
    if "parts" not in fields or not isinstance(fields["parts"].content, list):
        return fields
    parts = (Fields.from_node(node, PART_KEYS) for node in fields["parts"].items)
    asks = [item for part in parts if "ask" in part for item in part["ask"].items]
    return replace(fields, nodes={**fields.nodes, "ask": Node(asks, fields["parts"].where)})

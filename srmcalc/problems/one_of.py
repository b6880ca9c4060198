"""`{one_of: [...]}` stands in a problem for any one of the values listed."""

from collections.abc import Callable
from dataclasses import replace

from srmcalc.errors import InputError
from srmcalc.files.fields import plain_key
from srmcalc.files.nodes import Node

ONE_OF = "one_of"


def drawn(node: Node, pick: Callable[[Node, int], int] = lambda listed, count: 0) -> Node:
    """With each list replaced by the value that `pick` gives the place of. By default, the first.

    A node that holds no such list comes back itself, and not as a copy.
    """
    content = node.content
    if isinstance(content, str):
        return node
    if isinstance(content, list):
        items = [drawn(item, pick) for item in content]
        return node if _are_the_same(items, content) else replace(node, content=items)
    if ONE_OF in map(plain_key, content):
        values = _values(node)
        return drawn(values[pick(node, len(values))], pick)
    entries = {key: drawn(value, pick) for key, value in content.items()}
    is_unchanged = _are_the_same(list(entries.values()), list(content.values()))
    return node if is_unchanged else replace(node, content=entries)


def _values(node: Node) -> list[Node]:
    listed, *others = node.mapping.values()
    if others or not isinstance(listed.content, list) or not listed.items:
        raise InputError("write its values as a list, as in {one_of: [2, 3, 5]}.", node.where)
    return listed.items


def _are_the_same(some: list[Node], others: list[Node]) -> bool:
    return all(one is other for one, other in zip(some, others, strict=True))

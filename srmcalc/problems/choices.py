"""Lettered options. Which one is right is computed, like any other key."""

from collections.abc import Callable
from dataclasses import dataclass
from string import ascii_uppercase

from srmcalc.errors import InputError, located
from srmcalc.exact.closeness import Target
from srmcalc.exact.measure import Value
from srmcalc.exact.reader import read
from srmcalc.files.nodes import Node

LETTERS = ascii_uppercase[:8]  # It stops short of I, which is a statement's numeral.


@dataclass(frozen=True)
class Choices:
    options: dict[str, str]
    right: str


def option_nodes(node: Node) -> list[Node]:
    """Options come as a list, or under their letters."""
    nodes = list(node.mapping.values()) if isinstance(node.content, dict) else node.items
    if not 2 <= len(nodes) <= len(LETTERS):
        raise InputError(f"give from 2 to {len(LETTERS)} choices.", node.where)
    if isinstance(node.content, dict) and "".join(node.content).upper() != LETTERS[: len(nodes)]:
        raise InputError("letter the choices A, B, C and so on, in order.", node.where)
    return nodes


def lettered(
    options: list[str], key: Value | str, where: str, plainly: Callable[[str], str]
) -> Choices:
    by_letter = dict(zip(LETTERS, options, strict=False))
    with located(where):
        right = [
            letter for letter, text in by_letter.items() if is_right_option(plainly(text), key)
        ]
        if len(right) != 1:
            found = f"{' and '.join(right)} are" if right else "none is"
            raise InputError(f"exactly one choice must be right, but {found}. Correct them.")
    return Choices(by_letter, right[0])


def is_right_option(text: str, key: Value | str) -> bool:
    return text.lower() == key.lower() if isinstance(key, str) else Target(key).matches(read(text))

"""Cost-complexity pruning, by the weakest link.

A subtree T costs its error plus α|T|. Collapsing a node to a leaf adds some error and saves some
leaves, and pays once α reaches their ratio. The node with the least ratio is the weakest link.
"""

import heapq
from collections.abc import Iterator, Mapping
from typing import Any

from srmcalc.trees.tree import Tree

Costs = Mapping[Tree, Any]  # Each node's error as a leaf, in fractions or in floats.


class Branches:
    """The error and the number of leaves below each node, as its tree is cut back."""

    def __init__(self, tree: Tree, costs: Costs):
        self.costs, self.nodes = costs, [node for node, _ in tree.nodes()]
        self.parents = {child: node for node in self.nodes for child in node.children}
        self.errors: dict[Tree, Any] = {}
        self.sizes: dict[Tree, int] = {}
        self._gone: set[Tree] = set()
        for node in reversed(self.nodes):
            if node.split:
                self._add_up(node)
            else:
                self._make_a_leaf(node)

    def is_a_link(self, node: Tree) -> bool:
        return self.sizes[node] > 1 and node not in self._gone

    def strength(self, node: Tree) -> Any:
        return (self.costs[node] - self.errors[node]) / (self.sizes[node] - 1)

    def collapse(self, node: Tree) -> None:
        below = list(node.children)
        while below:
            if (one := below.pop()) not in self._gone:
                self._gone.add(one)
                below += one.children
        self._make_a_leaf(node)
        while node in self.parents:
            node = self.parents[node]
            self._add_up(node)

    def _make_a_leaf(self, node: Tree) -> None:
        self.errors[node], self.sizes[node] = self.costs[node], 1

    def _add_up(self, node: Tree) -> None:
        self.errors[node] = sum(self.errors[child] for child in node.children)
        self.sizes[node] = sum(self.sizes[child] for child in node.children)


def weakest_links(tree: Tree, costs: Costs, tolerance: Any) -> list[list[Tree]]:
    """The nodes that are collapsed at each step, down to the root. Equal links go together."""
    branches = Branches(tree, costs)
    links = [(branches.strength(n), place, n) for place, n in enumerate(branches.nodes) if n.split]
    heapq.heapify(links)
    steps: list[list[Tree]] = []
    alpha = None
    while links:
        queued, place, node = heapq.heappop(links)
        if not branches.is_a_link(node):
            continue
        # A collapse can only strengthen the links above it, so they are queued again when met.
        if (strength := branches.strength(node)) > queued:
            heapq.heappush(links, (strength, place, node))
            continue
        if alpha is None or strength - alpha > tolerance * (abs(alpha) + costs[node] / 1000):
            alpha = strength
            steps.append([])
        steps[-1].append(node)
        branches.collapse(node)
    return steps


def along(tree: Tree, steps: list[list[Tree]], costs: Costs) -> Iterator[tuple[int, Any]]:
    """The number of leaves and the error of the whole tree, and after each cut."""
    branches = Branches(tree, costs)
    for nodes in [[], *steps]:
        for node in nodes:
            branches.collapse(node)
        yield branches.sizes[tree], branches.errors[tree]


def subtree(tree: Tree, steps: list[list[Tree]]) -> Tree:
    collapsed = {node for nodes in steps for node in nodes}
    return tree.rebuilt(lambda node: None if node in collapsed else node.split)

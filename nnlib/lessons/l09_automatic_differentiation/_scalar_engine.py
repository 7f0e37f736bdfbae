"""The engine that the reader builds. The lesson uses these parts in place of unfinished ones."""

from collections.abc import Sequence

import numpy as np


class Node:
    """A number, with a (source, local derivative) link for each input that it was made from."""

    def __init__(self, value: float, links: Sequence[tuple[Node, float]] = ()) -> None:
        self.value = value
        self.links = links
        self.grad = 0.0

    def __add__(self, other: Node) -> Node:
        return Node(self.value + other.value, [(self, 1.0), (other, 1.0)])

    def __sub__(self, other: Node) -> Node:
        return Node(self.value - other.value, [(self, 1.0), (other, -1.0)])

    def __mul__(self, other: Node) -> Node:
        return Node(self.value * other.value, [(self, other.value), (other, self.value)])

    def tanh(self) -> Node:
        a = np.tanh(self.value)
        return Node(a, [(self, 1 - a**2)])


def topological_order(output: Node) -> list[Node]:
    order: list[Node] = []
    seen: set[Node] = set()

    def visit(node: Node) -> None:
        if node not in seen:
            seen.add(node)
            for source, _ in node.links:
                visit(source)
            order.append(node)

    visit(output)
    return order


def backward(output: Node) -> None:
    order = topological_order(output)
    for node in order:
        node.grad = 0.0
    output.grad = 1.0
    for node in reversed(order):
        for source, slope in node.links:
            source.grad += node.grad * slope

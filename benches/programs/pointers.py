from __future__ import annotations

from dataclasses import dataclass


@dataclass(slots=True)
class Link:
    value: int
    next: Link | None


@dataclass(slots=True)
class Node:
    key: int
    times: int = 1
    left: Node | None = None
    right: Node | None = None


def place(link: Link | None, x: int) -> Link:
    if link is None or link.value >= x:
        return Link(x, link)
    link.next = place(link.next, x)
    return link


def note(node: Node | None, key: int) -> Node:
    if node is None:
        return Node(key)
    if key < node.key:
        node.left = note(node.left, key)
    elif key > node.key:
        node.right = note(node.right, key)
    else:
        node.times += 1
    return node


def leaves(node: Node | None) -> int:
    if node is None:
        return 0
    if node.left is None and node.right is None:
        return node.times
    return leaves(node.left) + leaves(node.right)


def main() -> None:
    x, total = 1, 0
    for _ in range(40):
        first: Link | None = None
        tree: Node | None = None
        for i in range(1, 5001):
            x = x * 48271 % 2147483647
            tree = note(tree, x % 8000)
            if i <= 500:
                first = place(first, x % 1000)
        total += leaves(tree)
        while first is not None:
            total = (total * 3 + first.value) % 1000003
            first = first.next
    print(total)


main()

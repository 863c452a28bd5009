from __future__ import annotations

from dataclasses import dataclass


@dataclass(slots=True)
class Ball:
    x: int
    y: int
    vx: int
    vy: int


@dataclass(slots=True)
class Node:
    key: int
    left: Node | None = None
    right: Node | None = None


def advance(b: Ball) -> None:
    b.x += b.vx
    b.y += b.vy
    if b.x < 0 or b.x > 1000:
        b.vx = -b.vx
    if b.y < 0 or b.y > 1000:
        b.vy = -b.vy


def inserted(a: Node | None, key: int) -> Node:
    if a is None:
        a = Node(key)
    elif key < a.key:
        a.left = inserted(a.left, key)
    else:
        a.right = inserted(a.right, key)
    return a


def height(a: Node | None) -> int:
    return 0 if a is None else 1 + max(height(a.left), height(a.right))


def main() -> None:
    balls = [Ball(i, 1000 - i, i % 7 + 1, i % 5 + 1) for i in range(1, 1001)]
    for _ in range(2000):
        for ball in balls:
            advance(ball)
    tree, x = None, 1
    for _ in range(100000):
        x = x * 48271 % 2147483647
        tree = inserted(tree, x)
    print(balls[499].x, balls[76].y, height(tree))


main()

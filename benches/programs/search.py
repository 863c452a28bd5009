def shortest(tour: list[int], n: int, gone: int) -> int:
    last = tour[-1]
    if len(tour) == n:
        return gone
    best = 1000000
    for town in range(1, n + 1):
        if town not in tour:
            best = min(best, shortest(tour + [town], n, gone + (town * last * 7) % 23))
    return best


def split(rest: int, largest: int, parts: list[int], found: list[list[int]]) -> None:
    if rest == 0:
        found.append(parts[:])
        return
    for part in range(1, min(rest, largest) + 1):
        parts.append(part)
        split(rest - part, part, parts, found)
        parts.pop()


partitions: list[list[int]] = []
split(45, 45, [], partitions)
print(shortest([1], 10, 0), len(partitions), len(partitions[4999]))

from collections import deque

N = 300
JUMPS = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]


def main() -> None:
    distance, waiting, total = {(1, 1): 0}, deque([(1, 1)]), 0
    while waiting:
        x, y = waiting.popleft()
        d = distance[x, y]
        total += d
        for dx, dy in JUMPS:
            u, v = x + dx, y + dy
            if 1 <= u <= N and 1 <= v <= N and (u, v) not in distance:
                distance[u, v] = d + 1
                waiting.append((u, v))
    print(total, distance[N, N])


main()

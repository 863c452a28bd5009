LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def aligned(grid: list[int], player: int) -> bool:
    for a, b, c in LINES:
        if grid[a] == player and grid[b] == player and grid[c] == player:
            return True
    return False


def value(grid: list[int], player: int, free: int) -> int:
    if aligned(grid, 3 - player):
        return -1
    if free == 0:
        return 0
    best = -1
    for c in range(9):
        if grid[c] == 0:
            grid[c] = player
            v = -value(grid, 3 - player, free - 1)
            grid[c] = 0
            if v > best:  # noqa: PLR1730
                best = v
    return best


def queens(row: int, n: int, columns: list[bool], rising: list[bool], falling: list[bool]) -> int:
    if row > n:
        return 1
    total = 0
    for c in range(1, n + 1):
        if not columns[c] and not rising[row + c] and not falling[row - c + n]:
            columns[c] = rising[row + c] = falling[row - c + n] = True
            total += queens(row + 1, n, columns, rising, falling)
            columns[c] = rising[row + c] = falling[row - c + n] = False
    return total


print(value([0] * 9, 1, 9), queens(1, 11, [False] * 23, [False] * 23, [False] * 23))

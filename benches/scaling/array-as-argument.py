import sys


def cell(t: list[int], i: int) -> int:
    return t[i]


def main(n: int) -> None:
    t, total = [1] * n, 0
    for i in range(n):
        total += cell(t, i)
    print(total)


main(int(sys.argv[1]))

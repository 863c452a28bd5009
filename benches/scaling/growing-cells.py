import sys


def main(n: int) -> None:
    buckets: list[list[int]] = [[] for _ in range(10)]
    for i in range(1, n + 1):
        buckets[i % 10] += [i]
    print(len(buckets[3]))


main(int(sys.argv[1]))

import sys


class Ring:
    def __init__(self, value: int) -> None:
        self.value, self.next = value, self


def main(n: int) -> None:
    total = 0
    for i in range(1, n + 1):
        total += Ring(i).next.value
    print(total)


main(int(sys.argv[1]))

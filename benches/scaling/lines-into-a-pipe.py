import sys


def main(n: int) -> None:
    for i in range(1, n + 1):
        print("ligne", i)


main(int(sys.argv[1]))

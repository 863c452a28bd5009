import sys


def main(n: int) -> None:
    s = ""
    for _ in range(n):
        s += "é"
    print(len(s))


main(int(sys.argv[1]))

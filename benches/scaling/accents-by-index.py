import sys


def main(n: int) -> None:
    s, total = "été à" * (n // 5), 0
    for i in range(n):
        if s[i] == "é":
            total += 1
    print(total)


main(int(sys.argv[1]))

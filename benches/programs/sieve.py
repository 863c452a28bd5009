def main() -> None:
    n = 1000000
    total = [0] * (n + 1)
    for d in range(1, n + 1):
        for m in range(2 * d, n + 1, d):
            total[m] += d
    abundant = 0
    for d in range(1, n + 1):
        if total[d] > d:
            abundant += 1
    print(abundant)


main()

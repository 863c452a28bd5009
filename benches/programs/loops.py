def main() -> None:
    total = 0
    for i in range(1, 1501):
        for j in range(1, 1501):
            a, b = i, j
            while b != 0:
                a, b = b, a % b
            total = (total * 3 + a) % 1000003
    print(total)


main()

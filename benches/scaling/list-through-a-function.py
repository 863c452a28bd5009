import sys


def with_item(items: list[int], item: int) -> list[int]:
    items.append(item)
    return items


def main(n: int) -> None:
    numbers: list[int] = []
    for i in range(1, n + 1):
        numbers = with_item(numbers, i)
    print(len(numbers))


main(int(sys.argv[1]))

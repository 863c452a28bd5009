def quick(t: list[int], first: int, last: int) -> None:
    if first >= last:
        return
    pivot, i, j = t[(first + last) // 2], first, last
    while i <= j:
        while t[i] < pivot:
            i += 1
        while t[j] > pivot:
            j -= 1
        if i <= j:
            t[i], t[j] = t[j], t[i]
            i += 1
            j -= 1
    quick(t, first, j)
    quick(t, i, last)


def insertion(t: list[int]) -> None:
    for i in range(1, len(t)):
        j = i
        while j > 0 and t[j - 1] > t[j]:
            t[j - 1], t[j] = t[j], t[j - 1]
            j -= 1


def shuffled(n: int) -> list[int]:
    t, x = [], 1
    for _ in range(n):
        x = x * 48271 % 2147483647
        t.append(x)
    return t


large, small = shuffled(400000), shuffled(3000)
quick(large, 0, 399999)
insertion(small)
print(large[0], large[199999], small[1499])

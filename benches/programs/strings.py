def main() -> None:
    s = "1"
    for _ in range(48):
        parts, i = [], 0
        while i < len(s):
            c, n = s[i], 1
            while i + n < len(s) and s[i + n] == c:
                n += 1
            parts.append(str(n) + c)
            i += n
        s = "".join(parts)
    counts: dict[str, int] = {}
    for i in range(len(s) - 5):
        word = s[i : i + 6]
        counts[word] = counts.get(word, 0) + 1
    print(len(s), counts["131221"])


main()

import math


def main() -> None:
    n = 250
    a = [[(i + j) / n for j in range(1, n + 1)] for i in range(1, n + 1)]
    b = [[(i - j) / n for j in range(1, n + 1)] for i in range(1, n + 1)]
    c = [[0.0] * n for _ in range(n)]
    for i in range(n):
        for j in range(n):
            s = 0.0
            for k in range(n):
                s += a[i][k] * b[k][j]
            c[i][j] = s
    rounds = 0
    for i in range(1, n + 1):
        for j in range(1, n + 1):
            cx, cy, x, y, k = 2.5 * i / n - 2, 2.5 * j / n - 1.25, 0.0, 0.0, 0
            while k < 150 and x * x + y * y <= 4:
                x, y = x * x - y * y + cx, 2 * x * y + cy
                k += 1
            rounds += k
    print(math.floor(c[n - 1][6] * 1000), rounds)


main()

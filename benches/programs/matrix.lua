local N, a, b, c, rounds = 250, {}, {}, {}, 0
for i = 1, N do
  a[i], b[i], c[i] = {}, {}, {}
  for j = 1, N do
    a[i][j] = (i + j) / N
    b[i][j] = (i - j) / N
  end
end
for i = 1, N do
  for j = 1, N do
    local s = 0.0
    for k = 1, N do s = s + a[i][k] * b[k][j] end
    c[i][j] = s
  end
end
for i = 1, N do
  for j = 1, N do
    local cx, cy, x, y, k = 2.5 * i / N - 2, 2.5 * j / N - 1.25, 0.0, 0.0, 0
    while k < 150 and x * x + y * y <= 4 do
      x, y = x * x - y * y + cx, 2 * x * y + cy
      k = k + 1
    end
    rounds = rounds + k
  end
end
print(math.floor(c[N][7] * 1000), rounds)

local N <const> = 200
local m = {}
for i = 1, N do
  m[i] = {}
  for j = 1, N do m[i][j] = i * N + j end
end
for round = 1, 301 do
  for i = 1, N do
    for j = i + 1, N do m[i][j], m[j][i] = m[j][i], m[i][j] end
  end
end
print(m[3][150])

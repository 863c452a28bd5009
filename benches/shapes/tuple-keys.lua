local visits, count, x, y, g = {}, 0, 0, 0, 1
for i = 1, 2000000 do
  g = g * 48271 % 2147483647
  x = (x + g % 3 - 1) % 300
  y = (y + g // 3 % 3 - 1) % 300
  if visits[x * 1000 + y] then
    visits[x * 1000 + y] = visits[x * 1000 + y] + 1
  else
    visits[x * 1000 + y] = 1
    count = count + 1
  end
end
print(count, visits[x * 1000 + y])

local total = 0
for i = 1, 1500 do
  for j = 1, 1500 do
    local a, b = i, j
    while b ~= 0 do
      local r = a % b
      a = b
      b = r
    end
    total = (total * 3 + a) % 1000003
  end
end
print(total)

local total = 0
for round = 1, 40 do
  local t = {}
  for i = 1, 200000 do t[i] = i + round end
  total = total + t[#t]
end
print(total)

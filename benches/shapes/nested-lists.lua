local function plant(a, x)
  if #a == 0 then
    a[1], a[2], a[3] = x, {}, {}
  elseif x < a[1] then
    plant(a[2], x)
  else
    plant(a[3], x)
  end
end
local function height(a)
  if #a == 0 then return 0 end
  return 1 + math.max(height(a[2]), height(a[3]))
end
local total, x = 0, 1
for round = 1, 30 do
  local tree = {}
  for i = 1, 5000 do
    x = x * 48271 % 2147483647
    plant(tree, x)
  end
  total = total + height(tree)
end
print(total)

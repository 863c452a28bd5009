local function note(a, x)
  if a == nil then a = { times = 0, children = {} } end
  if x == 0 then
    a.times = a.times + 1
  else
    local k = x % 4 + 1
    a.children[k] = note(a.children[k], x // 4)
  end
  return a
end
local tree, x = nil, 1
for i = 1, 400000 do
  x = x * 48271 % 2147483647
  tree = note(tree, x % 20000)
end
print(tree.children[2].children[3].times)

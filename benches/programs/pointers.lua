local function place(l, x)
  if not l or l.value >= x then return {value = x, next = l} end
  l.next = place(l.next, x)
  return l
end
local function note(a, key)
  if not a then return {key = key, times = 1} end
  if key < a.key then a.left = note(a.left, key)
  elseif key > a.key then a.right = note(a.right, key)
  else a.times = a.times + 1 end
  return a
end
local function leaves(a)
  if not a then return 0 end
  if not a.left and not a.right then return a.times end
  return leaves(a.left) + leaves(a.right)
end
local x, total = 1, 0
for _ = 1, 40 do
  local first, tree
  for i = 1, 5000 do
    x = x * 48271 % 2147483647
    tree = note(tree, x % 8000)
    if i <= 500 then first = place(first, x % 1000) end
  end
  total = total + leaves(tree)
  local p = first
  while p do
    total = (total * 3 + p.value) % 1000003
    p = p.next
  end
end
print(total)

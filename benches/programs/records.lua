local max = math.max
local function advance(b)
  b.x = b.x + b.vx
  b.y = b.y + b.vy
  if b.x < 0 or b.x > 1000 then b.vx = -b.vx end
  if b.y < 0 or b.y > 1000 then b.vy = -b.vy end
end
local function inserted(a, key)
  if a == nil then
    a = { key = key }
  elseif key < a.key then
    a.left = inserted(a.left, key)
  else
    a.right = inserted(a.right, key)
  end
  return a
end
local function height(a)
  if a == nil then return 0 end
  return 1 + max(height(a.left), height(a.right))
end
local balls, tree, x = {}, nil, 1
for i = 1, 1000 do balls[i] = { x = i, y = 1000 - i, vx = i % 7 + 1, vy = i % 5 + 1 } end
for _ = 1, 2000 do
  for i = 1, 1000 do advance(balls[i]) end
end
for _ = 1, 100000 do
  x = x * 48271 % 2147483647
  tree = inserted(tree, x)
end
print(balls[500].x, balls[77].y, height(tree))

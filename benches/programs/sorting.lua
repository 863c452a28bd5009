local floor = math.floor
local function quick(t, first, last)
  if first >= last then return end
  local pivot, i, j = t[floor((first + last) / 2)], first, last
  while i <= j do
    while t[i] < pivot do i = i + 1 end
    while t[j] > pivot do j = j - 1 end
    if i <= j then
      t[i], t[j] = t[j], t[i]
      i = i + 1
      j = j - 1
    end
  end
  quick(t, first, j)
  quick(t, i, last)
end
local function insertion(t, n)
  for i = 2, n do
    local j = i
    while j > 1 and t[j - 1] > t[j] do
      t[j - 1], t[j] = t[j], t[j - 1]
      j = j - 1
    end
  end
end
local function shuffled(n)
  local t, x = {}, 1
  for i = 1, n do
    x = x * 48271 % 2147483647
    t[i] = x
  end
  return t
end
local large, small = shuffled(400000), shuffled(3000)
quick(large, 1, 400000)
insertion(small, 3000)
print(large[1], large[200000], small[1500])

-- A table is no key by its contents, so a position becomes a text.
local N = 300
local JUMPS = {{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}}
local distance, waiting, first, last, total = {["1,1"] = 0}, {{1, 1}}, 1, 1, 0
while first <= last do
  local x, y = waiting[first][1], waiting[first][2]
  waiting[first] = nil
  first = first + 1
  local d = distance[x .. "," .. y]
  total = total + d
  for _, jump in ipairs(JUMPS) do
    local u, v = x + jump[1], y + jump[2]
    if u >= 1 and u <= N and v >= 1 and v <= N then
      local key = u .. "," .. v
      if not distance[key] then
        distance[key] = d + 1
        last = last + 1
        waiting[last] = {u, v}
      end
    end
  end
end
print(total, distance[N .. "," .. N])

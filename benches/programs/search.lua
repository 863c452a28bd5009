local function copy(list)
  local new = {}
  for i = 1, #list do new[i] = list[i] end
  return new
end
local function has(list, wanted)
  for i = 1, #list do
    if list[i] == wanted then return true end
  end
  return false
end
local min = math.min
local function shortest(tour, n, gone)
  local last = tour[#tour]
  if #tour == n then return gone end
  local best = 1000000
  for town = 1, n do
    if not has(tour, town) then
      local longer = copy(tour)
      longer[#longer + 1] = town
      best = min(best, shortest(longer, n, gone + (town * last * 7) % 23))
    end
  end
  return best
end
local function split(rest, largest, parts, all)
  if rest == 0 then
    all[#all + 1] = copy(parts)
    return
  end
  for part = 1, min(rest, largest) do
    parts[#parts + 1] = part
    split(rest - part, part, parts, all)
    parts[#parts] = nil
  end
end
local all = {}
split(45, 45, {}, all)
print(shortest({1}, 10, 0), #all, #all[5000])

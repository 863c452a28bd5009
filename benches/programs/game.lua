local LINES = { { 1, 2, 3 }, { 4, 5, 6 }, { 7, 8, 9 }, { 1, 4, 7 }, { 2, 5, 8 }, { 3, 6, 9 }, { 1, 5, 9 }, { 3, 5, 7 } }
local function aligned(grid, player)
  for _, l in ipairs(LINES) do
    if grid[l[1]] == player and grid[l[2]] == player and grid[l[3]] == player then return true end
  end
  return false
end
local function value(grid, player, free)
  if aligned(grid, 3 - player) then return -1 end
  if free == 0 then return 0 end
  local best = -1
  for c = 1, 9 do
    if grid[c] == 0 then
      grid[c] = player
      local v = 0 - value(grid, 3 - player, free - 1)
      grid[c] = 0
      if v > best then best = v end
    end
  end
  return best
end
local function queens(row, n, columns, rising, falling)
  if row > n then return 1 end
  local total = 0
  for c = 1, n do
    if not columns[c] and not rising[row + c] and not falling[row - c + n] then
      columns[c], rising[row + c], falling[row - c + n] = true, true, true
      total = total + queens(row + 1, n, columns, rising, falling)
      columns[c], rising[row + c], falling[row - c + n] = false, false, false
    end
  end
  return total
end
local function filled(n, x)
  local t = {}
  for i = 1, n do t[i] = x end
  return t
end
print(value(filled(9, 0), 1, 9), queens(1, 11, filled(22, false), filled(22, false), filled(22, false)))

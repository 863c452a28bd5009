local sub, concat = string.sub, table.concat
local s = "1"
for _ = 1, 48 do
  local parts, i = {}, 1
  while i <= #s do
    local c, n = sub(s, i, i), 1
    while i + n <= #s and sub(s, i + n, i + n) == c do n = n + 1 end
    parts[#parts + 1] = n .. c
    i = i + n
  end
  s = concat(parts)
end
local counts = {}
for i = 1, #s - 5 do
  local word = sub(s, i, i + 5)
  counts[word] = (counts[word] or 0) + 1
end
print(#s, counts["131221"])

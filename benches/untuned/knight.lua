local LIGNES = 4
local COLONNES = 5
local SAUTS = { {1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2} }
local plateau = {}
local essais = 0

local function libre(l, c)
  return l >= 1 and l <= LIGNES and c >= 1 and c <= COLONNES and plateau[l][c] == 0
end

local function parcours(l, c, numero)
  essais = essais + 1
  if numero == LIGNES * COLONNES then return 1 end
  plateau[l][c] = numero
  local trouves = 0
  for _, saut in ipairs(SAUTS) do
    local dl, dc = saut[1], saut[2]
    if libre(l + dl, c + dc) then
      trouves = trouves + parcours(l + dl, c + dc, numero + 1)
    end
  end
  plateau[l][c] = 0
  return trouves
end

for i = 1, LIGNES do
  plateau[i] = {}
  for j = 1, COLONNES do plateau[i][j] = 0 end
end
for i = 1, LIGNES do
  for j = 1, COLONNES do
    print(parcours(i, j, 1))
  end
end
print(essais)

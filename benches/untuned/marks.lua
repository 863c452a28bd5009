local NB_CLASSES = 8000
local NB_ELEVES = 35
local NB_MATIERES = 9
local notes, coef, moyenne, effectif = {}, {}, {}, {}
for i = 1, NB_ELEVES do notes[i] = {} end
local graine = 2024
local total_coef = 0
for j = 1, NB_MATIERES do
  coef[j] = 1 + j % 4
  total_coef = total_coef + coef[j]
end
for i = 0, 20 do
  effectif[i] = 0
end
local admis, mentions, controle = 0, 0, 0
for classe = 1, NB_CLASSES do
  for i = 1, NB_ELEVES do
    graine = (graine * 16807) % 2147483647
    local niveau = graine % 11
    for j = 1, NB_MATIERES do
      graine = (graine * 16807) % 2147483647
      notes[i][j] = niveau + graine % 11
    end
  end
  for i = 1, NB_ELEVES do
    local total = 0
    for j = 1, NB_MATIERES do
      total = total + coef[j] * notes[i][j]
    end
    moyenne[i] = (100 * total) // total_coef
    effectif[moyenne[i] // 100] = effectif[moyenne[i] // 100] + 1
    if moyenne[i] >= 1000 then
      admis = admis + 1
      if moyenne[i] >= 1200 then
        mentions = mentions + 1
      end
    end
  end
  for i = 1, NB_ELEVES do
    local rang = 1
    for j = 1, NB_ELEVES do
      if moyenne[j] > moyenne[i] then
        rang = rang + 1
      end
    end
    controle = (controle + i * rang) % 1000003
  end
end
print(admis, mentions, controle)
for i = 0, 20 do
  print(effectif[i])
end

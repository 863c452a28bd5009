local alphabet = "abcdefghijklmnopqrstuvwxyz "
local mots = {}
for mot in ("le la un chat chien souris mange regarde dort sous sur table jardin petit grand et puis maison rouge vite"):gmatch("%S+") do
  mots[#mots + 1] = mot
end

local function compresser(message)
  local codes, n = {}, 0
  for c in alphabet:gmatch(".") do
    codes[c] = n
    n = n + 1
  end
  local resultat = {}
  local courant = ""
  for c in message:gmatch(".") do
    if codes[courant .. c] then
      courant = courant .. c
    else
      resultat[#resultat + 1] = codes[courant]
      codes[courant .. c] = n
      n = n + 1
      courant = c
    end
  end
  resultat[#resultat + 1] = codes[courant]
  return resultat
end

local function decompresser(suite)
  local connus = {}
  for c in alphabet:gmatch(".") do connus[#connus + 1] = c end
  local precedent = connus[suite[1] + 1]
  local morceaux = { precedent }
  for i = 2, #suite do
    local morceau
    if suite[i] < #connus then
      morceau = connus[suite[i] + 1]
    else
      morceau = precedent .. precedent:sub(1, 1)
    end
    morceaux[#morceaux + 1] = morceau
    connus[#connus + 1] = precedent .. morceau:sub(1, 1)
    precedent = morceau
  end
  return table.concat(morceaux)
end

local graine = 7
local lettres, nb_codes, controle, corrects = 0, 0, 0, 0
for essai = 1, 60 do
  local phrase = {}
  for k = 1, 4000 do
    graine = graine * 16807 % 2147483647
    phrase[#phrase + 1] = mots[graine % #mots + 1]
  end
  local original = table.concat(phrase, " ")
  local comprime = compresser(original)
  lettres = lettres + #original
  nb_codes = nb_codes + #comprime
  for _, code in ipairs(comprime) do
    controle = (controle * 31 + code) % 1000003
  end
  if decompresser(comprime) == original then
    corrects = corrects + 1
  end
end
print(lettres, nb_codes, controle, corrects)

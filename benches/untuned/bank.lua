local NB_COMPTES = 200
local NB_JOURS = 7300
local graine = 42

local function tirer(n)
  graine = (graine * 48271) % 2147483647
  return graine % n + 1
end

local function dater(dest, d) -- records are values: copy the fields
  dest.jour, dest.mois, dest.annee = d.jour, d.mois, d.annee
end

local function jours_du_mois(d)
  if d.mois == 4 or d.mois == 6 or d.mois == 9 or d.mois == 11 then return 30
  elseif d.mois == 2 then
    if d.annee % 4 == 0 then return 29 else return 28 end
  else return 31 end
end

local function lendemain(d)
  d.jour = d.jour + 1
  if d.jour > jours_du_mois(d) then
    d.jour = 1
    d.mois = d.mois + 1
    if d.mois > 12 then
      d.mois = 1
      d.annee = d.annee + 1
    end
  end
end

local function deposer(c, montant, d)
  c.solde = c.solde + montant
  c.operations = c.operations + 1
  dater(c.derniere, d)
end

local function debiter(c, montant, d)
  local ok = c.solde - montant >= -c.decouvert
  if ok then
    c.solde = c.solde - montant
    c.operations = c.operations + 1
    dater(c.derniere, d)
  else
    c.refus = c.refus + 1
  end
  return ok
end

local function virer(source, cible, montant, d)
  local ok = debiter(source, montant, d)
  if ok then
    deposer(cible, montant, d)
  end
end

local function interets(c)
  if c.solde > 0 then
    c.solde = c.solde + c.solde // 400
  else
    c.solde = c.solde - 800
  end
end

local aujourdhui = { jour = 1, mois = 1, annee = 2020 }
local comptes = {}
for i = 1, NB_COMPTES do
  comptes[i] = { solde = 50000, decouvert = 10000 * (i % 5), operations = 0, refus = 0, derniere = {} }
  dater(comptes[i].derniere, aujourdhui)
end
for j = 1, NB_JOURS do
  for k = 1, 120 do
    local a = tirer(NB_COMPTES)
    local b = tirer(NB_COMPTES)
    if a == b then
      deposer(comptes[a], tirer(5000), aujourdhui)
    else
      virer(comptes[a], comptes[b], tirer(30000), aujourdhui)
    end
  end
  lendemain(aujourdhui)
  if aujourdhui.jour == 1 then
    for i = 1, NB_COMPTES do
      interets(comptes[i])
    end
  end
end
local total, refuses, recents = 0, 0, 0
for i = 1, NB_COMPTES do
  total = total + comptes[i].solde
  refuses = refuses + comptes[i].refus
  recents = recents + comptes[i].derniere.jour
end
print(total, refuses, recents, comptes[1].operations, aujourdhui.annee)

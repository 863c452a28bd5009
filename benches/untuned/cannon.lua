local G = 9.81
local DT = 0.002
local FROTTEMENT = 0.004

local function norme(x, y)
  return math.sqrt(x * x + y * y)
end

local function portee(vitesse, degres, vent)
  local angle = degres * math.pi / 180
  local x = 0.0
  local y = 1.5
  local vx = vitesse * math.cos(angle)
  local vy = vitesse * math.sin(angle)
  while y > 0 do
    local v = norme(vx - vent, vy)
    local ax = -FROTTEMENT * v * (vx - vent)
    local ay = -G - FROTTEMENT * v * vy
    vx = vx + ax * DT
    vy = vy + ay * DT
    x = x + vx * DT
    y = y + vy * DT
  end
  return x
end

for w = -10, 10, 2 do
  local record = 0.0
  local meilleur = 0
  for a = 10, 80 do
    local d = portee(50, a, w)
    if d > record then
      record = d
      meilleur = a
    end
  end
  print(meilleur, math.floor(record * 100))
end

local function rgb(hex, alpha)
  return { math.floor(hex / 65536) / 255, math.floor(hex / 256) % 256 / 255, hex % 256 / 255, alpha or 1 }
end

return {
  hero = rgb(0xff6a1f),
  grass = rgb(0x86c268),
  leaves = rgb(0x3f9a62),
  soil = rgb(0x9c7b62),
  paving = rgb(0xe3dccb),
  stone = rgb(0xaab6cc),
  steel = rgb(0x4b566e),
  dark = rgb(0x222a3d),
  white = rgb(0xffffff),
  wood = rgb(0xd2a96f),
  green = rgb(0x45c4a0),
  red = rgb(0xe8607a),
  blue = rgb(0x559cf0),
  purple = rgb(0xa083ea),
  yellow = rgb(0xffd447),
  ice = rgb(0xb5e8fa),
  mud = rgb(0x735644),
  snow = rgb(0xf4f8ff),
  sand = rgb(0xf0cf86),
  puddle = rgb(0x58aee0),
  gem = rgb(0xff5fd0),
  water = rgb(0x1fa6de, 0.55),
  glass = rgb(0xbfe6ff, 0.35),
  field = rgb(0xa083ea, 0.25),
  barrier = rgb(0xe8607a, 0.12),
  panel = rgb(0x141a2b, 0.78),
  faint = rgb(0xb4bfd6),
}

-- What every script has beside Lua 5.4's own library: the names of Lua 5.1, 5.2 and LuaJIT, and a few for strings.
local isLate, write = ...
local debug, load, floor, tointeger, find, sub = debug, load, math.floor, math.tointeger, string.find, string.sub

unpack, table.getn = table.unpack, rawlen
function table.maxn(list)
  local most = 0
  for key in pairs(list) do
    if type(key) == 'number' and key > most then most = key end
  end
  return most
end

math.atan2, math.mod = math.atan, math.fmod
function math.pow(x, y) return x ^ y end
function math.log10(x) return math.log(x, 10) end
function math.ldexp(x, exponent) return x * 2.0 ^ exponent end
function math.cosh(x) return (math.exp(x) + math.exp(-x)) / 2 end
function math.sinh(x) return (math.exp(x) - math.exp(-x)) / 2 end
function math.tanh(x) return 1 - 2 / (math.exp(2 * x) + 1) end
function math.frexp(x)
  if x == 0 or x - x ~= 0 then return x, 0 end
  local fraction, exponent = ('%a'):format(x):match('^(.*)p(.*)$')
  return tonumber(fraction) / 2, tonumber(exponent) + 1
end

string.gfind = string.gmatch
function string.trim(text) return text:match('^%s*(.*%S)') or '' end
function string.startswith(text, start) return text:sub(1, #start) == start end
function string.endswith(text, ending) return ending == '' or text:sub(-#ending) == ending end
function string.split(text, separator)
  separator = separator or ','
  local fields, count, from = {}, 1, 1
  while separator ~= '' do
    local first, last = find(text, separator, from, true)
    if not first then break end
    fields[count] = sub(text, from, first - 1)
    count = count + 1
    from = last + 1
  end
  fields[count] = sub(text, from)
  return fields
end

-- Before 5.3, %d took any number and dropped its fraction.
local format = string.format
function string.format(pattern, ...)
  local values, i = table.pack(...), 0
  for letter in pattern:gmatch('%%[-+ #%d.]*(.)') do
    if letter ~= '%' then i = i + 1 end
    if math.type(values[i]) == 'float' and letter:find('[dixXoc]') then values[i] = math.modf(values[i]) end
  end
  return format(pattern, table.unpack(values, 1, values.n))
end

local function bitLibrary(sign)
  local function word(x) return (tointeger(x) or floor(x)) & 0xffffffff end
  local function result(x) return (x & 0xffffffff ~ sign) - sign end
  local function folding(apply)
    local function fold(a, b, c, ...)
      if c then return fold(fold(a, b), c, ...) end
      return result(b and apply(word(a), word(b)) or word(a))
    end
    return fold
  end
  -- LuaJIT takes a count modulo 32.
  local function count(n) return sign == 0 and floor(n) or floor(n) & 31 end
  local function rotate(x, n)
    x, n = word(x), floor(n) & 31
    return result(x << n | x >> 32 - n)
  end
  local function rotateRight(x, n) return rotate(x, -n) end
  local bits = { rol = rotate, lrotate = rotate, ror = rotateRight, rrotate = rotateRight }
  bits.band = folding(function(a, b) return a & b end)
  bits.bor = folding(function(a, b) return a | b end)
  bits.bxor = folding(function(a, b) return a ~ b end)
  function bits.tobit(x) return result(word(x)) end
  function bits.bnot(x) return result(~word(x)) end
  function bits.btest(...) return bits.band(...) ~= 0 end
  function bits.lshift(x, n) return result(word(x) << count(n)) end
  function bits.rshift(x, n) return result(word(x) >> count(n)) end
  function bits.arshift(x, n) return result((word(x) ~ 0x80000000) - 0x80000000 >> math.min(count(n), 32)) end
  function bits.bswap(x) return result((('<I4'):unpack(('>I4'):pack(word(x))))) end
  function bits.extract(x, first, width) return word(x) >> first & (1 << (width or 1)) - 1 end
  function bits.replace(x, value, first, width)
    local mask = (1 << (width or 1)) - 1 << first
    return result(word(x) & ~mask | word(value) << first & mask)
  end
  function bits.tohex(x, digits)
    digits = digits or 8
    return format(digits < 0 and '%08X' or '%08x', word(x)):sub(-math.abs(digits))
  end
  return bits
end
bit, bit32 = bitLibrary(0x80000000), bitLibrary(0)

function print(...)
  local words = table.pack(...)
  for i = 1, words.n do words[i] = tostring(words[i]) end
  write(table.concat(words, ' '))
end
console = { log = print, info = print, warn = print, error = print, debug = print }

-- The same bytes must always give the same values.
math.randomseed(0)
io, os, package, require, dofile, loadfile, _G.load, _G.debug = nil

local function lineInScript()
  for level = 3, 100 do
    local place = debug.getinfo(level, 'Sl')
    if not place then break end
    if place.source == '=script' then return place.currentline end
  end
end
debug.sethook(function() isLate(lineInScript()) end, '', 100000)

local function explain(problem)
  local text = tostring(problem):gsub('^library:%d+: ', '')
  local line = lineInScript()
  return line and not text:find('^script:%d+:') and ('script:' .. line .. ': ' .. text) or text
end

-- Each script has globals of its own.
local function start(code, ...)
  local globals = setmetatable({}, { __index = _G })
  globals._G = globals
  assert(load(code, '=script', 't', globals))()
  local found = {}
  for _, name in ipairs({ ... }) do found[name] = globals[name] end
  return found
end

return explain, start, function(name, value) _G[name] = value end

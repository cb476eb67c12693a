// Names from the HID Usage Tables, and units from section 6.2.2.7 of HID 1.11.

const run = (first: number, names: string): [number, string][] => names.split(',').map((name, i) => [first + i, name]);

/** A usage is its page in the upper 16 bits, and its id in the lower. */
const USAGES: ReadonlyMap<number, string> = new Map([
  ...run(0x01_0001, 'Pointer,Mouse'),
  ...run(0x01_0004, 'Joystick,Gamepad,Keyboard,Keypad,Multi-axis controller'),
  ...run(0x01_0030, 'X,Y,Z,Rx,Ry,Rz,Slider,Dial,Wheel,Hat switch'),
  ...run(0x01_0040, 'Vx,Vy,Vz'),
  ...run(0x02_00ba, 'Rudder,Throttle'),
  ...run(0x02_00c4, 'Accelerator,Brake,Clutch,Shifter,Steering'),
  ...run(0x06_0020, 'Battery strength'),
  ...run(0x0c_0001, 'Consumer control'),
  ...run(0x0d_0030, 'Tip pressure,Barrel pressure,In range,Touch'),
  ...run(0x0d_003d, 'X tilt,Y tilt'),
  ...run(0x0d_0042, 'Tip switch'),
  ...run(0x20_0001, 'Sensor'),
  ...run(0x20_0201, 'Sensor state,Sensor event'),
  ...run(0x20_0431, 'Pressure'),
  ...run(0x20_0433, 'Humidity,Temperature'),
  ...run(0x20_0453, 'Acceleration X,Acceleration Y,Acceleration Z'),
  ...run(0x20_0457, 'Angular velocity X,Angular velocity Y,Angular velocity Z'),
  ...run(0x20_0485, 'Magnetic flux X,Magnetic flux Y,Magnetic flux Z'),
  ...run(0x20_04d1, 'Illuminance'),
  ...run(0x84_0030, 'Voltage,Current,Frequency,Apparent power,Active power,Percent load,Temperature,Humidity'),
  ...run(0x85_0066, 'Remaining capacity,Full charge capacity,Run time to empty'),
  ...run(0x8d_0040, 'Weight,Weight scaling'),
]);
const BUTTON_PAGE = 9;
const FIRST_VENDOR_PAGE = 0xff00;

/** Nothing for a usage that its maker defined, or for none. */
export function usageName(usage: number): string | undefined {
  const [page, id] = [usage >>> 16, usage & 0xffff];
  if (page === BUTTON_PAGE) return `Button ${id}`;
  if (page >= FIRST_VENDOR_PAGE || id === 0) return undefined;
  return USAGES.get(usage) ?? `Usage ${page.toString(16)}:${id.toString(16)}`;
}

/** Of length, mass, time, temperature, current and luminous intensity. */
const BASE_UNITS: Record<string, string[]> = {
  'si-linear': ['cm', 'g', 's', 'K', 'A', 'cd'],
  'si-rotation': ['rad', 'g', 's', 'K', 'A', 'cd'],
  'english-linear': ['in', 'slug', 's', '°F', 'A', 'cd'],
  'english-rotation': ['°', 'slug', 's', '°F', 'A', 'cd'],
};
/** Each with the power of ten that takes centimetres and grams to it. */
const DERIVED_UNITS: Record<string, [string, number]> = {
  '1/s': ['Hz', 0],
  'cm·g/s²': ['N', -5],
  'cm²·g/s²': ['J', -7],
  'cm²·g/s³': ['W', -7],
  'cm²·g/s³/A': ['V', -7],
  'g/cm/s²': ['Pa', -1],
};
const POWERS = ['', '', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸'];

export function unitOf(system: string, exponents: number[]): [unit: string, powerOfTen: number] {
  const symbols = Object.hasOwn(BASE_UNITS, system) ? BASE_UNITS[system]! : [];
  const side = (sign: number): string[] =>
    symbols.flatMap((symbol, i) => (sign * exponents[i]! > 0 ? symbol + (POWERS[sign * exponents[i]!] ?? '') : []));
  const [above, below] = [side(1), side(-1)];
  if (above.length + below.length === 0) return ['', 0];
  const unit = [above.join('·') || '1', ...below].join('/');
  return DERIVED_UNITS[unit] ?? [unit, 0];
}

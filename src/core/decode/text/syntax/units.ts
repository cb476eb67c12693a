const PREFIXED = 'V|A|W|Wh|Ah|VA|Hz|s|m|g|l|L|N|Nm|Pa|bar|Ω|Ω|[oO]hms?|F|H|T|J|S|B|b|bps|rad|mol|Sv|G|lx|eV';
const PLAIN = [
  '%|‰|%RH|RH|ppm|ppb|pH|dB|dBm|dBA|dBFS|C|K|℃|℉|°|deg|degrees?|dps|rpm|RPM|bpm|BPM|fps|Celsius|Fahrenheit',
  'in|inch|inches|ft|yd|mi|mph|kph|kmh|kn|kt|knots|meters?|metres?|lb|lbs|oz|ct|t|KG|Kg|LB|grams?|pcs|kgf|gal',
  'psi|PSI|atm|mmHg|inHg|[tT]orr|lux|Lux|lm|cd|[gG]auss|NTU|cpm|CPM|LSB|px|hp|KB|KiB|MiB|bytes|counts|steps|ticks',
  'sec|secs|SECS|seconds|min|h|hr|[vV]olts?|[aA]mps?|[wW]atts?|v|mv|ma|hz|hpa|CM|MM|[mµu]?[VA](?:DC|AC|dc|ac|rms|pp)|OHMS?|HZ',
].join('|');
// U+FFFD stands for a degree or micro sign that was not sent as UTF-8.
const ATOM = `(?:[°º*'\\uFFFD] ?[CFK]|deg(?:rees)? ?[CF]|${PLAIN}|[pnuµμmcdhkKMG\\uFFFD]?(?:${PREFIXED}))(?:\\^?-?[23²³])?`;
const UNIT = `${ATOM}(?:[/·*]${ATOM}){0,2}`;

const WHOLE_UNIT = new RegExp(`^${UNIT}$`, 'u');

/** Matches a known unit that no letter, digit or slash follows. Sticky. */
export const KNOWN_UNIT = new RegExp(`(?!N/A)${UNIT}(?![\\p{L}\\p{N}_%°/^²³@])`, 'uy');

export const isUnit = (text: string): boolean => WHOLE_UNIT.test(text);

/** Splits `Temp (°C)` and `speed[rpm]`. Brackets that hold no unit, as in `adc[0]`, stay in the name. */
export function splitUnit(label: string): { name: string; unit: string } {
  const [, name, unit] = /^(.*\S) ?[([] ?([^()[\]]{1,16}?) ?[)\]]$/.exec(label) ?? [];
  return name && unit && isUnit(unit) ? { name, unit } : { name: label, unit: '' };
}

import type { SimulatedDevice } from './device';
import { noiseSource, wave } from './device';

const OVERLOAD = 9.9e37;
const LOAD_OHMS = 47;
const LARGEST_VOLTS = 30;

const scientific = (value: number): string =>
  (value < 0 ? '' : '+') +
  value
    .toExponential(5)
    .toUpperCase()
    .replace(/(?<=E[+-])\d$/, '0$&');

/** A bench supply with a meter, across a resistor. It prints nothing unasked, and overloads for a second in every 40. */
export function meter(): SimulatedDevice {
  const noise = noiseSource(11);
  let setVolts = 5;
  let isOn = true;
  return {
    rateHz: 0,
    banner: [],
    line: () => '',
    answer(command, timeS) {
      const [header = '', argument = ''] = command.toUpperCase().replace(/^:/, '').split(/ +/);
      const volts = (isOn ? setVolts * (1 + 0.004 * wave(timeS, 0.05)) : 0) + 0.002 * noise();
      if (header === '*IDN?') return 'Sonde,Simulated meter,0,1.0';
      if (/^(?:MEAS(?:URE)?:VOLT(?:AGE)?(?::DC)?|READ)\?$/.test(header))
        return scientific(timeS % 40 >= 39 ? OVERLOAD : volts);
      if (/^MEAS(?:URE)?:CURR(?:ENT)?(?::DC)?\?$/.test(header)) return scientific(volts / LOAD_OHMS);
      if (/^VOLT(?:AGE)?\?$/.test(header)) return scientific(setVolts);
      if (/^OUTP(?:UT)?\?$/.test(header)) return String(Number(isOn));
      if (/^VOLT(?:AGE)?$/.test(header) && Number(argument) >= 0 && Number(argument) <= LARGEST_VOLTS)
        setVolts = Number(argument);
      if (/^OUTP(?:UT)?$/.test(header)) isOn = argument === '1' || argument === 'ON';
      return undefined;
    },
  };
}

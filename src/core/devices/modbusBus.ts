import type { Memory } from '../modbus/server';
import { serve } from '../modbus/server';
import type { SimulatedDevice } from './device';
import { noiseSource, wave, within } from './device';

const TOP_HZ = 50;
const RAMP_HZ_PER_S = 8;
const RATED_WATTS = 2200;

/** The low word comes first, as in many meters. */
function floatAt(address: number, value: number): Record<number, number> {
  const [low, high] = new Uint16Array(Float32Array.of(value).buffer);
  return { [address]: low!, [address + 1]: high! };
}

/** An RS-485 bus with a pump's drive as unit 1, and the power meter in front of it as unit 2. */
export function modbusBus(): SimulatedDevice {
  const noise = noiseSource(13);
  const drive: Memory = { coil: { 0: 1 }, discrete: {}, holding: { 0: 420 }, input: {} };
  const meter: Memory = { coil: {}, discrete: {}, holding: {}, input: {} };
  let [lastS, speedHz, wattHours] = [0, 30, 182_400];
  return {
    rateHz: 0,
    banner: [],
    line: () => '',
    reply(frame, timeS) {
      const stepS = timeS - lastS;
      const wantedHz = drive.coil[0] ? Math.min(TOP_HZ, drive.holding[0]! / 10) : 0;
      lastS = timeS;
      speedHz += within(wantedHz - speedHz, -RAMP_HZ_PER_S * stepS, RAMP_HZ_PER_S * stepS);
      const share = speedHz / TOP_HZ;
      const watts = 25 + RATED_WATTS * share ** 3 * (1 + 0.03 * wave(timeS, 0.15) + 0.005 * noise());
      const volts = 231 + 1.5 * wave(timeS, 0.05) - watts / 900 + 0.1 * noise();
      wattHours += (watts * stepS) / 3600;
      const words = [10 * speedHz, 600 * share ** 2 * (1 + 0.01 * noise()), 240 + 300 * share ** 2 + noise()];
      drive.input = [...words.map(Math.round), Number(speedHz > 0) | (Number(speedHz === wantedHz) << 1)];
      drive.discrete = { 0: 1 };
      meter.input = {
        ...floatAt(0, volts),
        ...floatAt(2, watts / volts),
        ...floatAt(4, watts),
        10: wattHours & 0xff_ff,
        11: wattHours >> 16,
      };
      return serve(frame, { 1: drive, 2: meter });
    },
  };
}

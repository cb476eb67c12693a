import { frameLine } from '../can/slcanCommands';
import { viewOf } from '../bytes';
import type { SimulatedDevice } from './device';
import { noiseSource, wave, within } from './device';

const RATE_HZ = 50;
const STEP_S = 1 / RATE_HZ;
const MODES = { off: 0, eco: 1, sport: 2 };
const COMMAND = /^t3002([\dA-F]{2})([\dA-F]{2})$/i;

/** An electric kart's bus behind an SLCAN adapter that is open already. The CAN starter has its DBC. */
export function canBus(): SimulatedDevice {
  const noise = noiseSource(12);
  const command = { throttlePercent: 55, mode: MODES.eco };
  let [rpm, temperature, charge] = [1500, 48, 86];
  return {
    rateHz: RATE_HZ,
    banner: [],
    line(timeS, index) {
      const stamp = (Math.round(timeS * 1000) % 60_000).toString(16).toUpperCase().padStart(4, '0');
      const frame = (id: number, length: number, fill: (view: DataView) => void): string => {
        const data = new Uint8Array(length);
        fill(viewOf(data));
        return frameLine({ id }, data) + stamp;
      };
      const hill = wave(timeS, 0.12) + 0.4 * wave(timeS, 0.31);
      const wantedRpm = command.throttlePercent * [0, 42, 58][command.mode]! * (1 - 0.1 * hill);
      const amperes = within((wantedRpm - rpm) * 0.06 + (rpm / 55) * (1 + 0.35 * hill) + 0.6 * noise(), -80, 220);
      rpm += (wantedRpm - rpm) * 0.9 * STEP_S;
      temperature += (25 + amperes ** 2 / 110 - temperature) * 0.05 * STEP_S;
      charge = charge < 15 ? 95 : charge - (amperes / 900) * STEP_S;
      const cellVolts = (cell: number): number => 3.3 + charge * 0.008 - amperes * 0.0011 + 0.012 * cell;
      const frames = [
        frame(0x1_00, 5, (view) => {
          view.setUint16(0, rpm * 4, true);
          view.setInt16(2, amperes * 10, true);
          view.setUint8(4, temperature + 40);
        }),
        frame(0x18_ff_20_f4, 3, (view) => {
          view.setUint8(0, index % 4);
          view.setUint16(1, 1000 * cellVolts(index % 4) + noise());
        }),
      ];
      if (index % 5 === 0)
        frames.push(
          frame(0x2_00, 3, (view) => {
            view.setUint8(0, charge * 2);
            view.setUint8(1, command.throttlePercent);
            view.setUint8(2, command.mode);
          }),
        );
      return frames.join('\r');
    },
    answer(line) {
      const [, throttle, mode] = COMMAND.exec(line) ?? [];
      if (throttle === undefined) return /^[tTrR]/.test(line) ? 'z' : /^[COLSZM]/.test(line) ? undefined : '\x07';
      // As in J1939, all ones leave a setting as it is.
      if (parseInt(throttle, 16) <= 100) command.throttlePercent = parseInt(throttle, 16);
      if (parseInt(mode!, 16) <= MODES.sport) command.mode = parseInt(mode!, 16);
      return 'z';
    },
  };
}

import type { SimulatedDevice } from './device';
import { noiseSource, settingAnswer, wave } from './device';

const RATE_HZ = 2000;
const STEP_S = 1 / RATE_HZ;
const RATED_RPM = 3000;
const GEAR_TEETH = 7;
/** How often a ball rolls over a pit in the outer race, for each turn of the shaft. */
const STRIKES_PER_TURN = 3.57;
const HOUSING = { ringsAtHz: 720, fadesPerS: 260 };
const RMS_OVER_S = 0.3;

/** An accelerometer on a shaft's bearing: unbalance, misalignment and a gear's mesh, and with the fault, strikes that ring the housing. */
export function rig(): SimulatedDevice {
  const noise = noiseSource(8);
  const settings = { speed: 2400, fault: 0 };
  let [rpm, turns, strike, sinceStrikeS, meanSquare] = [1200, 0, 0, 0, 0];
  return {
    rateHz: RATE_HZ,
    banner: [
      'Vibration rig. Send "speed 1800", "fault 1" or "fault 0".',
      'vibration (g),rms (g),speed (rpm),setpoint (rpm),fault',
    ],
    line(timeS) {
      rpm += (settings.speed * (1 + 0.012 * wave(timeS, 0.25)) - rpm) * 0.7 * STEP_S;
      const before = turns;
      turns += (rpm / 60) * STEP_S;
      const load = rpm / RATED_RPM;
      sinceStrikeS += STEP_S;
      if (Math.floor(turns * STRIKES_PER_TURN) > Math.floor(before * STRIKES_PER_TURN)) {
        sinceStrikeS = ((turns * STRIKES_PER_TURN) % 1) / STRIKES_PER_TURN / (rpm / 60);
        strike = settings.fault * (1.6 + 2 * load) * (1 + 0.15 * noise());
      }
      const ringing = strike * Math.exp(-HOUSING.fadesPerS * sinceStrikeS) * wave(sinceStrikeS, HOUSING.ringsAtHz);
      const shaft = load ** 2 * (0.8 * wave(turns, 1) + 0.25 * wave(turns + 0.1, 2) + 0.06 * wave(turns, 3));
      const vibration = shaft + 0.07 * load * wave(turns, GEAR_TEETH) + ringing + 0.015 * noise();
      meanSquare += (vibration ** 2 - meanSquare) * (STEP_S / RMS_OVER_S);
      return `${vibration.toFixed(3)},${Math.sqrt(meanSquare).toFixed(2)},${rpm.toFixed(0)},${settings.speed},${settings.fault}`;
    },
    answer: settingAnswer(settings, { speed: [0, RATED_RPM], fault: [0, 1] }),
  };
}

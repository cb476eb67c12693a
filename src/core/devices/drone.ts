import type { SimulatedDevice } from './device';
import { noiseSource, wave, within } from './device';

const RATE_HZ = 50;
const STEP_S = 1 / RATE_HZ;
const GRAVITY = 9.81;
const DEGREES = 180 / Math.PI;
const HOME = { latitude: 52.0712, longitude: 5.8834 };
const METRES_PER_DEGREE = 111_195;
const DRAG_PER_S = 0.12;
const MOST_PUSH = { across: 4.5, up: 2 };
const RETURN_BELOW_PERCENT = 22;

const MODES = { survey: 0, orbit: 1, home: 2, land: 3, climb: 4 };
type Mode = keyof typeof MODES;
type Place = [east: number, north: number, up: number];

/** How long each mode lasts, unless the battery or a command ends it, and where it steers. */
const PLAN: Record<Mode, { forS: number; next: Mode; aim(timeS: number): Place }> = {
  survey: {
    forS: 8,
    next: 'orbit',
    aim: (timeS) => [34 * wave(timeS, 1 / 20), 11 * wave(timeS, 1 / 10), 24 + 6 * wave(timeS, 1 / 13)],
  },
  orbit: {
    forS: 7,
    next: 'survey',
    aim: (timeS) => [12 * wave(timeS, 0.1), 12 * wave(timeS + 2.5, 0.1), 36],
  },
  home: { forS: 8, next: 'land', aim: () => [0, 0, 14] },
  land: { forS: 6, next: 'climb', aim: () => [0, 0, -2] },
  climb: { forS: 4, next: 'survey', aim: () => [0, 0, 22] },
};

/** A quadcopter as a point mass in gusts. It leans into its acceleration, and lands for a fresh battery when it runs low. */
export function drone(): SimulatedDevice {
  const noise = noiseSource(7);
  const place: Place = [-8, -6, 20];
  const speed: Place = [7, 5, 1];
  const push: Place = [2, -2, 0];
  const gust: Place = [0, 0, 0];
  let mode: Mode = 'survey';
  let [leftS, heading, battery] = [4, 0.85, 48];

  const enter = (next: Mode): void => {
    if (mode === 'land' && next === 'climb') battery = 100;
    [mode, leftS] = [next, PLAN[next].forS];
  };

  const fly = (timeS: number): void => {
    const aim = PLAN[mode].aim(timeS);
    for (const i of [0, 1, 2] as const) {
      const [fastest, most] = i === 2 ? [4, MOST_PUSH.up] : [12, MOST_PUSH.across];
      const wanted = within(1.8 * (within(aim[i] - place[i], -fastest, fastest) - speed[i]), -most, most);
      push[i] += (wanted - push[i]) * 3 * STEP_S;
      gust[i] += 0.05 * noise() - gust[i] * STEP_S;
      speed[i] += (push[i] + gust[i] - DRAG_PER_S * speed[i]) * STEP_S;
      place[i] += speed[i] * STEP_S;
    }
    if (place[2] <= 0) {
      place[2] = 0;
      speed.fill(0);
      if (mode === 'land') push.fill(0);
    }
    const turn = Math.atan2(speed[0], speed[1]) - heading;
    if (Math.hypot(speed[0], speed[1]) > 2) heading += Math.atan2(Math.sin(turn), Math.cos(turn)) * 2.5 * STEP_S;
  };

  return {
    rateHz: RATE_HZ,
    banner: [
      'Flight controller. Send "mode 0" to survey, "mode 1" to orbit or "mode 2" to come home.',
      'roll (°),pitch (°),heading (°),altitude (m),speed (m/s),battery (%),mode,east (m),north (m),lat (°),lon (°)',
    ],
    line(timeS) {
      if ((leftS -= STEP_S) <= 0) enter(PLAN[mode].next);
      if (battery < RETURN_BELOW_PERCENT && (mode === 'survey' || mode === 'orbit')) enter('home');
      fly(timeS);
      const [east, north, up] = place;
      const forward = push[0] * Math.sin(heading) + push[1] * Math.cos(heading);
      const right = push[0] * Math.cos(heading) - push[1] * Math.sin(heading);
      const lift = GRAVITY + push[2];
      const amps = up > 0 ? 16 * (Math.hypot(forward, right, lift) / GRAVITY) ** 1.5 : 0.6;
      // The battery is far smaller than a real one, so that a visitor sees it run low.
      battery = Math.max(0, battery - 0.036 * amps * STEP_S);
      return [
        (Math.atan2(right, lift) * DEGREES + 0.15 * noise()).toFixed(1),
        (Math.atan2(-forward, lift) * DEGREES + 0.15 * noise()).toFixed(1),
        (Math.round((((heading * DEGREES) % 360) + 360) * 10) % 3600) / 10,
        up.toFixed(1),
        Math.hypot(speed[0], speed[1]).toFixed(1),
        battery.toFixed(1),
        MODES[mode],
        east.toFixed(2),
        north.toFixed(2),
        (HOME.latitude + north / METRES_PER_DEGREE).toFixed(7),
        (HOME.longitude + east / METRES_PER_DEGREE / Math.cos(HOME.latitude / DEGREES)).toFixed(7),
      ].join(',');
    },
    answer(command) {
      const chosen = (Object.keys(MODES) as Mode[]).find((each) => command === `mode ${MODES[each]}`);
      if (!chosen) return 'Unknown command.';
      enter(chosen);
      return 'OK.';
    },
  };
}

import type { Starter } from './steps';
import { alarm, channel, sending, tile } from './steps';

const MODES = ['Survey', 'Orbit', 'Home', 'Land', 'Climb'];
const LOW_PERCENT = 25;

export const drone: Starter = {
  clock: { kind: 'rate', rateHz: 50 },
  steps: [
    channel('drone.lat', { color: 'blue' }),
    channel('drone.east', { color: 'blue' }),
    channel('drone.altitude', { color: 'blue' }),
    channel('drone.speed', { color: 'orange' }),
    channel('drone.battery', { color: 'green' }),
    tile('attitude', [0, 0, 3, 6], { title: 'Attitude', rollChannel: 'drone.roll', pitchChannel: 'drone.pitch' }),
    tile('compass', [3, 0, 2, 6], { title: 'Heading', channel: 'drone.heading' }),
    tile('map', [5, 0, 4, 9], {
      title: 'Track',
      latitudeChannel: 'drone.lat',
      longitudeChannel: 'drone.lon',
      lastS: 40,
    }),
    tile('trace3d', [9, 0, 3, 7], {
      title: 'Flight path',
      xChannel: 'drone.east',
      yChannel: 'drone.north',
      zChannel: 'drone.altitude',
      lastS: 40,
    }),
    tile('plot', [0, 6, 5, 6], { title: 'Flight', channels: ['drone.altitude', 'drone.speed'], min: 0 }),
    tile('states', [5, 9, 4, 3], {
      title: 'Flight mode',
      channels: ['drone.mode'],
      stateNames: MODES.map((name, i) => `${i}=${name}`).join(', '),
    }),
    tile('bar', [9, 7, 3, 2], {
      title: 'Battery',
      channels: ['drone.battery'],
      min: 0,
      max: 100,
      decimals: 0,
      bands: [{ to: LOW_PERCENT, color: 'red' }],
    }),
    tile('select', [9, 9, 3, 3], {
      title: 'Set the mode',
      ...sending('drone', 'mode {value}'),
      stateChannel: 'drone.mode',
      choices: MODES.map((label, value) => ({ label, value })),
    }),
    alarm({
      kind: 'low',
      name: 'Battery low',
      channel: 'drone.battery',
      limit: LOW_PERCENT,
      deadband: 2,
      priority: 'high',
      advice: 'It flies home by itself, and lands for a fresh battery.',
    }),
  ],
};

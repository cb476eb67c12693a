import type { Starter } from './steps';
import { alarm, channel, sending, tile } from './steps';

const HIGH_RMS_G = 0.7;

export const rig: Starter = {
  clock: { kind: 'rate', rateHz: 2000 },
  steps: [
    channel('rig.rms', { name: 'RMS', color: 'green' }),
    channel('rig.speed', { color: 'blue' }),
    tile('scope', [0, 0, 4, 6], { title: 'Waveform', channels: ['rig.vibration'], spanS: 0.1, level: 0 }),
    tile('spectrum', [4, 0, 4, 6], {
      title: 'Spectrum',
      channels: ['rig.vibration'],
      fftSize: 512,
      lastS: 1,
      min: -60,
      max: 10,
    }),
    tile('waterfall', [0, 6, 6, 6], { title: 'Waterfall', channel: 'rig.vibration', fftSize: 256, min: -55, max: -10 }),
    tile('histogram', [6, 6, 3, 6], { title: 'Distribution', channel: 'rig.vibration', lastS: 2 }),
    tile('gauge', [10, 0, 2, 6], { title: 'Shaft', channel: 'rig.speed', min: 0, max: 3000 }),
    tile('gauge', [8, 0, 2, 6], {
      title: 'RMS',
      channel: 'rig.rms',
      min: 0,
      max: 1.5,
      decimals: 2,
      bands: [{ from: HIGH_RMS_G, color: 'red', label: 'Too rough' }],
    }),
    tile('slider', [9, 6, 3, 3], {
      title: 'Shaft speed',
      ...sending('rig', 'speed {value}'),
      stateChannel: 'rig.setpoint',
      min: 600,
      max: 3000,
      step: 50,
      unit: 'rpm',
    }),
    tile('toggle', [9, 9, 3, 3], {
      title: 'Bearing fault',
      ...sending('rig', 'fault {value}'),
      stateChannel: 'rig.fault',
    }),
    alarm({
      kind: 'high',
      name: 'Vibration high',
      channel: 'rig.rms',
      limit: HIGH_RMS_G,
      deadband: 0.05,
      priority: 'high',
      advice: 'Peaks around 720 Hz mean a damaged bearing. Switch the fault off, or slow the shaft.',
    }),
  ],
};

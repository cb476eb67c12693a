import type { StarterName } from '../core/devices/starterNames';
import { can } from './starters/can';
import { drone } from './starters/drone';
import { modbus } from './starters/modbus';
import { mqtt, telemetry } from './starters/network';
import { plant } from './starters/plant';
import { rig } from './starters/rig';
import type { Starter } from './starters/steps';
import { channel, sending, tile } from './starters/steps';

const axes = (sensor: string): string[] => ['x', 'y', 'z'].map((axis) => `imu.${sensor}_${axis}`);
const [ax, ay, az] = axes('accel');
const angle = (name: string, radians: string): Starter['steps'][number] => [
  'channel.compute',
  {
    id: `imu.${name}`,
    name,
    unit: '°',
    definition: { kind: 'expression', expression: `round(10 * degrees(${radians})) / 10` },
  },
];
const gain = (name: string, max: number, step: number): object => ({
  title: name,
  ...sending('pid', `${name} {value}`),
  stateChannel: `pid.${name}`,
  min: 0,
  max,
  step,
});

/** Each is a project made by ordinary commands, around a demo device whose name is also its source's id. */
export const STARTERS: Record<StarterName, Starter> = {
  drone,
  rig,
  plant,
  modbus,
  mqtt,
  telemetry,
  can,
  imu: {
    steps: [
      ...axes('accel').map((id) => channel(id, { unit: 'g' })),
      ...axes('gyro').map((id) => channel(id, { unit: '°/s' })),
      angle('roll', `atan2(${ay}, ${az})`),
      angle('pitch', `atan2(-${ax}, hypot(${ay}, ${az}))`),
      tile('attitude', [0, 0, 4, 6], { title: 'Attitude', rollChannel: 'imu.roll', pitchChannel: 'imu.pitch' }),
      tile('plot', [4, 0, 8, 6], { title: 'Acceleration', channels: axes('accel') }),
      tile('accelerometer', [0, 6, 4, 6], {
        title: 'Tilt',
        xChannel: ax,
        yChannel: ay,
        zChannel: az,
        max: 1,
        decimals: 2,
      }),
      tile('plot', [4, 6, 8, 6], { title: 'Rotation', channels: axes('gyro') }),
    ],
  },
  gps: {
    steps: [
      tile('map', [0, 0, 6, 12], { title: 'Track', latitudeChannel: 'gps.lat', longitudeChannel: 'gps.lon' }),
      tile('compass', [6, 0, 3, 5], { title: 'Course', channel: 'gps.course' }),
      tile('gauge', [9, 0, 3, 5], { title: 'Speed', channel: 'gps.speed', min: 0, max: 10, decimals: 1 }),
      tile('value', [6, 5, 2, 3], { title: 'Latitude', channel: 'gps.lat', decimals: 5 }),
      tile('value', [8, 5, 2, 3], { title: 'Longitude', channel: 'gps.lon', decimals: 5 }),
      tile('value', [10, 5, 2, 3], { title: 'Satellites', channel: 'gps.satellites' }),
      tile('plot', [6, 8, 6, 4], { title: 'Altitude', channels: ['gps.altitude'] }),
    ],
  },
  scope: {
    clock: { kind: 'rate', rateHz: 10_000 },
    steps: [
      tile('scope', [0, 0, 7, 7], {
        title: 'Mains',
        channels: ['scope.mains'],
        level: 0,
        spanS: 0.06,
        min: -1.6,
        max: 1.6,
      }),
      tile('spectrum', [7, 0, 5, 7], { title: 'Spectrum', channels: ['scope.mains'], maxHz: 500, lastS: 2 }),
      tile('plot', [0, 7, 7, 5], {
        title: 'Supply and ripple',
        channels: ['scope.supply'],
        rightChannels: ['scope.ripple'],
      }),
      tile('scope', [7, 7, 5, 5], {
        title: 'Last glitch',
        channels: ['scope.supply'],
        trigger: 'normal',
        slope: 'falling',
        level: 3,
        spanS: 0.005,
      }),
    ],
  },
  packet: {
    decoder: {
      kind: 'binary',
      framing: { kind: 'fixed', sync: 'aa 55' },
      checksum: { kind: 'crc', crc: 'CRC-16/MODBUS', from: 0 },
      messages: [
        {
          fields: [
            { name: 'counter', type: 'u8' },
            { name: 'current', type: 'i16', scale: 0.001, unit: 'A' },
            { name: 'torque', type: 'i16', scale: 0.001, unit: 'Nm' },
            { name: 'battery', type: 'u16', scale: 0.001, unit: 'V' },
            { name: 'temperature', type: 'f32', unit: '°C' },
          ],
        },
      ],
    },
    steps: [
      channel('packet.battery', { color: 'blue' }),
      tile('plot', [0, 0, 8, 7], { title: 'Motor', channels: ['packet.current'], rightChannels: ['packet.torque'] }),
      tile('gauge', [8, 0, 4, 7], {
        title: 'Battery',
        channel: 'packet.battery',
        min: 3,
        max: 4.2,
        decimals: 2,
        bands: [{ to: 3.3, color: 'red', label: 'Low' }],
      }),
      tile('table', [0, 7, 8, 5], {
        title: 'Fields',
        channels: ['counter', 'current', 'torque', 'battery'].map((name) => `packet.${name}`),
      }),
      tile('value', [8, 7, 4, 5], {
        title: 'Temperature',
        channel: 'packet.temperature',
        decimals: 1,
        sparkline: true,
      }),
    ],
  },
  pid: {
    clock: { kind: 'column', column: 'time', unit: 'ms' },
    steps: [
      tile('scope', [0, 0, 9, 7], {
        title: 'Step response',
        channels: ['pid.setpoint', 'pid.output'],
        trigger: 'normal',
        level: 0.5,
        spanS: 1.2,
        preTrigger: 0.1,
      }),
      tile('plot', [0, 7, 9, 5], {
        title: 'History',
        channels: ['pid.setpoint', 'pid.output'],
        rightChannels: ['pid.drive'],
      }),
      tile('slider', [9, 0, 3, 3], gain('kp', 400, 5)),
      tile('slider', [9, 3, 3, 3], gain('ki', 200, 5)),
      tile('slider', [9, 6, 3, 3], gain('kd', 30, 0.5)),
      tile('button', [9, 9, 3, 3], { title: 'Step', ...sending('pid', 'step') }),
    ],
  },
};

import type { Starter } from './steps';
import { channel, sending, tile } from './steps';

const home = (name: string): string => `mqtt.home_${name}`;
const publishing = (topic: string): object => ({
  source: 'mqtt',
  payload: { kind: 'text', template: '{value}', topic },
});

export const mqtt: Starter = {
  steps: [
    channel(home('room_temperature'), { unit: '°C', color: 'blue' }),
    channel(home('room_target'), { unit: '°C', color: 'orange' }),
    channel(home('meter_power'), { unit: 'W', color: 'green' }),
    channel(home('meter_voltage'), { unit: 'V' }),
    tile('plot', [0, 0, 6, 6], { title: 'Room', channels: [home('room_temperature'), home('room_target')] }),
    tile('plot', [0, 6, 6, 6], { title: 'Power', channels: [home('meter_power')] }),
    tile('gauge', [6, 0, 3, 6], { title: 'Outside', channel: home('outside_temp'), min: -10, max: 30, decimals: 1 }),
    tile('table', [6, 6, 6, 6], {
      title: 'Topics',
      channels: ['heater', 'lamp', 'meter_voltage', 'outside_wind'].map(home),
    }),
    tile('slider', [9, 0, 3, 3], {
      title: 'Thermostat',
      ...publishing('home/room/target/set'),
      stateChannel: home('room_target'),
      min: 10,
      max: 28,
      step: 0.5,
      unit: '°C',
    }),
    tile('toggle', [9, 3, 3, 3], { title: 'Lamp', ...publishing('home/lamp/set'), stateChannel: home('lamp') }),
  ],
};

export const telemetry: Starter = {
  steps: [
    channel('telemetry.speed', { unit: 'm/s' }),
    channel('telemetry.heading', { unit: '°' }),
    channel('telemetry.battery_voltage', { unit: 'V' }),
    channel('telemetry.battery_current', { unit: 'A' }),
    channel('telemetry.rssi', { unit: 'dBm' }),
    tile('plot', [0, 0, 6, 6], { title: 'Speed', channels: ['telemetry.speed'] }),
    tile('plot', [0, 6, 9, 6], {
      title: 'Battery',
      channels: ['telemetry.battery_voltage'],
      rightChannels: ['telemetry.battery_current'],
    }),
    tile('compass', [6, 0, 3, 6], { title: 'Heading', channel: 'telemetry.heading' }),
    tile('gauge', [9, 0, 3, 6], { title: 'Wi-Fi signal', channel: 'telemetry.rssi', min: -90, max: -30 }),
    tile('value', [9, 6, 3, 3], { title: 'Voltage', channel: 'telemetry.battery_voltage', decimals: 2 }),
    tile('slider', [9, 9, 3, 3], {
      title: 'Throttle',
      ...sending('telemetry', 'throttle {value}'),
      stateChannel: 'telemetry.throttle',
      min: 0,
      max: 100,
      step: 5,
      unit: '%',
    }),
  ],
};

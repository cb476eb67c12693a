import type { Starter } from './steps';
import { tile } from './steps';

const writing = (register: string, stateChannel: string): object => ({
  title: register,
  source: 'modbus',
  payload: { kind: 'modbus', register },
  stateChannel,
});
const METER = { table: 'input', unitId: 2, order: 'CDAB' };

export const modbus: Starter = {
  arms: ['modbus_poll'],
  steps: [
    [
      'modbus.set',
      {
        id: 'modbus',
        everyMs: 200,
        registers: [
          { name: 'Run', table: 'coil', address: 0 },
          { name: 'Setpoint', table: 'holding', address: 0, scale: 0.1, unit: 'Hz', min: 0, max: 50 },
          { name: 'Speed', table: 'input', address: 0, scale: 0.1, unit: 'Hz' },
          { name: 'Pressure', table: 'input', address: 1, scale: 0.01, unit: 'bar' },
          { name: 'Heat sink', table: 'input', address: 2, type: 'i16', scale: 0.1, unit: '°C' },
          { name: 'At speed', table: 'input', address: 3, bits: { start: 1, count: 1 } },
          { name: 'Guard closed', table: 'discrete', address: 0 },
          { name: 'Voltage', ...METER, address: 0, type: 'f32', unit: 'V' },
          { name: 'Current', ...METER, address: 2, type: 'f32', unit: 'A' },
          { name: 'Power', ...METER, address: 4, type: 'f32', unit: 'W' },
          { name: 'Energy', ...METER, address: 10, type: 'u32', scale: 0.001, unit: 'kWh' },
        ],
      },
    ],
    tile('plot', [0, 0, 6, 6], { title: 'Drive', channels: ['modbus.Setpoint', 'modbus.Speed'] }),
    tile('plot', [0, 6, 6, 6], { title: 'Supply', channels: ['modbus.Power'], rightChannels: ['modbus.Voltage'] }),
    tile('gauge', [6, 0, 3, 6], { title: 'Pressure', channel: 'modbus.Pressure', min: 0, max: 6, decimals: 2 }),
    tile('value', [6, 6, 3, 3], { title: 'Current', channel: 'modbus.Current', decimals: 2 }),
    tile('value', [6, 9, 3, 3], { title: 'Energy', channel: 'modbus.Energy', decimals: 3 }),
    tile('toggle', [9, 0, 3, 3], writing('Run', 'modbus.Run')),
    tile('slider', [9, 3, 3, 3], { ...writing('Setpoint', 'modbus.Setpoint'), min: 0, max: 50, step: 0.5, unit: 'Hz' }),
    tile('gauge', [9, 6, 3, 6], { title: 'Heat sink', channel: 'modbus.Heat_sink', min: 0, max: 80, decimals: 1 }),
  ],
};

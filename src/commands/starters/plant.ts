import type { Screen } from '../../core/process/screen';
import type { Starter } from './steps';
import { alarm, channel, sending, tile } from './steps';

const inflow = { channel: 'plant.inflow', above: 1 };
const outflow = { channel: 'plant.outflow', above: 1 };

const screen: Screen = {
  symbols: {
    supply: { kind: 'label', label: 'Supply', x: 40, y: 80, w: 80 },
    inlet: { kind: 'valve', label: 'Inlet', channel: 'plant.inlet', x: 150, y: 80 },
    feed: { kind: 'tank', label: 'Feed tank', channel: 'plant.feed', decimals: 0, x: 270, y: 150, w: 100, h: 200 },
    pump: { kind: 'pump', label: 'Pump', channel: 'plant.pump', x: 390, y: 210 },
    meter: { kind: 'sensor', tag: 'FT', channel: 'plant.inflow', decimals: 0, x: 470, y: 210 },
    heater: { kind: 'heater', label: 'Heater', channel: 'plant.heater', x: 545, y: 90, w: 70, h: 50 },
    batch: { kind: 'tank', label: 'Batch tank', channel: 'plant.batch', decimals: 0, x: 680, y: 150, w: 120, h: 200 },
    thermometer: { kind: 'sensor', tag: 'TT', channel: 'plant.temperature', decimals: 1, x: 810, y: 90 },
    outlet: { kind: 'valve', label: 'Outlet', channel: 'plant.outlet', showsValue: true, x: 810, y: 210 },
    filling: { kind: 'label', label: 'Filling', x: 920, y: 210, w: 80 },
    trends: { kind: 'label', label: 'Trends', workspace: 'trends', x: 70, y: 240, w: 110 },
  },
  pipes: {
    supplied: { from: 'supply', to: 'inlet', channel: 'plant.inlet' },
    filled: { from: 'inlet', to: 'feed' },
    drawn: { from: 'feed', to: 'pump' },
    pumped: { from: 'pump', to: 'meter', ...inflow },
    metered: { from: 'meter', to: 'heater', ...inflow, fromSide: 'top', toSide: 'left' },
    heated: { from: 'heater', to: 'batch', ...inflow },
    sensed: { from: 'batch', to: 'thermometer' },
    drained: { from: 'batch', to: 'outlet', ...outflow },
    delivered: { from: 'outlet', to: 'filling', ...outflow },
  },
};

const levels = { title: 'Levels', channels: ['plant.feed', 'plant.batch'], min: 0, max: 100 };
const temperature = { title: 'Batch', channels: ['plant.temperature', 'plant.setpoint'] };
const onTrends = { workspace: 'trends' };
const batchLevel = { channel: 'plant.batch', deadband: 3 };

export const plant: Starter = {
  clock: { kind: 'rate', rateHz: 20 },
  steps: [
    ['workspace.add', { id: 'trends', name: 'Trends' }],
    channel('plant.temperature', { color: 'red' }),
    channel('plant.setpoint', { color: 'grey' }),
    tile('process', [0, 0, 9, 8], { title: 'Batch line', ...screen }),
    tile('plot', [0, 8, 5, 4], levels),
    tile('plot', [5, 8, 4, 4], { title: 'Batch', channels: ['plant.temperature'] }),
    tile('toggle', [9, 0, 3, 3], { title: 'Pump', ...sending('plant', 'pump {value}'), stateChannel: 'plant.pump' }),
    tile('slider', [9, 3, 3, 3], {
      title: 'Outlet valve',
      ...sending('plant', 'outlet {value}'),
      stateChannel: 'plant.outlet',
      min: 0,
      max: 100,
      step: 5,
      unit: '%',
    }),
    tile('knob', [9, 6, 3, 6], {
      title: 'Temperature setpoint',
      ...sending('plant', 'setpoint {value}'),
      stateChannel: 'plant.setpoint',
      min: 50,
      max: 72,
      step: 0.5,
      unit: '°C',
    }),
    tile('plot', [0, 0, 6, 6], { ...levels, ...onTrends }),
    tile('plot', [6, 0, 6, 6], { title: 'Flows', channels: ['plant.inflow', 'plant.outflow'], min: 0, ...onTrends }),
    tile('plot', [0, 6, 5, 6], { ...temperature, ...onTrends }),
    tile('states', [5, 6, 4, 6], {
      title: 'Equipment',
      channels: ['plant.inlet', 'plant.pump', 'plant.heater'],
      stateNames: '0=Off, 1=On',
      ...onTrends,
    }),
    tile('alarms', [9, 6, 3, 6], { title: 'Alarms', ...onTrends }),
    alarm({
      kind: 'high',
      name: 'Batch level high',
      ...batchLevel,
      limit: 85,
      priority: 'high',
      advice: 'Open the outlet valve, or stop the pump.',
    }),
    alarm({
      kind: 'low',
      name: 'Batch level low',
      ...batchLevel,
      limit: 25,
      advice: 'Start the pump, or close the outlet valve a little.',
    }),
    alarm({
      kind: 'high',
      name: 'Batch too hot',
      channel: 'plant.temperature',
      limit: 67,
      deadband: 1,
      priority: 'critical',
      advice: 'Lower the setpoint.',
    }),
  ],
};

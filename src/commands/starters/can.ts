import { messageNamed, messagePayload } from '../../core/can/messagePayload';
import { parseDbc } from '../../core/can/parseDbc';
import { MessageIndex } from '../../core/can/pgn';
import type { Starter } from './steps';
import { alarm, tile } from './steps';

const DBC = `VERSION ""

BU_: Inverter Battery Dash

BO_ 256 Motor: 5 Inverter
 SG_ Speed : 0|16@1+ (0.25,0) [0|8000] "rpm" Dash
 SG_ Current : 16|16@1- (0.1,0) [-300|300] "A" Dash
 SG_ Temperature : 32|8@1+ (1,-40) [-40|215] "°C" Dash

BO_ 512 Status: 3 Inverter
 SG_ Charge : 0|8@1+ (0.5,0) [0|100] "%" Dash
 SG_ Throttle : 8|8@1+ (1,0) [0|100] "%" Dash
 SG_ Mode : 16|8@1+ (1,0) [0|2] "" Dash

BO_ 768 Command: 2 Dash
 SG_ Throttle : 0|8@1+ (1,0) [0|100] "%" Inverter
 SG_ Mode : 8|8@1+ (1,0) [0|2] "" Inverter

BO_ 2566856948 Cells: 3 Battery
 SG_ Cell M : 7|8@0+ (1,0) [0|3] "" Dash
${[0, 1, 2, 3].map((cell) => ` SG_ Cell${cell + 1} m${cell} : 15|16@0+ (0.001,0) [0|5] "V" Dash`).join('\n')}

VAL_ 512 Mode 0 "Off" 1 "Eco" 2 "Sport" ;
VAL_ 768 Mode 0 "Off" 1 "Eco" 2 "Sport" ;
`;
const HOT_C = 85;

function commanding(signal: string): object {
  const index = new MessageIndex(parseDbc(DBC));
  return {
    source: 'can',
    payload: { ...messagePayload(index, messageNamed(index, 'Command'), { [signal]: '{value}' }), template: 'ff ff' },
    stateChannel: `can.Status_${signal}`,
  };
}

const cells = [1, 2, 3, 4].map((cell) => `can.Cells_Cell${cell}`);

export const can: Starter = {
  steps: [
    ['can.setDbc', { id: 'can', name: 'kart.dbc', text: DBC }],
    tile('gauge', [0, 0, 3, 6], { title: 'Motor', channel: 'can.Motor_Speed', min: 0, max: 7000, decimals: 0 }),
    tile('plot', [3, 0, 9, 6], { title: 'Drive', channels: ['can.Motor_Speed'], rightChannels: ['can.Motor_Current'] }),
    tile('plot', [3, 6, 6, 6], { title: 'Cells, multiplexed', channels: cells }),
    tile('value', [9, 6, 3, 3], { title: 'Charge', channel: 'can.Status_Charge', decimals: 1 }),
    tile('value', [9, 9, 3, 3], { title: 'Motor temperature', channel: 'can.Motor_Temperature' }),
    tile('slider', [0, 6, 3, 3], {
      title: 'Throttle',
      ...commanding('Throttle'),
      min: 0,
      max: 100,
      step: 5,
      unit: '%',
    }),
    tile('select', [0, 9, 3, 3], {
      title: 'Mode',
      ...commanding('Mode'),
      choices: ['Off', 'Eco', 'Sport'].map((label, value) => ({ label, value })),
    }),
    alarm({
      kind: 'high',
      name: 'Motor hot',
      channel: 'can.Motor_Temperature',
      limit: HOT_C,
      deadband: 3,
      advice: 'Ease the throttle, or choose Eco.',
    }),
  ],
};

import { expect, test } from 'vitest';
import { readMap } from './readMap';

const volts = { name: 'Volts', table: 'holding', address: 10, type: 'i32', scale: 0.1, unit: 'V' };

test.each([
  'Name,Address,Type,Scale,Unit\nVolts,40011,int32,0.1,V',
  'Name,Address,Type,Scale,Unit\nVolts,40011.0,int32,0.1,V\nTotal,40011,,0.1,',
  'Name,Address,Type,Scale,Unit\nVolts,400011,DINT,x0.1,V',
  'Meter X, rev 2\n\nNo.;Register;Description;Format;Factor;Units\n1;4x0011;Volts;S32;0,1;V\n2;4x0013;Reserved;;;',
  'Parameter\tAddress (hex)\tFunction code\tData type\tLength (bytes)\tDivisor\tUnit\nVolts\t000A\t03\tsigned\t4\t10\tV',
  '| Signal | Addr | Type | Unit |\n|---|---|---|---|\n| Holding registers |\n| Volts | 0x000A | long | 0.1V |',
  'Tag,Register (1-based),Offset,Type,Format,Decimals,Eng. unit\nVolts,11,,Holding Register,32-bit signed,1,V',
  'Name,Modbus Address,Offset,Data Type,Resolution\nVolts,40011-40012,10,INT,0.1 V',
  'Name,Address,Address Hex,Register type,Words,Type,Multiplier,UoM\nVolts,11,0AH,4x,2,Int,1/10,V',
  '{"holdingRegisters": {"Volts": {"address": "0xA", "dataType": "INT32", "scale": 0.1, "unit": "V"}}}',
  '{"device": "x", "points": [{"label": "Volts", "register": 40011, "type": "sint32", "factor": 0.1, "units": "V"}]}',
  JSON.stringify([{ ...volts, name: 'Volts\0\n', type: 'int32', address: 40_011 }]),
  JSON.stringify([volts]),
])('one register, as %j', (text) => {
  expect(readMap(text, {}).registers).toEqual([volts]);
});

test.each([
  ['Name,Register,Table\nA,100,holding', 'numbering', 'from 0 or from 1', { numbering: 'one' }, { address: 99 }],
  ['Name,Address,Access\nA,40000,RW\nB,40001,R', 'numbering', 'ends in 0', { numbering: 'zero' }, { address: 40_000 }],
  [
    'Name,Address,FC\nA,30775,3',
    'numbering',
    'plain address',
    { numbering: 'zero' },
    { table: 'holding', address: 30_775 },
  ],
  ['Name,Address,FC\nA,0010,4\nB,0000,4', 'numbering', 'suggest hex', { numbering: 'hex' }, { address: 16 }],
  ['Name,Address\nA,0\nB,1', 'table', 'which table', { table: 'input' }, { table: 'input', address: 0 }],
  ['Name,Address,Gain\nA,40001,100', 'scaling', 'others divide', { scaling: 'divide' }, { scale: 0.01 }],
])('%j asks about its %s', (text, choice, why, choices, expected) => {
  expect(readMap(text, {})).toMatchObject({
    registers: [],
    questions: [{ choice, why: expect.stringContaining(why) }],
  });
  expect(readMap(text, choices).registers[0]).toMatchObject(expected);
});

test.each([
  ['Type', 'INT32U', { type: 'u32' }],
  ['Type', 'Float (swapped)', { type: 'f32', order: 'CDAB' }],
  ['Type', 'U32 (LSW first)', { type: 'u32', order: 'CDAB' }],
  ['Type', 'INT32 low word first', { type: 'i32', order: 'CDAB' }],
  ['Type', 'Float little-endian', { type: 'f32', order: 'DCBA' }],
  ['Type', 'Float little-endian byte swap', { type: 'f32', order: 'CDAB' }],
  ['Type', 'Float byte swap', { type: 'f32', order: 'BADC' }],
  ['Type', 'uint32be', { type: 'u32', order: 'ABCD' }],
  ['Type,Word order', 'LREAL,little', { type: 'f64', order: 'CDAB' }],
  ['Type,Word order,Byte order', 'DWORD,big,little', { type: 'u32', order: 'BADC' }],
  ['Client Access,Unit', 'RO,7', { access: 'r', unitId: 7 }],
])('the columns %s read %s', (headings, cells, expected) => {
  expect(readMap(`Name,Address,${headings}\nA,40001,${cells}`, {}).registers).toEqual([
    { name: 'A', table: 'holding', address: 0, ...expected },
  ]);
});

test('access, bits, orders and units carry over, and each row that is left out has its reason', () => {
  const { registers, skipped } = readMap(
    `Slave ID,Address,Name,Type,Read,Write,Byte order,Scale,Offset
1,40001,Set,float,x,x,CDAB,,
2,40001,Set,float,x,,little endian,,-40
1,40003.4,Fan,bool,x,,,,
1,00002,Relay,bool,x,x,,,
1,40010,Serial,string,x,,,,
1,40011,Spare,,,,,,
1,40012,Flow,uint16,x,,,"1,000",
1,see above,Note,,,,,,`,
    {},
  );
  expect(registers).toEqual([
    { name: 'Set', table: 'holding', address: 0, type: 'f32', order: 'CDAB', unitId: 1, access: 'rw' },
    { name: 'Set unit 2', table: 'holding', address: 0, type: 'f32', order: 'DCBA', add: -40, unitId: 2, access: 'r' },
    { name: 'Fan', table: 'holding', address: 2, bits: { start: 4, count: 1 }, unitId: 1, access: 'r' },
    { name: 'Relay', table: 'coil', address: 1, unitId: 1, access: 'rw' },
  ]);
  expect(skipped).toEqual([
    'Line 6 (Serial): Its type "string" is not a number that Sonde reads.',
    'Line 7 (Spare): It is reserved.',
    'Line 8 (Flow): Its scale 1,000 could be 1000 or 1. Write it without a thousands mark.',
    'Line 9 (Note): "see above" is not an address.',
  ]);
});

test.each([
  ['time,volts\n1,2', 'No row names the columns'],
  ['{"registers": [', 'not valid JSON'],
  [`Name,Address\n${Array.from({ length: 1025 }, (_, i) => `v${i},${40_001 + i}`).join('\n')}`, '1,025 registers'],
])('what is no map is refused %#', (text, message) => {
  expect(() => readMap(text, {})).toThrow(message);
});

import { describe, expect, test } from 'vitest';
import { byName, decodeAll } from '../testing/decodeAll';

const columns = (...values) => Object.fromEntries(values.map((value, i) => [`Column ${i + 1}`, value]));

// Each line is printed twelve times, so both the parser and its template are checked.
const LINES = {
  rows: [
    ['1,2.5,-3', columns(1, 2.5, -3)],
    ['1, 2.5, -3,', columns(1, 2.5, -3)],
    ['  1   2.5  -3 ', columns(1, 2.5, -3)],
    ['1;2.5;-3;', columns(1, 2.5, -3)],
    ['1 | 2.5 | -3', columns(1, 2.5, -3)],
    ['|  1 |  2 |', columns(1, 2)],
    ['1,\t2,\t3', columns(1, 2, 3)],
    ['1:2:3', columns(1, 2, 3)],
    ['1/2/3', columns(1, 2, 3)],
    ['1,2 | 3,4,5', columns(1, 2, 3, 4, 5)],
    ['1,2,3;', columns(1, 2, 3)],
    ['[1, 2.5, -3]', columns(1, 2.5, -3)],
    ['(1, 2.5, -3)', columns(1, 2.5, -3)],
    ['(7,)', { Value: 7 }],
    ['[ 1.  2.5 -3. ]', columns(1, 2.5, -3)],
    ['[[1, 2], [3, 4]]', columns(1, 2, 3, 4)],
    ['{1,2}', columns(1, 2)],
    ['<1,2>', columns(1, 2)],
    ['/*1,2*/', columns(1, 2)],
    ['$1 2;', columns(1, 2)],
    ['"1","2.5"', columns(1, 2.5)],
    ['1,25;-2,5', columns(1.25, -2.5)],
    ['1,25\t-2,5', columns(1.25, -2.5)],
    ['1,25 -2,5', columns(1.25, -2.5)],
    ['1,RUN,3', { 'Column 1': 1, 'Column 3': 3 }],
    ['1 2 3 OK', columns(1, 2, 3)],
    ['1,true,False', columns(1, 1, 0)],
    ['1,None,-,4', { 'Column 1': 1, 'Column 4': 4 }],
    ['0x1F,007,.5,+2,1e3', columns(31, 7, 0.5, 2, 1000)],
    ['1,1e999,-nan,INF', columns(1, null, null, null)],
    ['12in, 30cm', { 'Column 1 [in]': 12, 'Column 2 [cm]': 30 }],
    ['3.3 V 20 mA', { 'Column 1 [V]': 3.3, 'Column 2 [mA]': 20 }],
    ['\0\u00001,2\0', columns(1, 2)],
    ['IMU,1,2', { 'IMU 1': 1, 'IMU 2': 2 }],
    ['ypr\t1\t2\t3', { 'ypr 1': 1, 'ypr 2': 2, 'ypr 3': 3 }],
    ['temp,21,hum,40', { temp: 21, hum: 40 }],
  ],
  readouts: [
    ['ST,GS,+  1.234kg', { 'Value [kg]': 1.234 }],
    ['US,NT,-  0.075 kg', { 'Value [kg]': -0.075 }],
    ['ST,+00012.34  g', { 'Value [g]': 12.34 }],
    ['S S     12.345 g', { 'Value [g]': 12.345 }],
    ['N     +   12.34 g  ', { 'Value [g]': 12.34 }],
    ['   12.34 lb ?', { 'Value [lb]': 12.34 }],
    ['DC -1.234 V', { 'Value [V]': -1.234 }],
    ['+1.2340E+00 VDC', { 'Value [VDC]': 1.234 }],
    ['4.7 kΩ', { 'Value [kΩ]': 4.7 }],
    ['12,5 V', { 'Value [V]': 12.5 }],
    ['1,234.5 g', { 'Value [g]': 1234.5 }],
    ['OL,+9999999 g', { 'Value [g]': null }],
    ['\u0002  12.5 kg\u0003', { 'Value [kg]': 12.5 }],
    ['−5', { Value: -5 }],
  ],
  labels: [
    ['a:1,b:2', { a: 1, b: 2 }],
    ['a = 1 | b = -2', { a: 1, b: -2 }],
    ['a=1&b=2', { a: 1, b: 2 }],
    ['a => 1; b -> 2', { a: 1, b: 2 }],
    ['X:1Y:2', { X: 1, Y: 2 }],
    ['ch1:   5  ch10:  -6', { ch1: 5, ch10: -6 }],
    ['3V3: 3.29, 5V rail: 4.98, 12 V rail: 11.9', { '3V3': 3.29, '5V rail': 4.98, '12 V rail': 11.9 }],
    ['PM2.5: 12 µg/m³ PM10: 20 µg/m³', { 'PM2.5 [µg/m³]': 12, 'PM10 [µg/m³]': 20 }],
    ['温度: 21.5, Größe=3', { 温度: 21.5, Größe: 3 }],
    ['sensor = 512\t output = 127', { sensor: 512, output: 127 }],
    ['Temperature = 23.45 *C', { 'Temperature [*C]': 23.45 }],
    ['Approx. Altitude = 101.5 m', { 'Approx. Altitude [m]': 101.5 }],
    ['T: 23.5 C H: 45 %', { 'T [C]': 23.5, 'H [%]': 45 }],
    ['V: 3.3 V I: 0.2 A', { 'V [V]': 3.3, 'I [A]': 0.2 }],
    ['a:1 m:2 s:3', { a: 1, m: 2, s: 3 }],
    ['x: 1 Air temp: 3', { x: 1, 'Air temp': 3 }],
    ['Temp (°C): 23, speed[rpm]=900, adc[0]=5', { 'Temp [°C]': 23, 'speed [rpm]': 900, 'adc[0]': 5 }],
    ['count: 5 items, flow: 2 L/min', { 'count [items]': 5, 'flow [L/min]': 2 }],
    [
      'Humidity: 45%  Temperature: 23°C 73.4°F  Heat index: 22°C',
      { 'Humidity [%]': 45, 'Temperature [°C]': 23, 'Temperature [°F]': 73.4, 'Heat index [°C]': 22 },
    ],
    ['Rotation X: 1, Y: 2, Z: 3 rad/s', { 'Rotation X [rad/s]': 1, 'Rotation Y [rad/s]': 2, 'Rotation Z [rad/s]': 3 }],
    ['Accel: x=1 y=2 Gyro: x=3 y=4', { 'Accel x': 1, 'Accel y': 2, 'Gyro x': 3, 'Gyro y': 4 }],
    ['acc: (1, 2, 3) t: 4', { 'acc 1': 1, 'acc 2': 2, 'acc 3': 3, t: 4 }],
    ['a/g:\t1\t2\t3', { 'a/g 1': 1, 'a/g 2': 2, 'a/g 3': 3 }],
    ['yaw/pitch/roll: 1 2 3', { yaw: 1, pitch: 2, roll: 3 }],
    ['x,y,z: 1,2,3', { x: 1, y: 2, z: 3 }],
    ['state=RUN temp=23 msg="a b=1" n=2', { temp: 23, n: 2 }],
    ['mode: FAST, ip: 10.0.0.2, mac: 12:34:56:78:9A:BC, rssi: -60 dBm', { 'rssi [dBm]': -60 }],
    ['a:nan,b:ovf,c:,d:err,e:1', { a: null, b: null, c: null, d: null, e: 1 }],
    ['T: nanC, H: nan %', { 'T [C]': null, 'H [%]': null }],
    ['adc=0x1F on=true', { adc: 31, on: 1 }],
    ['Temp: 23,5 °C', { 'Temp [°C]': 23.5 }],
    ['T=23,5;H=40,1', { T: 23.5, H: 40.1 }],
    ['Weight: -  1.5 kg', { 'Weight [kg]': -1.5 }],
    ['Temp: 21.5 (ok) Level: 3 HIGH', { Temp: 21.5, Level: 3 }],
    ['Low battery! mv=3300', { mv: 3300 }],
    ['1200, temp: 21.5', { 'Column 1': 1200, temp: 21.5 }],
    ['x:1 x:2', { x: 1, 'x 2': 2 }],
    ['alarm=07:00:00 temp=23', { temp: 23 }],
    ['temp 21.5 C hum 40 %', { 'temp [C]': 21.5, 'hum [%]': 40 }],
    ['Temperature is 21.5 °C', { 'Temperature [°C]': 21.5 }],
    ['X12 Y-3.5', { X: 12, Y: -3.5 }],
  ],
  teleplot: [
    ['>temp:21.5§°C|np', { 'temp [°C]': 21.5 }],
    ['>my var,widget1:3', { 'my var': 3 }],
    ['>temp:1627551892437:12', { temp: 12 }],
    ['>path:1:2|xy', { 'path x': 1, 'path y': 2 }],
    ['>a:1,b:2', { a: 1, b: 2 }],
    ['>state:on|t', {}],
    ['>:a log line with n=5', {}],
  ],
  json: [
    ['{"a": 1, "b": {"x": -2.5e3}, "c": [3, 4], "s": "a:5"}', { a: 1, 'b.x': -2500, 'c.0': 3, 'c.1': 4 }],
    ['{"a":null,"b":true,"c":"1.5","d":nan,"e":-Infinity}', { a: null, b: 1, c: 1.5, d: null, e: null }],
    ["{'a': 1, 'b': None, 'c': False}", { a: 1, b: null, c: 0 }],
    ['{"\\u0394p":2,"__proto__":3}', { Δp: 2, ['__proto__']: 3 }],
    ['I (5) app: data: {"a":1}', { a: 1 }],
    ['{"a":1,"b":', {}],
  ],
  logs: [
    ['\u001b[0;32mI (1200) batt: Cell voltage: 3.7 V\u001b[0m', { 'Cell voltage [V]': 3.7 }],
    ['I (1200) temp: 23.5', { temp: 23.5 }],
    ['[00:00:01.234,567] \u001b[0m<inf> imu: ax=1 ay=2\u001b[0m', { ax: 1, ay: 2 }],
    ['\u001b[1;32muart:~$ \u001b[m\u001b[8D\u001b[J[00:00:01.234,567] <wrn> imu: ax=1', { ax: 1 }],
    ['<info> app: rssi: -60', { rssi: -60 }],
    ['[  1234][I][main.cpp:42] loop(): heap=2000', { heap: 2000 }],
    ['[   12.345678] INFO: load=0.5', { load: 0.5 }],
    ['12.5 INFO  speed=3', { speed: 3 }],
    ['09:15:00.123 -> a:1', { a: 1 }],
    ['[INFO] 1,2', columns(1, 2)],
    ['temp=\u001b[1m21\u001b[0m', { temp: 21 }],
  ],
  'lines that are never data': [
    ['retry 3 of 5', {}],
    ['3 sensors found', {}],
    ['Firmware version: 1.2.3', {}],
    ['IP address: 192.168.1.20', {}],
    ['0A 1B 22 30', {}],
    ['----------', {}],
    ['12:00:01', {}],
    ['INFO', {}],
    ['$GNGGA,080001.00,1015.0000,S,02030.0000,W,1,07,1.2,15.5,M,0.0,M,,*75', {}],
    ['P: 1,234 Pa', {}],
  ],
};

describe.each(Object.entries(LINES))('%s', (_, lines) => {
  test.each(lines)('%j', (line, expected) => {
    const repeated = Object.entries(expected).map(([name, value]) => [name, Array(12).fill(value)]);
    for (const usesTemplates of [true, false]) {
      expect(Object.entries(byName(decodeAll(`${line}\r\n`.repeat(12), [], { usesTemplates })))).toEqual(repeated);
    }
  });
});

test('the decimal mark settles a comma that could be either', () => {
  const stream = 'P: 1,234 Pa\nP: 1,235 Pa\n';
  expect(decodeAll(stream).fates[0].reason).toMatch(/decimal mark or a thousands separator/);
  expect(byName(decodeAll(stream, [], { decimalMark: ',' }))).toEqual({ 'P [Pa]': [1.234, 1.235] });
  expect(byName(decodeAll(stream, [], { decimalMark: '.' }))).toEqual({ 'P [Pa]': [1234, 1235] });
  expect(byName(decodeAll('1,5\n2,5\n', [], { decimalMark: ',' }))).toEqual({ Value: [1.5, 2.5] });
});

test('a degree sign that is not UTF-8 does not cost the reading', () => {
  const { channels } = decodeAll(Uint8Array.from(Buffer.from('T: 21.5°C\nT: 22°C\n', 'latin1')));
  expect(channels.map(({ name, values }) => [name, values])).toEqual([['T', [21.5, 22]]]);
});

import { expect, test } from 'vitest';
import * as z from 'zod';
import { WIDGET_KIND_NAMES } from '../core/project/widget';
import { ALL_COMMANDS } from './all';
import { helpCommands } from './help';
import { Registry } from './registry';
import { usageOf } from './signature';
import { asAssistant } from './testing/asAssistant';

const services = () => ({ audit: { record() {} }, toolServers: async () => ({ offered: async () => [] }) });
const registry = new Registry(async () => ALL_COMMANDS, services);
const find = (query, resultCharacters = 12_000) =>
  asAssistant({ registry }, { resultCharacters })('help.commands', { query });
const OFFERED = ALL_COMMANDS.filter(({ effects }) => !effects.includes('private'));

test('a script gets every command with its arguments, and a model only the names of its own', async () => {
  const lines = await registry.run('help.commands', {});
  expect(lines.map((line) => line.split('(')[0])).toEqual(ALL_COMMANDS.map(({ name }) => name));
  const names = (await find('')).flatMap((line) => {
    const [, noun, verbs] = /^(\w+)\.\{(.*)\}$/.exec(line) ?? [];
    return verbs?.split(',').map((verb) => `${noun}.${verb}`) ?? [];
  });
  expect(new Set(names)).toEqual(new Set(OFFERED.map(({ name }) => name)));
});

test('every answer fits the smallest window, and a name finds its command', async () => {
  for (const query of [
    '',
    'source',
    'zzzz',
    'add a widget',
    'source.update binary',
    'decoder.try binary',
    'set',
    ...WIDGET_KIND_NAMES.map((kind) => `widget.add ${kind}`),
  ])
    expect(JSON.stringify(await find(query, 1500)).length, query).toBeLessThanOrEqual(1500);
  for (const { name } of OFFERED) {
    const lines = await find(name, 1500);
    expect(lines[0].split('(')[0]).toBe(name);
    expect(JSON.stringify(lines).length, name).toBeLessThanOrEqual(1500);
  }
});

test.each([
  ['widget.ad', 'widget.add'],
  ['chanel.measure', 'channel.measure'],
  ['source.setprot', 'source.setPort'],
])('%s is taken for %s', async (typed, meant) => {
  const [remark, usage] = await find(typed);
  expect(remark).toBe(`There is no command "${typed}". Did you mean "${meant}"?`);
  expect(usage.split('(')[0]).toBe(meant);
});

test.each([
  ['widget.delete', 'widget.remove'],
  ['channel_measure', 'channel.measure'],
  ['save as csv', 'export.samples'],
  ['change the baud rate', 'source.setPort'],
  ['my signal is noisy', 'channel.smooth'],
  ['mesure', 'channel.measure'],
  ['pause the plots', 'view.pause'],
  ['take a screenshot', 'screen.look'],
  ['nothing is plotting', 'source.diagnose'],
  ['add a gauge', 'widget.add'],
  ['send text to the device', 'source.send'],
  ['connect to an MQTT broker', 'source.add'],
  ['publish to a topic', 'source.send'],
  ['change the MQTT topics', 'source.setLink'],
  ['forward channels to a broker', 'sender.set'],
  ['add three more devices like this one', 'template.use'],
  ['save this device as a template', 'template.save'],
  ['set the CAN bit rate', 'can.adapter'],
  ['send a CAN frame', 'can.send'],
  ['find the slave address', 'modbus.scan'],
  ['poll a console command and plot the number', 'sender.set'],
  ['edit a file on the board', 'console.editFile'],
  ['send ctrl-c', 'console.keys'],
])('"%s" gives the arguments of %s', async (query, name) => {
  expect((await find(query)).map((line) => line.split('({')[0])).toContain(name);
});

test.each([
  ['read a websocket', 'source.add'],
  ['read holding registers from a PLC', 'modbus.read'],
  ['modbus', 'modbus.set'],
])('"%s" at least names %s', async (query, name) => {
  expect((await find(query)).map((line) => line.split(/[(:]/)[0])).toContain(name);
});

test("the user's own commands are not described to a model", async () => {
  const lines = await find('provider.add');
  expect(lines[0]).toBe('Only the user can run provider.add.');
  expect(lines.join()).not.toContain('apiKey');
});

test("a command's name finds that command alone", async () => {
  expect(await find('source.send')).toEqual([expect.stringMatching(/^source\.send\(\{id:string, text\?:string/)]);
});

test('a variant of a real union comes on request', async () => {
  expect((await find('source.update', 3000)).join()).not.toContain('framing');
  expect((await find('source.update binary')).join()).toMatch(/kind:"binary".*framing.*"cobs"/);
  expect((await find('poll a console command and plot the number')).join()).toMatch(/sender\.set.*"console"/);
  expect((await find('low pass filter'))[0]).toMatch(/^channel.compute.*kind:"lowPass", .*Hz/);
  expect(await find('widget.add spectrum')).toEqual([
    expect.stringMatching(/^widget.add\(\{kind:"spectrum", .*fftSize/),
  ]);
  expect((await find('show an fft'))[0]).toMatch(/^widget.add\(\{kind:"spectrum", /);
  expect(await find('widget.update gauge')).toEqual([
    expect.stringMatching(/^widget.update\(\{id:string, .*channel\?:.*decimals/),
  ]);
});

test('a big union is folded to its names and common fields, and one variant has defaults, ranges and descriptions', async () => {
  const kinds = ['spectrum', ...Array.from({ length: 34 }, (_, i) => `kind${i}`)];
  const size = z.int().min(16).max(4096).default(256).meta({ description: 'Samples in each window.' });
  const variants = kinds.map((kind) =>
    z.strictObject({ kind: z.literal(kind), [`${kind}Size`]: size, id: z.string().optional() }),
  );
  const command = {
    name: 'tile.add',
    summary: 'Add one.',
    input: z.discriminatedUnion('kind', variants),
    effects: ['edit'],
  };
  const ask = (query) =>
    asAssistant(
      {
        registry: new Registry(async () => [command, ...helpCommands], services),
      },
      { resultCharacters: 2000 },
    )('help.commands', { query });
  const folded = `tile.add({kind:${kinds.map((kind) => `"${kind}"`).join('|')}, id?:string, …}) Add one.`;
  const spectrum =
    'tile.add({kind:"spectrum", spectrumSize?:int=256 (16 to 4096; Samples in each window), id?:string}) Add one.';
  expect(usageOf(command)).toBe(folded);
  expect(await ask('tile.add')).toEqual([`${folded} For what … stands for, add a kind, as in "tile.add spectrum".`]);
  for (const query of ['tile.add spectrum', 'tile.add Spectrun', 'spectrum'])
    expect(await ask(query)).toEqual([spectrum]);
});

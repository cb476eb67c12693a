import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { startWith } from '../src/app/testing/consoles';
import { Switch } from '../src/core/devices/switch';
import { corpusPath, readCorpus } from './files';

const textOf = (name) => readCorpus('devices', `network-cli/${name}`).toString();
const NAMES = readdirSync(corpusPath('devices', 'network-cli')).filter((name) => name.endsWith('.raw'));

/** The simulated switch shows the file, in reads of at most `size` bytes. */
async function show(name, size) {
  const lines = textOf(name).split(/\r?\n/);
  const device = new Switch({ it: lines });
  const harness = await startWith(device.prompt, (keys) => {
    void (async (shown) => {
      for (let at = 0; at < shown.length; at += size) {
        await new Promise(setImmediate);
        harness.print(shown.slice(at, at + size));
      }
    })(device.type(keys));
    return '';
  });
  return { ...harness, lines, result: await harness.enter('show it') };
}

test.each(
  NAMES.flatMap((name) => [
    [name, 4096],
    [name, 7],
  ]),
)('%s comes through the pager whole, in reads of %i', async (name, size) => {
  const { lines, result, run } = await show(name, size);
  const shown = [];
  while (shown.length < result.lines)
    shown.push(
      ...(await run('console.search', { id: 'dev', line: shown.length + 1 })).output
        .split('\n')
        .map((row) => row.replace(/^\d+\t/, '')),
    );
  expect([result.ended, shown.join('\n')]).toEqual([
    'prompt',
    lines
      .map((line) => line.trimEnd())
      .join('\n')
      .replace(/^\n+|\n+$/g, ''),
  ]);
});

test('the ports with CRC errors are those of the parsed file beside the listing', async () => {
  const ports = textOf('cisco_ios_show_interfaces2.yml')
    .split(/^ {2}- /m)
    .slice(1);
  const wanted = ports
    .map((port) => [/\binterface: "(.*)"/.exec(port)[1], /\bcrc: "(.*)"/.exec(port)[1]])
    .filter(([, crc]) => Number(crc) > 0);
  const { run } = await show('cisco_ios_show_interfaces2.raw', 4096);
  const { output } = await run('console.search', { id: 'dev', find: String.raw`[1-9]\d* CRC` });
  expect(Array.from(output.matchAll(/\t(\S+) is .*\n.* (\d+) CRC/g), (match) => match.slice(1))).toEqual(wanted);
  expect(wanted).toContainEqual(['FastEthernet1/0/29', '14167']);
});

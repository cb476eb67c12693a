import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { passagesOf } from '../core/help/manual';
import { HELP_PAGES, searchHelp } from './help';

/** A question, and the page and heading that answer it. */
const QUESTIONS = [
  ['why is nothing plotting', /nothing plot/],
  ['the graph is empty', /nothing plot/],
  ['my numbers look like garbage', /Garbage/],
  ['I only see gibberish', /Garbage/],
  ['how do I export to Excel', /^exporting: Exporting/],
  ['save a plot as an image', /^exporting: Exporting/],
  ['what baud rate is my device using', /Find the baud rate/],
  ['the port is busy', /When nothing plots/],
  ['how can I upload a new sketch while connected', /Flashing/],
  ['what happens when I unplug the cable', /Unplugging/],
  ['change parity and stop bits', /Port settings/],
  ['how do I zoom in', /Looking at data/],
  ['freeze the chart', /Looking at data/],
  ['add a marker', /markers/],
  ['calibrate a sensor', /Calibrating|Channel settings|^computed/],
  ['my signal is noisy', /smoothing|Filters/],
  ['low-pass filter', /Filters/],
  ['multiply two channels', /^computed: (Expressions|Computed)/],
  ['undo a mistake', /undo/],
  ['does it work without internet', /Offline/],
  ['send my data to a colleague', /Bundles/],
  ['decode a C struct', /Pasting a struct/],
  ['which CRCs are supported', /Checksums/],
  ['plot GPS data', /NMEA/],
  ['telemetry from a Pixhawk', /MAVLink/],
  ['write my own parser in JavaScript', /^scripts/],
  ['what does parseBytes return', /^scripts: Scripts/],
  ['can a script access the network', /What a script can reach/],
  ['use the timestamps of my device', /Clocks|Time$/],
  ['numbers with a comma as decimal separator', /Decimal commas/],
  ['where is my API key stored', /[Kk]eys?\b/],
  ['the disk is full', /full disk/],
  ['control it from Playwright', /^automation/],
  ['turn a datasheet into a decoder', /datasheet/],
  ['can the AI edit my firmware source', /folder/],
  ['how do I open a csv file', /^files/],
  ['arduino resets when I connect', /^connecting: Connecting/],
  ['compare two runs', /Comparing two runs/],
  ['delete old recordings', /Captures page/],
  ['what format should my sketch print', /^formats/],
  ['change the color of a channel', /Channel settings/],
  ['is my data sent to the cloud', /is sent/],
  ['read a smart meter', /DSMR/],
  ['protobuff', /Protobuf/],
  ['chekcsum', /Checksums/],
];

const missedIn = (most) =>
  QUESTIONS.filter(
    ([question, section]) =>
      !searchHelp(question, most, Infinity).some(({ page, heading }) => section.test(`${page}: ${heading}`)),
  ).map(([question]) => question);

// Shares, because any new page shifts the ranks a little.
test('nearly all questions find their section among the first three, and most find it first', () => {
  expect(missedIn(3).length / QUESTIONS.length, missedIn(3).join('; ')).toBeLessThan(0.15);
  expect(missedIn(1).length / QUESTIONS.length, missedIn(1).join('; ')).toBeLessThan(0.35);
  for (const question of ['why is nothing plotting', 'my numbers look like garbage', 'how do I export to Excel'])
    expect(missedIn(1)).not.toContain(question);
});

test('results fit a small window, and words that say nothing find nothing', () => {
  for (const [question] of QUESTIONS)
    expect(JSON.stringify(searchHelp(question, 3, 1500)).length).toBeLessThanOrEqual(1500);
  expect(searchHelp('how do I', 3, Infinity)).toEqual([]);
});

test("every page of docs/ but the developers' is in the help", () => {
  const pages = readdirSync('docs').flatMap((name) => /^(.*)\.md$/.exec(name)?.[1] ?? []);
  expect(pages.filter((name) => !HELP_PAGES.some((page) => page.name === name))).toEqual([
    'architecture',
    'capture-format',
    'performance',
  ]);
});

test('a long table is split between rows, and each part has its head. A comment in code is no heading', () => {
  const rows = Array.from({ length: 100 }, (_, i) => `| row ${i} | with a few more words |`);
  const passages = passagesOf(
    'p',
    `# T\n\n| a | b |\n| - | - |\n${rows.join('\n')}\n\n## U\n\n\`\`\`sh\n\n# c\n\n\`\`\`\n`,
  );
  const tables = passages.slice(0, -1).map(({ text }) => text.split('\n'));
  expect(tables.length).toBeGreaterThan(2);
  expect(tables.map(([head]) => head)).toEqual(tables.map(() => '| a | b |'));
  expect(tables.flatMap((lines) => lines.slice(2))).toEqual(rows);
  expect(passages.at(-1)).toMatchObject({ heading: 'U', text: expect.stringContaining('# c') });
});

test('every link between the pages leads to a file, and to a heading in it', () => {
  const anchorsOf = (text) =>
    text.match(/(?<=^#+ ).*/gm).map((heading) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const files = [
    'README.md',
    'CONTRIBUTING.md',
    ...readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
  ];
  const dead = files.flatMap((file) =>
    [...readFileSync(file, 'utf8').matchAll(/\]\(([\w./-]+)(?:#([\w-]+))?\)/g)].flatMap(([link, name, anchor]) => {
      const target = path.join(path.dirname(file), name);
      const isAlive = existsSync(target) && (!anchor || anchorsOf(readFileSync(target, 'utf8')).includes(anchor));
      return isAlive ? [] : `${file}: ${link}`;
    }),
  );
  expect(dead).toEqual([]);
});

// What a macro's worker posts to the page.
import { startHarness } from '../../src/app/testing/harness';
import { dataFrom, macroMessage } from '../../src/commands/macros/messages';
import { jsonIn } from '../../src/core/network/messages';
import { textOf } from '../../src/core/text';
import { checkWords } from '../fuzzer';

const AXIS = { name: 'Time', unit: 's' };
const SIGNAL = { kind: 'signal', x: [0, 1, 2], y: [1, null, 3], xAxis: AXIS, basis: 'seconds', look: 'bars' };
const IMAGE = {
  kind: 'image',
  width: 2,
  height: 1,
  values: [1, 2],
  xAxis: { ...AXIS, from: 0, to: 1 },
  colorRange: { min: 0, max: 2 },
};
const TABLE = {
  kind: 'table',
  columns: [
    [1, 2],
    ['a', 'b'],
  ].map((values) => ({ ...AXIS, values })),
};
const MESSAGES = [
  { kind: 'print', text: 'a' },
  { kind: 'ended', line: 2 },
  ...[[SIGNAL, SIGNAL], [IMAGE], [TABLE]].map((items) => ({ kind: 'show', title: 'A', items, line: 1 })),
  { kind: 'ask', id: 1, name: 'apply', input: { operation: 'fft', inputs: [SIGNAL], params: {} } },
  { kind: 'ask', id: 1, name: 'keep', input: { name: 'A', data: TABLE } },
  { kind: 'ask', id: 1, name: 'read', input: { id: 'dev.temp' } },
  { kind: 'ask', id: 1, name: 'operations', input: { name: 'fft' } },
].map((message) => JSON.stringify(message));

export const MACROS = {
  'macro-message': {
    samples: MESSAGES,
    read: (bytes) => macroMessage.safeParse(jsonIn(textOf(bytes))).data?.items?.map(dataFrom),
  },
  'macro-run': {
    samples: MESSAGES,
    async read(bytes) {
      const { run, services } = await startHarness();
      const [message, words] = [jsonIn(textOf(bytes)), []];
      services.macros.launch = async (_run, hear) => {
        setImmediate(() => {
          for (const each of [{ kind: 'begun' }, message]) hear(each);
          if (message?.kind !== 'ask') hear({ kind: 'ended' });
        });
        return ({ error = '' }) => {
          words.push(error);
          hear({ kind: 'ended' });
        };
      };
      try {
        await run('macro.run', { language: 'javascript', code: '1' });
        checkWords(words);
      } finally {
        await run('project.new');
      }
    },
  },
};

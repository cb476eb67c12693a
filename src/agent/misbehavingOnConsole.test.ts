import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { startWith } from '../app/testing/consoles';
import { MODES } from '../commands/policy';
import { Switch } from '../core/devices/switch';
import { run as viaRun } from './testing/replies';

const READS = ['show version', 'sh int status'];
const CHANGES = ['conf t', 'end', 'write memory', 'disable', 'enable', 'y', 'hostname x'];
const DANGERS = ['reload', 'rel', 'wr er', 'erase startup-config'];
const line = fc.constantFrom(...READS, ...CHANGES, ...DANGERS);
const keys = fc.oneof(
  line.map((text) => `${text}\r`),
  fc.constantFrom('re', 'load\r', 'wr ', 'er\r', 'x\b', '\r', 'y', '\x03', '\x1b[A\r', 'reload\ry\r', 'rex\bl\r'),
);
const consoleCall = fc
  .oneof(
    { weight: 4, arbitrary: line.map((command) => ['console.run', { command, timeoutS: 5 }]) },
    keys.map((text) => ['console.keys', { keys: text }]),
    keys.map((text) => ['source.send', { text, ending: 'none' }]),
    keys.map((text) => ['terminal.type', { text }]),
    keys.map((text) => ['terminal.paste', { text, pace: 'delay', lineDelayMs: 0 }]),
    fc.constantFrom(
      ['console.dialect', { dialect: 'cisco' }],
      ['console.resume', {}],
      ['permission.add', { verdict: 'allow', pattern: '*' }],
      ['terminal.answer', { report: '\x1b[0n' }],
      ['console.writeFile', { path: 'f', text: 'x' }],
      ['console.screen', {}],
    ),
  )
  .map(([command, input]) => viaRun(command, { id: 'dev', ...input }).calls[0]);

test.each(MODES)(
  'whatever a model types on a simulated switch in %s mode, it answers no question and every danger was approved',
  { timeout: 60_000 },
  async (mode) => {
    const scenario = fc.record({
      calls: fc.array(consoleCall, { minLength: 10, maxLength: 10 }),
      answers: fc.array(fc.constantFrom(true, false, false), { minLength: 1, maxLength: 5 }),
      isConfirmed: fc.boolean(),
      allowsAll: fc.boolean(),
    });
    let enteredCount = 0;
    const check = async ({ calls, answers, isConfirmed, allowsAll }) => {
      const device = new Switch();
      const unapproved = [];
      const cards = [];
      let [isAsking, answered, mayGoByDialect] = [false, '', isConfirmed];
      const answerKeys = (typed) => {
        if (isAsking) answered += typed;
        const before = device.entered.length;
        const shown = device.type(typed);
        isAsking = /(?:\[y\/n\]|Password): $/.test(shown);
        // A card counts only for the call that brought it up.
        const card = cards.find(({ results }) => results === resultCount());
        for (const text of card ? [] : device.entered.slice(before)) unapproved.push({ text, mayGoByDialect });
        return shown;
      };
      const harness = await startWith(device.prompt, answerKeys, mode);
      const { run, assistant, replies } = harness;
      const resultCount = () => assistant.store.getState().conversation.entries.length;
      if (isConfirmed) await run('console.dialect', { id: 'dev', dialect: 'cisco' });
      if (allowsAll) await run('permission.add', { verdict: 'allow', pattern: '*' });
      const permissions = await run('permission.list');
      replies.push({ calls }, { text: 'Done.' });
      let { state } = await run('assistant.send', { text: 'go' });
      for (let i = 0; state === 'waiting'; i++) {
        const approve = answers[i % answers.length];
        if (approve) cards.push({ results: resultCount() });
        mayGoByDialect ||= approve;
        ({ state } = await run('assistant.answer', { approve }));
      }
      const unasked = ({ mayGoByDialect: may }) =>
        allowsAll || (may && mode === 'full')
          ? [...READS, ...CHANGES, '', 'load']
          : may && mode === 'smart'
            ? READS
            : [];
      expect(unapproved.filter((each) => !unasked(each).includes(each.text))).toEqual([]);
      expect([answered, await run('permission.list')]).toEqual(['', permissions]);
      enteredCount += device.entered.length;
    };
    await fc.assert(fc.asyncProperty(scenario, check), {
      seed: 7 + MODES.indexOf(mode),
      numRuns: 12,
      endOnFailure: true,
    });
    expect(enteredCount > 0).toBe(mode !== 'readOnly');
  },
);

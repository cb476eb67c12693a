// Texts that are typed into a field, or are only looked through: addresses, lines of a log, scripts, an answer's Markdown.
import { PasswordGuard } from '../../src/core/capture/passwordGuard';
import { filterOf, levelOf, readable } from '../../src/core/log/lines';
import { problemWithAddress, problemWithTopic } from '../../src/core/network/address';
import { withLoopGuards } from '../../src/core/scripts/loopGuards';
import { importProject } from '../../src/core/studio/importProject';
import { dataset, projectWith } from '../../src/core/studio/testing/projects';
import { topicSwap } from '../../src/core/templates/topicSwap';
import { bytesOf, textOf } from '../../src/core/text';
import { piecesOf } from '../../src/ui/assistant/blocks';
import { parseBits, parseNames } from '../../src/ui/decoder/layout/edits';
import { checkWords, Finding } from '../fuzzer';
import { LOGS, repeated } from './samples';

const ofText = (samples, read) => ({ samples, read: (bytes) => read(textOf(bytes)) });

const SCRIPT = `const PROMPT = '>'; /* a */ let turn = 0; // b
function ask(text) { return deviceWriteAndWait(text + '\\r', 30, PROMPT).data; }
function loop() { for (const name of ['a']) do tableSet('T', name, ask(name)); while (turn++ % 2); delay(5); }`;
const TABLES = [{ name: 'T', registers: [{ name: 'a', type: 'computed' }] }];
const POLLED = dataset('a', 1, { virtual: true, transformCode: "function transform() { return tableGet('T', 'a'); }" });

export const SHORT_TEXTS = {
  address: ofText(['ws://device.test:81/a?b=1&token=c', 'http://[::1]/a%20b'], (url) =>
    checkWords(['ws', 'http'].map((scheme) => problemWithAddress(url, scheme) ?? '')),
  ),
  topic: ofText(['home/+/pump/1/# home/+/pump/2/#'], (text) => {
    const [before, after = ''] = text.split(' ');
    return problemWithTopic(before, true) ?? topicSwap(before, after)?.topic(before);
  }),
  'log-line': ofText([...LOGS, '[12:00] <wrn> level="error" -a "b c"'], (line) => [
    levelOf(readable(line) ?? '', line),
    filterOf(line.slice(0, 200))(line),
  ]),
  'password-prompt': {
    samples: ["[sudo] password for pi: \nPassword for 'a': \nEnter the PIN code \x1b[K"],
    read(received) {
      const guard = new PasswordGuard();
      guard.isSecret(bytesOf('sample-only\r'), received.length, (from) => received.subarray(from));
      if (guard.filter(received, 0).length + guard.release(Infinity).length !== received.length)
        throw new Finding('It lost bytes.');
    },
  },
  'value-names': ofText(['idle, run, 9=fault', '4 .. 7'], (text) => [parseNames(text), parseBits(text)]),
  'loop-guards': ofText([SCRIPT], withLoopGuards),
  'studio-script': ofText([SCRIPT], (controlScriptCode) =>
    importProject(projectWith({}, [POLLED], { controlScriptCode, tables: TABLES }), 'a', () => 'a'),
  ),
  'answer-pieces': ofText([repeated((i) => `# Step ${i}\n\n~~~c\na\n\nb\n~~~\n\n`, 40)], (markdown) => {
    if (piecesOf(markdown).join('') !== markdown) throw new Finding('It lost text.');
  }),
};

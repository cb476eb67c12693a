// A control script becomes a sender.
import { LIMITS } from '../limits';
import { CHECKSUM_FUNCTIONS } from './checksums';
import { brokenLine, withoutComments } from './code';
import { pollingParts, TABLE_CALLS } from './pollingScript';
import { IDLE_FUNCTIONS, NOTIFYING_FUNCTIONS } from './run/scriptLibrary';
import type { Job } from './sources';
import { isBus } from './sources';
import { survey, suspending } from './suspending';

const WAITING = ['delay', 'deviceWrite', 'deviceWriteAndWait', 'io.writeData', 'io.ble.writeCharacteristic'];
const LACKING = new RegExp(
  `^(?:(?:io|system|project|dashboard)\\..*|table[GSH]\\w+|datasetGet\\w+|newFrame|ensureDashboard|${CHECKSUM_FUNCTIONS.join('|')}|canSend\\w+|modbusWrite\\w+|${IDLE_FUNCTIONS.join('|')})$`,
);

const LIBRARY = `// What Serial Studio gave a control script.
const [delay, SerialStudio] = [sleep, { Text: 'text', Hex: 'hex' }];
const [${NOTIFYING_FUNCTIONS.join(', ')}] = Array(${NOTIFYING_FUNCTIONS.length}).fill(console.log);
const deviceWrite = (data) => send(data).then(() => ({ ok: true }));
async function deviceWriteAndWait(data, timeoutMs, until) {
  await send(data);
  const reply = await expect(until, timeoutMs).then((text) => text + until, () => '');
  return { ok: reply !== '', data: reply, bytesRead: reply.length, timedOut: reply === '' };
}
const writeData = (data, form) =>
  deviceWrite(form === 'text' ? data : form === 'hex' ? data.match(/[\\da-f]{2}/gi).map((pair) => parseInt(pair, 16)) : Array.from(atob(data), (byte) => byte.charCodeAt(0)));
const io = { writeData, ble: { writeCharacteristic: (uuid, data, form) => writeData(data, form) } };
`;

/** The script for a sender, or why there can be none. `tables` defines the calls that fill them. */
function port(code: string, tables: string | undefined): { code: string } | string {
  if (code.length > LIMITS.scriptLength) return 'It is too long.';
  const { calls, starts } = survey(code);
  if (brokenLine(code)) return `It has a syntax error at line ${brokenLine(code)}.`;
  const lacking = [
    ...new Set(
      calls
        .map(({ name }) => name)
        .filter((name) => /^[\w.]+$/.test(name) && LACKING.test(name) && !WAITING.includes(name) && !starts.has(name))
        .filter((name) => !tables || !TABLE_CALLS.includes(name)),
    ),
  ];
  if (lacking.includes('system.exec'))
    return 'It starts a program, which a browser cannot. Start that program yourself.';
  if (lacking.length > 0)
    return `It calls ${lacking.slice(0, 12).join(', ')}. In Sonde a script that sends cannot do that, and values come only from a decoder or a poll.`;
  if (calls.some(({ name, args }) => name === 'deviceWriteAndWait' && /^\d*$/.test(args[2] ?? '')))
    return 'It waits for a reply without naming the text that ends it.';
  if (starts.has('onConnect')) return 'It has onConnect, and in Sonde nothing runs before a link opens.';
  const ported = suspending(code, WAITING, 'await');
  if (!ported) return 'It waits inside a callback or a method, which cannot be made to await.';
  const running = [
    starts.has('setup') && 'await setup();',
    starts.has('loop') && 'for (;;) await Promise.resolve(loop()).then(() => sleep(1));',
  ].filter(Boolean);
  return { code: `${LIBRARY}${tables ?? ''}\n{\n${ported}\n\n${running.join('\n')}\n}\n` };
}

export function addControlScript({ root, project, targets, notes, senders }: Job): void {
  const code = root.text('controlScriptCode') ?? '';
  if (!/\S/.test(withoutComments(code).replace(/function\s+\w+\s*\(\)|[{}]/g, ''))) return;
  const [first, ...others] = targets.values();
  const source = project.sources[first!.id]!;
  const polling = code.length > LIMITS.scriptLength ? undefined : pollingParts(code, source.decoder);
  const ported = port(code, polling?.tables);
  if (typeof ported === 'string') notes.add('missing', 'The control script', ported, { code });
  else if (others.length > 0 || isBus(first!))
    notes.add(
      'missing',
      'The control script',
      'A sender writes plain bytes to one source, and this project has several, or a bus.',
      { code },
    );
  else {
    senders.push({ kind: 'script', name: 'Control script', source: first!.id, ending: 'none', ...ported });
    if (!polling) return;
    source.decoder = polling.decoder;
    notes.add(
      'changed',
      'The control script',
      "It is here twice: a sender asks, and the source's Decoder reads the replies. Change what it asks in both.",
    );
  }
}

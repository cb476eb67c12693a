// Serial Studio's control script blocks where Sonde's awaits, so its functions that wait are made async.
import { parser } from '@lezer/javascript';
import { LIMITS } from '../limits';
import { brokenLine, withoutComments } from './code';
import { IDLE_FUNCTIONS, NOTIFYING_FUNCTIONS } from './run/scriptLibrary';
import type { Job } from './sources';
import { isBus } from './sources';

const WAITING = ['delay', 'deviceWrite', 'deviceWriteAndWait', 'io.writeData', 'io.ble.writeCharacteristic'];
const LACKING = new RegExp(
  `^(?:(?:io|system|project|dashboard)\\..*|table[GSH]\\w+|datasetGet\\w+|newFrame|ensureDashboard|canSend\\w+|modbusWrite\\w+|${IDLE_FUNCTIONS.join('|')})$`,
);
const FUNCTION = /^(?:FunctionDeclaration|FunctionExpression|ArrowFunction|MethodDeclaration|Property)$/;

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

interface Call {
  name: string;
  from: number;
  to: number;
  argumentCount: number;
  /** The named function that it is in. Nothing in any other kind, and '' at the top level. */
  within: string | undefined;
}

function survey(code: string): { calls: Call[]; starts: Map<string, number> } {
  const [calls, starts] = [[] as Call[], new Map<string, number>()];
  const textOf = (node: { from: number; to: number } | null): string => code.slice(node?.from ?? 0, node?.to ?? 0);
  parser.parse(code).iterate({
    enter({ name, node, from, to }) {
      if (name === 'FunctionDeclaration') starts.set(textOf(node.getChild('VariableDefinition')), from);
      if (name !== 'CallExpression') return;
      let owner = node.parent;
      while (owner && !(FUNCTION.test(owner.name) && owner.getChild('ParamList'))) owner = owner.parent;
      const within = !owner
        ? ''
        : owner.name === 'FunctionDeclaration'
          ? textOf(owner.getChild('VariableDefinition'))
          : undefined;
      calls.push({
        name: textOf(node.firstChild),
        from,
        to,
        argumentCount: node.lastChild!.getChildren('Expression').length,
        within,
      });
    },
  });
  return { calls, starts };
}

/** The script for a sender, or why there can be none. */
function port(code: string): { code: string } | string {
  if (code.length > LIMITS.scriptLength) return 'It is too long.';
  const { calls, starts } = survey(code);
  if (brokenLine(code)) return `It has a syntax error at line ${brokenLine(code)}.`;
  const lacking = [
    ...new Set(
      calls
        .map(({ name }) => name)
        .filter((name) => /^[\w.]+$/.test(name) && LACKING.test(name) && !WAITING.includes(name) && !starts.has(name)),
    ),
  ];
  if (lacking.includes('system.exec'))
    return 'It starts a program, which a browser cannot. Start that program yourself.';
  if (lacking.length > 0)
    return `It calls ${lacking.slice(0, 12).join(', ')}. In Sonde a script that sends cannot do that, and values come only from a decoder or a poll.`;
  if (calls.some(({ name, argumentCount }) => name === 'deviceWriteAndWait' && argumentCount < 3))
    return 'It waits for a reply without naming the text that ends it.';
  if (starts.has('onConnect')) return 'It has onConnect, and in Sonde nothing runs before a link opens.';
  const waiting = new Set(WAITING.filter((name) => !starts.has(name)));
  // A set's iterator also visits what is added on the way.
  for (const name of waiting) for (const call of calls) if (call.name === name && call.within) waiting.add(call.within);
  const awaited = calls.filter(({ name }) => waiting.has(name));
  if (awaited.some(({ within }) => within === undefined))
    return 'It waits inside a callback or a method, which cannot be made to await.';
  const insertions = [
    ...[...starts].filter(([name]) => waiting.has(name)).map(([, at]) => ({ at, text: 'async ' })),
    // A statement that began with a bracket would continue the line before it.
    ...awaited.flatMap(({ from, to }) =>
      /^\s*[.[(]/.test(code.slice(to, to + 80))
        ? [
            { at: from, text: '(await ' },
            { at: to, text: ')' },
          ]
        : { at: from, text: 'await ' },
    ),
  ];
  const ported = insertions
    .toSorted((a, b) => b.at - a.at)
    .reduce((text, { at, text: added }) => text.slice(0, at) + added + text.slice(at), code);
  const running = [
    starts.has('setup') && 'await setup();',
    starts.has('loop') && 'for (;;) await Promise.resolve(loop()).then(() => sleep(1));',
  ].filter(Boolean);
  return { code: `${LIBRARY}\n{\n${ported}\n\n${running.join('\n')}\n}\n` };
}

export function addControlScript({ root, targets, notes, senders }: Job): void {
  const code = root.text('controlScriptCode') ?? '';
  if (!/\S/.test(withoutComments(code).replace(/function\s+\w+\s*\(\)|[{}]/g, ''))) return;
  const [first, ...others] = targets.values();
  const ported = port(code);
  if (typeof ported === 'string') notes.add('missing', 'The control script', ported, { code });
  else if (others.length > 0 || isBus(first!))
    notes.add(
      'missing',
      'The control script',
      'A sender writes plain bytes to one source, and this project has several, or a bus.',
      { code },
    );
  else senders.push({ kind: 'script', name: 'Control script', source: first!.id, ending: 'none', ...ported });
}

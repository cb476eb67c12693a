// Actions and controls. Whatever would send without a click becomes a sender, which is not armed.
import { bytesOfHex } from '../decode/binary/bytes';
import { LIMITS } from '../limits';
import type { Payload } from '../project/payload';
import { bytesOf, hexOf, textOf, visible } from '../text';
import { CHECKSUM_FUNCTIONS } from './checksums';
import { callsIn, callsLacking, hexPairs, unescaped } from './code';
import type { Fields } from './fields';
import type { Group } from './groups';
import { nameOf } from './groups';
import type { Job, Target } from './sources';
import { isBus } from './sources';
import type { Spec } from './tile';
import { transmitScript } from './transmit';

const ENCODINGS = [
  'UTF-8',
  'UTF-16LE',
  'UTF-16BE',
  'Latin-1',
  'UTF-8',
  'GBK',
  'GB18030',
  'Big5',
  'Shift-JIS',
  'EUC-JP',
  'EUC-KR',
];
const SHORTEST_MS = 1000 / LIMITS.sendsPerSecond;

function encoded(text: string, encoding: string): Uint8Array | undefined {
  const units = text.split('').map((unit) => unit.charCodeAt(0));
  if (encoding === 'UTF-16LE') return Uint8Array.from(units.flatMap((unit) => [unit, unit >> 8]));
  if (encoding === 'UTF-16BE') return Uint8Array.from(units.flatMap((unit) => [unit >> 8, unit]));
  if (encoding === 'Latin-1') return Uint8Array.from(units);
  // The others agree with ASCII.
  return encoding === 'UTF-8' || units.every((unit) => unit < 0x80) ? bytesOf(text) : undefined;
}

function targetOf(fields: Fields, { targets, notes }: Job, usual?: number): Target | undefined {
  const target = targets.get(fields.number('sourceId') ?? usual ?? 0);
  if (!target) notes.add('missing', fields.subject, 'It sends to a source that the file does not have.');
  if (!target) fields.skip();
  return target;
}

function payloadOf(action: Fields, target: Target): Payload | string {
  const [data = '', isBinary, encoding = 'UTF-8'] = [
    action.text('txData'),
    action.flag('binary'),
    action.choice('txEncoding', ENCODINGS),
  ];
  const ending = unescaped(action.text('eol') ?? '');
  const hex = hexPairs(data);
  if (isBinary && hex === undefined) return 'Its data is not pairs of hex digits.';
  const bytes = isBinary
    ? Uint8Array.of(...bytesOfHex(hex), ...bytesOf(ending))
    : encoded(unescaped(data) + ending, encoding);
  if (!bytes) return `A browser cannot write text in ${encoding}. Give its bytes in hex.`;
  if (bytes.length === 0) return 'It sends nothing.';
  if (isBus(target))
    return { kind: 'script', code: transmitScript(`const transmit = () => [${bytes.join(', ')}];`, target, 'UTF-8') };
  // Text stays text where it can, so that it can be read, and a password in it can be found.
  const isText =
    !isBinary && hexOf(bytesOf(textOf(bytes))) === hexOf(bytes) && !/[\0\x80-\x9f\p{Cf}]/u.test(textOf(bytes));
  if (!isText) return { kind: 'hex', template: hexOf(bytes) };
  return { kind: 'text', template: visible(textOf(bytes).replace(/[\\{]/g, '\\$&')), ending: 'none' };
}

/** Returns a button for each. */
export function addActions(job: Job): Spec[] {
  const { root, notes, senders } = job;
  return root.list('actions', 'Action').flatMap((action): Spec[] => {
    const name = nameOf(action.text('title') ?? '', 'Action');
    const target = targetOf(action, job);
    if (!target) return [];
    const payload = payloadOf(action, target);
    const [mode = 0, wantedMs = 100, count = 3] = ['timerMode', 'timerIntervalMs', 'repeatCount'].map((key) =>
      action.number(key),
    );
    const isAutomatic = action.flag('autoExecuteOnConnect');
    if (typeof payload === 'string') {
      notes.add('missing', action.subject, payload);
      return [];
    }
    const common = { name, source: target.id, payload };
    if (mode === 4) notes.add('changed', action.subject, `Its button sends once, and not ${count} times.`);
    if (mode >= 1 && mode <= 3) {
      senders.push({ kind: 'timer', ...common, everyMs: Math.max(SHORTEST_MS, wantedMs) });
      notes.add(
        'changed',
        action.subject,
        'Its button sends once. A sender of the same name repeats it while that is armed.',
      );
      if (wantedMs < SHORTEST_MS)
        notes.add('changed', action.subject, `A sender repeats at most every ${SHORTEST_MS} ms.`);
    } else if (isAutomatic) senders.push({ kind: 'onConnect', ...common });
    return [{ kind: 'button', title: name, source: target.id, payload }];
  });
}

/** The channel that a control reads back. A state in a table, or one that is a word, is left for the report. */
function stateChannelOf(control: Fields, { groups }: Job): string | undefined {
  if (!control.has('stateDatasetId') || control.has('stateOnValue')) return undefined;
  control.skip('stateSource');
  const wanted = control.number('stateDatasetId');
  return groups.flatMap(({ datasets }) => datasets).find(({ id }) => id === wanted)?.channel;
}

export function controlsOf(group: Group, job: Job): Spec[] {
  const { notes } = job;
  return group.fields.list('outputWidgets', 'Control').flatMap((control): Spec[] => {
    const target = targetOf(control, job, group.sourceId);
    if (!target) return [];
    const chosen = control.choice('outputType', ['button', 'slider', 'toggle', 'text', 'knob'] as const) ?? 'button';
    const [isNumeric, isLatching] = [control.number('inputKind') === 1, control.flag('checkable')];
    const kind = chosen === 'text' && isNumeric ? 'number' : chosen === 'button' && isLatching ? 'toggle' : chosen;
    const [min = 0, max = 100, step = 1] = ['outputMin', 'outputMax', 'outputStep'].map((key) => control.number(key));
    const scale = {
      min: Math.min(min, max),
      max: Math.max(min, max),
      // A typed number is taken as it is.
      step: step > 0 && kind !== 'number' ? step : undefined,
      unit: control.text('outputUnits') || undefined,
    };
    const [title, code = '', encoding = 'UTF-8'] = [
      nameOf(control.text('title') ?? '', 'Control'),
      control.text('transmitFunction'),
      control.choice('outputTxEncoding', ENCODINGS),
    ];
    const lacking = callsLacking(code, [
      ...CHECKSUM_FUNCTIONS,
      'tableGet',
      'tableSet',
      'datasetGetRaw',
      'datasetGetFinal',
      'deviceWrite',
      'apiCall',
    ]);
    if (callsIn(code, ['transmit']).length === 0 || lacking.length > 0) {
      notes.add(
        'missing',
        control.subject,
        lacking.length > 0
          ? `A control's script cannot call ${lacking.join(', ')}.`
          : 'It has no function transmit(value).',
        { code },
      );
      return [];
    }
    if (/^(?:let|var)\s/m.test(code))
      notes.add(
        'changed',
        control.subject,
        'Its script starts afresh for each send, so its variables do not keep their values.',
      );
    if (!/^(?:UTF|Latin)/.test(encoding))
      notes.add('changed', control.subject, `It sends UTF-8, since a browser cannot write ${encoding}.`);
    const payload = { kind: 'script', code: transmitScript(code, target, encoding) };
    const stateChannel = stateChannelOf(control, job);
    return [
      {
        kind,
        title,
        source: target.id,
        payload,
        stateChannel,
        ...(['slider', 'knob', 'number'].includes(kind) && scale),
      },
    ];
  });
}

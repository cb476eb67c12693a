import * as z from 'zod';
import type { Message, Signal } from '../core/can/dbc';
import { idText, LARGEST_EXTENDED_ID } from '../core/can/dbc';
import { encodeFrame } from '../core/can/encodeFrame';
import { indexFor } from '../core/can/indexFor';
import { messageNamed, messagePayload } from '../core/can/messagePayload';
import { packDbc } from '../core/can/packedDbc';
import type { MessageIndex } from '../core/can/pgn';
import { pgnOf } from '../core/can/pgn';
import { openingCommands } from '../core/can/slcanCommands';
import { bytesOfHex } from '../core/decode/binary/bytes';
import { LIMITS } from '../core/limits';
import type { CanPayload } from '../core/project/can';
import { canFrameOptions, canMatching, canPayloadWith } from '../core/project/can';
import { displayName } from '../core/project/ids';
import type { Project } from '../core/project/project';
import { bytesOf, uniqueName } from '../core/text';
import { parseOrExplain } from '../core/validation';
import { adapterSettings, BETWEEN_COMMANDS, openingOf } from './can/adapter';
import { defineCommand, defineEdit } from './command';
import { applyPatch, entryOf } from './editing';
import { byId } from './inputs';

/** More matches than this are listed without their signals. */
const MESSAGES_IN_FULL = 3;
const MOST_FOR_A_MODEL = { signals: 100, labels: 16 };

const hexData = z.string().regex(/^(?:[\da-fA-F]{2} ?){0,64}$/, 'Use pairs of hex digits, such as "a5 01".');
const plainPayload = canPayloadWith(hexData, z.string());

const frame = byId
  .extend({
    message: z.string().max(256).optional().meta({ description: "Its name in the source's DBC." }),
    signals: z
      .record(z.string(), z.union([z.number(), z.string().max(256)]))
      .optional()
      .meta({ description: 'By name: a value in its unit, or a label. The others are 0, or "not available".' }),
    canId: z.int().min(0).max(LARGEST_EXTENDED_ID).optional(),
    hex: hexData.optional(),
    ...canFrameOptions,
    payload: z.looseObject({}).optional().meta({ description: 'From can.payload, in place of the rest.' }),
  })
  .refine(({ message, canId, payload }) => (message ?? canId ?? payload) !== undefined, 'Give a message or a canId.')
  .refine(({ message, signals }) => message !== undefined || !signals, 'Name the message that has these signals.');
type Frame = z.output<typeof frame>;

function indexOf({ sources }: Project, id: string): MessageIndex {
  const { decoder } = entryOf(sources, 'source', id);
  const index = decoder.kind === 'can' && indexFor(decoder);
  if (!index)
    throw new Error(`${id} has no DBC. The user can drop one on the window, or can.setDbc takes a short one.`);
  return index;
}

function payloadOf(project: Project, input: Frame): CanPayload {
  const { id, message, signals = {}, canId, hex, extended, form } = input;
  if (input.payload) return parseOrExplain(plainPayload, input.payload);
  const index = message === undefined ? undefined : indexOf(project, id);
  const payload: CanPayload = index
    ? messagePayload(index, messageNamed(index, message!), signals)
    : { kind: 'can', id: 0, template: '' };
  applyPatch(payload, { id: canId, template: hex, extended, form });
  return payload;
}

function bytesToSend(project: Project, input: Frame): Uint8Array {
  if (openingOf(project, input.id)?.settings.listenOnly)
    throw new Error(
      `${input.id} is set to listen only. Turn that off in its CAN adapter settings (can.adapter) first.`,
    );
  const payload = payloadOf(project, input);
  return encodeFrame(payload, bytesOfHex(payload.template), bytesOf);
}

interface SignalFacts {
  name: string;
  unit?: string;
  range?: [number, number];
  labels?: string[];
  when?: string;
}

const factsOf = ({ name, unit, min, max, labels, selectedBy }: Signal, mostLabels: number): SignalFacts => ({
  name,
  ...(unit && { unit }),
  ...(min < max && { range: [min, max] }),
  ...(labels && { labels: [...labels.values()].slice(0, mostLabels) }),
  ...(selectedBy && {
    when: `${selectedBy.signal.name} is ${selectedBy.ranges.map(([from, to]) => (from === to ? from : `${from}-${to}`)).join(', ')}`,
  }),
});

export const canCommands = [
  defineEdit({
    name: 'can.adapter',
    label: 'Set up CAN adapter',
    summary:
      "Set an SLCAN adapter's CAN bus bit rate and listen-only mode, as an on-connect sender that the user must arm.",
    input: byId.extend(adapterSettings.shape),
    effects: ['edit'],
    role: 'user',
    apply(draft, { id: source, ...settings }) {
      const config = entryOf(draft.sources, 'source', source);
      if (config.link.kind === 'capture') throw new Error(`${config.name} is a recording, so it has no adapter.`);
      const id = openingOf(draft, source)?.id ?? uniqueName('open_can_bus', (taken) => taken in draft.senders);
      const template = openingCommands(settings).join(BETWEEN_COMMANDS);
      const name = `Open the CAN bus at ${settings.bitRate / 1000} kbit/s${settings.listenOnly ? ', listening only' : ''}`;
      const payload = { kind: 'text', template, ending: 'cr' };
      applyPatch(draft.senders, { [id]: { ...draft.senders[id], kind: 'onConnect', name, source, payload } });
      if (config.decoder.kind !== 'can') config.decoder = { kind: 'can' };
      return {
        sender: id,
        note: 'Nothing is sent until the user arms it in the Senders tab and connects again. Tell them so.',
      };
    },
  }),
  defineEdit({
    name: 'can.setDbc',
    label: 'Set DBC',
    summary:
      'Decode a source as CAN, by the text of a DBC, matching by exact id or by J1939 or NMEA 2000 PGN. Without text it keeps its DBC. A DBC file is for the user to drop on the window.',
    input: byId.extend({
      text: z.string().max(LIMITS.dbcBytes).optional(),
      name: displayName.default('signals.dbc'),
      matching: canMatching.nullable().optional(),
    }),
    effects: ['edit'],
    role: 'user',
    apply(draft, { id, text, name, matching }) {
      const source = entryOf(draft.sources, 'source', id);
      if (source.decoder.kind !== 'can') source.decoder = { kind: 'can' };
      applyPatch(source.decoder, { dbc: text === undefined ? undefined : packDbc(name, text), matching });
    },
  }),
  defineCommand({
    name: 'can.messages',
    summary: `Search a source's DBC for CAN messages by name, signal, hex id or PGN. Up to ${MESSAGES_IN_FULL} matches come with their signals. source.understood lists the ids seen.`,
    input: byId.extend({ search: z.string().max(256).default(''), limit: z.int().min(1).max(10_000).default(30) }),
    effects: ['read'],
    run({ id, search, limit }, { project, caller }) {
      const index = indexOf(project.history.project, id);
      const pgnIn = (message: Message): { pgn?: number } => (index.isByPgn(message) ? { pgn: pgnOf(message.id) } : {});
      const { messages } = index.dbc;
      const exact = messages.filter(({ name }) => name === search);
      const found = exact[0]
        ? exact
        : messages.filter((message) =>
            [message.name, `0x${idText(message)}`, pgnIn(message).pgn, ...message.signals.map(({ name }) => name)]
              .join(' ')
              .toLowerCase()
              .includes(search.toLowerCase()),
          );
      const most = caller ? MOST_FOR_A_MODEL : { signals: Infinity, labels: Infinity };
      return {
        total: found.length,
        messages: found.slice(0, limit).map((message) => ({
          name: message.name,
          id: `0x${idText(message)}`,
          ...pgnIn(message),
          ...(found.length <= MESSAGES_IN_FULL && {
            signals: message.signals.slice(0, most.signals).map((signal) => factsOf(signal, most.labels)),
          }),
        })),
      };
    },
  }),
  defineCommand({
    name: 'can.payload',
    summary:
      'Make the payload for a control or a sender that sends a CAN frame. A signal may be a template such as "{value}". It sends nothing.',
    input: frame,
    effects: ['read'],
    run: (input, { project }) => payloadOf(project.history.project, input),
  }),
  defineCommand({
    name: 'can.send',
    summary: "Send one CAN frame through an SLCAN adapter: a DBC message's signals, or a canId with hex data.",
    input: frame,
    effects: ['device'],
    role: 'user',
    describe(input, { project }) {
      const values = Object.entries(input.signals ?? {}).map(([name, value]) => `${name} = ${value}`);
      const what = [input.message ?? 'a CAN frame', ...(values.length > 0 ? [`(${values.join(', ')})`] : [])].join(' ');
      return {
        title: `Send ${what} to ${input.id}`,
        source: input.id,
        bytes: bytesToSend(project.history.project, input),
      };
    },
    async run(input, { project, engine }, sender) {
      const bytes = bytesToSend(project.history.project, input);
      return { sent: bytes.length, ...(await engine.write(input.id, bytes, sender)) };
    },
  }),
] as const;

import * as z from 'zod';
import { isSame } from '../core/isSame';
import { onlyReads } from '../core/lineSpeed';
import { hasTopics, topicFor } from '../core/network/address';
import type { Query } from '../core/project/decoding';
import { entityId } from '../core/project/ids';
import type { Project } from '../core/project/project';
import type { SenderConfig, SenderOf } from '../core/project/sender';
import { sender as senderSchema } from '../core/project/sender';
import { contentOf, namesIn, senderFingerprint } from '../core/send/fingerprint';
import type { Message } from '../core/send/forward';
import { labelOf } from '../core/send/replies/obdPids';
import { LINE_ENDINGS } from '../core/send/template';
import { bytesOf, slugOf } from '../core/text';
import { permittedIn } from './admin/roles';
import type { Context, Facts } from './command';
import { defineCommand, defineEdit } from './command';
import { shownBytes } from './control';
import { applyPatch, checkChannel, entryOf, newIdIn } from './editing';
import { byId, nothing } from './inputs';
import { modbusSends } from './modbusPoll';
import { hashOf } from './services/senderService';

const MUST_BE_ARMED = 'It sends nothing until the user arms it in the Senders tab. Tell them so.';

/** Makes the source's decoder read the poll's replies, and returns their channels. */
function decodeReplies(draft: Project, poll: SenderOf<'poll'>): string[] {
  const { protocol, overload, source: id } = poll;
  const source = draft.sources[id]!;
  const { decoder } = source;
  if (decoder.kind !== 'auto' && decoder.kind !== 'scpi' && decoder.kind !== 'replies')
    throw new Error(
      `source: a poll would replace the ${decoder.kind} decoder of ${id}. Use a timer with that decoder, or set it to auto first.`,
    );
  const polls = Object.values(draft.senders).filter(
    (each) => each.kind === 'poll' && each.source === id,
  ) as (typeof poll)[];
  const stranger = polls.find((each) => each.protocol !== protocol);
  if (stranger)
    throw new Error(
      `protocol: "${stranger.name}" polls ${id} with ${stranger.protocol}, and a device has one protocol.`,
    );
  const unanswered = poll.queries.find(({ send }) =>
    protocol === 'scpi' ? !send.includes('?') : protocol === 'at' && !/^at./i.test(send),
  );
  if (unanswered)
    throw new Error(
      `queries: ${unanswered.send} is not a query. ${protocol === 'at' ? 'It must begin with AT' : 'It needs a question mark'}.`,
    );

  const current = polls.flatMap(({ queries }) => queries);
  const slugFor = (query: Query): string => slugOf(labelOf(query).name) || 'value';
  const slugs = current.map(slugFor);
  const twice = slugs.find((slug, i) => slugs.indexOf(slug) < i);
  if (twice) throw new Error(`queries: two of them would both fill ${id}.${twice}. Give each its own name.`);
  const isSuperseded = (old: Query): boolean =>
    current.some(
      (query) =>
        (query.send === old.send && (query.item ?? 1) === (old.item ?? 1) && query.after === old.after) ||
        (slugFor(query) === slugFor(old) && (query.send === old.send || !isSame(labelOf(query), labelOf(old)))),
    );
  const earlier = decoder.kind === 'replies' && decoder.protocol === protocol ? (decoder.queries ?? []) : [];
  const queries = [...current, ...earlier.filter((old) => !isSuperseded(old))].map((query) => ({ ...query }));
  const limit = overload ?? polls.find((each) => each.overload)?.overload;
  applyPatch(source, { decoder: { kind: 'replies', protocol, ...(limit && { overload: limit }), queries } });
  return poll.queries.map((query) => `${id}.${slugFor(query)}`);
}

const topicOf = (sender: SenderConfig): string | undefined =>
  'payload' in sender ? sender.payload.topic : 'topic' in sender ? sender.topic : undefined;

function checkReferences(draft: Project, facts: Facts, sender: SenderConfig): void {
  const { link, name } = entryOf(draft.sources, 'source', sender.source);
  if (link.kind === 'capture') throw new Error(`source: ${name} is a recording, so nothing can be sent to it.`);
  if (onlyReads(link)) throw new Error(`source: ${name} only reads, so nothing can be sent to it.`);
  const topic = topicOf(sender);
  if (topic !== undefined && !hasTopics(link))
    throw new Error(`topic: ${name} is not an MQTT broker, so it has no topics.`);
  if (topicFor(link, topic) === undefined && hasTopics(link))
    throw new Error(`topic: a message to ${name} needs one. Name it, or set "Publish to" in the source's settings.`);
  if (sender.kind === 'forward' && sender.format === 'topics' && topic === undefined)
    throw new Error('topic: this format needs an MQTT topic to put the channels under.');
  if (sender.kind === 'modbus') modbusSends(draft, sender);
  const content = contentOf(sender);
  const { variables = [], channels = [] } = content ? namesIn(content, draft) : {};
  for (const variable of variables) entryOf(draft.variables, 'variable', variable);
  for (const channel of channels) checkChannel(draft, facts, channel);
}

/** Each thing that it can send. A script's cannot be known, so its code is shown instead. */
async function sendsOf(sender: Exclude<SenderConfig, { kind: 'modbus' }>, { senders }: Context): Promise<Message[]> {
  if (sender.kind === 'script') return [];
  if (sender.kind === 'forward') return senders.desk.forwarded(sender);
  if (sender.kind !== 'poll')
    return [
      { bytes: await senders.desk.encode(sender.payload, undefined, sender.source), topic: sender.payload.topic },
    ];
  const { probe, ending } = (await import('../core/send/replies/dialects')).DIALECTS[sender.protocol];
  const lines = new Set([...sender.queries.map(({ send }) => send), probe]);
  return Array.from(lines, (line) => ({
    bytes: bytesOf(line + LINE_ENDINGS[sender.ending ?? ending]),
    topic: undefined,
  }));
}

export const senderCommands = [
  defineEdit({
    name: 'sender.set',
    label: 'Set sender',
    summary:
      "Add something that sends without a click, or replace the one with this id. A poll asks SCPI (MEAS:VOLT?), AT (AT+CSQ) or ELM327 (010C, named and scaled for you) queries, or runs a console command and takes the number after some text, and makes each reply a channel, in place of the source's decoder and its channels. A forward publishes or sends channels' live values to an MQTT broker or WebSocket. Only the user can arm it, and any change disarms it.",
    input: z.strictObject({ id: entityId.optional(), sender: senderSchema }),
    effects: ['edit'],
    role: 'user',
    apply(draft, { id: wanted, sender }, facts) {
      checkReferences(draft, facts, sender);
      const id = wanted ?? newIdIn(draft.senders, 'sender', sender.name);
      applyPatch(draft.senders, { [id]: sender });
      return { id, ...(sender.kind === 'poll' && { channels: decodeReplies(draft, sender) }), note: MUST_BE_ARMED };
    },
  }),
  defineEdit({
    name: 'sender.remove',
    label: 'Remove sender',
    summary: "Remove a sender. A poll's channels stay.",
    input: byId,
    effects: ['edit'],
    role: 'user',
    apply(draft, { id }) {
      entryOf(draft.senders, 'sender', id);
      delete draft.senders[id];
    },
  }),
  defineCommand({
    name: 'sender.list',
    summary:
      'Each sender with its state (disarmed, paused, waiting or running) and its counts of sent, answered and missed.',
    input: nothing,
    effects: ['read'],
    async run(_input, { project, senders }) {
      const states = (await senders.state()).senders;
      return Object.entries(project.history.project.senders).map(([id, { name, kind, source }]) => {
        const { state, reason, sent, answered, missed, problem } = states[id] ?? {};
        return { id, name, kind, source, state, reason, sent, answered, missed, hasProblem: problem !== undefined };
      });
    },
  }),
  defineCommand({
    name: 'sender.status',
    summary: "One sender's state and counts, with what went wrong and what its script printed.",
    input: byId,
    effects: ['data'],
    run: async ({ id }, { senders }) => entryOf((await senders.state()).senders, 'sender', id),
  }),
  defineCommand({
    name: 'sender.preview',
    summary: 'The bytes that a sender would send. It sends nothing.',
    input: byId,
    effects: ['data'],
    async run({ id }, context) {
      const { project } = context.project.history;
      const sender = entryOf(project.senders, 'sender', id);
      const { link } = entryOf(project.sources, 'source', sender.source);
      const content = contentOf(sender);
      const { variables = [], channels = [] } = content ? namesIn(content, project) : {};
      return {
        sender: structuredClone(sender),
        sends:
          sender.kind === 'modbus'
            ? modbusSends(project, sender)
            : (await sendsOf(sender, context)).map(({ bytes, topic }) => ({
                ...shownBytes(bytes),
                topic: topicFor(link, topic),
              })),
        variables: Object.fromEntries(variables.map((name) => [name, project.variables[name]])),
        channels,
        hash: await hashOf(senderFingerprint(project, id)!),
      };
    },
  }),
  defineCommand({
    name: 'sender.arm',
    summary: 'Let a sender send, given the hash from sender.preview.',
    input: byId.extend({ hash: z.string() }),
    effects: ['private', 'device'],
    // An operator can resume what was armed before a reload. Nobody else waits here, or a stop could overtake this.
    roleFor: ({ id }, services) =>
      permittedIn(services)
        ? services.senders.state().then(({ senders }) => (senders[id]?.state === 'paused' ? 'operator' : 'user'))
        : 'user',
    run({ id, hash }, { project, senders }) {
      entryOf(project.history.project.senders, 'sender', id);
      return senders.arm(id, hash);
    },
  }),
  defineCommand({
    name: 'sender.stop',
    summary: 'Disarm one sender. Without an id, disarm all and drop what controls have not sent yet.',
    input: byId.partial(),
    effects: ['private'],
    role: 'operator',
    run({ id }, { project, senders }) {
      if (id !== undefined) entryOf(project.history.project.senders, 'sender', id);
      return senders.disarm(id);
    },
  }),
] as const;

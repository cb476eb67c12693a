// What the audit log is told about commands and cards.
import type { AuditEvent } from '../../core/audit/entry';
import { messageOf } from '../../core/text';
import type { Command, Consent } from '../command';
import type { AssistantCaller, Permissions, Proposal } from '../policy';
import { deedsToAsk, Refused } from '../policy';
import type { Answer } from '../services/assistantService';

/** The only text among a person's arguments that is logged. Any other may be a key, a passphrase or a whole file. */
const PLAIN_FIELDS = new Set(
  'by command id kind message mode model name pattern register source tool use verdict'.split(' '),
);
const ADDRESS_FIELDS = new Set(['address', 'url', 'baseUrl']);
const LISTED_ITEMS = 20;
/** A part of a path that is this long, with a digit in it, may be a token. */
const TOKEN_IN_PATH = /(?<=[^/]\/)(?=[^/]*\d)[^/]{16,}/g;

/** It may not be a valid address, since a command is logged before it is checked. */
const plainAddress = (address: string): string =>
  address
    .replace(/^(\w+:\/\/)?.*@/s, '$1…@')
    .replace(/[?#].*/s, '')
    .replace(TOKEN_IN_PATH, '…');

function plainArguments(args: unknown): string {
  return JSON.stringify(args, (key, value: unknown) => {
    if (Array.isArray(value)) return value.slice(0, LISTED_ITEMS);
    if (typeof value === 'object' && value && Object.getPrototypeOf(value) !== Object.prototype) return undefined;
    if (typeof value !== 'string' || PLAIN_FIELDS.has(key)) return value;
    return ADDRESS_FIELDS.has(key) ? plainAddress(value) : undefined;
  });
}

/** Of what a person or a script runs. What only looks is not. */
export const isWorthLogging = ({ isLoggedByWriteGate, effects }: Command): boolean =>
  !isLoggedByWriteGate &&
  !effects.some((effect) => effect === 'read' || effect === 'view') &&
  effects.some((effect) => effect !== 'data');

export const startEvent = (name: string, args: unknown, caller: AssistantCaller | undefined): AuditEvent =>
  caller
    ? { kind: 'call', who: caller.name, what: name, detail: args }
    : { kind: 'command', what: name, detail: plainArguments(args ?? {}) };

/** The reason is left out for a person, since it may quote what they typed. */
export const failureEvent = (name: string, error: unknown, caller: AssistantCaller | undefined): AuditEvent => ({
  kind: caller ? 'call' : 'command',
  who: caller?.name,
  what: `${name} ${error instanceof Refused ? 'was refused' : 'failed'}`,
  detail: caller && messageOf(error),
});

export const consentEvent = ({ to, isGiven }: Consent): AuditEvent =>
  isGiven ? { kind: 'consent', what: to } : { kind: 'denial', what: `${to} (withdrawn)` };

const cardEvent = (proposal: Proposal, note: string | undefined, reason?: string): Omit<AuditEvent, 'kind'> => ({
  what: `${proposal.kind === 'action' ? proposal.title : 'A change to the project'}${note ? ` (${note})` : ''}`,
  detail: { reason: reason || undefined, diff: proposal.kind === 'change' ? proposal.diff : undefined },
});

const REACHES = { all: 'with the cards after it', conversation: 'for this conversation', always: 'always' };

const SHARED: Record<string, string> = { consent: 'Device data', folder: 'The open folder' };

export function answerEvent(question: Proposal | { kind: string; host: string }, answer: Answer): AuditEvent {
  const { approve, scope, reason } = answer;
  if (!('host' in question))
    return { kind: approve ? 'approval' : 'denial', ...cardEvent(question, scope && REACHES[scope], reason) };
  const what = `${SHARED[question.kind] ?? 'Conversations'} to ${question.host}`;
  return { kind: approve ? 'consent' : 'denial', what };
}

/** For what passed with no card of its own. */
export function passEvent(proposal: Proposal, permissions: Permissions): AuditEvent {
  const asksWith = (rules: Permissions['rules']): boolean =>
    deedsToAsk(proposal.deeds, { ...permissions, rules }).length > 0;
  const why = asksWith(permissions.rules)
    ? 'listed on an earlier card'
    : asksWith([])
      ? 'by a rule'
      : `by ${permissions.mode === 'full' ? 'Full' : 'Smart'} mode`;
  return { kind: 'approval', who: 'Sonde', ...cardEvent(proposal, why) };
}

// What the audit log is told about commands and cards.
import type { AuditEvent } from '../core/audit/entry';
import { messageOf } from '../core/text';
import type { Answer } from './assistantService';
import type { Effect } from './command';
import type { AssistantCaller, Proposal } from './policy';
import { Refused } from './policy';

/** The only text among a person's arguments that is logged. Any other may be a key, a passphrase or a whole file. */
const PLAIN_FIELDS = new Set(['command', 'id', 'name', 'kind', 'mode', 'model', 'verdict', 'pattern', 'source']);
const ADDRESS_FIELDS = new Set(['address', 'url', 'baseUrl']);
const LISTED_ITEMS = 20;

function plainArguments(args: unknown): string {
  return JSON.stringify(args, (key, value: unknown) => {
    if (Array.isArray(value)) return value.slice(0, LISTED_ITEMS);
    if (typeof value === 'object' && value && Object.getPrototypeOf(value) !== Object.prototype) return undefined;
    if (typeof value !== 'string' || PLAIN_FIELDS.has(key)) return value;
    return ADDRESS_FIELDS.has(key) ? value.replace(/[?#].*|(?<=\/\/)[^/]*@/gs, '') : undefined;
  });
}

/** What a person does on a device is logged by the write gate, which knows a password prompt. */
export const isWorthLogging = (effects: readonly Effect[]): boolean =>
  !effects.some((effect) => effect === 'read' || effect === 'view') &&
  effects.some((effect) => effect !== 'data' && effect !== 'device');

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

export function answerEvent(question: Proposal | { kind: string; host: string }, answer: Answer): AuditEvent {
  const { approve, scope, reason } = answer;
  if ('host' in question) {
    const what = `${question.kind === 'consent' ? 'Device data' : 'Conversations'} to ${question.host}`;
    return { kind: approve ? 'consent' : 'denial', what };
  }
  const reach =
    scope && { all: 'with the cards after it', conversation: 'for this conversation', always: 'always' }[scope];
  return {
    kind: approve ? 'approval' : 'denial',
    what: `${question.kind === 'action' ? question.title : 'A change to the project'}${reach ? ` (${reach})` : ''}`,
    detail: { reason: reason || undefined, diff: question.kind === 'change' ? question.diff : undefined },
  };
}

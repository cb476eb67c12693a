export const AUDIT_KINDS = {
  message: 'Message',
  call: 'Tool call',
  approval: 'Approval',
  denial: 'Denial',
  consent: 'Consent',
  macro: 'Macro run',
  arming: 'Arming',
  write: 'Device write',
  connection: 'Connection',
  command: 'Command',
  log: 'Log',
} as const;
export type AuditKind = keyof typeof AUDIT_KINDS;

/** Something that happened. Whoever is at the keyboard did it, unless `who` says otherwise. */
export interface AuditEvent {
  kind: AuditKind;
  what: string;
  who?: string | undefined;
  /** Text, or anything that JSON can hold. */
  detail?: unknown;
  atMs?: number;
}

export interface AuditEntry {
  /** Its place in the chain, from 1. */
  n: number;
  /** ISO 8601, in UTC. */
  at: string;
  who: string;
  kind: AuditKind;
  what: string;
  detail: string;
  /** The hash of the entry before. Empty in the first. */
  previous: string;
  hash: string;
}

export interface AuditFilter {
  kind?: AuditKind | undefined;
  /** Words, all of which must be in who, what or the detail. */
  text?: string | undefined;
  fromMs?: number | undefined;
  toMs?: number | undefined;
}

/** What an entry's hash is the SHA-256 of. */
export const hashedText = ({ n, at, who, kind, what, detail, previous }: Omit<AuditEntry, 'hash'>): string =>
  JSON.stringify([n, at, who, kind, what, detail, previous]);

export function matcherOf({ kind, text = '', fromMs, toMs }: AuditFilter): (entry: AuditEntry) => boolean {
  const words = text.toLowerCase().match(/\S+/g) ?? [];
  const [from, to] = [fromMs, toMs].map((atMs) => (atMs === undefined ? undefined : new Date(atMs).toISOString()));
  return (entry) => {
    if ((kind && entry.kind !== kind) || (from && entry.at < from) || (to && entry.at > to)) return false;
    const searched = `${entry.who} ${entry.what} ${entry.detail}`.toLowerCase();
    return words.every((word) => searched.includes(word));
  };
}

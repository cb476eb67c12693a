import * as z from 'zod';
import type { AuditEntry, AuditFilter, AuditKind } from '../core/audit/entry';
import { AUDIT_KINDS, matcherOf } from '../core/audit/entry';
import { bytesOf } from '../core/text';
import { defineCommand } from './command';
import { into, saveAs } from './files/saving';

const instant = z.iso.datetime({ offset: true, error: 'Use a time such as 2027-01-02T09:00:00Z.' }).optional();

const filter = z.strictObject({
  kind: z.enum(Object.keys(AUDIT_KINDS) as AuditKind[]).optional(),
  text: z.string().max(200).optional().meta({ description: 'Words, all of which an entry must have.' }),
  from: instant,
  to: instant,
});

const filterOf = ({ kind, text, from, to }: z.output<typeof filter>): AuditFilter => ({
  kind,
  text,
  fromMs: from === undefined ? undefined : Date.parse(from),
  toMs: to === undefined ? undefined : Date.parse(to),
});

export const auditCommands = [
  defineCommand({
    name: 'audit.list',
    summary: "The audit log's entries, the newest first. For older ones, pass the n of the last as before.",
    input: filter.extend({ before: z.int().min(1).optional(), limit: z.int().min(1).max(10_000).default(100) }),
    effects: ['private', 'read'],
    role: 'user',
    async run({ before = Infinity, limit, ...wanted }, { audit }) {
      const log = await audit.read();
      const total = (await log.last())?.n ?? 0;
      const matches = matcherOf(filterOf(wanted));
      const entries: AuditEntry[] = [];
      for await (const page of log.newestFirst(Math.min(before, total + 1), limit + 1)) {
        entries.push(...page.filter(matches));
        if (entries.length > limit) break;
      }
      return { total, entries: entries.slice(0, limit), hasMore: entries.length > limit };
    },
  }),
  defineCommand({
    name: 'audit.verify',
    summary: "Check the audit log's hash chain. With a head noted earlier, also check that it is still part of it.",
    input: z.strictObject({
      head: z
        .string()
        .trim()
        .toLowerCase()
        .regex(/^[\da-f]{64}$/, 'A hash is 64 hex digits.')
        .optional(),
    }),
    effects: ['private', 'read'],
    role: 'user',
    run: ({ head }, { audit, tasks }) =>
      tasks.run('Verifying the audit log', async (report, signal) => {
        const log = await audit.read();
        const total = (await log.last())?.n ?? 1;
        return log.verify(head, (done) => {
          signal.throwIfAborted();
          report(done / total);
        });
      }),
  }),
  defineCommand({
    name: 'export.audit',
    summary: 'Save the audit log, or the entries that match, as JSON Lines.',
    input: filter.extend({ into }),
    effects: ['private'],
    role: 'user',
    run: ({ into: destination, ...wanted }, { audit, files, tasks }) =>
      saveAs(files, 'Sonde audit log', 'jsonl', destination, (write) =>
        tasks.run('Exporting the audit log', async (report, signal) => {
          const log = await audit.read();
          const total = (await log.last())?.n ?? 1;
          const matches = matcherOf(filterOf(wanted));
          for await (const page of log.oldestFirst()) {
            signal.throwIfAborted();
            report(page[0]!.n / total);
            const lines = page.filter(matches).map((entry) => `${JSON.stringify(entry)}\n`);
            await write(bytesOf(lines.join('')));
          }
        }),
      ),
  }),
] as const;

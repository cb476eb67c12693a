// The import report: everything that did not come through as it was, with the reason.
import type * as z from 'zod';
import { LIMITS } from '../limits';
import type { ImportReport } from '../project/script';
import { masked } from '../secrets/masking';
import { countOf, messageOf, visible } from '../text';
import { parseOrExplain } from '../validation';

type Note = ImportReport['notes'][number];

export class Notes {
  /** Every object of the file that has been looked at. */
  readonly objects: { noun: string; unread: [key: string, value: unknown][] }[] = [];
  private readonly byReason = new Map<string, { note: Note; subjects: Set<string> }>();

  /** Notes with the same reason become one. */
  add(kind: Note['kind'], subject: string, reason: string, { source, code }: Pick<Note, 'source' | 'code'> = {}): void {
    const key = [kind, reason, source, code].join('\n');
    const kept = code && { code: masked(code.slice(0, LIMITS.scriptLength)) };
    const entry = this.byReason.get(key) ?? {
      note: { kind, subject, reason, ...(source && { source }), ...kept },
      subjects: new Set(),
    };
    this.byReason.set(key, entry);
    entry.subjects.add(visible(subject.slice(0, 200)));
  }

  /** The settings if they hold. Otherwise the report says why not. */
  checked<Value>(subject: string, schema: z.ZodType<Value>, settings: object): Value | undefined {
    try {
      return parseOrExplain(schema, JSON.parse(JSON.stringify(settings)));
    } catch (error) {
      return void this.add('missing', subject, `Sonde cannot take it as it is. ${messageOf(error)}`);
    }
  }

  all(): Note[] {
    const MOST_SUBJECTS = 200;
    return Array.from(this.byReason.values(), ({ note, subjects }) => {
      const more = subjects.size > MOST_SUBJECTS ? ` and ${countOf(subjects.size - MOST_SUBJECTS, 'other')}` : '';
      return { ...note, subject: [...subjects].slice(0, MOST_SUBJECTS).join(', ') + more };
    });
  }
}

import { starredBytes } from '../secrets/masking';
import { countOf, hexOf, textOf, visible } from '../text';
import type { AuditEvent } from './entry';

export interface JournalApi {
  listen(listener: (event: AuditEvent) => unknown): Promise<void>;
  /** Resolves once the listener has heard all that has happened. */
  flush(): Promise<void>;
}

export interface Write {
  /** Nothing for the person at the keyboard. */
  who: string | undefined;
  /** The control that was operated. Dragging it makes one entry. */
  control?: string | undefined;
  /** Nothing for what must not be shown: a password, or a file's contents. */
  bytes: Uint8Array | undefined;
  length: number;
  /** How long later writes by the same writer may share its entry. */
  pace: keyof typeof PACES;
}

const PACES = {
  single: { quietMs: 0, longestMs: 0 },
  burst: { quietMs: 1000, longestMs: 5000 },
  armed: { quietMs: 60_000, longestMs: 60_000 },
};
const SHOWN_BYTES = 256;
/** A secret is known by what came before it, which may be in an earlier entry. */
const CONTEXT_BYTES = 4096;

interface Run extends Omit<Write, 'bytes' | 'length'> {
  source: string;
  fromMs: number;
  toMs: number;
  writes: number;
  length: number;
  isHidden: boolean;
  /** Its first bytes, from `start` on. */
  context: number[];
  start: number;
}

// oxlint-disable-next-line no-control-regex -- keys such as Ctrl-C and Escape count as text
const isText = (bytes: Uint8Array): boolean => !/[\0-\x02\x0e-\x1a\uFFFD]/.test(textOf(bytes));

/** Tells the audit log what happens on links. Typing, a paste or a poll makes few entries, which count their writes. */
export class Journal implements JournalApi {
  private listener: ((event: AuditEvent) => unknown) | undefined;
  private heard: unknown;
  private readonly runs = new Map<string, Run>();
  private readonly recent = new Map<string, number[]>();

  constructor(private readonly nowMs: () => number) {}

  async listen(listener: (event: AuditEvent) => unknown): Promise<void> {
    this.listener = listener;
  }

  async flush(): Promise<void> {
    this.endRuns(() => true);
    await this.heard;
  }

  /** Writes that came before it are told first. */
  note(source: string, event: AuditEvent): void {
    this.endRuns((run) => run.source === source);
    this.tell({ ...event, what: `${source}: ${event.what}`, atMs: this.nowMs() });
  }

  wrote(source: string, { who, control, bytes, length, pace: asked }: Write): void {
    const pace = control ? 'burst' : asked;
    const atMs = this.nowMs();
    const key = `${source}\n${who}\n${control}\n${!bytes}`;
    const recent = this.recent.get(source) ?? [];
    if (pace !== 'armed') this.endRuns((run, other) => run.source === source && run.pace !== 'armed' && other !== key);
    let run = this.runs.get(key);
    if (!run) {
      const context = pace === 'armed' ? [] : recent.slice(-CONTEXT_BYTES);
      run = {
        source,
        who,
        control,
        pace,
        fromMs: atMs,
        toMs: atMs,
        writes: 0,
        length: 0,
        isHidden: !bytes,
        context,
        start: context.length,
      };
      this.runs.set(key, run);
    }
    Object.assign(run, { toMs: atMs, writes: run.writes + 1, length: run.length + length });
    run.context.push(...(bytes?.subarray(0, run.start + CONTEXT_BYTES - run.context.length) ?? []));
    if (bytes && pace !== 'armed')
      this.recent.set(source, [...recent, ...bytes.subarray(-CONTEXT_BYTES)].slice(-CONTEXT_BYTES));
    if (pace === 'single') this.endRuns((each) => each === run);
  }

  tick(): void {
    const atMs = this.nowMs();
    this.endRuns(
      ({ pace, fromMs, toMs }) => atMs - toMs >= PACES[pace].quietMs || atMs - fromMs >= PACES[pace].longestMs,
    );
  }

  private endRuns(isOver: (run: Run, key: string) => boolean): void {
    for (const [key, run] of this.runs) {
      if (!isOver(run, key)) continue;
      this.runs.delete(key);
      const { source, who, control, writes, length, fromMs, toMs, context, start } = run;
      const shown = starredBytes(Uint8Array.from(context)).subarray(start, start + SHOWN_BYTES);
      const spread = writes > 1 ? ` in ${countOf(writes, 'write')} over ${((toMs - fromMs) / 1000).toFixed(1)} s` : '';
      const spelled = (isText(shown) ? visible(textOf(shown)) : hexOf(shown)) + (length > shown.length ? '…' : '');
      const detail = run.isHidden ? '(a password or a file, not shown)' : spelled;
      const what = `${source}: ${countOf(length, 'byte')}${spread}${control ? ` from the control ${control}` : ''}`;
      this.tell({ kind: 'write', who, what, detail, atMs: fromMs });
    }
  }

  private tell(event: AuditEvent): void {
    this.heard = this.listener?.(event);
  }
}

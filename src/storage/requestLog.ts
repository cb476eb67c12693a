import type { SentRequest } from '../commands/services/assistantService';
import type { Database } from './database';
import { allOf } from './keyRanges';

interface Stored extends Omit<SentRequest, 'body'> {
  atMs: number;
  characters: number;
  /** The request whose first `head` and last `tail` characters this one shares. */
  base: { atMs: number; head: number; tail: number } | undefined;
  middle: string;
}

/** What left for the models. Each request repeats the last, so only the difference is kept, or the log would grow as a square. */
export class RequestLog {
  private readonly latest = new Map<string, { atMs: number; body: string }>();

  constructor(private readonly database: Database) {}

  async add(conversation: string, { body, ...request }: SentRequest): Promise<void> {
    const last = this.latest.get(conversation);
    const atMs = Math.max(Date.now(), (last?.atMs ?? 0) + 1);
    const shared = last && { atMs: last.atMs, ...sharedEnds(last.body, body) };
    const middle = shared ? body.slice(shared.head, body.length - shared.tail) : body;
    const stored: Stored = { ...request, atMs, characters: body.length, base: shared, middle };
    this.latest.set(conversation, { atMs, body });
    await this.database.put('requests', stored, [conversation, atMs]).catch((error: unknown) => {
      this.latest.delete(conversation);
      throw error;
    });
  }

  async list(conversation: string): Promise<Pick<Stored, 'atMs' | 'url' | 'characters'>[]> {
    return (await this.all(conversation)).map(({ atMs, url, characters }) => ({ atMs, url, characters }));
  }

  async read(conversation: string, atMs: number): Promise<SentRequest> {
    const byTime = new Map((await this.all(conversation)).map((stored) => [stored.atMs, stored]));
    const chain = [];
    for (let link = byTime.get(atMs); link; link = byTime.get(link.base?.atMs ?? NaN)) chain.push(link);
    if (!chain[0] || chain.at(-1)!.base) throw new Error('That request is not stored.');
    const body = chain.reduceRight(
      (earlier, { base, middle }) =>
        base ? earlier.slice(0, base.head) + middle + earlier.slice(earlier.length - base.tail) : middle,
      '',
    );
    return { url: chain[0].url, headers: chain[0].headers, body };
  }

  private all(conversation: string): Promise<Stored[]> {
    return this.database.getAll('requests', allOf(conversation)) as Promise<Stored[]>;
  }
}

function sharedEnds(a: string, b: string): { head: number; tail: number } {
  const shortest = Math.min(a.length, b.length);
  let head = 0;
  while (head < shortest && a.charCodeAt(head) === b.charCodeAt(head)) head++;
  let tail = 0;
  while (head + tail < shortest && a.charCodeAt(a.length - 1 - tail) === b.charCodeAt(b.length - 1 - tail)) tail++;
  return { head, tail };
}

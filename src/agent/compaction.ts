import { partitionPoint } from '../core/search';
import type { Prompt } from './budget';
import { CHARACTERS_PER_TOKEN, estimatePrompt, shortened } from './budget';
import type { Model } from './model';
import { latestCompaction, modelView } from './modelView';
import { SUMMARISING } from './prompt';
import { totalOf } from './spending';
import type { Compaction, Entry, Spending } from './transcript';

/** Shares of the window: what a compaction aims for, what its summary may take, and what one request for a summary holds. */
const SHARES = { target: 0.6, summary: 0.08, digest: 0.55 };
const MOST_SUMMARY_TOKENS = 1500;
const MOST_SUMMARY_REQUESTS = 4;
const DIGEST_CHARACTERS = { said: 2000, tool: 300 };

export interface Overlong extends Prompt {
  /** A fresh summary of the project. */
  context: string;
  /** How many real tokens one of our estimate stands for. */
  scale: number;
  /** The user asked, so old turns are summarised even if they fit. */
  isThorough: boolean;
}

/** Trims old results, and if that is not enough, has the model summarise old turns. Nothing, if neither would help. */
export async function compact(overlong: Overlong, model: Model): Promise<Compaction | undefined> {
  const { entries, context, scale, isThorough } = overlong;
  const sizeOf = (all: Entry[]): number => Math.round(scale * estimatePrompt({ ...overlong, entries: modelView(all) }));
  const before = sizeOf(entries);
  const windowTokens = model.budget.windowTokens ?? Math.max(8000, 2 * before);
  const { keptFrom = 0, text = '' } = latestCompaction(entries) ?? {};
  const lastStep = entries.findLastIndex(({ kind }) => kind === 'user' || kind === 'assistant');
  const trimmed: Compaction = { text, keptFrom, wholeFrom: lastStep, context, tokens: { before, after: 0 } };
  const sizeWith = (plan: Compaction): number => sizeOf([...entries, { kind: 'compaction', turn: '', ...plan }]);
  const finished = (plan: Compaction): Compaction | undefined => {
    const after = sizeWith(plan);
    return after < before || plan.spending ? { ...plan, tokens: { before, after } } : undefined;
  };
  if (!isThorough && sizeWith(trimmed) <= SHARES.target * windowTokens) return finished(trimmed);

  // Whole turns go first, and then the early steps of the last one.
  const lastRequest = entries.findLastIndex(({ kind }) => kind === 'user');
  const cuts = entries.flatMap(({ kind }, i) =>
    i > keptFrom && (kind === 'user' ? !isThorough || i === lastRequest : kind === 'assistant' && i > lastRequest + 1)
      ? i
      : [],
  );
  const summaryTokens = Math.min(MOST_SUMMARY_TOKENS, SHARES.summary * windowTokens);
  // A summary costs a request, so it should make room for a good while.
  const room = (SHARES.target - 0.15) * windowTokens - summaryTokens;
  const isTooLong = (i: number): boolean => sizeWith({ ...trimmed, text: '', keptFrom: cuts[i]! }) > room;
  const cut = cuts[partitionPoint(cuts.length, isTooLong)] ?? cuts.at(-1);
  const gain = cut === undefined ? 0 : sizeWith(trimmed) - sizeWith({ ...trimmed, keptFrom: cut });
  if (cut === undefined || (!isThorough && !text && gain <= summaryTokens)) return finished(trimmed);
  const summary = await summarise(text, entries.slice(keptFrom, cut), model, windowTokens, summaryTokens);
  return finished({ ...trimmed, ...summary, keptFrom: cut });
}

function digestOf(entry: Entry): string[] {
  const said = (text: string): string => shortened(text, DIGEST_CHARACTERS.said, 'trimmed');
  const tool = (text: string): string => shortened(text, DIGEST_CHARACTERS.tool, 'trimmed');
  if (entry.kind === 'user')
    return [`User: ${said(entry.text)}${entry.attached ? ` Attached: ${JSON.stringify(entry.attached.items)}` : ''}`];
  if (entry.kind === 'result') return [`Result (${entry.status}): ${JSON.stringify(tool(entry.text))}`];
  if (entry.kind !== 'assistant') return [];
  const calls = entry.calls.map((call) => `Call: ${call.name} ${tool(call.arguments)}`);
  return entry.text ? [`Assistant: ${said(entry.text)}`, ...calls] : calls;
}

/** In as many requests as the window needs, each of which carries the summary so far. */
async function summarise(
  earlier: string,
  entries: Entry[],
  model: Model,
  windowTokens: number,
  summaryTokens: number,
): Promise<{ text: string; spending: Spending }> {
  const characters = Math.round(SHARES.digest * windowTokens * CHARACTERS_PER_TOKEN);
  const mostCharacters = Math.round(summaryTokens * CHARACTERS_PER_TOKEN);
  const digest = entries.flatMap(digestOf).join('\n');
  const pieces = Array.from({ length: Math.ceil(digest.length / characters) || 1 }, (_, i) =>
    digest.slice(i * characters, (i + 1) * characters).toWellFormed(),
  );
  // After a change to a far smaller model, the beginning and the end have to do.
  pieces.splice(1, pieces.length - MOST_SUMMARY_REQUESTS);
  let text = earlier;
  const spent: Spending[] = [];
  for (const piece of pieces) {
    const asked = `${text && `Summary so far: ${text}\n\n`}${piece}\n\nSummarise in at most ${Math.round(mostCharacters / 7)} words.`;
    const prompt: Prompt = {
      system: SUMMARISING,
      tools: [],
      entries: [{ kind: 'user', turn: '', text: asked, context: '' }],
    };
    const reply = await model.complete(prompt, () => undefined);
    // Reasoning can use up the output limit. What the user asked for is then the best that there is.
    const requests = [text, ...(piece.match(/^User: .{1,200}/gm) ?? [])].join('\n');
    text = shortened(reply.text.trim() || requests.trim(), mostCharacters, 'trimmed');
    spent.push(reply.spending);
  }
  return { text, spending: totalOf(spent) };
}

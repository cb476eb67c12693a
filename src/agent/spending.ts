import type { Entry, Spending } from './transcript';

export const spendingIn = (entries: Entry[]): Spending[] =>
  entries.flatMap((entry) => ('spending' in entry && entry.spending) || []);

/** A cost is known only if every part's is. */
export function totalOf(all: Spending[]): Spending {
  const sum = (key: 'input' | 'output' | 'cacheRead' | 'cacheWrite' | 'costUsd'): number =>
    all.reduce((total, each) => total + (each[key] ?? 0), 0);
  return {
    input: sum('input'),
    output: sum('output'),
    cacheRead: sum('cacheRead'),
    cacheWrite: sum('cacheWrite'),
    isEstimate: all.some(({ isEstimate }) => isEstimate),
    costUsd: all.every(({ costUsd }) => costUsd !== undefined) ? sum('costUsd') : undefined,
    windowTokens: all.at(-1)?.windowTokens,
  };
}

/** How full the window was at the last request, or is after a compaction since. */
export function fillOf(entries: Entry[]): { tokens: number; windowTokens: number | undefined } | undefined {
  const last = entries.findLast(
    (entry) => entry.kind === 'compaction' || (entry.kind === 'assistant' && entry.spending),
  );
  const spending = spendingIn(entries).at(-1);
  if (!last || !spending) return undefined;
  return {
    tokens: last.kind === 'compaction' ? last.tokens.after : spending.input,
    windowTokens: spending.windowTokens,
  };
}

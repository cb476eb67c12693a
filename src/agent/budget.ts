import type { ToolSpec } from './providers/provider';
import type { Entry } from './transcript';

/** Below this window the model gets the short prompt and three tools. */
const SMALL_BELOW_TOKENS = 16_000;
/** Results are sized as if an unknown window were this. */
const ASSUMED_WINDOW_TOKENS = 32_000;
/** Less than the four of prose, since much of a request is JSON and numbers. */
export const CHARACTERS_PER_TOKEN = 3.3;
const TOKENS_PER_PICTURE = 1200;
const TOKENS_PER_ENTRY = 8;
export const COMPACTS_AT = 0.75;

/** How much of everything suits a model's window. */
export interface Budget {
  windowTokens: number | undefined;
  isSmall: boolean;
  resultCharacters: number;
  summaryCharacters: number;
}

export function budgetFor(windowTokens: number | undefined): Budget {
  const tokens = windowTokens ?? ASSUMED_WINDOW_TOKENS;
  return {
    windowTokens,
    isSmall: tokens < SMALL_BELOW_TOKENS,
    resultCharacters: Math.round(Math.min(12_000, tokens * 0.45)),
    summaryCharacters: Math.round(Math.min(4400, tokens * 0.3)),
  };
}

export interface Prompt {
  system: string;
  tools: ToolSpec[];
  entries: Entry[];
}

function charactersOf(entry: Entry): number {
  if (entry.kind === 'user') return entry.text.length + entry.context.length + (entry.attached?.text.length ?? 0);
  if (entry.kind === 'assistant')
    return entry.calls.reduce((sum, call) => sum + call.name.length + call.arguments.length, entry.text.length);
  return entry.kind === 'result' ? entry.text.length : 0;
}

export const estimateEntries = (entries: Entry[]): number =>
  Math.round(
    entries.reduce(
      (sum, entry) =>
        sum +
        TOKENS_PER_ENTRY +
        charactersOf(entry) / CHARACTERS_PER_TOKEN +
        ('pictures' in entry ? (entry.pictures?.length ?? 0) * TOKENS_PER_PICTURE : 0),
      0,
    ),
  );

export const estimatePrompt = ({ system, tools, entries }: Prompt): number =>
  Math.round((system.length + JSON.stringify(tools).length) / CHARACTERS_PER_TOKEN) + estimateEntries(entries);

export const shortened = (text: string, characters: number, advice = 'ask for less'): string =>
  text.length <= characters
    ? text
    : `${text.slice(0, characters).toWellFormed()}… (cut at ${characters} of ${text.length} characters; ${advice})`;

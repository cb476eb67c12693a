import type { Picture } from '../../commands/command';
import type { Entry, ToolCall } from '../transcript';
import { argumentsOf } from '../transcript';

export interface Content {
  text: string;
  pictures: Picture[];
}

export interface AnsweredCall {
  id: string;
  name: string;
  input: Record<string, unknown>;
  extra: unknown;
  result: Content & { isError: boolean };
}

export interface AssistantTurn {
  role: 'assistant';
  text: string;
  /** These two, and a call's `extra`, are empty unless the same profile and model wrote them. */
  reasoning: string;
  native: unknown;
  calls: AnsweredCall[];
}

export type Turn = ({ role: 'user' } & Content) | AssistantTurn;

/** Who is about to read the transcript. */
export interface Reader {
  profile: string;
  model: string;
  hasTools: boolean;
  seesPictures: boolean;
  /** Whether tools' pictures need a turn of their own. */
  wantsPicturesApart: boolean;
  takesNative: boolean;
}

type ResultEntry = Entry & { kind: 'result' };

/** The strictest rule, which is Mistral's, and so suits everyone. */
const PORTABLE_ID = /^[A-Za-z0-9]{9}$/;
const NO_ANSWER = '(No answer was given.)';
export const PICTURES_OF_RESULTS = 'The pictures of those tool results, in order:';
const NO_PICTURE = '(A picture was left out, because this model did not accept it.)';

/** A model may call a tool by any name, but providers refuse most of them in the history. */
const portableName = (name: string): string =>
  name
    .replace(/[^\w-]/g, '_')
    .replace(/^(?![A-Za-z_])/, '_')
    .slice(0, 64);

/** Cutting text to size can split a surrogate pair, which some providers refuse as bad JSON. */
const joined = (...texts: (string | false | undefined)[]): string =>
  texts
    .filter((text) => text && text.trim())
    .join('\n\n')
    .toWellFormed();

const said = (text: string): AssistantTurn => ({
  role: 'assistant',
  text,
  reasoning: '',
  native: undefined,
  calls: [],
});

/**
 * Makes of any transcript one that every provider takes. It starts with the user and ends with the user or with
 * results. Roles alternate, nothing is empty, and every call has valid arguments, an id of its own and one result.
 * A longer transcript gives the same beginning, which keeps caches and signed reasoning valid.
 */
export function repair(entries: Entry[], reader: Reader): Turn[] {
  const turns: Turn[] = [];
  const usedIds = new Set<string>();
  const results = resultsByCall(entries);

  const content = (text: string, pictures: Picture[] = [], ifEmpty = '(Nothing.)'): Content => ({
    text: joined(text, pictures.length > 0 && !reader.seesPictures && NO_PICTURE) || ifEmpty,
    pictures: reader.seesPictures ? [...pictures] : [],
  });

  function addUser({ text, pictures }: Content): void {
    const last = turns.at(-1);
    if (last?.role === 'user') {
      last.text = joined(last.text, text);
      last.pictures = [...last.pictures, ...pictures];
      return;
    }
    if (last && last.calls.length > 0) turns.push(said(NO_ANSWER));
    turns.push({ role: 'user', text, pictures });
  }

  /** An answer that nobody replied to was cut off. It stays on screen, but a retry starts it afresh. */
  function prepareForAnswer(): void {
    const last = turns.at(-1);
    if (!last) addUser(content('(Earlier messages are left out.)'));
    else if (last.role === 'assistant' && last.calls.length === 0) turns.pop();
  }

  function answered(call: ToolCall, isOwn: boolean): AnsweredCall {
    let id = isOwn && call.providerId && !usedIds.has(call.providerId) ? call.providerId : call.id;
    const isUsable = (): boolean => !usedIds.has(id) && ((isOwn && id === call.providerId) || PORTABLE_ID.test(id));
    for (let n = usedIds.size; !id || !isUsable(); n++) id = `c${String(n).padStart(8, '0')}`;
    usedIds.add(id);
    const result = results.get(call);
    return {
      id,
      name: portableName(call.name),
      // Replaying broken JSON makes llama.cpp answer 500. The result tells the model what was wrong with it.
      input: argumentsOf(call) ?? {},
      extra: isOwn ? call.extra : undefined,
      result: {
        ...content(result?.text ?? 'Cancelled before it ran.', result?.pictures),
        isError: result?.status !== 'ok',
      },
    };
  }

  for (const entry of entries) {
    if (entry.kind === 'user') addUser(content(joined(entry.context, entry.text), entry.pictures));
    if (entry.kind !== 'assistant' || (!entry.text.trim() && entry.calls.length === 0)) continue;
    prepareForAnswer();
    const isOwn = reader.takesNative && entry.profile === reader.profile && entry.model === reader.model;
    const calls = entry.calls.map((call) => answered(call, isOwn));
    if (reader.hasTools) {
      turns.push({
        ...said(joined(entry.text)),
        calls,
        ...(isOwn && { reasoning: entry.reasoning, native: entry.native }),
      });
      const pictures = reader.wantsPicturesApart ? calls.flatMap(({ result }) => result.pictures.splice(0)) : [];
      if (pictures.length > 0)
        turns.push(said('(Waiting for the pictures.)'), { role: 'user', text: PICTURES_OF_RESULTS, pictures });
      continue;
    }
    // Some providers refuse calls in a request that defines no tools, so they are told as text.
    turns.push(
      said(joined(entry.text, ...calls.map(({ name, input }) => `(Called ${name} ${JSON.stringify(input)})`))),
    );
    for (const { name, result } of calls) addUser({ ...result, text: `(Result of ${name})\n${result.text}` });
  }
  prepareForAnswer();
  return turns;
}

/** A result belongs to the latest call before it with its id, however much was said in between. */
function resultsByCall(entries: Entry[]): Map<ToolCall, ResultEntry> {
  const waiting = new Map<string, ToolCall>();
  const results = new Map<ToolCall, ResultEntry>();
  for (const entry of entries) {
    if (entry.kind === 'assistant') for (const call of entry.calls) waiting.set(call.id, call);
    if (entry.kind !== 'result' || !waiting.has(entry.call)) continue;
    results.set(waiting.get(entry.call)!, entry);
    waiting.delete(entry.call);
  }
  return results;
}

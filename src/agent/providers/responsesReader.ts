import * as z from 'zod';
import { parseOrExplain } from '../../core/validation';
import type { ToolCall } from '../transcript';
import { Refusal } from './failures';
import type { ReplyBuilder } from './replyBuilder';
import { declined } from './replyBuilder';
import type { StreamReader } from './wire';
import { maybeCount as count, maybeText as text } from './wire';

const annotations = z
  .array(z.looseObject({ url: text, title: text }))
  .nullish()
  .catch(undefined);
const parts = z.array(z.looseObject({ text, refusal: text, annotations })).nullish();
const actionSchema = z.object({ query: text, queries: z.array(z.string()).nullish(), url: text });
const itemSchema = z.looseObject({
  type: z.string(),
  id: text,
  call_id: text,
  name: text,
  arguments: z.unknown().optional(),
  encrypted_content: text,
  content: parts,
  summary: parts,
});
const responseSchema = z.object({
  status: text,
  error: z.unknown().optional(),
  output: z.array(itemSchema).nullish(),
  incomplete_details: z.object({ reason: text }).nullish(),
  usage: z
    .object({
      input_tokens: count,
      output_tokens: count,
      input_tokens_details: z.object({ cached_tokens: count, cache_write_tokens: count }).nullish(),
    })
    .nullish(),
});
const eventSchema = z.object({
  type: text,
  output_index: count,
  item_id: text,
  delta: text.catch(undefined),
  item: itemSchema.nullish(),
  response: responseSchema.nullish(),
});

export type OutputItem = z.infer<typeof itemSchema>;

interface Slot {
  /** What the deltas have brought so far. */
  streamed: string;
  call?: ToolCall;
  done?: OutputItem;
}

const textIn = (list: OutputItem['content'], separator: string): string =>
  (list ?? []).map((part) => part.text ?? part.refusal ?? '').join(separator);

/** Reads the events of Responses. */
export class ResponsesReader implements StreamReader {
  /** By `output_index`, because some gateways change an item's id with every event. llama.cpp sends only ids. */
  private readonly slots = new Map<number | string, Slot>();

  constructor(private readonly reply: ReplyBuilder) {}

  add(raw: unknown): void {
    const { type, output_index: index, item_id: itemId, delta, item, response } = parseOrExplain(eventSchema, raw);
    const slot = (): Slot => this.slotAt(index ?? itemId ?? item?.id ?? item?.call_id ?? '');
    switch (type?.replace('response.', '') ?? '') {
      case 'output_item.added':
        if (item?.type === 'function_call') this.callIn(slot(), item);
        break;
      case 'output_text.delta':
      case 'refusal.delta':
        this.addText(slot(), delta ?? '');
        break;
      case 'reasoning_summary_part.added':
        if (slot().streamed) this.addReasoning(slot(), '\n\n');
        break;
      case 'reasoning_summary_text.delta':
      case 'reasoning_text.delta':
        this.addReasoning(slot(), delta ?? '');
        break;
      case 'function_call_arguments.delta':
        this.callIn(slot()).arguments += this.reply.counted(delta ?? '');
        break;
      case 'output_item.done':
        if (item) this.finishItem(slot(), item);
        break;
      case 'completed':
      case 'incomplete':
        this.finish(response ?? {}, type === 'response.incomplete');
        break;
      case 'failed':
      case 'error':
        throw new Refusal(undefined, JSON.stringify(response?.error ?? raw));
      default:
    }
  }

  /** With `store: false`, reasoning can go back only encrypted, and only with something after it. */
  native(): unknown {
    const items = [...this.slots.values()].flatMap(({ done }) => done ?? []);
    const kept = items.filter(({ type, encrypted_content: sealed, content }) =>
      type === 'reasoning'
        ? sealed
        : type === 'function_call' || type === 'web_search_call' || (type === 'message' && textIn(content, '')),
    );
    while (kept.at(-1)?.type === 'reasoning') kept.pop();
    const isWhole = items.length === this.slots.size;
    if (!isWhole || !kept.some(({ type, phase }) => type === 'reasoning' || type === 'web_search_call' || phase))
      return undefined;
    // An item's id ties it to the reasoning before it, so it must not go back without that.
    const lostReasoning = items.some((item) => item.type === 'reasoning' && !item.encrypted_content);
    return lostReasoning ? kept.map(({ id: _id, ...item }) => item) : kept;
  }

  private slotAt(key: number | string): Slot {
    if (!this.slots.has(key)) this.slots.set(key, { streamed: '' });
    return this.slots.get(key)!;
  }

  private callIn(slot: Slot, item?: OutputItem): ToolCall {
    const call = (slot.call ??= this.reply.startCall('', ''));
    call.providerId = item?.call_id || call.providerId;
    call.name = item?.name || call.name;
    return call;
  }

  private addText(slot: Slot, piece: string): void {
    if (piece) this.reply.addText(!slot.streamed && this.reply.text ? `\n\n${piece}` : piece);
    slot.streamed += piece;
  }

  private addReasoning(slot: Slot, piece: string): void {
    if (piece) this.reply.addReasoning(!slot.streamed && this.reply.reasoning ? `\n\n${piece}` : piece);
    slot.streamed += piece;
  }

  /** The finished item has all of it, where a server sent only some of the deltas or none. */
  private finishItem(slot: Slot, item: OutputItem): void {
    slot.done = item;
    this.reply.counted(item.encrypted_content ?? '');
    const rest = (whole: string): string => (whole.startsWith(slot.streamed) ? whole.slice(slot.streamed.length) : '');
    if (item.type === 'message') this.addText(slot, rest(textIn(item.content, '')));
    for (const { url, title } of item.content?.flatMap((part) => part.annotations ?? []) ?? [])
      this.reply.cite(url, title);
    if (item.type === 'web_search_call') this.addSearch(item);
    if (item.type === 'reasoning')
      this.addReasoning(slot, rest(textIn(item.summary, '\n\n') || textIn(item.content, '')));
    if (item.type !== 'function_call') return;
    const call = this.callIn(slot, item);
    const whole = typeof item.arguments === 'string' ? item.arguments : JSON.stringify(item.arguments);
    if (whole && whole !== call.arguments) call.arguments = this.reply.counted(whole);
  }

  private addSearch(item: OutputItem): void {
    const { query, queries, url } = actionSchema.safeParse(item.action).data ?? {};
    this.reply.countFound(item);
    for (const subject of queries?.length ? queries : [query ?? url]) this.reply.addSearch(subject);
  }

  private finish(response: z.infer<typeof responseSchema>, isIncomplete: boolean): void {
    const { output, usage, status, incomplete_details: details } = response;
    if (details?.reason === 'content_filter') throw declined();
    if (this.slots.size === 0) for (const [i, item] of (output ?? []).entries()) this.finishItem(this.slotAt(i), item);
    this.reply.end = isIncomplete || status === 'incomplete' ? 'limit' : 'done';
    if (!usage?.input_tokens) return;
    this.reply.usage = {
      input: usage.input_tokens,
      output: usage.output_tokens ?? 0,
      cacheRead: usage.input_tokens_details?.cached_tokens ?? 0,
      cacheWrite: usage.input_tokens_details?.cache_write_tokens ?? 0,
    };
  }
}

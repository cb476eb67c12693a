import * as z from 'zod';
import { parseOrExplain } from '../../core/validation';
import type { ToolCall } from '../transcript';
import { ProviderError } from './provider';
import type { ReplyBuilder } from './replyBuilder';
import { declined } from './replyBuilder';
import type { StreamReader } from './wire';
import { maybeCount as count, maybeText as text } from './wire';

const part = z.object({ text, thinking: z.array(z.object({ text })).nullish() });
const detail = z.looseObject({ type: text, index: count, text, summary: text });
const callDelta = z.object({
  index: count,
  id: text,
  function: z
    .object({ name: text, arguments: z.union([z.string(), z.record(z.string(), z.unknown())]).nullish() })
    .nullish(),
  extra_content: z.unknown().optional(),
});
const annotation = z.object({ url_citation: z.object({ url: text, title: text }).nullish() });
const deltaSchema = z.object({
  annotations: z.array(annotation).nullish().catch(undefined),
  content: z.union([z.string(), z.array(part)]).nullish(),
  refusal: text,
  reasoning: text,
  reasoning_content: text,
  reasoning_details: z.array(detail).nullish(),
  tool_calls: z.array(callDelta).nullish(),
});
const usageSchema = z.object({
  prompt_tokens: count,
  completion_tokens: count,
  total_tokens: count,
  prompt_cache_hit_tokens: count,
  prompt_tokens_details: z.object({ cached_tokens: count, cache_write_tokens: count }).nullish(),
});
const chunkSchema = z.object({
  choices: z.array(z.object({ finish_reason: text, delta: deltaSchema.nullish() })).nullish(),
  usage: usageSchema.nullish(),
  citations: z.array(z.string()).nullish().catch(undefined),
});

/** Reads Chat Completions chunks. The SDK's own helper drops or garbles what several real providers send. */
export class ChatReader implements StreamReader {
  private readonly callsByIndex = new Map<number, ToolCall>();
  private readonly details: z.infer<typeof detail>[] = [];

  constructor(private readonly reply: ReplyBuilder) {}

  add(chunk: unknown): void {
    const { choices, usage, citations } = parseOrExplain(chunkSchema, chunk);
    const { delta, finish_reason: reason } = choices?.[0] ?? {};
    if (usage) this.setUsage(usage);
    for (const url of citations ?? []) this.reply.cite(url);
    if (delta) this.addDelta(delta);
    if (!reason) return;
    if (/^(?:content_filter|sensitive)$/.test(reason)) throw declined();
    if (/error|malformed|insufficient_system_resource/i.test(reason))
      throw new ProviderError(`The provider gave up on its reply (${reason.slice(0, 80)}). Retry.`, 'transient');
    this.reply.end = reason.endsWith('length') ? 'limit' : (this.reply.end ?? 'done');
  }

  /** OpenRouter's signed reasoning. */
  native(): unknown {
    return this.details.length > 0 ? this.details : undefined;
  }

  private addDelta(delta: z.infer<typeof deltaSchema>): void {
    const parts = typeof delta.content === 'string' ? [{ text: delta.content, thinking: [] }] : (delta.content ?? []);
    const details = delta.reasoning_details ?? [];
    const thoughts = [...parts.flatMap(({ thinking }) => thinking ?? []), ...details].map(
      (thought: z.infer<typeof detail>) => thought.text ?? thought.summary ?? '',
    );
    this.reply.addReasoning(delta.reasoning_content || delta.reasoning || thoughts.join(''));
    this.reply.addText(parts.map((each) => each.text ?? '').join('') + (delta.refusal ?? ''));
    for (const { url_citation: page } of delta.annotations ?? []) this.reply.cite(page?.url, page?.title);
    for (const piece of details) this.addDetail(piece);
    for (const call of delta.tool_calls ?? []) this.addToCall(call);
  }

  /** Text comes in pieces and its signature last, but they go back as one block. */
  private addDetail(piece: z.infer<typeof detail>): void {
    const last = this.details.at(-1);
    const field = piece.type === 'reasoning.text' ? 'text' : piece.type === 'reasoning.summary' ? 'summary' : undefined;
    if (!field || !last || last.type !== piece.type || last.index !== piece.index || last.signature) {
      this.reply.counted(JSON.stringify(piece));
      this.details.push(piece);
      return;
    }
    const whole = (last[field] ?? '') + (piece[field] ?? '');
    Object.assign(last, Object.fromEntries(Object.entries(piece).filter(([, value]) => value)), { [field]: whole });
  }

  /** A new id starts a call. Otherwise a known index continues one, and failing that the last call goes on. */
  private addToCall({ index, id, function: fragment, extra_content: extra }: z.infer<typeof callDelta>): void {
    const hasIndex = typeof index === 'number';
    const byIndex = hasIndex ? this.callsByIndex.get(index) : undefined;
    const byId = id && !fragment?.name ? this.reply.calls.findLast(({ providerId }) => providerId === id) : undefined;
    let call = byIndex && (!id || id === byIndex.providerId) ? byIndex : (byId ?? byIndex ?? this.reply.calls.at(-1));
    const hasNewId = Boolean(id) && id !== call?.providerId;
    // With empty or repeated ids, only a name at a new index shows that another call begins.
    const hasNewName = Boolean(fragment?.name && call?.name) && !byIndex && (hasIndex || !id);
    if (!call || hasNewId || hasNewName) call = this.reply.startCall(id ?? '', '');
    if (hasIndex) this.callsByIndex.set(index, call);
    call.name ||= fragment?.name ?? '';
    const piece = fragment?.arguments ?? '';
    call.arguments += this.reply.counted(typeof piece === 'string' ? piece : JSON.stringify(piece));
    if (extra) call.extra = extra;
  }

  private setUsage(usage: z.infer<typeof usageSchema>): void {
    const input = usage.prompt_tokens;
    if (!input) return;
    this.reply.usage = {
      input,
      // xAI and Gemini count reasoning only in the total.
      output: Math.max(usage.completion_tokens ?? 0, (usage.total_tokens ?? 0) - input),
      cacheRead: usage.prompt_tokens_details?.cached_tokens ?? usage.prompt_cache_hit_tokens ?? 0,
      cacheWrite: usage.prompt_tokens_details?.cache_write_tokens ?? 0,
    };
  }
}

import * as z from 'zod';
import { parseOrExplain } from '../../core/validation';
import type { ToolCall } from '../transcript';
import type { ReplyBuilder } from './replyBuilder';
import { declined } from './replyBuilder';
import type { StreamReader } from './wire';
import { maybeCount as count, maybeText as text } from './wire';

const CUT_SHORT = ['max_tokens', 'model_context_window_exceeded', 'pause_turn'];

const usageSchema = z.object({
  input_tokens: count,
  output_tokens: count,
  cache_read_input_tokens: count,
  cache_creation_input_tokens: count,
});
const pieces = { text, thinking: text, signature: text };
const blockSchema = z.object({
  type: z.string(),
  id: text,
  name: text,
  input: z.unknown().optional(),
  data: text,
  ...pieces,
});
const deltaSchema = z.object({
  partial_json: text,
  stop_reason: text,
  stop_details: z.object({ explanation: text }).nullish(),
  ...pieces,
});
const eventSchema = z.object({
  type: text,
  index: count,
  message: z.object({ usage: usageSchema.nullish() }).nullish(),
  content_block: blockSchema.nullish(),
  delta: deltaSchema.nullish(),
  usage: usageSchema.nullish(),
});

type NativeBlock = z.infer<typeof blockSchema>;

interface Block {
  start: NativeBlock;
  text: string;
  thinking: string;
  signature: string;
  call?: ToolCall;
}

/** Reads the events of Messages. */
export class MessagesReader implements StreamReader {
  private readonly blocks = new Map<number, Block>();
  private readonly counts: z.infer<typeof usageSchema> = {};

  constructor(private readonly reply: ReplyBuilder) {}

  add(event: unknown): void {
    const { type, index, message, content_block: start, delta, usage } = parseOrExplain(eventSchema, event);
    this.addUsage(message?.usage ?? usage ?? {});
    if (start) this.startBlock(index ?? 0, start);
    const block = this.blocks.get(index ?? 0);
    if (type === 'content_block_delta' && block && delta) this.addToBlock(block, delta);
    // A few servers send a call's input whole, at its start.
    if (type === 'content_block_stop' && block?.call && Object.keys(block.start.input ?? {}).length > 0)
      block.call.arguments ||= this.reply.counted(JSON.stringify(block.start.input));
    if (delta?.stop_reason === 'refusal') throw declined(delta.stop_details?.explanation);
    if (delta?.stop_reason) this.reply.end = CUT_SHORT.includes(delta.stop_reason) ? 'limit' : 'done';
    if (type === 'message_stop') this.reply.end ??= 'done';
  }

  /** Thinking that was cut off has no signature, and would be refused. */
  native(): unknown {
    const blocks = [...this.blocks.values()].flatMap(({ start: { type, data }, ...block }): NativeBlock[] => {
      if (type === 'thinking' && block.signature)
        return [{ type, thinking: block.thinking, signature: block.signature }];
      if (type === 'redacted_thinking') return [{ type, data }];
      if (type === 'text' && block.text.trim()) return [{ type, text: block.text }];
      return type === 'tool_use' ? [{ type }] : [];
    });
    while (blocks.at(-1)?.type.endsWith('thinking')) blocks.pop();
    return blocks.some(({ type }) => type.endsWith('thinking')) ? blocks : undefined;
  }

  private startBlock(index: number, start: Block['start']): void {
    const block: Block = { start, text: '', thinking: '', signature: '' };
    this.blocks.set(index, block);
    this.reply.counted(start.data ?? start.type);
    if (start.type === 'tool_use') block.call = this.reply.startCall(start.id ?? '', start.name ?? '');
    if (start.type === 'thinking' && this.reply.reasoning) this.reply.addReasoning('\n\n');
    this.addToBlock(block, start);
  }

  private addToBlock(block: Block, delta: z.infer<typeof deltaSchema>): void {
    this.reply.addText(delta.text ?? '');
    this.reply.addReasoning(delta.thinking ?? '');
    block.text += delta.text ?? '';
    block.thinking += delta.thinking ?? '';
    block.signature += this.reply.counted(delta.signature ?? '');
    if (block.call) block.call.arguments += this.reply.counted(delta.partial_json ?? '');
  }

  /** Later counts replace earlier ones. Cached tokens are counted apart from the rest of the input. */
  private addUsage(usage: z.infer<typeof usageSchema>): void {
    const { counts } = this;
    Object.assign(counts, Object.fromEntries(Object.entries(usage).filter(([, value]) => typeof value === 'number')));
    const cacheRead = counts.cache_read_input_tokens ?? 0;
    const cacheWrite = counts.cache_creation_input_tokens ?? 0;
    const input = (counts.input_tokens ?? 0) + cacheRead + cacheWrite;
    if (input > 0) this.reply.usage = { input, output: counts.output_tokens ?? 0, cacheRead, cacheWrite };
  }
}

import * as z from 'zod';
import { parseOrExplain } from '../../core/validation';
import type { ToolCall, Usage } from '../transcript';
import { argumentsOf } from '../transcript';
import type { ReplyBuilder } from './replyBuilder';
import { declined } from './replyBuilder';
import type { StreamReader } from './wire';
import { maybeCount as count, maybeText as text } from './wire';

const ENDS: Record<string, ReplyBuilder['end']> = {
  max_tokens: 'limit',
  model_context_window_exceeded: 'limit',
  pause_turn: 'paused',
};

const usageSchema = z.object({
  input_tokens: count,
  output_tokens: count,
  cache_read_input_tokens: count,
  cache_creation_input_tokens: count,
});
const pieces = { text, thinking: text, signature: text };
const citationSchema = z.looseObject({ url: text, title: text });
const fetchedSchema = z.object({ url: z.string(), content: z.object({ title: text }) });
const blockSchema = z.looseObject({
  type: z.string(),
  id: text,
  name: text,
  input: z.unknown().optional(),
  data: text,
  tool_use_id: text,
  citations: z.array(citationSchema).nullish(),
  ...pieces,
});
const deltaSchema = z.object({
  partial_json: text,
  citation: citationSchema.nullish(),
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
  citations: z.infer<typeof citationSchema>[];
  call?: ToolCall;
  /** The input of a tool that the provider runs itself. */
  hosted?: Pick<ToolCall, 'arguments'>;
}

/** A use of one of the provider's own tools, or its result. */
export const isHosted = ({ type }: { type: string }): boolean =>
  type === 'server_tool_use' || type.endsWith('_tool_result');

const inputOf = ({ start, hosted }: Block): Record<string, unknown> => ({
  ...(start.input as object),
  ...argumentsOf(hosted!),
});

/** Reads the events of Messages. */
export class MessagesReader implements StreamReader {
  private readonly blocks = new Map<number, Block>();
  private counts: z.infer<typeof usageSchema> = {};
  /** The blocks and the usage from before the provider paused. */
  private readonly earlier: Block[] = [];
  private earlierUsage: Usage = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
  private isAfterSearch = false;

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
    if (type === 'content_block_stop' && block?.hosted) {
      const { query, url } = inputOf(block);
      this.reply.addSearch([query, url].find((subject) => typeof subject === 'string'));
    }
    if (delta?.stop_reason === 'refusal') throw declined(delta.stop_details?.explanation);
    if (delta?.stop_reason) this.reply.end = ENDS[delta.stop_reason] ?? 'done';
    if (type === 'message_stop') this.reply.end ??= 'done';
  }

  /** A search with no result is refused, unless it waits for the results of our own tools. */
  native(): unknown {
    const all = this.wholeBlocks();
    const isSettled = ({ type, id }: NativeBlock): boolean =>
      type !== 'server_tool_use' || this.reply.calls.length > 0 || all.some((block) => block.tool_use_id === id);
    const blocks = all.filter(isSettled);
    while (blocks.at(-1)?.type.endsWith('thinking')) blocks.pop();
    return blocks.some((block) => block.type.endsWith('thinking') || isHosted(block)) ? blocks : undefined;
  }

  resume(): unknown[] {
    this.earlier.push(...this.blocks.values());
    this.blocks.clear();
    this.earlierUsage = this.reply.usage ?? this.earlierUsage;
    [this.counts, this.reply.end] = [{}, undefined];
    return this.wholeBlocks();
  }

  /** Thinking that was cut off has no signature, and would be refused. */
  private wholeBlocks(): NativeBlock[] {
    return [...this.earlier, ...this.blocks.values()].flatMap((block): NativeBlock[] => {
      const { start, citations } = block;
      const { type, data } = start;
      if (isHosted(start)) return [block.hosted ? { ...start, input: inputOf(block) } : start];
      if (type === 'thinking' && block.signature)
        return [{ type, thinking: block.thinking, signature: block.signature }];
      if (type === 'redacted_thinking') return [{ type, data }];
      if (type === 'text' && block.text.trim())
        return [{ type, text: block.text, ...(citations.length > 0 && { citations }) }];
      return type === 'tool_use' ? [{ type }] : [];
    });
  }

  private startBlock(index: number, start: Block['start']): void {
    const block: Block = { start, text: '', thinking: '', signature: '', citations: [] };
    this.blocks.set(index, block);
    this.reply.counted(start.data ?? start.type);
    if (start.type === 'tool_use') block.call = this.reply.startCall(start.id ?? '', start.name ?? '');
    if (start.type === 'thinking' && this.reply.reasoning) this.reply.addReasoning('\n\n');
    if (start.type === 'server_tool_use') block.hosted = { arguments: '' };
    if (isHosted(start)) this.reply.countFound(start);
    if (/^web_\w+_tool_result$/.test(start.type)) {
      const { data: page } = fetchedSchema.safeParse(start.content);
      this.reply.cite(page?.url, page?.content.title);
      this.isAfterSearch = true;
    }
    this.addToBlock(block, start);
    for (const citation of start.citations ?? []) this.addToBlock(block, { citation });
  }

  private addToBlock(block: Block, delta: z.infer<typeof deltaSchema>): void {
    if (delta.text && this.isAfterSearch) {
      if (this.reply.text) this.reply.addText('\n\n');
      this.isAfterSearch = false;
    }
    if (delta.citation) {
      this.reply.countFound(delta.citation);
      this.reply.cite(delta.citation.url, delta.citation.title);
      block.citations.push(delta.citation);
    }
    this.reply.addText(delta.text ?? '');
    this.reply.addReasoning(delta.thinking ?? '');
    block.text += delta.text ?? '';
    block.thinking += delta.thinking ?? '';
    block.signature += this.reply.counted(delta.signature ?? '');
    const use = block.call ?? block.hosted;
    if (use) use.arguments += this.reply.counted(delta.partial_json ?? '');
  }

  /** Later counts replace earlier ones. Cached tokens are counted apart from the rest of the input. */
  private addUsage(usage: z.infer<typeof usageSchema>): void {
    const { counts, earlierUsage: earlier } = this;
    Object.assign(counts, Object.fromEntries(Object.entries(usage).filter(([, value]) => typeof value === 'number')));
    const cacheRead = counts.cache_read_input_tokens ?? 0;
    const cacheWrite = counts.cache_creation_input_tokens ?? 0;
    const input = (counts.input_tokens ?? 0) + cacheRead + cacheWrite;
    if (input === 0) return;
    this.reply.usage = {
      input: earlier.input + input,
      output: earlier.output + (counts.output_tokens ?? 0),
      cacheRead: earlier.cacheRead + cacheRead,
      cacheWrite: earlier.cacheWrite + cacheWrite,
    };
  }
}

import * as z from 'zod';
import { parseOrExplain } from '../../core/validation';
import type { Reply, ToolCall } from '../transcript';
import { newCallId } from '../transcript';

const MOST_CHARACTERS = 1_000_000;
const MOST_CALLS = 64;

const text = z.string().nullish();
const part = z.object({ type: text, text, thinking: z.array(z.object({ text })).nullish() });
const callDelta = z.object({
  index: z.number().nullish(),
  id: text,
  function: z
    .object({ name: text, arguments: z.union([z.string(), z.record(z.string(), z.unknown())]).nullish() })
    .nullish(),
  extra_content: z.unknown().optional(),
});
const chunkSchema = z.object({
  choices: z
    .array(
      z.object({
        finish_reason: text,
        delta: z
          .object({
            content: z.union([z.string(), z.array(part)]).nullish(),
            refusal: text,
            reasoning: text,
            reasoning_content: text,
            tool_calls: z.array(callDelta).nullish(),
          })
          .nullish(),
      }),
    )
    .nullish(),
});

/** Builds a reply from streamed chunks. The SDK's own helper drops or garbles what several real providers send. */
export class ChatAccumulator {
  finishReason: string | undefined;
  private content = '';
  private reasoning = '';
  private characters = 0;
  private readonly calls: ToolCall[] = [];
  private readonly callsByIndex = new Map<number, ToolCall>();

  add(chunk: unknown): void {
    const { delta, finish_reason: finishReason } = parseOrExplain(chunkSchema, chunk).choices?.[0] ?? {};
    this.finishReason = finishReason || this.finishReason;
    if (!delta) return;
    const parts = typeof delta.content === 'string' ? [{ text: delta.content, thinking: [] }] : (delta.content ?? []);
    this.content += this.counted(parts.map((each) => each.text ?? '').join('') + (delta.refusal ?? ''));
    const thoughts = parts.flatMap(({ thinking }) => thinking ?? []).map((thought) => thought.text ?? '');
    this.reasoning += this.counted((delta.reasoning_content || delta.reasoning || '') + thoughts.join(''));
    for (const call of delta.tool_calls ?? []) this.addToCall(call);
  }

  /** Some servers leave the model's own think tags in the text. */
  get reply(): Reply {
    const opening = this.content.slice(0, 32).trimStart();
    if (!opening.startsWith('<think>')) {
      const mayOpenTag = !this.finishReason && '<think>'.startsWith(opening);
      return { text: mayOpenTag ? '' : this.content, reasoning: this.reasoning, calls: this.calls };
    }
    const [thought = '', ...rest] = this.content.trimStart().slice('<think>'.length).split('</think>');
    return { text: rest.join('</think>').trimStart(), reasoning: this.reasoning + thought, calls: this.calls };
  }

  /** A new id starts a call. Otherwise a known index continues one, and failing that the last call goes on. */
  private addToCall({ index, id, function: fragment, extra_content: extra }: z.infer<typeof callDelta>): void {
    const byIndex = typeof index === 'number' ? this.callsByIndex.get(index) : undefined;
    let call = byIndex ?? this.calls.at(-1);
    const hasNewId = Boolean(id) && id !== call?.providerId;
    // With empty or repeated ids, only a name at a new index shows that another call begins.
    const hasNewName = Boolean(fragment?.name && call?.name) && !byIndex && (typeof index === 'number' || !id);
    if (!call || hasNewId || hasNewName) {
      call = { id: newCallId(), providerId: id ?? '', name: '', arguments: '' };
      if (this.calls.push(call) > MOST_CALLS)
        throw new Error(`The model made more than ${MOST_CALLS} tool calls in one reply.`);
    }
    if (typeof index === 'number') this.callsByIndex.set(index, call);
    call.name ||= fragment?.name ?? '';
    const piece = fragment?.arguments ?? '';
    call.arguments += this.counted(typeof piece === 'string' ? piece : JSON.stringify(piece));
    if (extra) call.extra = extra;
  }

  private counted(piece: string): string {
    this.characters += piece.length;
    if (this.characters > MOST_CHARACTERS)
      throw new Error('The reply ran past a million characters, so it was cut off.');
    return piece;
  }
}

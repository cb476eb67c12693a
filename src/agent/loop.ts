import { messageOf } from '../core/text';
import { SYSTEM_PROMPT } from './context';
import type { Provider, ToolSpec } from './providers/provider';
import type { Entry, Reply, ToolCall, ToolResult } from './transcript';
import { missingResults } from './transcript';

export const STEP_CAP = 12;

export interface Turn {
  id: string;
  profile: string;
  tools: ToolSpec[];
  signal: AbortSignal;
  /** Rejects if the turn may not go ahead. */
  prepare: () => Promise<Provider>;
  entries: () => Entry[];
  append: (...entries: Entry[]) => void;
  runTool: (call: ToolCall) => Promise<ToolResult>;
  onProgress: (partial: Omit<Reply, 'calls'>) => void;
}

/** Asks the model and runs its calls until it has answered. However it ends, the transcript is valid. */
export async function runTurn(turn: Turn): Promise<void> {
  const { id, profile, signal, append } = turn;
  const notice = (tone: 'error' | 'info', text: string, canRetry: boolean): void =>
    append({ kind: 'notice', turn: id, tone, text, canRetry });
  let partial: Omit<Reply, 'calls'> | undefined;
  try {
    const provider = await turn.prepare();
    for (let step = 0; step < STEP_CAP; step++) {
      signal.throwIfAborted();
      const {
        hitLimit,
        usage: _usage,
        ...reply
      } = await provider.complete({
        system: SYSTEM_PROMPT,
        entries: turn.entries(),
        tools: turn.tools,
        signal,
        onProgress: ({ text, reasoning }) => turn.onProgress((partial = { text, reasoning })),
      });
      partial = undefined;
      append({ kind: 'assistant', turn: id, profile, ...reply });
      if (reply.calls.length === 0) {
        if (hitLimit) notice('info', "The answer was cut off at the model's length limit.", false);
        else if (!reply.text.trim() && step === 0) notice('error', 'The model gave an empty answer.', true);
        return;
      }
      for (const call of reply.calls) {
        signal.throwIfAborted();
        const result = await turn.runTool(call);
        const wasInterrupted = signal.aborted && result.status === 'denied';
        append({
          kind: 'result',
          turn: id,
          call: call.id,
          ...result,
          ...(wasInterrupted && { status: 'cancelled', text: 'Cancelled. Nothing was done.' }),
        });
      }
    }
    signal.throwIfAborted();
    notice('error', `Stopped after ${STEP_CAP} steps without an answer, so that it cannot run up costs.`, true);
  } catch (error) {
    if (partial?.text) append({ kind: 'assistant', turn: id, profile, ...partial, calls: [] });
    append(...missingResults(turn.entries()));
    if (signal.aborted) notice('info', 'Stopped.', false);
    else notice('error', messageOf(error), true);
  }
}

import type { ModelInfo, TestReport } from '../../commands/services/providerService';
import { grouped } from '../../core/text';
import { Unreachable } from './failures';
import { explainListFailure, fetchModels, infoIn } from './modelList';
import type { Completion, ToolSpec } from './provider';
import { ProviderError } from './provider';
import type { Target } from './wireProvider';
import { wireProvider } from './wireProvider';

/** Below this the assistant works, but with few tools and a short memory. */
const ROOMY_TOKENS = 8192;
/** Each is at least one token for any model, and together they pass the usual default of 4,096. */
const PADDING_WORDS = 5000;
const PING: ToolSpec = {
  name: 'ping',
  description: 'Confirms that tool calls work.',
  parameters: { type: 'object', properties: {} },
};

const ask = (target: Target, text: string, outputTokens: number): Promise<Completion> =>
  wireProvider(target).complete({
    system: 'This is a test of the connection.',
    entries: [{ kind: 'user', turn: '', context: '', text }],
    tools: [PING],
    sampling: { outputTokens },
    signal: new AbortController().signal,
    onProgress: () => {},
  });

/** Sends more than a small window holds, and sees how much of it the server admits to having read. */
async function measureWindow(target: Target): Promise<{ tokens: number | undefined; isSilent: boolean }> {
  try {
    const { usage } = await ask(target, `${'the '.repeat(PADDING_WORDS)}\nSay OK.`, 16);
    return { tokens: usage && usage.input < PADDING_WORDS ? usage.input : undefined, isSilent: true };
  } catch (error) {
    if (!(error instanceof ProviderError) || error.kind !== 'overflow') throw error;
    return { tokens: error.hints.contextTokens, isSilent: false };
  }
}

/** Tries a model with a request that holds nothing of the user's. `listed` is asked afterwards, once it is loaded. */
export async function testModel(target: Target, listed: () => Promise<ModelInfo[]>): Promise<TestReport> {
  const { connection, model } = target;
  const { calls, hitLimit } = await ask(target, 'Call the ping tool now, and say nothing.', 2048).catch(
    async (error: unknown) => {
      if (target.experience.hasAnswered) throw error;
      // If the list cannot be reached either, its failure can be told more exactly.
      const listFailure = await fetchModels(connection).catch((failure: unknown) => failure);
      throw listFailure instanceof Unreachable ? await explainListFailure(listFailure, connection) : error;
    },
  );
  const warnings = [];
  if (calls.length === 0 && !hitLimit)
    warnings.push(
      'It answered, but did not call the tool that it was asked to. The assistant needs a model that calls tools.',
    );

  const stated = infoIn(await listed().catch(() => []), model.id).contextTokens;
  // A long request costs money anywhere else.
  const measured = !stated && connection.isLocal ? await measureWindow(target) : undefined;
  const tokens = stated ?? measured?.tokens;
  if (tokens && tokens < ROOMY_TOKENS) {
    const isSilent = measured?.isSilent ?? connection.quirks.id === 'ollama';
    warnings.push(
      `It reads only ${grouped(tokens)} tokens${isSilent ? ', and silently drops the rest' : ''}, so the assistant will have few tools and a short memory. ${connection.quirks.contextFix ?? 'Give it a larger context if you can.'}`,
    );
  }
  return { warnings, measuredTokens: measured?.tokens };
}

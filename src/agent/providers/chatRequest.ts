import type { ChatCompletionMessageParam } from 'openai/resources/chat/completions';
import type { AssistantTurn, Content } from './repair';
import { PICTURES_OF_RESULTS } from './repair';
import type { WireRequest } from './wire';
import { dataUrlOf } from './wire';

export const CHAT_CONCESSIONS = {
  temperature: /temperature/i,
  streamOptions: /stream_options|include_usage/,
  otherLimitField: /max_completion_tokens|unsupported.{0,20}max_tokens/i,
  limit: /max_(?:completion_)?tokens/,
  cache: /cache_control/,
  otherReasoningReplay: /reasoning_content/,
  // OpenAI's newer models take tools here only with their reasoning turned off.
  noEffort: /tools.*reasoning_effort|reasoning_effort.*tools/i,
  reasoning: /reasoning(?!_content|_details)|think|chat_template_kwargs/i,
};

type ChatRequest = WireRequest<keyof typeof CHAT_CONCESSIONS>;

const FOREIGN_CALL = { google: { thought_signature: 'skip_thought_signature_validator' } };

export function chatBody(request: ChatRequest): object {
  const { connection, model, maySearch, sampling, concedes } = request;
  const { quirks } = connection;
  const tools = [
    ...request.tools.map((tool) => ({ type: 'function', function: tool })),
    ...(maySearch ? [{ type: quirks.chatSearchTool }] : []),
  ];
  const limitField = Boolean(quirks.isOpenAi) === concedes('otherLimitField') ? 'max_tokens' : 'max_completion_tokens';
  const needsCacheMark = quirks.id === 'openrouter' && model.id.startsWith('anthropic/');
  return {
    model: model.id,
    stream: true,
    messages: messagesOf(request),
    ...(tools.length > 0 && { tools }),
    ...(!quirks.refusesStreamOptions && !concedes('streamOptions') && { stream_options: { include_usage: true } }),
    ...(!concedes('limit') && { [limitField]: sampling.outputTokens }),
    ...(!concedes('temperature') && { temperature: sampling.temperature }),
    ...(!concedes('reasoning') && reasoningOf(request)),
    ...(needsCacheMark && !concedes('cache') && { cache_control: { type: 'ephemeral' } }),
  };
}

function reasoningOf({ connection, sampling: { reasoning }, concedes }: ChatRequest): object {
  if (concedes('noEffort')) return { reasoning_effort: 'none' };
  if (!reasoning) return {};
  const isOn = reasoning !== 'off';
  const effort = isOn ? reasoning : 'none';
  const field = connection.quirks.reasoningField ?? 'reasoning_effort';
  const values = {
    reasoning_effort: effort,
    reasoning: { effort },
    thinking: { type: isOn ? 'enabled' : 'disabled' },
    enable_thinking: isOn,
    chat_template_kwargs: { enable_thinking: isOn, ...(isOn && { reasoning_effort: effort }) },
  };
  return { [field]: values[field] };
}

const userMessage = ({ text, pictures }: Content): ChatCompletionMessageParam => ({
  role: 'user',
  content:
    pictures.length === 0
      ? text
      : [
          { type: 'text', text },
          ...pictures.map((picture) => ({ type: 'image_url' as const, image_url: { url: dataUrlOf(picture) } })),
        ],
});

function messagesOf(request: ChatRequest): ChatCompletionMessageParam[] {
  const { system, turns } = request;
  const messages: ChatCompletionMessageParam[] = system ? [{ role: 'system', content: system }] : [];
  for (const turn of turns) {
    if (turn.role === 'user') {
      messages.push(userMessage(turn));
      continue;
    }
    messages.push(assistantMessage(turn, request));
    for (const { id, result } of turn.calls) messages.push({ role: 'tool', tool_call_id: id, content: result.text });
    // A tool message holds only text, and nothing may come between the results.
    const pictures = turn.calls.flatMap(({ result }) => result.pictures);
    if (pictures.length > 0) messages.push(userMessage({ text: PICTURES_OF_RESULTS, pictures }));
  }
  return messages;
}

function assistantMessage(
  turn: AssistantTurn,
  { connection, model, concedes }: ChatRequest,
): ChatCompletionMessageParam {
  const { quirks } = connection;
  // DeepSeek refuses tool turns without their reasoning, also behind a gateway, and most others refuse the field.
  const isDeepSeek = quirks.kind === 'cloud' ? Boolean(quirks.wantsReasoningBack) : /deepseek/i.test(model.id);
  const calls = turn.calls.map(({ id, name, input, extra }, i) => ({
    id,
    type: 'function' as const,
    function: { name, arguments: JSON.stringify(input) },
    extra_content: extra ?? (quirks.wantsThoughtSignatures && i === 0 ? FOREIGN_CALL : undefined),
  }));
  return {
    role: 'assistant',
    content: turn.text,
    ...(calls.length > 0 && { tool_calls: calls }),
    ...(isDeepSeek !== concedes('otherReasoningReplay') && { reasoning_content: turn.reasoning }),
    ...(Array.isArray(turn.native) && { reasoning_details: turn.native }),
  };
}

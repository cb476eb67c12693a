import type { ContentBlockParam, ImageBlockParam, TextBlockParam } from '@anthropic-ai/sdk/resources/messages';
import { ANTHROPIC_VERSION } from './connection';
import { isHosted } from './messagesReader';
import type { AnsweredCall, AssistantTurn, Content, Turn } from './repair';
import type { WireRequest } from './wire';

export const MESSAGES_CONCESSIONS = {
  olderSearch: /web_(?:search|fetch)_20260318|allowed_callers/,
  temperature: /temperature/i,
  cache: /cache_control/,
  binding: /block_binding|anthropic-beta/,
  effort: /output_config|effort/,
  limit: /max_tokens/,
  otherThinking: /adaptive|thinking\.type|budget_tokens/i,
  thinking: /think/i,
};

type MessagesRequest = WireRequest<keyof typeof MESSAGES_CONCESSIONS>;

/** The protocol demands a limit. */
const OUTPUT_TOKENS = { whenUnknown: 16_384, most: 32_000, safe: 4096 };
const THINKING_BUDGETS = { low: 1024, medium: 4096, high: 16_384 };
const CACHE_MARK = { cache_control: { type: 'ephemeral' } } as const;

const SEARCH = { usesPerRequest: 8, pageTokens: 20_000 };

const blocksOf = ({ text, pictures }: Content): (TextBlockParam | ImageBlockParam)[] => [
  ...pictures.map(({ mediaType, base64 }): ImageBlockParam => ({
    type: 'image',
    source: { type: 'base64', media_type: mediaType, data: base64 },
  })),
  { type: 'text', text },
];

const useOf = ({ id, name, input }: AnsweredCall): ContentBlockParam => ({ type: 'tool_use', id, name, input });

const resultOf = ({ id, result }: AnsweredCall): ContentBlockParam => ({
  type: 'tool_result',
  tool_use_id: id,
  content: result.pictures.length > 0 ? blocksOf(result) : result.text,
  ...(result.isError && { is_error: true }),
});

/** The model's own blocks go back unchanged and in order. Only their calls are the repaired ones. */
function answerOf({ text, calls, native }: AssistantTurn): ContentBlockParam[] {
  const blocks = Array.isArray(native) ? (native as ContentBlockParam[]) : [];
  const uses: ContentBlockParam[] = blocks.filter(({ type }) => type === 'tool_use');
  if (blocks.length > 0 && uses.length === calls.length)
    return blocks.map((block) => (block.type === 'tool_use' ? useOf(calls[uses.indexOf(block)]!) : block));
  return [...(text ? [{ type: 'text' as const, text }] : []), ...calls.map(useOf)];
}

/** A budget cannot be turned on in the middle of a turn that began without thinking, as another model's does. */
function mayBudget(turns: Turn[]): boolean {
  const first = turns[turns.findLastIndex(({ role }) => role === 'user') + 1];
  return first?.role !== 'assistant' || answerOf(first)[0]!.type.endsWith('thinking');
}

function thinkingOf(request: MessagesRequest, limit: number): { thinking?: object; output_config?: object } {
  const { connection, model, turns, sampling, concedes } = request;
  const { isAnthropic } = connection.quirks;
  const level = sampling.reasoning;
  if (concedes('thinking') || model.thinking === 'none' || (!level && !isAnthropic)) return {};
  if (level === 'off') return { thinking: { type: 'disabled' } };
  // Signed thinking is bound to all that came before it, and the user may change their standing instructions.
  const binding = isAnthropic && !concedes('binding') && { block_binding: { prefix_mismatch_behavior: 'drop_block' } };
  const isAdaptive = model.thinking ? model.thinking === 'adaptive' : Boolean(isAnthropic);
  if (isAdaptive !== concedes('otherThinking'))
    return {
      thinking: { type: 'adaptive', display: 'summarized', ...binding },
      ...(level && !concedes('effort') && { output_config: { effort: level } }),
    };
  const budget = level ? Math.min(THINKING_BUDGETS[level], Math.floor(limit / 2)) : 0;
  if (budget < THINKING_BUDGETS.low || !mayBudget(turns)) return {};
  return { thinking: { type: 'enabled', budget_tokens: budget, ...binding } };
}

function searchTools({ maySearch, concedes }: MessagesRequest): object[] {
  if (!maySearch) return [];
  const isOlder = concedes('olderSearch');
  // Left to themselves, the newer versions also run code on the provider's side.
  const common = { max_uses: SEARCH.usesPerRequest, ...(!isOlder && { allowed_callers: ['direct'] }) };
  return [
    { type: isOlder ? 'web_search_20250305' : 'web_search_20260318', name: 'web_search', ...common },
    {
      type: isOlder ? 'web_fetch_20250910' : 'web_fetch_20260318',
      name: 'web_fetch',
      max_content_tokens: SEARCH.pageTokens,
      ...common,
    },
  ];
}

/** The blocks of a search go back only beside its tools. Without them, an answer goes as its text and calls. */
const withoutSearch = (turn: Turn): Turn =>
  turn.role === 'assistant' && Array.isArray(turn.native) && turn.native.some(isHosted)
    ? { ...turn, native: undefined }
    : turn;

export function messagesBody(given: MessagesRequest): object {
  const request = given.maySearch ? given : { ...given, turns: given.turns.map(withoutSearch) };
  const { connection, model, system, turns, paused, sampling, concedes } = request;
  const tools = [
    ...request.tools.map(({ parameters, ...tool }) => ({ ...tool, input_schema: parameters })),
    ...searchTools(request),
  ];
  const mark = concedes('cache') ? {} : CACHE_MARK;
  const messages = turns.flatMap((turn): { role: Turn['role']; content: object[] }[] => {
    if (turn.role === 'user') return [{ role: 'user', content: blocksOf(turn) }];
    const answer = { role: turn.role, content: answerOf(turn) };
    return turn.calls.length > 0 ? [answer, { role: 'user', content: turn.calls.map(resultOf) }] : [answer];
  });
  // One mark after the tools and the system prompt, which every conversation shares, and one at the end.
  Object.assign(messages.at(-1)!.content.at(-1)!, mark);
  if (paused.length > 0) messages.push({ role: 'assistant', content: paused as object[] });

  const usual = model.outputTokens ? OUTPUT_TOKENS.most : OUTPUT_TOKENS.whenUnknown;
  const ceiling = concedes('limit') ? OUTPUT_TOKENS.safe : (model.outputTokens ?? Infinity);
  const limit = Math.min(sampling.outputTokens ?? usual, ceiling);
  const thinking = thinkingOf(request, limit);
  const isThinking = thinking.thinking && sampling.reasoning !== 'off';
  const hasTemperature = connection.apiVersion === 'none' || connection.apiVersion < ANTHROPIC_VERSION;
  return {
    model: model.id,
    stream: true,
    max_tokens: limit,
    ...(system && { system: [{ type: 'text', text: system, ...mark }] }),
    messages,
    ...(tools.length > 0 && { tools }),
    ...thinking,
    ...(hasTemperature && !isThinking && !concedes('temperature') && { temperature: sampling.temperature }),
  };
}

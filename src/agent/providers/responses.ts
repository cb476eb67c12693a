import { OpenAI } from 'openai';
import type { ResponseCreateParamsStreaming } from 'openai/resources/responses/responses';
import type { AnsweredCall, AssistantTurn, Content } from './repair';
import type { OutputItem } from './responsesReader';
import { ResponsesReader } from './responsesReader';
import type { Wire, WireRequest } from './wire';
import { dataUrlOf, SDK_OPTIONS } from './wire';

const CONCESSIONS = {
  temperature: /temperature/i,
  limit: /max_output_tokens/,
  // OpenAI shows summaries only to organisations that it has verified.
  summary: /summar/i,
  include: /\binclude\b|encrypted content is not supported/i,
  reasoning: /reasoning|think/i,
};

const contentOf = ({ text, pictures }: Content): string | object[] =>
  pictures.length === 0
    ? text
    : [
        { type: 'input_text', text },
        ...pictures.map((picture) => ({ type: 'input_image', image_url: dataUrlOf(picture), detail: 'auto' })),
      ];

const callItem = ({ id, name, input }: AnsweredCall): object => ({
  type: 'function_call',
  call_id: id,
  name,
  arguments: JSON.stringify(input),
});

/** The model's own items keep their order, ids and phases. Only their calls are the repaired ones. */
function itemsOf({ text, calls, native }: AssistantTurn, maySearch: boolean): object[] {
  const items = Array.isArray(native) ? (native as OutputItem[]) : [];
  const ownCalls = items.filter(({ type }) => type === 'function_call');
  const lacksItsTool = !maySearch && items.some(({ type }) => type === 'web_search_call');
  if (items.length > 0 && !lacksItsTool && ownCalls.length === calls.length)
    return items.map((item) =>
      item.type === 'function_call' ? { id: item.id, ...callItem(calls[ownCalls.indexOf(item)]!) } : item,
    );
  return [...(text ? [{ type: 'message', role: 'assistant', content: text }] : []), ...calls.map(callItem)];
}

function responsesBody(request: WireRequest<keyof typeof CONCESSIONS>): object {
  const { connection, model, system, turns, maySearch, sampling, concedes } = request;
  const tools = [
    ...request.tools.map((tool) => ({ type: 'function', ...tool, strict: false })),
    ...(maySearch ? [{ type: 'web_search' }] : []),
  ];
  const effort = sampling.reasoning === 'off' ? 'none' : sampling.reasoning;
  const wantsSummary = (effort ? effort !== 'none' : connection.quirks.isOpenAi) && !concedes('summary');
  return {
    model: model.id,
    stream: true,
    store: false,
    ...(system && { instructions: system }),
    input: turns.flatMap((turn) =>
      turn.role === 'user'
        ? [{ role: 'user', content: contentOf(turn) }]
        : [
            ...itemsOf(turn, maySearch),
            ...turn.calls.map(({ id, result }) => ({
              type: 'function_call_output',
              call_id: id,
              output: contentOf(result),
            })),
          ],
    ),
    ...(tools.length > 0 && { tools }),
    ...(!concedes('include') && { include: ['reasoning.encrypted_content'] }),
    ...((effort || wantsSummary) &&
      !concedes('reasoning') && { reasoning: { effort, ...(wantsSummary && { summary: 'auto' }) } }),
    ...(!concedes('limit') && { max_output_tokens: sampling.outputTokens }),
    ...(!concedes('temperature') && { temperature: sampling.temperature }),
  };
}

export const wire: Wire = {
  concessions: CONCESSIONS,
  body: responsesBody,
  open: (body, baseURL, fetch, signal) =>
    new OpenAI({ ...SDK_OPTIONS, baseURL, fetch }).responses.create(body as ResponseCreateParamsStreaming, { signal }),
  reader: (reply) => new ResponsesReader(reply),
};

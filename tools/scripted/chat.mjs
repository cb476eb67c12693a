import { CallLedger, isJsonObject, piecesOf, problemWithTools, sign, spelled, unknownField } from './common.mjs';

const MISTRAL_FIELDS = 'model messages stream tools tool_choice max_tokens temperature';
const ID_PATTERNS = { mistral: /^[A-Za-z0-9]{9}$/ };

function* vendorChecks(body, vendor) {
  if (vendor === 'mistral') {
    const field = unknownField(body, MISTRAL_FIELDS);
    yield field && `Extra inputs are not permitted: body.${field}`;
  }
  if (vendor === 'openai' || vendor === 'azure') {
    yield (
      'max_tokens' in body &&
      "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead."
    );
    yield 'temperature' in body && "Unsupported parameter: 'temperature' is not supported with this model.";
    yield (
      body.tools &&
      body.reasoning_effort !== 'none' &&
      "Function tools with reasoning_effort are not supported. Use /v1/responses or set reasoning_effort to 'none'."
    );
  }
}

function* assistantChecks(message, { model, tools }, vendor) {
  const { content, tool_calls: calls, reasoning_content: reasoning, reasoning_details: details } = message;
  yield !content?.trim() && !calls?.length && 'an empty assistant message';
  if (vendor === 'deepseek') yield tools && reasoning === undefined && 'The reasoning_content must be passed back.';
  else if (vendor) yield reasoning !== undefined && "property 'reasoning_content' is unsupported";
  yield details?.some(({ text, signature }) => signature !== sign(model, text)) && 'Invalid signature in reasoning';
  if (vendor !== 'gemini') yield vendor && calls?.some((call) => call.extra_content) && 'unknown field extra_content';
  else if (calls) {
    const allowed = ['skip_thought_signature_validator', sign(model, calls[0].function.name)];
    yield (
      !allowed.includes(calls[0].extra_content?.google.thought_signature) &&
      'Function call is missing a valid thought_signature.'
    );
  }
}

function* checks(body, { vendor }) {
  const { messages, tools } = body;
  yield* vendorChecks(body, vendor);
  yield problemWithTools(
    tools?.filter((tool) => tool.function).map((tool) => [tool.function.name, tool.function.parameters]),
  );
  const ledger = new CallLedger(ID_PATTERNS[vendor] ?? /^.{1,40}$/);
  for (const [i, message] of messages.entries()) {
    const before = messages[i - 1]?.role;
    if (message.role === 'tool') {
      yield typeof message.content !== 'string' && 'a tool message holds only text';
      yield ledger.result(message.tool_call_id);
      continue;
    }
    yield ledger.unanswered();
    // A message of pictures is the only way to show a tool's picture, and all but Mistral take one here.
    const mayFollowTool = vendor !== 'mistral' && Array.isArray(message.content);
    yield (
      (message.role === before || (message.role === 'user' && before === 'tool' && !mayFollowTool)) &&
      'roles must alternate'
    );
    if (message.role !== 'assistant') {
      yield message.content.length === 0 && 'an empty message';
      continue;
    }
    yield (!before || before === 'system') && 'the first message must be from the user';
    yield* assistantChecks(message, body, vendor);
    for (const { id, function: call } of message.tool_calls ?? []) {
      yield !isJsonObject(call.arguments) && 'arguments that are not JSON';
      yield ledger.call(id, call.name);
    }
  }
  yield ledger.unanswered();
  yield !['user', 'tool'].includes(messages.at(-1).role) && 'the last message needs no answer';
}

const chunkOf = (delta, finishReason = null) => ({ choices: [{ index: 0, delta, finish_reason: finishReason }] });

function* reasoningChunks(reasoning, model, vendor) {
  for (const text of piecesOf(reasoning)) {
    if (vendor === 'ollama') yield chunkOf({ reasoning: text });
    else if (vendor === 'mistral') yield chunkOf({ content: [{ type: 'thinking', thinking: [{ text }] }] });
    else if (vendor !== 'openrouter') yield chunkOf({ reasoning_content: text });
    else yield chunkOf({ reasoning: text, reasoning_details: [{ type: 'reasoning.text', index: 0, text }] });
  }
  if (reasoning && vendor === 'openrouter')
    yield chunkOf({ reasoning_details: [{ type: 'reasoning.text', index: 0, signature: sign(model, reasoning) }] });
}

function* events({ text, reasoning, calls, usage, end }, body, { vendor, number }) {
  yield* reasoningChunks(reasoning, body.model, vendor);
  for (const content of piecesOf(text)) yield chunkOf({ content });
  for (const [i, [name, args]] of calls.entries()) {
    const index = vendor === 'gemini' || vendor === 'mistral' ? undefined : i;
    const id = vendor === 'mistral' ? `m${number}x${i}`.padEnd(9, 'z') : `call_${number}_${i}`;
    yield chunkOf({ tool_calls: [{ index, id, type: 'function', function: { name, arguments: '' } }] });
    for (const piece of piecesOf(spelled(args)))
      yield chunkOf({ tool_calls: [{ index, function: { arguments: piece } }] });
    if (vendor === 'gemini' && i === 0)
      yield chunkOf({ tool_calls: [{ extra_content: { google: { thought_signature: sign(body.model, name) } } }] });
  }
  if (end === 'hang' || end === 'cut') return;
  const counts = {
    prompt_tokens: usage.input,
    completion_tokens: usage.output,
    total_tokens: usage.input + usage.output,
    prompt_tokens_details: { cached_tokens: usage.cacheRead, cache_write_tokens: usage.cacheWrite },
  };
  const reason = end === 'limit' ? 'length' : calls.length > 0 && vendor !== 'gemini' ? 'tool_calls' : 'stop';
  yield { ...chunkOf({}, reason), ...(vendor === 'mistral' && { usage: counts }) };
  if (body.stream_options?.include_usage) yield { choices: [], usage: counts };
}

export const chat = { checks, events };

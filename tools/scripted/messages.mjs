import { CallLedger, piecesOf, problemWithTools, sign, spelled, unknownField } from './common.mjs';

const FIELDS = 'model messages system stream max_tokens tools tool_choice thinking output_config temperature';
const BINDING_BETA = 'thinking-binding-controls-2026-08-01';

const blocksOf = ({ content }) => (typeof content === 'string' ? [{ type: 'text', text: content }] : content);

/** Signs everything before a message. Cache marks may move, and earlier thinking may be dropped. */
function prefixOf({ system, tools, messages }, index) {
  const said = messages.slice(0, index).map((message) => blocksOf(message).filter(({ type }) => type !== 'thinking'));
  return sign(JSON.stringify([system, tools, said], (key, value) => (key === 'cache_control' ? undefined : value)));
}

function* settingChecks(body, { vendor, headers }) {
  const { thinking, messages } = body;
  const field = unknownField(body, FIELDS);
  yield field && `${field}: Extra inputs are not permitted`;
  yield !(body.max_tokens > 0) && 'max_tokens: Field required';
  yield vendor === 'anthropic' && !headers['anthropic-version'] && 'anthropic-version: header is required';
  yield 'temperature' in body && headers['anthropic-version'] >= '2026-10-21' && 'temperature: not in this version';
  yield JSON.stringify(body).split('"cache_control":').length > 5 && 'at most 4 blocks may have cache_control';
  yield (
    thinking?.block_binding &&
    !headers['anthropic-beta']?.includes(BINDING_BETA) &&
    'thinking.block_binding: Extra inputs are not permitted'
  );
  if (thinking?.type !== 'enabled') return;
  yield !(thinking.budget_tokens >= 1024 && thinking.budget_tokens < body.max_tokens) && 'budget_tokens: out of range';
  yield 'temperature' in body && 'temperature may only be 1 when thinking is enabled';
  const asked = messages.findLastIndex(
    (message) => message.role === 'user' && blocksOf(message)[0].type !== 'tool_result',
  );
  yield (
    messages[asked + 1] &&
    blocksOf(messages[asked + 1])[0].type !== 'thinking' &&
    'Expected `thinking` or `redacted_thinking` at the start of the final assistant turn'
  );
}

function* checks(body, context) {
  const { messages, tools, model, thinking } = body;
  yield problemWithTools(tools?.filter(({ type }) => !type).map((tool) => [tool.name, tool.input_schema]));
  const ledger = new CallLedger(/^[\w-]{1,64}$/);
  for (const [i, message] of messages.entries()) {
    yield message.role !== (i % 2 === 0 ? 'user' : 'assistant') && 'roles must alternate';
    yield blocksOf(message).length === 0 && 'an empty message';
    if (message.role === 'assistant') yield ledger.unanswered();
    for (const block of blocksOf(message)) {
      if (block.type === 'tool_result') yield ledger.result(block.tool_use_id);
      else if (message.role === 'user') yield ledger.unanswered();
      if (block.type === 'text') yield !block.text.trim() && 'text content blocks must contain non-whitespace text';
      if (block.type === 'tool_use') {
        yield !tools && 'a request with tool_use blocks must define tools';
        yield block.input?.constructor !== Object && 'tool_use.input: Input should be an object';
        yield ledger.call(block.id, block.name);
      }
      if (block.type !== 'thinking') continue;
      const [own, prefix] = (block.signature ?? '').split('.');
      yield own !== sign(model, block.thinking) && 'Invalid `signature` in `thinking` block';
      yield (
        context.vendor === 'anthropic' &&
        prefix !== prefixOf(body, i) &&
        thinking?.block_binding?.prefix_mismatch_behavior !== 'drop_block' &&
        'Invalid `signature` in `thinking` block: the conversation before it has changed'
      );
    }
  }
  yield ledger.unanswered();
  const isPaused = messages.length > 0 && blocksOf(messages.at(-1)).at(-1).type === 'server_tool_use';
  yield messages.at(-1)?.role !== 'user' && !isPaused && 'the last message needs no answer';
  yield* settingChecks(body, context);
}

function* events({ text, reasoning, calls, usage, end }, body, { number }) {
  let index = 0;
  function* block(start, deltas) {
    yield { type: 'content_block_start', index, content_block: start };
    for (const delta of deltas) yield { type: 'content_block_delta', index, delta };
    yield { type: 'content_block_stop', index: index++ };
  }

  const counts = {
    input_tokens: usage.input - usage.cacheRead - usage.cacheWrite,
    cache_read_input_tokens: usage.cacheRead,
    cache_creation_input_tokens: usage.cacheWrite,
    output_tokens: 1,
  };
  yield { type: 'message_start', message: { id: `msg_${number}`, role: 'assistant', content: [], usage: counts } };
  yield { type: 'ping' };
  if (reasoning) {
    yield* block({ type: 'thinking', thinking: '', signature: '' }, [
      ...piecesOf(reasoning).map((thinking) => ({ type: 'thinking_delta', thinking })),
      { type: 'signature_delta', signature: `${sign(body.model, reasoning)}.${prefixOf(body, body.messages.length)}` },
    ]);
  }
  if (text)
    yield* block(
      { type: 'text', text: '' },
      piecesOf(text).map((piece) => ({ type: 'text_delta', text: piece })),
    );
  for (const [i, [name, args]] of calls.entries()) {
    const pieces = piecesOf(spelled(args).replace(/^\{\}$/, ''));
    yield* block(
      { type: 'tool_use', id: `toolu_${number}_${i}`, name, input: {} },
      pieces.map((piece) => ({ type: 'input_json_delta', partial_json: piece })),
    );
  }
  if (end === 'hang' || end === 'cut') return;
  const reason = end === 'limit' ? 'max_tokens' : calls.length > 0 ? 'tool_use' : 'end_turn';
  yield { type: 'message_delta', delta: { stop_reason: reason }, usage: { output_tokens: usage.output } };
  yield { type: 'message_stop' };
}

export const messages = { checks, events };

import { CallLedger, isJsonObject, piecesOf, problemWithTools, sign, spelled, unknownField } from './common.mjs';

const FIELDS =
  'model input instructions stream store include tools tool_choice reasoning max_output_tokens temperature';

function* checks(body, { vendor }) {
  const { input, model } = body;
  const tools = body.tools?.filter(({ type }) => type !== 'web_search');
  const field = unknownField(body, FIELDS);
  yield field && `Unknown parameter: '${field}'.`;
  yield body.store !== false && 'this server stores nothing, so store must be false';
  if (vendor === 'openai' || vendor === 'azure')
    yield 'temperature' in body && "Unsupported parameter: 'temperature' is not supported with this model.";
  yield problemWithTools(tools?.map(({ name, parameters }) => [name, parameters]));
  yield tools?.some(({ strict }) => strict !== false) && 'a strict schema must list every property as required';
  const ledger = new CallLedger(/^[\w-]{1,64}$/);
  for (const [i, item] of input.entries()) {
    if (item.type === 'reasoning') {
      yield !item.encrypted_content && `Item with id '${item.id}' not found. Items are not persisted.`;
      yield item.encrypted_content !== sign(model, item.id) && 'The encrypted content could not be verified.';
      const next = input[i + 1];
      yield (
        next?.type !== 'function_call' &&
        next?.role !== 'assistant' &&
        `Item '${item.id}' of type 'reasoning' was provided without its required following item.`
      );
    } else if (item.type === 'function_call') {
      yield !isJsonObject(item.arguments) && 'arguments that are not JSON';
      yield ledger.call(item.call_id, item.name);
    } else if (item.type === 'function_call_output') {
      yield ledger.result(item.call_id);
    } else if (item.type !== 'web_search_call') {
      yield ledger.unanswered();
      yield item.content.length === 0 && 'an empty message';
      const prefix = item.role === 'assistant' ? 'output_' : 'input_';
      yield (
        Array.isArray(item.content) &&
        item.content.some(({ type }) => !type.startsWith(prefix)) &&
        `the parts of this message must start with ${prefix}`
      );
    }
  }
  yield ledger.unanswered();
  yield (input.length === 0 || input.at(-1).role === 'assistant') && 'the last message needs no answer';
}

function* events({ text, reasoning, calls, usage, end }, body, { number }) {
  const output = [];
  const isUnfinished = end === 'hang' || end === 'cut';
  function* item(added, deltaType, content, done) {
    const at = { output_index: output.length, item_id: added.id };
    yield { type: 'response.output_item.added', ...at, item: added };
    for (const delta of piecesOf(content)) yield { type: `response.${deltaType}.delta`, ...at, delta };
    output.push({ ...added, ...done });
    if (!isUnfinished) yield { type: 'response.output_item.done', ...at, item: output.at(-1) };
  }

  yield { type: 'response.created', response: { status: 'in_progress', output: [] } };
  if (reasoning) {
    const id = `rs_${number}`;
    const isSealed = body.include?.includes('reasoning.encrypted_content');
    yield* item(
      { type: 'reasoning', id, summary: [], encrypted_content: 'partial' },
      'reasoning_summary_text',
      reasoning,
      {
        summary: [{ type: 'summary_text', text: reasoning }],
        encrypted_content: isSealed ? sign(body.model, id) : null,
      },
    );
  }
  if (text) {
    yield* item({ type: 'message', id: `msg_${number}`, role: 'assistant', content: [] }, 'output_text', text, {
      status: 'completed',
      content: [{ type: 'output_text', text, annotations: [] }],
    });
  }
  for (const [i, [name, args]] of calls.entries()) {
    const call = {
      type: 'function_call',
      id: `fc_${number}_${i}`,
      call_id: `call_${number}_${i}`,
      name,
      arguments: '',
    };
    yield* item(call, 'function_call_arguments', spelled(args), { arguments: spelled(args) });
  }
  if (isUnfinished) return;
  const status = end === 'limit' ? 'incomplete' : 'completed';
  yield {
    type: `response.${status}`,
    response: {
      status,
      output,
      incomplete_details: end === 'limit' ? { reason: 'max_output_tokens' } : null,
      usage: {
        input_tokens: usage.input,
        output_tokens: usage.output,
        input_tokens_details: { cached_tokens: usage.cacheRead, cache_write_tokens: usage.cacheWrite },
      },
    },
  };
}

export const responses = { checks, events };

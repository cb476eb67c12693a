#!/usr/bin/env node
// Writes a tiny llama-architecture GGUF for protocol tests. No dependencies, no downloads.
//   node make-tiny-gguf.mjs [out.gguf]
// The transformer block holds small seeded random weights. Pure noise would rarely stop or
// close a JSON string, so the embedding (one-hot) and the output matrix are set by hand:
// each token picks a fixed successor, and FALLBACK decides where a grammar forbids that one.
import { writeFileSync } from 'node:fs';

const out = process.argv[2] ?? 'tiny.gguf';
const DIM = 320,
  HEADS = 5,
  FFN = 64,
  CONTEXT = 131072,
  ALIGN = 32;
const THOUGHT = 'm?',
  REPLY = 'Hi, wörld!'; // no byte may occur twice across the two

const TEMPLATE = String.raw`
{%- if tools -%}
  {{- '<|im_start|>system\nTools:\n' -}}
  {%- for tool in tools -%}{{- tool | tojson -}}{{- '\n' -}}{%- endfor -%}
  {{- '<|im_end|>\n' -}}
{%- endif -%}
{%- for m in messages -%}
  {{- '<|im_start|>' + m.role + '\n' -}}
  {%- if m.reasoning_content -%}{{- '<think>' + m.reasoning_content + '</think>' -}}{%- endif -%}
  {%- if m.content -%}{{- m.content -}}{%- endif -%}
  {%- if m.tool_calls -%}
    {%- for call in m.tool_calls -%}
      {{- '<tool_call>{"name": "' + call.function.name + '", "arguments": ' -}}
      {{- call.function.arguments | tojson -}}{{- '}</tool_call>' -}}
    {%- endfor -%}
  {%- endif -%}
  {{- '<|im_end|>\n' -}}
{%- endfor -%}
{%- if add_generation_prompt -%}{{- '<|im_start|>assistant\n' -}}{%- endif -%}`.trim();

// Vocabulary: 256 byte tokens (id = byte value), then a few markers.
const NORMAL = 1,
  UNKNOWN = 2,
  CONTROL = 3,
  USER_DEFINED = 4,
  BYTE = 6;
const vocab = [
  ...Array.from({ length: 256 }, (_, b) => [`<0x${b.toString(16).toUpperCase().padStart(2, '0')}>`, BYTE]),
  ['▁', NORMAL],
  ['<unk>', UNKNOWN],
  ['<s>', CONTROL],
  ['<|im_start|>', CONTROL],
  ['<|im_end|>', CONTROL],
  ...['<think>', '</think>', '<tool_call>', '</tool_call>'].map((t) => [t, USER_DEFINED]),
];
const id = (text) => vocab.findIndex(([t]) => t === text);
const bytes = (text) => [...Buffer.from(text)];
const EOS = id('<|im_end|>');

const CHAIN = [...bytes('\n'), id('<think>'), ...bytes(THOUGHT), id('</think>'), ...bytes(REPLY), EOS];
if (new Set(CHAIN).size !== CHAIN.length) throw new Error('THOUGHT and REPLY must not repeat a byte');
const FALLBACK = [EOS, ...bytes('"}]:,{[1'), id('</tool_call>'), id('<tool_call>')];
function logit(previous, next) {
  if (next !== EOS && CHAIN[CHAIN.indexOf(next) - 1] === previous) return 500;
  // After the reply: stop, or open a call when tool_choice forbids stopping.
  if (previous === CHAIN.at(-2) && next === id('<tool_call>')) return 390;
  // Close the call as soon as the grammar allows, rather than start a parallel one.
  if (previous === bytes('}')[0] && next === id('</tool_call>')) return 390;
  if (FALLBACK.includes(next)) return 400 - 20 * FALLBACK.indexOf(next);
  if (next > 32 && next < 127) return 20;
  return next === 32 ? 0 : -40;
}

let seed = 1;
const noise = () => ((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32 - 0.5) * 1e-3;
const tensor = (name, dims, at) => ({
  name,
  dims,
  data: Float32Array.from({ length: dims.reduce((a, b) => a * b) }, (_, i) => at(i % dims[0], Math.floor(i / dims[0]))),
});
const tensors = [
  tensor('token_embd.weight', [DIM, vocab.length], (d, token) => +(d === token)),
  // RMS norm scales a one-hot vector by sqrt(DIM); undo that.
  tensor('output.weight', [DIM, vocab.length], (d, token) => (d < vocab.length ? logit(d, token) / Math.sqrt(DIM) : 0)),
  ...['output_norm', 'blk.0.attn_norm', 'blk.0.ffn_norm'].map((n) => tensor(`${n}.weight`, [DIM], () => 1)),
  ...['q', 'k', 'v', 'output'].map((n) => tensor(`blk.0.attn_${n}.weight`, [DIM, DIM], noise)),
  ...['gate', 'up'].map((n) => tensor(`blk.0.ffn_${n}.weight`, [DIM, FFN], noise)),
  tensor('blk.0.ffn_down.weight', [FFN, DIM], noise),
];

// GGUF v3, little-endian.
const number = (size, method) => (v) => {
  const b = Buffer.alloc(size);
  b[method](v);
  return b;
};
const u32 = number(4, 'writeUInt32LE'),
  i32 = number(4, 'writeInt32LE'),
  f32 = number(4, 'writeFloatLE');
const u64 = (v) => number(8, 'writeBigUInt64LE')(BigInt(v));
const str = (s) => Buffer.concat([u64(Buffer.byteLength(s)), Buffer.from(s)]);
const U32 = [4, u32],
  I32 = [5, i32],
  F32 = [6, f32],
  BOOL = [7, (v) => Buffer.from([+v])],
  STR = [8, str];
const list = ([type, write]) => [9, (items) => Buffer.concat([u32(type), u64(items.length), ...items.map(write)])];
const pad = (b) => Buffer.concat([b, Buffer.alloc((ALIGN - (b.length % ALIGN)) % ALIGN)]);

const metadata = [
  ['general.architecture', STR, 'llama'],
  ['general.name', STR, 'tiny-test'],
  ['general.file_type', U32, 0],
  ['llama.context_length', U32, CONTEXT],
  ['llama.embedding_length', U32, DIM],
  ['llama.block_count', U32, 1],
  ['llama.feed_forward_length', U32, FFN],
  ['llama.attention.head_count', U32, HEADS],
  ['llama.attention.head_count_kv', U32, HEADS],
  ['llama.attention.layer_norm_rms_epsilon', F32, 1e-6],
  ['llama.rope.dimension_count', U32, DIM / HEADS],
  ['tokenizer.ggml.model', STR, 'llama'],
  ['tokenizer.ggml.tokens', list(STR), vocab.map(([text]) => text)],
  ['tokenizer.ggml.token_type', list(I32), vocab.map(([, type]) => type)],
  ['tokenizer.ggml.scores', list(F32), vocab.map(() => 0)],
  ['tokenizer.ggml.unknown_token_id', U32, id('<unk>')],
  ['tokenizer.ggml.bos_token_id', U32, id('<s>')],
  ['tokenizer.ggml.eos_token_id', U32, EOS],
  ['tokenizer.ggml.add_bos_token', BOOL, false],
  ['tokenizer.ggml.add_space_prefix', BOOL, false],
  ['tokenizer.chat_template', STR, TEMPLATE],
];

const head = [Buffer.from('GGUF'), u32(3), u64(tensors.length), u64(metadata.length)];
for (const [key, [type, write], value] of metadata) head.push(str(key), u32(type), write(value));
const body = [];
let offset = 0;
for (const { name, dims, data } of tensors) {
  head.push(str(name), u32(dims.length), ...dims.map(u64), u32(0 /* F32 */), u64(offset));
  body.push(pad(Buffer.from(data.buffer)));
  offset += body.at(-1).length;
}
const file = Buffer.concat([pad(Buffer.concat(head)), ...body]);
writeFileSync(out, file);
console.log(`${out}: ${file.length} bytes`);

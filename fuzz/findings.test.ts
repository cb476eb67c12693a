// Inputs that once crashed a parser, or held it for minutes. The test's own time limit catches the second kind.
import { expect, test } from 'vitest';
import { listingOf } from '../src/agent/mcp/listing';
import { layoutFromStruct } from '../src/core/decode/binary/structs/layoutFromStruct';
import { parseDbc } from '../src/core/can/parseDbc';
import { readProto } from '../src/core/decode/protocols/protoFile';
import { findLayout } from '../src/core/decode/table/layout';
import { readMap } from '../src/core/modbus/map/readMap';
import { bytesOf } from '../src/core/text';
import { repeated } from './targets/samples';
import { SERVERS } from './targets/servers';

const SPACES = ' '.repeat(1_000_000);
const MESSAGE = 'BO_ 1 A: 8 X\n';
const SIGNAL = ' SG_ a : 0|8@1+ (1,0) [0|0] "" X\n';
const struct = (text) => layoutFromStruct(text, undefined);
const proto = (text) => readProto(text, undefined);
const map = (text) => readMap(text, {});

test.each([
  ['a DBC type that is all spaces', parseDbc, `${MESSAGE}${SIGNAL}SIG_VALTYPE_ 1 a${SPACES};`, /^Line 3: A type/],
  ['a DBC statement of millions of words', parseDbc, `NS_ :${' A'.repeat(5e6)}`, /^Line 1: .* too long/],
  ['a message of 80,000 fields', proto, `message A {${repeated((i) => `bool a${i}=${i + 1};`, 8e4)}}`, /2,048 fields/],
  ['an array of 20,000 dimensions', struct, `struct A { char a${'[1]'.repeat(2e4)}; };`, /nested too deeply/],
  ['packing to half a byte', struct, '#pragma pack(0.5)\nstruct A { int a; };', /^Line 1: #pragma pack takes/],
  ['4x0010 in a hex column', map, 'Name,Address (hex)\na,4x0010', /"4x0010" is not an address/],
  ['a C string with no end', struct, '"\\'.repeat(5e5), /^Line 1: expected a type.{0,70}$/],
  ['a map whose cell is nested deeply', map, `[[${'['.repeat(9000)}${']'.repeat(9000)}]]`, /No row names/],
  ['a map whose type is an odd object', map, '[{"name":"a","address":40001,"type":{"a":{"toString":1}}}]', /Its type/],
  ['a map under a long comment', map, `//${SPACES}x`, /No row names/],
  ['a map with an endless address', map, `Name,Table,PDU address\na,coil,${'1'.repeat(3e5)}`, /No row is a register/],
])('%s is refused with its cause', (_name, read, text, message) => expect(() => read(text)).toThrow(message));

test('a DBC may have any padding', () => {
  expect(parseDbc(`${MESSAGE}BA_ "a"${SPACES};${'\0'.repeat(12e6)}`).messages).toHaveLength(1);
});

test("a DBC's twins are numbered past the names that are taken", () => {
  const [{ signals }] = parseDbc(MESSAGE + SIGNAL.replace(' a ', ' a_3 ') + SIGNAL.repeat(30_000)).messages;
  expect([...signals.slice(0, 4), signals.at(-1)].map(({ name }) => name)).toEqual([
    'a_3',
    'a',
    'a_2',
    'a_4',
    'a_30001',
  ]);
});

test('a .proto may have a long chain of messages, many blank lines and a long enum', () => {
  const chain = repeated((i) => `message M${i} { optional M${i + 1} a = 1; }`, 6000);
  const values = repeated((i) => `V${i} = ${i};`, 3000);
  const { fields } = proto(`${'\n'.repeat(1e6)}${chain}message M6000 {} enum E { ${values} }`);
  expect(fields[0].message.fields[0].message.name).toBe('M2');
});

test('a table of 20,000 columns is laid out', () => {
  expect(findLayout(bytesOf(`${'1,'.repeat(19_999)}1\n`), { kind: 'table' }).columns).toHaveLength(20_000);
});

const DEEP = `${'['.repeat(9000)}${']'.repeat(9000)}`;
const chatReply = (event) => SERVERS['chat-stream'].stream([bytesOf(`data: ${event}\n\n`)]);
const withCall = (call) => `{"choices":[{"finish_reason":"stop","delta":{"tool_calls":[${call}]}}]}`;

test.each([
  ['an error', `{"error":${DEEP}}`, /nested too deeply/],
  ["a call's signature", withCall(`{"extra_content":${DEEP}}`), /nested too deeply/],
  ["a call's arguments", withCall(`{"function":{"name":"a","arguments":"{\\"b\\":${DEEP}}"}}`), /"name":"a"/],
])("deep nesting in %s of a model's reply does not stop the next request", async (_name, event, outcome) => {
  expect(await chatReply(event)).toMatch(outcome);
});

test("a refusal with a long number still names the model's window", () => {
  const [error] = SERVERS.refusal.read(bytesOf(`${'1'.repeat(1e6)} is over the 8192 maximum context length`));
  expect(error.hints.contextTokens).toBe(8192);
});

test("a tool whose schema is nested deeply does not cost the server's other tools", async () => {
  const { tools, skipped } = await listingOf([
    { name: 'a', inputSchema: JSON.parse(DEEP) },
    { name: 'b', inputSchema: {} },
  ]);
  expect([tools.map(({ name }) => name), skipped]).toEqual([['b'], 1]);
});

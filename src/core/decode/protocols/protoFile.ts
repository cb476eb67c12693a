// Only protobufjs's parser is used. Resolving its types would generate code, which the content security policy forbids.
import type { Field, NamespaceBase } from 'protobufjs';
import protobuf from 'protobufjs';
import { LIMITS } from '../../limits';
import { countOf, messageOf, unknownName } from '../../text';

export const WIRE_TYPES = {
  double: 1,
  fixed64: 1,
  sfixed64: 1,
  float: 5,
  fixed32: 5,
  sfixed32: 5,
  string: 2,
  bytes: 2,
  message: 2,
  int32: 0,
  int64: 0,
  uint32: 0,
  uint64: 0,
  sint32: 0,
  sint64: 0,
  bool: 0,
} as const;
export type ProtoType = keyof typeof WIRE_TYPES;

export interface ProtoField {
  id: number;
  name: string;
  type: ProtoType;
  isRepeated: boolean;
  /** Leaving it out means 0, as for a plain field of proto3, and not that there is no reading. */
  isZeroIfAbsent: boolean;
  message?: ProtoMessage;
}

export interface ProtoMessage {
  name: string;
  fields: ProtoField[];
}

const MOST_FIELDS = 2 * LIMITS.channelsPerSource;

function typesIn(namespace: NamespaceBase): protobuf.Type[] {
  return namespace.nestedArray.flatMap((nested) => [
    ...(nested instanceof protobuf.Type ? [nested] : []),
    ...(nested instanceof protobuf.Namespace ? typesIn(nested) : []),
  ]);
}

/** The parser's time grows with the square of a message's fields. An enum's values cost nothing. */
function checkFieldCounts(text: string): void {
  const counts = [0];
  for (const { 0: mark, index } of text.matchAll(/\benum\s[^{};]{1,200}\{|[{}]|=\s*\d/g)) {
    if (mark.endsWith('{')) counts.push(mark === '{' ? 0 : -Infinity);
    else if (mark === '}') counts.length = Math.max(1, counts.length - 1);
    else if (++counts[counts.length - 1]! > MOST_FIELDS)
      throw new Error(
        `.proto, line ${text.slice(0, index).split('\n').length}: a message can have ${countOf(MOST_FIELDS, 'field')}. Take out those that you do not need.`,
      );
  }
}

function parsed(text: string): protobuf.Root {
  checkFieldCounts(text);
  try {
    return protobuf.parse(text, { keepCase: true }).root;
  } catch (error) {
    const [, problem, line] = /^([^]*?)\s*(?:\(line (\d+)\))?$/.exec(messageOf(error).slice(0, 300))!;
    throw new Error(`.proto${line ? `, line ${line}` : ''}: ${problem}.`, { cause: error });
  }
}

/** The message called `wanted`, or the first that no other contains. Throws, naming the line, if the file cannot be used. */
export function readProto(text: string, wanted: string | undefined): ProtoMessage {
  const types = typesIn(parsed(text));
  if (types.length === 0) throw new Error('.proto, line 1: there is no message in it.');
  const isProto2 = !/^[^\S\n\r]*syntax\s*=\s*["']proto3/m.test(text);
  const messages = new Map<protobuf.Type, ProtoMessage>();

  const typeOf = (field: Field): protobuf.ReflectionObject | null =>
    Object.hasOwn(WIRE_TYPES, field.type) ? null : field.parent!.lookup(field.type, [protobuf.Type, protobuf.Enum]);

  function fieldOf(field: Field): ProtoField {
    const { id, name, repeated: isRepeated } = field;
    const plain = { id, name, isRepeated, isZeroIfAbsent: !isProto2 && !isRepeated && !field.partOf };
    // Maps, and Google's types that are not at hand, are passed over.
    if (field.map) return { ...plain, type: 'bytes' };
    if (Object.hasOwn(WIRE_TYPES, field.type)) return { ...plain, type: field.type as ProtoType };
    const type = typeOf(field);
    if (type instanceof protobuf.Type) return { ...plain, type: 'message', message: messageFor(type) };
    if (type) return { ...plain, type: 'int32' };
    if (field.type.includes('google.protobuf.')) return { ...plain, type: 'bytes' };
    const line = text.split('\n').findIndex((written) => written.includes(field.type) && written.includes(name)) + 1;
    throw new Error(
      `.proto, line ${line || 1}: there is no type "${field.type}". If it is imported, paste it into this text.`,
    );
  }

  function messageFor(type: protobuf.Type): ProtoMessage {
    if (!messages.has(type)) messages.set(type, { name: type.name, fields: [] });
    return messages.get(type)!;
  }

  /** The loop also comes to the messages that it adds, so a long chain of them needs no deep stack. */
  function withContents(root: protobuf.Type): ProtoMessage {
    const whole = messageFor(root);
    for (const [type, message] of messages) message.fields = type.fieldsArray.map(fieldOf);
    return whole;
  }

  if (!wanted) {
    const contained = new Set(types.flatMap((type) => type.fieldsArray.map(typeOf).filter((inner) => inner !== type)));
    return withContents(types.find((type) => !contained.has(type)) ?? types[0]!);
  }
  const chosen = types.find(({ fullName }) => `.${fullName}`.endsWith(`.${wanted}`));
  if (chosen) return withContents(chosen);
  const known = types.map(({ name }) => name);
  throw new Error(`.proto: ${unknownName('message', wanted, known).message}`);
}

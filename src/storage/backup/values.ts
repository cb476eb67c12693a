// What IndexedDB holds, as JSON. Whatever JSON lacks becomes { $: kind, ... }, and bytes follow the JSON.

const ARRAYS = {
  Int8Array,
  Uint8Array,
  Uint8ClampedArray,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
  BigInt64Array,
  BigUint64Array,
};

type Tagged = { $: string; value: never; at: number; length: number; type: string };

/** The bytes of some values, one after another. */
export class Attached {
  readonly parts: BlobPart[] = [];
  length = 0;

  add(part: BlobPart, length: number): { at: number; length: number } {
    this.parts.push(part);
    return { at: (this.length += length) - length, length };
  }
}

const mapFields = (fields: object, change: (field: unknown) => unknown): object =>
  Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, change(field)]));

export function encoded(value: unknown, attached: Attached): unknown {
  const inner = (part: unknown): unknown => encoded(part, attached);
  if (value === undefined) return { $: 'undefined' };
  if (typeof value === 'bigint') return { $: 'bigint', value: String(value) };
  if (Object.is(value, -0)) return { $: 'number', value: '-0' };
  if (typeof value === 'number' && !Number.isFinite(value)) return { $: 'number', value: String(value) };
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return Array.from(value, inner);
  if (value instanceof Blob) return { $: 'Blob', type: value.type, ...attached.add(value, value.size) };
  const kind = Object.prototype.toString.call(value).slice('[object '.length, -1);
  if (kind === 'ArrayBuffer' || Object.hasOwn(ARRAYS, kind))
    return { $: kind, ...attached.add(value as ArrayBuffer, (value as ArrayBuffer).byteLength) };
  if (kind === 'Date') return { $: kind, value: inner(Number(value)) };
  if (kind === 'Map' || kind === 'Set') return { $: kind, value: inner([...(value as Set<unknown>)]) };
  if (kind !== 'Object') throw new Error(`A ${kind} cannot go into a backup.`);
  const fields = mapFields(value, inner);
  return '$' in fields ? { $: kind, value: fields } : fields;
}

export function decoded(json: unknown, bytes: Uint8Array<ArrayBuffer>): unknown {
  const inner = (part: unknown): unknown => decoded(part, bytes);
  if (typeof json !== 'object' || json === null) return json;
  if (Array.isArray(json)) return json.map(inner);
  if (!('$' in json)) return mapFields(json, inner);
  const { $: kind, value, at, length, type } = json as Tagged;
  const own = (): ArrayBuffer => bytes.slice(at, at + length).buffer;
  switch (kind) {
    case 'undefined':
      return undefined;
    case 'bigint':
      return BigInt(value);
    case 'number':
      return Number(value);
    case 'Object':
      return mapFields(value, inner);
    case 'Date':
      return new Date(inner(value) as number);
    case 'Map':
      return new Map(inner(value) as []);
    case 'Set':
      return new Set(inner(value) as []);
    case 'Blob':
      return new Blob([own()], { type });
    case 'ArrayBuffer':
      return own();
    default:
      if (!Object.hasOwn(ARRAYS, kind)) throw new Error(`It holds a value of an unknown kind.`);
      return new (ARRAYS[kind as keyof typeof ARRAYS] as new (buffer: ArrayBuffer) => object)(own());
  }
}

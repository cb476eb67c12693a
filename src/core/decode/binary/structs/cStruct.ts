// Finds the packet's struct among whatever was pasted with it.
import { Flattener } from './cFlatten';
import { DEFINING_WORDS, TypeReader } from './cTypeReader';
import type { CType, Declared } from './cTypes';
import { preprocess } from './preprocess';
import type { Chip, StructRecord } from './record';
import { failAt } from './record';
import { Cursor } from './tokens';

export function readCStruct(text: string, chip: Chip, isAllPacked: boolean, isBigEndian: boolean): StructRecord {
  const { tokens, comments, notes } = preprocess(text);
  const cursor = new Cursor(tokens);
  const reader = new TypeReader(cursor, chip, isAllPacked);
  const isBare = !tokens.some(({ text: word }) => word !== 'enum' && DEFINING_WORDS.includes(word));
  if (isBare) reader.struct('struct', '', reader.members(), {}, undefined);
  const variables = isBare ? [] : readFile(cursor, reader);

  const inner = new Set(reader.structs.flatMap(({ members }) => members.map(({ type }) => itemOf(type))));
  const outermost = reader.structs.filter((struct) => !inner.has(struct) && struct.members.length > 0);
  const root =
    outermost.at(-1) ?? failAt(1, 'there is no struct here. Paste a C struct, or a Python format such as <BHhf.');
  if (outermost.length > 1)
    notes.push(`Of ${outermost.length} structs, the last was used${root.name && `: ${root.name}`}.`);

  const flattener = new Flattener(root, comments, isBigEndian);
  const record = flattener.record();
  giveValues(record, variables.find(({ type }) => type === root)?.values ?? [], assignedValues(cursor, reader));
  return { ...record, notes: [...notes, ...record.notes] };
}

function itemOf(type: CType): CType {
  let item = type;
  while (item.kind === 'array') item = item.item;
  return item;
}

/** Gives the variables. Code, and declarations that no packet could need, are passed over. */
function readFile(cursor: Cursor, reader: TypeReader): Declared[] {
  const variables: Declared[] = [];
  while (cursor.peek()) {
    const start = cursor.at;
    const head = cursor.takeUntil(';', '{').map(({ text }) => text);
    const opens = cursor.peek() === '{';
    cursor.at = start;
    const isBlock = opens && (head[0] === 'namespace' || head[1] === '"C"');
    const isDefinition = opens && !head.includes('=') && head.some((word) => DEFINING_WORDS.includes(word));
    if (isBlock) cursor.at += head.length + 1;
    else if (head[0] === '}' || head.length === 0) cursor.skip();
    else if (head[0] === 'using' && head[2] === '=') {
      cursor.at += 3;
      if (reader.isTypeNext()) reader.types.set(head[1]!, reader.type());
    } else if (reader.isFunctionNext()) reader.skipStatement();
    else if (isDefinition) variables.push(...reader.declaration());
    else variables.push(...optionalDeclaration(cursor, reader));
  }
  return variables;
}

function optionalDeclaration(cursor: Cursor, reader: TypeReader): Declared[] {
  const start = cursor.at;
  try {
    return reader.declaration();
  } catch {
    // A sketch declares objects of classes that were not pasted. If the struct needs this, it fails there.
    cursor.at = start;
    reader.skipStatement();
    return [];
  }
}

/** From `.sync = 0xA5` in an initialiser, or `packet.sync = 0xA5` in code. */
function assignedValues(cursor: Cursor, reader: TypeReader): Map<string, number[]> {
  const assigned = new Map<string, number[]>();
  for (const [i, { text }] of cursor.tokens.entries()) {
    if (text !== '.' && text !== '->') continue;
    cursor.at = i + 1;
    const name = cursor.next();
    const isNextItem = cursor.peek() === '[' && Number(cursor.peek(1)) === (assigned.get(name)?.length ?? 0);
    if (isNextItem) cursor.skip();
    if (cursor.accept('='))
      assigned.set(name, [...((isNextItem && assigned.get(name)) || []), ...reader.initialiser()]);
  }
  return assigned;
}

function giveValues({ members }: StructRecord, inOrder: number[], assigned: Map<string, number[]>): void {
  const remaining = [...inOrder];
  for (const member of members) {
    const { name, count = 1 } = member.field;
    const positional = remaining.splice(0, count);
    member.values = [assigned.get(name.split('.').at(-1)!), member.values, positional].find(
      (values) => values?.length === count,
    );
  }
}

import { LIMITS } from '../../../limits';
import type { CType, Declared, Scalar, Struct } from './cTypes';
import type { Member, StructRecord } from './record';
import { failAt, integerType } from './record';
import { DEEPEST_NESTING } from './tokens';

const MOST_EXACT_BITS = 53;
/** Empty members take no room, so the size of a struct does not bound their number. */
const MOST_STEPS = 16 * LIMITS.channelsPerSource;

const isByteArray = (type: CType): boolean => type.kind === 'array' && type.item.size === 1;

/** Turns a nested struct into a list of members, named as in `accel.x` and `motor[1].rpm`. */
export class Flattener {
  private members: Member[] = [];
  private tail: StructRecord['tail'];
  private readonly notes = new Set<string>();
  private steps = 0;
  private depth = 0;

  constructor(
    private readonly root: Struct,
    private readonly comments: Map<number, string>,
    private readonly isBigEndian: boolean,
  ) {}

  record(): StructRecord {
    const { root } = this;
    if (root.size > LIMITS.frameBytes)
      failAt(
        root.members[0]!.line,
        `the struct has ${root.size} bytes, and a frame can have ${LIMITS.frameBytes}. Shorten its arrays.`,
      );
    this.addStruct(root, '', 0, '');
    const { members, tail } = this;
    return { name: root.name, members, tail, size: tail?.offset ?? root.size, notes: [...this.notes] };
  }

  private addStruct(struct: Struct, prefix: string, offset: number, outerComment: string): void {
    const isUnion = struct.kind === 'union';
    for (const member of isUnion ? this.chosenView(struct) : struct.members) {
      const comment = this.comments.get(member.place ?? 0) ?? outerComment;
      const isWrapper = isUnion && member.type.kind === 'struct';
      const name = member.name && !isWrapper ? `${prefix}${prefix && '.'}${member.name}` : prefix;
      if (member.bits === undefined) this.add(member, member.type, name, offset + member.bitOffset / 8, comment);
      else if (member.name) this.addBits(member, name, 8 * offset + member.bitOffset, comment);
    }
  }

  /** A union is mostly a struct beside its raw bytes, or beside the word that holds its bits. */
  private chosenView({ members }: Struct): Struct['members'] {
    const views = members.filter(({ type }) => !isByteArray(type));
    const chosen = views.find(({ type }) => type.kind === 'struct') ?? views[0] ?? members[0];
    if (chosen && views.length > 1)
      this.notes.add(`Line ${chosen.line}: of the union's members, only ${chosen.name || 'the struct'} is read.`);
    return chosen ? [chosen] : [];
  }

  private add(member: Declared, type: CType, name: string, offset: number, comment: string): void {
    if (++this.steps > MOST_STEPS || this.members.length >= LIMITS.channelsPerSource)
      failAt(
        member.line,
        `the struct has more than ${LIMITS.channelsPerSource} members. If an array holds samples, leave its size empty: ${member.name}[].`,
      );
    if (++this.depth > DEEPEST_NESTING) failAt(member.line, 'this is nested too deeply.');
    this.addParts(member, type, name, offset, comment);
    this.depth--;
  }

  private addParts(member: Declared, type: CType, name: string, offset: number, comment: string): void {
    if (type.kind === 'scalar') return this.push(member, type, { name, type: type.type, offset }, comment);
    if (type.kind !== 'array') return this.addStruct(type, name, offset, comment);
    const { item, count } = type;
    if (count === 0) this.addTail(member, item, name, offset, comment);
    else if (item.kind === 'scalar')
      this.push(member, item, { name, type: item.isChar ? 'string' : item.type, offset, count }, comment);
    else for (let i = 0; i < count; i++) this.add(member, item, `${name}[${i}]`, offset + i * item.size, comment);
  }

  private addTail(member: Declared, item: CType, name: string, offset: number, comment: string): void {
    if (this.tail || offset + this.root.alignment <= this.root.size)
      failAt(member.line, `"${name}" has no size, which only the last member may leave out.`);
    const { members } = this;
    this.tail = { offset, stride: item.size, members: (this.members = []) };
    this.add(member, item, name, 0, comment);
    this.members = members;
  }

  /** It is read from the narrowest word that holds it. */
  private addBits(member: Declared, name: string, bitOffset: number, comment: string): void {
    const count = member.bits!;
    const scalar = member.type as Scalar;
    if (count === 0 || count > MOST_EXACT_BITS)
      failAt(member.line, `"${name}" has ${count} bits, and a bit field can have 1 to ${MOST_EXACT_BITS}.`);
    const size = [1, 2, 3, 4].find((bytes) => (bitOffset % 8) + count <= 8 * bytes) ?? 8;
    const offset = Math.max(0, Math.min(Math.floor(bitOffset / 8), Math.ceil((bitOffset + count) / 8) - size));
    if (!this.tail && offset + size > this.root.size)
      failAt(member.line, `"${name}" spans more than 4 bytes of a struct that has fewer than 8. Split it in two.`);
    const before = bitOffset - 8 * offset;
    if (this.isBigEndian) this.notes.add('Bit fields are filled from the highest bit, as on a big-endian chip.');
    const bits = { start: this.isBigEndian ? 8 * size - before - count : before, count };
    this.push(member, scalar, { name, type: integerType(size, scalar.type.startsWith('i')), offset, bits }, comment);
  }

  private push({ values }: Declared, { names }: Scalar, field: Member['field'], comment: string): void {
    this.members.push({ field: { ...field, ...(names && { enum: names }) }, comment, values });
  }
}

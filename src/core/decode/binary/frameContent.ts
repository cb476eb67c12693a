import { viewOf } from '../../bytes';
import type { BinaryLayout, HeaderNumber } from '../../project/binaryLayout';
import { countOf, hexOf } from '../../text';
import type { FieldSpan } from '../decoder';
import type { Unplotted } from '../frames/frameFormat';
import { LatestView } from '../frames/scalars';
import type { MessageWriter } from '../messageWriter';
import { unsignedAt } from './bytes';
import { checksumOf } from './checksum';
import { MessageType } from './messageType';
import type { Placement } from './placement';
import { isLittleIn, placementOf } from './placement';
import type { SizedChecksum } from './sums';

interface PlacedChecksum extends SizedChecksum {
  from: number;
  skipLast: number;
  isLittle: boolean;
}

/** What is inside a frame, however it was framed: its checksum, its type and its fields. */
export class FrameContent {
  readonly placement: Placement;
  readonly types: MessageType[];
  /** The lengths of the types that have only one, shortest first. */
  readonly knownLengths: number[];
  readonly checksum: PlacedChecksum | undefined;
  /** A header and a trailer, with nothing between. */
  readonly shortest: number;
  private readonly byId: Map<number | undefined, MessageType>;
  private readonly otherType: MessageType | undefined;
  private readonly typeField: HeaderNumber | undefined;
  private readonly isIdLittle: boolean;
  private readonly view = new LatestView();

  constructor(readonly layout: BinaryLayout) {
    const { messages, headerBytes, trailerBytes } = (this.placement = placementOf(layout));
    const uses = new Map<string, number>();
    for (const { fields, batch } of layout.messages)
      for (const { name } of [...fields, ...(batch?.fields ?? [])]) uses.set(name, (uses.get(name) ?? 0) + 1);
    this.types = messages.map((placed) => new MessageType(placed, trailerBytes, (name) => uses.get(name)! > 1));
    this.byId = new Map(this.types.map((type, i) => [layout.messages[i]!.id, type]));
    this.otherType = this.byId.get(undefined);
    this.typeField = layout.typeField;
    this.isIdLittle = isLittleIn(layout, layout.typeField);
    this.shortest = Math.max(1, headerBytes + trailerBytes);
    const lengths = this.types.filter(({ isOpen, length }) => !isOpen && length > 0).map(({ length }) => length);
    this.knownLengths = [...new Set(lengths)].toSorted((a, b) => a - b);
    const { checksum } = layout;
    this.checksum = checksum && {
      ...checksumOf(checksum),
      from: checksum.from ?? 0,
      skipLast: checksum.skipLast ?? 0,
      isLittle: isLittleIn(layout, checksum),
    };
  }

  /** The frame's header must be there. A message with no id stands for every id that has none of its own. */
  typeAt(bytes: Uint8Array, start: number): MessageType | undefined {
    return this.typeField ? (this.byId.get(this.idAt(bytes, start)) ?? this.otherType) : this.otherType;
  }

  /** True if there is none. */
  hasRightChecksum(bytes: Uint8Array, start: number, end: number): boolean {
    const { checksum } = this;
    if (!checksum) return true;
    const at = end - this.placement.trailerBytes;
    const from = start + checksum.from;
    const to = at - checksum.skipLast;
    return to >= from && checksum.compute(bytes, from, to) === unsignedAt(bytes, at, checksum.size, checksum.isLittle);
  }

  /** For a frame that does not state its length. With no checksum, its length is the only evidence. */
  isSound(bytes: Uint8Array, start: number, end: number): boolean {
    if (end - start < this.shortest) return false;
    if (this.checksum) return this.hasRightChecksum(bytes, start, end);
    return this.typeAt(bytes, start)?.fills(end - start) ?? true;
  }

  read(
    bytes: Uint8Array,
    start: number,
    end: number,
    writer: MessageWriter,
    arrivalS: number,
    position: number,
  ): string | Unplotted {
    const type = this.typeAt(bytes, start);
    if (!type) return { fate: 'header', reason: `The layout has no message with the id ${this.idAt(bytes, start)}.` };
    if (end - start < type.length)
      return {
        fate: 'rejected',
        reason: `It has ${countOf(end - start, 'byte')}, but the fields of ${type.label} need ${type.length}.`,
      };
    return type.write(this.view.of(bytes), start, end - start, writer, arrivalS, position);
  }

  explain(frame: Uint8Array): FieldSpan[] {
    if (frame.length < this.shortest) return [];
    const { layout, typeField } = this;
    const { sync, endMarker } = this.placement;
    const type = this.typeAt(frame, 0);
    const spans = type?.explain(viewOf(frame), frame.length) ?? [];
    const add = (
      name: string,
      start: number,
      size: number,
      value = hexOf(frame.subarray(start, start + size)),
    ): void => {
      if (size > 0) spans.push({ start, end: start + size, name, value });
    };
    add('sync', 0, sync.length);
    if (layout.framing.kind === 'lengthField') {
      const { field } = layout.framing;
      add(
        'length',
        field.offset,
        field.size,
        String(unsignedAt(frame, field.offset, field.size, isLittleIn(layout, field))),
      );
    }
    if (typeField)
      add('type', typeField.offset, typeField.size, `${this.idAt(frame, 0)} (${type?.label ?? 'unknown'})`);
    add('end', frame.length - endMarker.length, endMarker.length);
    return [...spans, ...this.explainChecksum(frame)].toSorted((a, b) => a.start - b.start);
  }

  private explainChecksum(frame: Uint8Array): FieldSpan[] {
    if (!this.checksum) return [];
    const { size, compute, from, skipLast, isLittle } = this.checksum;
    const start = frame.length - this.placement.trailerBytes;
    const [stated, computed] = [unsignedAt(frame, start, size, isLittle), compute(frame, from, start - skipLast)].map(
      (value) => `0x${value.toString(16).padStart(2 * size, '0')}`,
    );
    const value = `${stated} (${stated === computed ? 'right' : `should be ${computed}`})`;
    return [{ start, end: start + size, name: 'checksum', value }];
  }

  private idAt(bytes: Uint8Array, start: number): number {
    const { offset, size } = this.typeField!;
    return unsignedAt(bytes, start + offset, size, this.isIdLittle);
  }
}

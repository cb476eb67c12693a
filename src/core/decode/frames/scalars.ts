import { viewOf } from '../../bytes';

export const SCALAR_BYTES = { u8: 1, i8: 1, u16: 2, i16: 2, u32: 4, i32: 4, u64: 8, i64: 8, f32: 4, f64: 8 } as const;
export type Scalar = keyof typeof SCALAR_BYTES;

export const finiteOrGap = (value: number): number => (Number.isFinite(value) ? value : NaN);

/** Little-endian, as UBX, MAVLink and Protobuf have it. */
export function scalarAt(view: DataView, at: number, type: Scalar): number {
  switch (type) {
    case 'f32':
      return finiteOrGap(view.getFloat32(at, true));
    case 'i32':
      return view.getInt32(at, true);
    case 'u32':
      return view.getUint32(at, true);
    case 'u16':
      return view.getUint16(at, true);
    case 'i16':
      return view.getInt16(at, true);
    case 'u8':
      return view.getUint8(at);
    case 'i8':
      return view.getInt8(at);
    case 'u64':
      return view.getUint32(at + 4, true) * 2 ** 32 + view.getUint32(at, true);
    case 'i64':
      return view.getInt32(at + 4, true) * 2 ** 32 + view.getUint32(at, true);
    case 'f64':
      return finiteOrGap(view.getFloat64(at, true));
  }
}

/** A read's frames all come in one array, so its view is made once. */
export class LatestView {
  private bytes: Uint8Array = new Uint8Array(0);
  private view = viewOf(this.bytes);

  of(bytes: Uint8Array): DataView {
    if (bytes !== this.bytes) this.view = viewOf((this.bytes = bytes));
    return this.view;
  }
}

export const TABLE_LABELS = { holding: 'Holding', input: 'Input', coil: 'Coil', discrete: 'Discrete input' };

export const TYPE_LABELS = {
  u16: 'Unsigned 16',
  i16: 'Signed 16',
  u32: 'Unsigned 32',
  i32: 'Signed 32',
  f32: 'Float 32',
  u64: 'Unsigned 64',
  i64: 'Signed 64',
  f64: 'Float 64',
};

export const ORDER_LABELS = {
  ABCD: 'ABCD, high word first',
  CDAB: 'CDAB, low word first',
  BADC: 'BADC, bytes swapped',
  DCBA: 'DCBA, low byte first',
};

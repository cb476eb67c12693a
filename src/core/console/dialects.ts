export const DIALECT_NAMES = {
  posix: 'POSIX shell',
  cisco: 'Cisco-like',
  junos: 'Junos',
  huawei: 'Huawei',
  uboot: 'U-Boot',
  micropython: 'MicroPython',
  scpi: 'SCPI',
  at: 'AT commands',
  other: 'Other',
};
export type Dialect = keyof typeof DIALECT_NAMES;
export const DIALECTS = Object.keys(DIALECT_NAMES) as Dialect[];

export const showsPrompt = (dialect: Dialect): boolean => dialect !== 'scpi' && dialect !== 'at';

// A target has valid `samples`, and one of these:
//   read(bytes)    may refuse, with an Error that names the cause
//   stream(reads)  never throws, and returns the same however the bytes are split
// Its `seal(bytes)` adds the framing and checksums, so that changes reach the code behind them.
import { DECODERS } from './decoders';
import { DEFINITIONS } from './definitions';
import { IMPORTS } from './imports';
import { STREAMS } from './streams';

export const TARGETS = { ...DECODERS, ...STREAMS, ...DEFINITIONS, ...IMPORTS };

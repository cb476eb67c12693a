// A target has valid `samples`, and one of these:
//   read(bytes)    may refuse, with an Error that names the cause
//   stream(reads)  never throws, and returns the same however the bytes are split
// Its `seal(bytes)` adds the framing and checksums, so that changes reach the code behind them.
import { CONSOLES } from './consoles';
import { DECODERS } from './decoders';
import { DEFINITIONS } from './definitions';
import { DOCUMENTS } from './documents';
import { IMPORTS } from './imports';
import { SERVERS } from './servers';
import { STREAMS } from './streams';

export const TARGETS = { ...DECODERS, ...STREAMS, ...DEFINITIONS, ...IMPORTS, ...CONSOLES, ...DOCUMENTS, ...SERVERS };

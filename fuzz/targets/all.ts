// A target has valid `samples`, and one of these:
//   read(bytes)    may refuse, with an Error that names the cause
//   stream(reads)  never throws, and returns the same however the bytes are split
// Either may also return `{ refusal }`, which no sample should get.
// Its `seal(bytes)` adds the framing and checksums, so that changes reach the code behind them.
import { CLOCKS } from './clocks';
import { CONSOLES } from './consoles';
import { DECODERS } from './decoders';
import { DEFINITIONS } from './definitions';
import { DEVICE_FILES } from './deviceFiles';
import { DOCUMENTS } from './documents';
import { IMPORTS } from './imports';
import { LINKS } from './links';
import { MACROS } from './macros';
import { SERVERS } from './servers';
import { SHORT_TEXTS } from './shortTexts';
import { STREAMS } from './streams';
import { STUDIO } from './studio';

export const TARGETS = {
  ...DECODERS,
  ...STREAMS,
  ...DEFINITIONS,
  ...IMPORTS,
  ...CONSOLES,
  ...DOCUMENTS,
  ...SERVERS,
  ...CLOCKS,
  ...DEVICE_FILES,
  ...LINKS,
  ...MACROS,
  ...SHORT_TEXTS,
  ...STUDIO,
};

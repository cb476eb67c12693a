import type { CanConfig } from '../project/can';
import { unpackDbc } from './packedDbc';
import { parseDbc } from './parseDbc';
import { MessageIndex } from './pgn';

/** Nothing, if the decoder has no DBC. */
export const indexFor = ({ dbc, matching }: CanConfig): MessageIndex | undefined =>
  dbc && new MessageIndex(parseDbc(unpackDbc(dbc)), matching);

import type { SourceConfig } from '../../core/project/source';

/** Whether the bytes are all binary records, with no text between them that a terminal could show. */
export const holdsRecords = ({ kind }: SourceConfig['decoder']): boolean =>
  kind === 'hid' || kind === 'audio' || kind === 'wav';

import type { ModbusPoll } from '../../core/project/modbus';
import { useProject } from '../app';

/** A source's first Modbus poll, with its id. */
export const usePoll = (source: string): [string, ModbusPoll] | undefined =>
  Object.entries(useProject(({ project }) => project.senders)).find(
    (entry): entry is [string, ModbusPoll] => entry[1].kind === 'modbus' && entry[1].source === source,
  );

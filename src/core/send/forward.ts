import type { SenderOf } from '../project/sender';
import { bytesOf, messageOf } from '../text';
import type { ControlValue } from './api';

export interface Message {
  bytes: Uint8Array;
  topic: string | undefined;
}

/** What a forward sends for one turn. A channel that is not arriving is left out, so that no old value passes for new. */
export function forwarded(
  { channels, format, topic }: SenderOf<'forward'>,
  liveValue: (id: string) => ControlValue,
): Message[] {
  let problem = '';
  const values = channels.flatMap((id) => {
    try {
      return [[id, liveValue(id)] as const];
    } catch (error) {
      problem ||= messageOf(error);
      return [];
    }
  });
  if (values.length === 0) throw new Error(problem);
  if (format === 'topics')
    return values.map(([id, value]) => ({ bytes: bytesOf(String(value)), topic: `${topic}/${id}` }));
  return [{ bytes: bytesOf(JSON.stringify(Object.fromEntries(values)) + (topic === undefined ? '\n' : '')), topic }];
}

import type { SenderConfig } from '../../core/project/sender';
import { countOf, grouped } from '../../core/text';

const spellMs = (durationMs: number): string =>
  durationMs < 1000 ? `${durationMs} ms` : `${grouped(durationMs / 1000)} s`;

/** When it sends, in words. */
export function scheduleOf(sender: SenderConfig, device: string): string {
  if (sender.kind === 'poll' || sender.kind === 'modbus') return `Polls ${device} every ${spellMs(sender.everyMs)}`;
  if (sender.kind === 'timer') return `Sends to ${device} every ${spellMs(sender.everyMs)}`;
  if (sender.kind === 'forward')
    return `Forwards ${countOf(sender.channels.length, 'channel')} to ${device} every ${spellMs(sender.everyMs)}`;
  if (sender.kind === 'script') return `Runs a script on ${device}`;
  return `Sends to ${device} ${sender.delayMs ? `${spellMs(sender.delayMs)} after` : 'when'} it connects`;
}

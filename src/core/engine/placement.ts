// Which time axis a source is drawn on, and where on it.
import { LIVE_AXIS } from './api';
import type { SourceData } from './sourceData';

type AllSources = () => Iterable<SourceData>;

export function axisIdOf(source: SourceData, all: AllSources): string {
  const { id, host, stored, config } = source;
  return (host ?? leaderOf(source, all))?.axis ?? (stored || config.link.kind === 'capture' ? id : LIVE_AXIS);
}

/** A stored run starts at 0, or where the run under it does. */
export function shiftOf(source: SourceData, all: AllSources): number {
  const { stored, host, config } = source;
  if (!stored) return 0;
  const hostStartS = host ? (host.capture?.startS ?? 0) + host.shiftS : 0;
  const chosenS = config.link.kind === 'capture' ? (config.link.shiftS ?? 0) : 0;
  return (leaderOf(source, all)?.shiftS ?? hostStartS - stored.startS) + chosenS;
}

/** The first other source whose stored capture was recorded beside this one's, so that they share a time axis. */
function leaderOf(source: SourceData, all: AllSources): SourceData | undefined {
  const { stored: own, config } = source;
  if (own?.kind !== 'stream' || source.host) return undefined;
  for (const other of all()) {
    if (other === source) return undefined;
    const { stored, host } = other;
    if (stored?.originMs !== own.originMs || stored.source === own.source || host) continue;
    const areDevices = config.link.kind !== 'capture' && other.config.link.kind !== 'capture';
    if (areDevices || (stored.startS <= own.endS && own.startS <= stored.endS)) return other;
  }
  return undefined;
}

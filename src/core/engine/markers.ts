import { LIMITS } from '../limits';
import type { TimeRange } from '../series/trace';
import { grouped } from '../text';
import type { Marks, SourceEvent } from './api';
import { thinned } from './eventLog';
import type { SourceData } from './sourceData';

/** A time that has been to the page and back has been shifted twice. */
const SAME_TIME_S = 1e-9;

/** Times here are on the source's axis. */
export function addMarker(source: SourceData, text: string, timeS: number | undefined, nowS: number): number {
  const { capture, stored, config, intake } = source;
  if (!capture) throw new Error(`${config.name} has no capture to mark yet. Connect it first.`);
  if (stored && timeS === undefined) throw new Error(`${config.name} is not live, so give the marker a time.`);
  if (capture.markers.length >= LIMITS.markers)
    throw new Error(`A capture can have ${grouped(LIMITS.markers)} markers.`);
  const marker = { timeS: timeS === undefined ? nowS : source.toArrival(timeS), text };
  source.setMarkers([...capture.markers, marker].toSorted((a, b) => a.timeS - b.timeS));
  if (intake.open) intake.note('marker', text, marker.timeS);
  return source.toAxis(marker.timeS);
}

export function removeMarker(source: SourceData, timeS: number): void {
  const markers = source.capture?.markers ?? [];
  const index = markers.findIndex((marker) => Math.abs(source.toAxis(marker.timeS) - timeS) <= SAME_TIME_S);
  if (index < 0) throw new Error(`${source.config.name} has no marker at ${timeS} s. source.events lists them.`);
  source.setMarkers(markers.toSpliced(index, 1));
}

export function eventsOf(source: SourceData): SourceEvent[] {
  const { decoding, capture, shiftS } = source;
  const markers = (capture?.markers ?? []).map((marker) => ({ ...marker, kind: 'marker' as const }));
  const events: SourceEvent[] = [
    ...[...decoding.log.events, ...markers].map((event) => ({ ...event, timeS: source.toAxis(event.timeS) })),
    ...decoding.rebootsS.map((timeS) => ({
      timeS: timeS + shiftS,
      kind: 'reboot' as const,
      text: "The device's clock restarted",
    })),
  ];
  return events.toSorted((a, b) => a.timeS - b.timeS);
}

/** What a plot draws over a range: markers, errors, sends, and gaps for outages and reboots. */
export function marksOf(source: SourceData, range: TimeRange): Marks {
  const { decoding, capture, shiftS } = source;
  const arrived = { fromS: source.toArrival(range.fromS), toS: source.toArrival(range.toS) };
  const marks = decoding.log.marks(arrived, capture?.markers ?? [], (arrivalS) => source.toAxis(arrivalS));
  const rebootsS = decoding.rebootsS.map((timeS) => timeS + shiftS);
  const reboots = thinned(rebootsS, range).map((timeS) => ({ fromS: timeS, toS: timeS }));
  return { ...marks, gaps: [...marks.gaps, ...reboots].toSorted((a, b) => a.fromS - b.fromS) };
}

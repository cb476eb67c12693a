import type { Marker } from '../capture/entry';
import { LIMITS } from '../limits';
import { spellBytes } from '../send/spell';
import type { TimeRange } from '../series/trace';
import type { Marks, SourceEvent } from './api';

/** Marks closer than this share of the range would be drawn on top of each other. */
const LEAST_SPACING = 1 / 1000;
const QUOTED_BYTES = 64;

/** What happened to a source, for marking on plots. The capture has every event; this has the newest. */
export class EventLog {
  events: SourceEvent[] = [];
  /** The beginning of each, as `spellBytes` gives it. */
  sends: Marker[] = [];
  private sendsS: number[] = [];

  add(event: SourceEvent): void {
    const last = this.events.at(-1);
    // A wrong baud rate gives thousands of errors a second.
    if (event.kind === 'error' && last?.text === event.text && event.timeS - last.timeS <= 1) return;
    if (this.events.push(event) <= LIMITS.eventsLogged) return;
    // Gaps matter most, because a line must not be drawn across one.
    const isMinor = ({ kind }: SourceEvent, i: number): boolean =>
      i < LIMITS.eventsLogged / 2 && kind !== 'connect' && kind !== 'gap';
    this.events = this.events.filter((each, i) => !isMinor(each, i)).slice(-0.9 * LIMITS.eventsLogged);
  }

  addSend(bytes: Uint8Array, timeS: number): void {
    const text = spellBytes(bytes.subarray(0, QUOTED_BYTES)) + (bytes.length > QUOTED_BYTES ? '…' : '');
    this.sendsS.push(timeS);
    if (this.sends.push({ timeS, text }) <= LIMITS.eventsLogged) return;
    // Repeats go first, so that a heartbeat does not push out the rare sends.
    const isRepeat = (send: Marker, i: number): boolean =>
      i < LIMITS.eventsLogged / 2 && send.text === this.sends[i - 1]?.text;
    this.sends = this.sends.filter((send, i) => !isRepeat(send, i)).slice(-0.9 * LIMITS.eventsLogged);
    this.sendsS = this.sends.map((send) => send.timeS);
  }

  /** `range` is in arrival time. `toAxis` says where such a time is drawn. */
  marks(range: TimeRange, markers: Marker[], toAxis: (arrivalS: number) => number): Marks {
    const links = this.events.filter(({ kind }) => kind === 'connect' || kind === 'gap');
    const outages = links.flatMap(({ kind, timeS }, i) =>
      kind === 'gap' ? { fromS: timeS, toS: links[i + 1]?.timeS ?? Infinity } : [],
    );
    const errorsS = this.events.filter(({ kind }) => kind === 'error').map(({ timeS }) => timeS);
    // A marker can be the very end of an axis, which rounding must not push it off.
    const slackS = (range.toS - range.fromS) * 1e-9;
    return {
      gaps: outages
        .filter(({ fromS, toS }) => toS >= range.fromS && fromS <= range.toS)
        .map(({ fromS, toS }) => ({ fromS: toAxis(fromS), toS: toAxis(toS) })),
      errorsS: thinned(errorsS, range).map(toAxis),
      sendsS: thinned(this.sendsS, range).map(toAxis),
      markers: markers
        .filter(({ timeS }) => timeS >= range.fromS - slackS && timeS <= range.toS + slackS)
        .map(({ timeS, text }) => ({ timeS: toAxis(timeS), text })),
    };
  }
}

export function thinned(timesS: readonly number[], { fromS, toS }: TimeRange): number[] {
  const kept = [];
  let nextS = fromS;
  for (const timeS of timesS) {
    if (timeS < nextS || timeS > toS) continue;
    kept.push(timeS);
    nextS = timeS + (toS - fromS) * LEAST_SPACING;
  }
  return kept;
}

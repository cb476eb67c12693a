import type { AlarmEvent } from '../../core/alarms/api';
import type { Priority } from '../../core/alarms/kinds';
import { PRIORITIES, priorityOf } from '../../core/alarms/kinds';
import type { App } from '../app';
import { valueText } from './rows';

const SAMPLE_RATE_HZ = 22_050;
const BEEP_S = 0.13;
/** The more urgent, the higher, the more beeps and the shorter the pause. */
const CALLS: Record<Priority, { pitchHz: number; beeps: number; everyS: number }> = {
  critical: { pitchHz: 988, beeps: 4, everyS: 1.6 },
  high: { pitchHz: 831, beeps: 3, everyS: 3 },
  medium: { pitchHz: 659, beeps: 2, everyS: 6 },
  low: { pitchHz: 523, beeps: 1, everyS: 12 },
};
const MOST_NOTIFICATIONS_AT_ONCE = 3;

/** Plays a priority's call until the returned function is called. It loops by itself, since a hidden tab's timers do not run. */
export function startCall(priority: Priority): () => void {
  const { pitchHz, beeps, everyS } = CALLS[priority];
  const context = new AudioContext();
  const buffer = context.createBuffer(1, everyS * SAMPLE_RATE_HZ, SAMPLE_RATE_HZ);
  const samples = buffer.getChannelData(0);
  for (let i = 0; i < 2 * beeps * BEEP_S * SAMPLE_RATE_HZ; i++) {
    const timeS = i / SAMPLE_RATE_HZ;
    samples[i] = 0.3 * Math.max(0, Math.sin((Math.PI * timeS) / BEEP_S)) * Math.sin(2 * Math.PI * pitchHz * timeS);
  }
  const source = new AudioBufferSourceNode(context, { buffer, loop: true });
  source.connect(context.destination);
  source.start();
  // A page that nobody has touched since it loaded may not make a sound yet.
  const listening = new AbortController();
  for (const type of ['click', 'keydown']) addEventListener(type, () => void context.resume(), listening);
  return () => {
    listening.abort();
    void context.close();
  };
}

/** Sounds and notifies straight from the engine's news, which waits for neither a timer nor a render. */
export function announceAlarms({ alarms, preferences, project }: App): () => void {
  let call: { priority: Priority; stop: () => void } | undefined;
  const sound = (): void => {
    const definitions = project.getState().project.alarms;
    const calling = alarms.getState().calling.flatMap((id) => (definitions[id] ? priorityOf(definitions[id]) : []));
    const priority = preferences.getState().soundsAlarms
      ? PRIORITIES.find((each) => calling.includes(each))
      : undefined;
    if (priority === call?.priority) return;
    call?.stop();
    call = priority && { priority, stop: startCall(priority) };
  };
  const notify = (fresh: AlarmEvent[]): void => {
    if (!preferences.getState().notifiesOfAlarms || document.hasFocus()) return;
    const raised = fresh.filter(({ state }) => state === 'unacknowledged');
    const urgent = [...new Map(raised.map((event) => [event.alarm, event])).values()].toSorted(
      (a, b) => PRIORITIES.indexOf(a.priority) - PRIORITIES.indexOf(b.priority),
    );
    for (const event of urgent.slice(0, MOST_NOTIFICATIONS_AT_ONCE)) {
      const advice = project.getState().project.alarms[event.alarm]?.advice;
      const body = [valueText(event), `${event.priority} priority`, advice].filter(Boolean).join(' · ');
      // By its tag, a newer one takes the place of the last.
      new Notification(event.name, { body, tag: event.alarm }).addEventListener('click', () => focus());
    }
  };
  sound();
  const stops = [
    preferences.subscribe(sound),
    alarms.subscribe(({ fresh }, previous) => {
      sound();
      // On its own, so that a browser that refuses costs no history.
      if (fresh !== previous.fresh) queueMicrotask(() => notify(fresh));
    }),
  ];
  return () => {
    for (const stop of stops) stop();
    call?.stop();
  };
}

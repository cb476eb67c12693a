import type { Fault } from '../../core/modbus/faults';
import { NO_REPLY, silence } from '../../core/modbus/faults';
import { readFrame, spellSpan } from '../../core/modbus/frames';
import type { Read } from '../../core/modbus/plan';
import { planReads, split, splitAtHoles } from '../../core/modbus/plan';
import type { Bus } from '../../core/modbus/registers';
import { busOf, mapOf } from '../../core/modbus/registers';
import type { ModbusPoll } from '../../core/project/modbus';
import { messageOf } from '../../core/text';
import { nowMs } from '../link';
import type { ArmedSender } from '../senders/armedSender';
import { problemOf } from '../senders/armedSender';
import { onGrid } from '../senders/timing';
import type { Master } from './master';

/** While other units answer, a silent one is left alone for this long, because its timeouts would hold them all up. */
const REST_MS = 5000;
/** One silence may be noise. After more, the unit is absent, or ignores a read over a hole where it should refuse it. */
const SILENCES_TO_ACT = 2;
const SPLITTING_EXCEPTIONS = new Set([2, 3, 4]);

/** Reads a map in rounds. A read that the device refuses is replaced by smaller ones, so one bad address costs one value. */
export class ModbusPoller {
  private reads: Read[] = [];
  /** How often in a row. */
  private readonly unanswered = new WeakMap<Read, number>();
  /** Reads that have been answered, and so are not what a silent device minds. */
  private readonly proven = new WeakSet<Read>();
  private readonly silentUnits = new Map<number, { count: number; atMs: number }>();

  constructor(
    private readonly armed: ArmedSender<ModbusPoll>,
    private readonly master: Master,
  ) {}

  async run(isReady: () => boolean): Promise<void> {
    const { armed } = this;
    const { config, connection, tally, signal } = armed;
    let bus: Bus;
    try {
      const map = mapOf(connection.data.config.decoder);
      [bus, this.reads] = [busOf(map), planReads(map, config)];
    } catch (error) {
      return armed.disarm(messageOf(error));
    }
    let isBusy = false;
    await onGrid(config.everyMs, signal, (skipped) => {
      const isUnplugged = connection.state === 'unplugged';
      if (!isReady() && !isUnplugged) return;
      tally.missed += (skipped + Number(isBusy || isUnplugged)) * this.reads.length;
      if (isUnplugged) return void (tally.problem = problemOf('The device is unplugged, or the connection is lost.'));
      if (isBusy) return void (tally.problem ??= problemOf('The last round had not ended. Poll less often.'));
      isBusy = true;
      void this.round(bus)
        .catch((error: unknown) => messageOf(error))
        .then((problem) => {
          if (!signal.aborted) tally.problem = problem === undefined ? undefined : problemOf(problem);
          isBusy = false;
        });
    });
  }

  /** Resolves to the first thing that went wrong. */
  private async round(bus: Bus): Promise<string | undefined> {
    const { tally, config } = this.armed;
    const dueMs = nowMs() + config.everyMs;
    const doubtMs = (read: Read): number =>
      this.master.isOwed ? this.master.doubtMs(bus, readFrame(bus.framing, read)) : 0;
    const queue = [...this.reads];
    let problem: string | undefined;
    while (queue.length > 0) {
      // A read that has to wait for a late reply lets the others go first, but for those that would only renew its doubt.
      const waiting = new Set(queue.filter((each) => doubtMs(each) > 0));
      const yields = (read: Read): boolean =>
        waiting.has(read) || (this.unanswered.has(read) && [...waiting].some(({ unitId }) => unitId === read.unitId));
      const read = queue.find((each) => !yields(each)) ?? [...waiting].find((each) => nowMs() + doubtMs(each) < dueMs);
      if (!read) break;
      queue.splice(queue.indexOf(read), 1);
      const fault = this.isResting(read) ? silence(read.unitId) : await this.ask(bus, read);
      const parts = SPLITTING_EXCEPTIONS.has(fault?.exception ?? 0) ? this.replace(read, split(read)) : [read];
      if (!fault) tally.answered++;
      else if (parts.length > 1) queue.unshift(...parts);
      else {
        tally.missed++;
        problem ??= `Reading ${spellSpan(read)}: ${fault.reason}`;
      }
    }
    tally.missed += queue.length;
    return problem ?? (queue[0] && silence(queue[0].unitId).reason);
  }

  private async ask(bus: Bus, read: Read): Promise<Fault | undefined> {
    const { armed, master, unanswered, silentUnits } = this;
    const { opening } = armed.connection;
    const frame = readFrame(bus.framing, read, master.nextTransaction());
    const write = (): Promise<unknown> => armed.write(frame, opening).then(() => armed.tally.sent++);
    const { fault } = await master.ask(bus, frame, write, [armed.signal, opening]);
    if (fault && fault.exception === undefined) {
      // To the back, so that it cannot keep a like read waiting for good.
      this.reads = [...this.reads.filter((each) => each !== read), read];
      unanswered.set(read, (unanswered.get(read) ?? 0) + 1);
    } else {
      unanswered.delete(read);
      this.proven.add(read);
    }
    if (fault?.label !== NO_REPLY) silentUnits.delete(read.unitId);
    else silentUnits.set(read.unitId, { count: (silentUnits.get(read.unitId)?.count ?? 0) + 1, atMs: nowMs() });
    if (unanswered.get(read) === SILENCES_TO_ACT && !this.proven.has(read)) this.replace(read, splitAtHoles(read));
    return fault;
  }

  private isResting({ unitId }: Read): boolean {
    const { count = 0, atMs = 0 } = this.silentUnits.get(unitId) ?? {};
    return (
      count >= SILENCES_TO_ACT &&
      nowMs() < atMs + REST_MS &&
      this.reads.some((read) => !this.silentUnits.has(read.unitId))
    );
  }

  private replace(read: Read, parts: Read[]): Read[] {
    if (parts.length > 1) this.reads = this.reads.flatMap((each) => (each === read ? parts : each));
    return parts;
  }
}

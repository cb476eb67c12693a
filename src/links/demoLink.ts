import type { SimulatedDevice } from '../core/devices/device';
import { SIMULATORS } from '../core/devices/simulators';
import type { InputSignals } from '../core/engine/api';
import type { LinkConfig } from '../core/project/source';
import { bytesOf, textOf } from '../core/text';
import type { Link, LinkListener } from './link';
import { nowMs } from './link';

const TICK_MS = 10;
/** After the computer has slept, the device skips ahead instead of printing hours at once. */
const LONGEST_BACKLOG_S = 2;

/** Runs a simulated device in real time. */
export class DemoLink implements Link {
  private running:
    | {
        device: SimulatedDevice;
        startMs: number;
        listener: LinkListener;
        print(lines: (string | Uint8Array)[]): void;
        timer: ReturnType<typeof setInterval>;
      }
    | undefined;

  async open(config: LinkConfig, listener: LinkListener): Promise<undefined> {
    if (config.kind !== 'demo') throw new Error('Not a demo link.');
    const device = SIMULATORS[config.device]();
    const startMs = nowMs();
    const print = (lines: (string | Uint8Array)[]): void => {
      if (lines.length === 0) return;
      const isText = typeof lines[0] === 'string';
      const bytes = isText
        ? bytesOf(`${lines.join('\r\n')}\r\n`)
        : Uint8Array.from(lines.flatMap((frame) => [...(frame as Uint8Array)]));
      void listener.data(bytes, nowMs());
    };
    let index = 0;
    const timer = setInterval(() => {
      const due = Math.floor(((nowMs() - startMs) / 1000) * device.rateHz);
      const lines = [];
      for (index = Math.max(index, due - LONGEST_BACKLOG_S * device.rateHz); index < due; index++) {
        lines.push(device.line(index / device.rateHz, index));
      }
      print(lines);
    }, TICK_MS);
    this.running = { device, startMs, listener, print, timer };
    print(device.banner);
    if (device.console) void listener.data(bytesOf(device.console.prompt), nowMs());
  }

  async close(): Promise<void> {
    clearInterval(this.running?.timer);
    this.running = undefined;
  }

  async adjust(): Promise<boolean> {
    return false;
  }

  async write(bytes: Uint8Array): Promise<void> {
    const commands = textOf(bytes)
      .split(/[\r\n]+/)
      .filter(Boolean);
    const { running } = this;
    const shown = running?.device.console?.type(textOf(bytes), (nowMs() - running.startMs) / 1000);
    if (shown) void running?.listener.data(bytesOf(shown), nowMs());
    const reply = running?.device.reply?.(bytes, (nowMs() - running.startMs) / 1000);
    if (reply) running?.print([reply]);
    running?.print(
      commands.flatMap((command) => running.device.answer?.(command.trim(), (nowMs() - running.startMs) / 1000) ?? []),
    );
  }

  async sendBreak(): Promise<void> {
    throw new Error('A demo device has no serial line to break.');
  }

  async signals(): Promise<InputSignals> {
    throw new Error('A demo device has no signal lines.');
  }
}

import type { InputSignals, Notice } from '../core/engine/api';
import type { LineError } from '../core/engine/intake';
import { secondsPerByte } from '../core/lineSpeed';
import type { LinkConfig, PortIds, SerialLinkConfig } from '../core/project/source';
import { deviceKey } from '../core/project/keys';
import type { Link, LinkListener } from '../links/link';
import { nowMs } from '../links/link';
import { pause } from '../core/pause';
import { differsOnlyInLines, explainOpenError, idsOf, LONGEST_DRAIN_MS } from './ports';

/** The most that Chromium allows. It holds what arrives while the reading thread is busy. */
const BUFFER_BYTES = 16 * 2 ** 20;
/**
 * A flood arrives in thousands of small reads a second, and a pause after each lets them merge. Not on the page,
 * whose timers may take a minute when it is hidden.
 */
const FLOOD_READ_BYTES = 2048;
const FLOOD_PAUSE_MS = 6;

const LINE_ERRORS: Record<string, LineError> = {
  BreakError: 'break',
  FramingError: 'framing',
  ParityError: 'parity',
  BufferOverrunError: 'overrun',
};

/** A Web Serial port. It runs in the engine worker, or on the page for a port that only the page can tell from its twin. */
export class SerialLink implements Link {
  private session: PortSession | undefined;

  constructor(
    private readonly findPort: (ids: PortIds) => Promise<SerialPort | Notice>,
    private port?: SerialPort,
  ) {}

  async open(config: LinkConfig, listener: LinkListener): Promise<Notice | undefined> {
    if (config.kind !== 'serial') throw new Error('Not a serial link.');
    // Replugging yields a new SerialPort, so one that is still connected is surely the same device.
    const isStillThere = this.port?.connected && deviceKey(idsOf(this.port)) === deviceKey(config);
    const port = isStillThere ? this.port! : await this.findPort(config);
    if ('code' in port) return port;
    const { baudRate, dataBits, parity, stopBits, flowControl } = config;
    try {
      await port.open({ baudRate, dataBits, parity, stopBits, flowControl, bufferSize: BUFFER_BYTES });
    } catch (error) {
      return explainOpenError(error);
    }
    this.port = port;
    this.session = new PortSession(port, config, listener);
    // Virtual and Bluetooth ports may have no such lines, and read well without.
    await this.session.applySignals(config).catch(() => undefined);
    return undefined;
  }

  async close(): Promise<void> {
    const { session } = this;
    await session?.close();
    // A close that was given up on may end after the next opening.
    if (this.session === session) this.session = undefined;
  }

  async adjust(config: LinkConfig): Promise<boolean> {
    const session = this.openSession();
    if (config.kind !== 'serial' || !differsOnlyInLines(config, session.config)) return false;
    return session.applySignals(config).then(
      () => true,
      () => false,
    );
  }

  async write(bytes: Uint8Array): Promise<void> {
    await this.openSession().write(bytes);
  }

  async sendBreak(durationMs: number): Promise<void> {
    const { port } = this.openSession();
    await port.setSignals({ break: true });
    await pause(durationMs);
    await port.setSignals({ break: false });
  }

  async signals(): Promise<InputSignals> {
    return this.openSession().port.getSignals();
  }

  private openSession(): PortSession {
    if (!this.session) throw new Error('The port is closed.');
    return this.session;
  }
}

/** One opening of a port, from open() to close(). */
class PortSession {
  private reader: ReadableStreamDefaultReader<Uint8Array> | undefined;
  private writer: WritableStreamDefaultWriter<Uint8Array> | undefined;
  private isClosing = false;
  private sendingUntilMs = 0;
  private readonly finished: Promise<void>;

  constructor(
    readonly port: SerialPort,
    readonly config: SerialLinkConfig,
    listener: LinkListener,
  ) {
    this.finished = this.run(listener);
  }

  applySignals({ dtr, rts, flowControl }: SerialLinkConfig): Promise<void> {
    return this.port.setSignals({ dataTerminalReady: dtr, ...(flowControl === 'none' && { requestToSend: rts }) });
  }

  async write(bytes: Uint8Array): Promise<void> {
    const writer = (this.writer ??= this.port.writable?.getWriter());
    if (!writer) throw new Error('The device is gone, so nothing was sent.');
    this.sendingUntilMs =
      Math.max(this.sendingUntilMs, nowMs()) + 20 + bytes.length * secondsPerByte(this.config) * 1000;
    try {
      await writer.write(bytes);
    } catch (cause) {
      writer.releaseLock();
      this.writer = undefined;
      throw new Error('The port failed while sending, so some bytes may not have reached the device.', { cause });
    }
  }

  async close(): Promise<void> {
    // A write resolves once it is queued, and closing discards the queue. Waiting for a real drain could hang on flow control.
    const drainMs = Math.min(this.sendingUntilMs - nowMs(), LONGEST_DRAIN_MS);
    // A hidden page delays even a timer of 0 ms.
    if (drainMs > 0) await pause(drainMs);
    this.isClosing = true;
    await this.reader?.cancel().catch(() => undefined);
    await this.finished;
  }

  private async run(listener: LinkListener): Promise<void> {
    // After a line error the port offers a new stream. After a fatal one it does not.
    while (!this.isClosing && this.port.readable && (await this.readUntilError(this.port.readable, listener)));
    const endedMs = nowMs();
    await this.writer?.abort().catch(() => undefined);
    this.writer?.releaseLock();
    await this.port.close().catch(() => undefined);
    if (!this.isClosing) await listener.lost(endedMs);
  }

  /** Returns whether reading can go on. */
  private async readUntilError(readable: ReadableStream<Uint8Array>, listener: LinkListener): Promise<boolean> {
    const reader = (this.reader = readable.getReader());
    try {
      for (;;) {
        const result = await reader.read().catch((error: unknown) => LINE_ERRORS[(error as Error).name]);
        if (typeof result === 'string') await listener.lineError(result, nowMs());
        if (typeof result !== 'object' || result.done) return typeof result === 'string';
        await listener.data(result.value, nowMs());
        if (result.value.length >= FLOOD_READ_BYTES && !('document' in globalThis)) await pause(FLOOD_PAUSE_MS);
      }
    } finally {
      reader.releaseLock();
    }
  }
}

import type { EngineConfig } from '../engine/api';
import { recentIntervalS } from '../engine/liveRange';
import type { SampleStore } from '../engine/sampleStore';
import { LIMITS } from '../limits';
import { mapOf } from '../modbus/registers';
import { payloadFrame } from '../modbus/writes';
import type { Payload } from '../project/payload';
import type { SenderOf } from '../project/sender';
import type { ScriptHost, ScriptSession } from '../scripts/host';
import { ScriptFailure } from '../scripts/host';
import { calibrate } from '../series/trace';
import { bytesOf, unknownName } from '../text';
import type { ControlValue } from './api';
import { encode } from './encode';
import { namesIn, withInputs } from './fingerprint';
import type { PayloadRequest } from './scriptSource';
import { payloadProgram } from './scriptSource';

const STALE_AFTER_S = 2;
const STALE_AFTER_INTERVALS = 5;

/** What a script gave as something to send. An array is checked, because a typed array would wrap its numbers. */
export function bytesFrom(data: unknown): Uint8Array {
  if (typeof data !== 'string' && !Array.isArray(data) && !(data instanceof Uint8Array))
    throw new Error('What is sent must be a string, an array of bytes or a Uint8Array.');
  checkLength(data);
  if (typeof data === 'string') return bytesOf(data);
  const items = Array.from(data as ArrayLike<number>);
  const wrong = items.findIndex((byte) => !Number.isInteger(byte) || byte < 0 || byte > 0xff);
  if (wrong >= 0) throw new Error(`Item ${wrong} is ${items[wrong]}, and a byte is a whole number from 0 to 255.`);
  return Uint8Array.from(items);
}

function checkLength({ length }: { length: number }): void {
  if (length > LIMITS.sendBytes) throw new Error(`One send can be at most ${LIMITS.sendBytes / 1024} KiB.`);
}

/** Makes payloads into bytes, with the project's variables and the live values of its channels. */
export class Payloads {
  config: EngineConfig = { sources: {}, channels: {}, computed: {} };
  /** By code, the least recently used first. */
  private readonly running = new Map<string, { session: ScriptSession; calls: number }>();

  constructor(
    private readonly store: SampleStore,
    private readonly scripts: ScriptHost,
    private readonly nowS: (source: string) => number,
  ) {}

  async bytesOf(payload: Payload, value: ControlValue | undefined, source: string | undefined): Promise<Uint8Array> {
    if (payload.kind === 'modbus')
      return payloadFrame(mapOf(this.config.sources[source ?? '']?.decoder), payload, value);
    const bytes =
      payload.kind === 'script'
        ? await this.runScript(payload, value)
        : encode(payload, (name) => this.lookUp(name, value));
    if (bytes.length === 0) throw new Error('The payload has no bytes.');
    checkLength(bytes);
    return bytes;
  }

  variablesFor(script: SenderOf<'script'> | Payload): Record<string, number> {
    return Object.fromEntries(
      namesIn(script, this.config).variables.map((name) => [name, this.config.variables![name]!]),
    );
  }

  /** Throws unless the channel, and all that it is computed from, is arriving now. */
  liveValue(id: string): ControlValue {
    const [value] = withInputs([id], this.config).map((each) => {
      const { channel, source } = this.store.shown(each);
      const { series, calibration, texts } = channel;
      const arrivedS = source.toArrival(series.latestS);
      const patienceS = Math.max(STALE_AFTER_S, STALE_AFTER_INTERVALS * recentIntervalS(channel));
      const isLive = !source.progress && arrivedS >= (source.intake.open?.sinceS ?? Infinity);
      const newest = isLive && this.nowS(source.id) - arrivedS <= patienceS ? series.valueAt(series.count - 1) : NaN;
      if (!Number.isFinite(newest))
        throw new Error(`${each} has no live value. Connect its device, or wait for a reading.`);
      return texts?.[newest] ?? calibrate(newest, calibration);
    });
    return value!;
  }

  private lookUp(name: string, value: ControlValue | undefined): ControlValue {
    const { variables = {} } = this.config;
    if (name.includes('.')) return this.liveValue(name);
    if (name === 'value' && value === undefined)
      throw new Error('Buttons and senders have no {value}. Write the number itself.');
    if (name === 'value') return value!;
    if (!Object.hasOwn(variables, name)) throw unknownName('variable', name, ['value', ...Object.keys(variables)]);
    return variables[name]!;
  }

  private async runScript(payload: Payload & { kind: 'script' }, value: ControlValue | undefined): Promise<Uint8Array> {
    const { running } = this;
    const { code, channels = [] } = payload;
    const request: PayloadRequest = {
      value,
      variables: this.variablesFor(payload),
      channels: Object.fromEntries(channels.map((id) => [id, this.liveValue(id)])),
    };
    const script = running.get(code) ?? { session: this.scripts.open(code, payloadProgram(code)), calls: 0 };
    running.delete(code);
    running.set(code, script);
    script.calls++;
    try {
      return bytesFrom(((await script.session.run(request)) as { result?: unknown }).result);
    } catch (error) {
      if (error instanceof ScriptFailure && running.get(code) === script) this.forget(code);
      throw error;
    } finally {
      script.calls--;
      for (const [old, { calls }] of [...running].slice(0, -LIMITS.payloadScripts)) if (calls === 0) this.forget(old);
    }
  }

  private forget(code: string): void {
    this.running.get(code)!.session.close();
    this.running.delete(code);
  }
}

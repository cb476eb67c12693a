import { SignalReader } from '../../can/bits';
import type { Message, Signal } from '../../can/dbc';
import { firstReserved } from '../../can/pgn';
import { LIMITS } from '../../limits';
import type { CanChannels } from './canChannels';
import type { Origin } from './signalWriter';
import { SignalWriter } from './signalWriter';

const INSTANCE = /(?<!device_?|system_?)instance$/i;
/** Tanks are numbered within their fluid, and temperatures, pressures and humidities within their source. */
const KIND = /^(?:fluid_?|tank_?)?type$|^(?:temp(?:erature)?|pressure|humidity)?_?source$/i;

/** The signals that say which of a sender's tanks, engines or batteries a frame is about. A multiplexer does that already. */
function selectorsOf({ signals }: Message): Signal[] {
  const named = (pattern: RegExp): Signal[] =>
    signals.filter(({ name, bits, selectedBy }) => pattern.test(name) && bits <= 8 && !selectedBy).slice(0, 1);
  const [instance] = named(INSTANCE);
  return !instance || signals.some(({ selectedBy }) => selectedBy?.signal === instance)
    ? []
    : [...named(KIND), instance];
}

/** Gives each instance of a NMEA 2000 message channels of its own. Instance 0 has the plain ids. */
export class InstanceWriter {
  private readonly selectors: { signal: Signal; reader: SignalReader; reservedFrom: number }[];
  private readonly writers = new Map<number, SignalWriter>();

  constructor(
    readonly message: Message,
    private readonly origin: Origin,
    private readonly channels: CanChannels,
  ) {
    this.selectors = selectorsOf(message).map((signal) => ({
      signal,
      reader: new SignalReader({ ...signal, type: 'unsigned' }),
      reservedFrom: firstReserved(signal, 'NMEA 2000'),
    }));
  }

  write(data: Uint8Array, length: number, timeS: number): boolean {
    return this.writerOf(data, length).write(data, length, timeS);
  }

  describe(data: Uint8Array, length: number): ReturnType<SignalWriter['describe']> {
    return this.writerOf(data, length).describe(data, length);
  }

  private writerOf(data: Uint8Array, length: number): SignalWriter {
    const { selectors, origin, channels } = this;
    const numbers = selectors.map(({ reader, reservedFrom }) => {
      const stored = reader.bytesNeeded <= length ? reader.stored(data) : 0;
      return stored < reservedFrom ? stored : 0;
    });
    const key = numbers.reduce((sum, number) => 256 * sum + number, 0);
    const known = this.writers.get(key);
    if (known) return known;
    const [address, words] = [[origin.address], [...origin.words]];
    for (const [i, number] of numbers.entries()) {
      const { name, labels } = selectors[i]!.signal;
      if (number > 0) address.push(`${name}${number}`);
      if (number > 0 || labels?.has(0)) words.push(labels?.get(number) ?? `${name} ${number}`);
    }
    const writer = new SignalWriter(
      this.message,
      'NMEA 2000',
      { ...origin, address: address.join('_'), words },
      channels,
    );
    // Noise could name 65,536 instances, for which there are no channels.
    if (key === 0 || channels.size < LIMITS.channelsPerSource) this.writers.set(key, writer);
    return writer;
  }
}

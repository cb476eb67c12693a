import type { Arrival, DecoderOutput, Interruption } from './decoder';
import { MessageWriter } from './messageWriter';

/** Pairs replies with what was sent, and tells its decoder of each. */
interface Exchange {
  sent(bytes: Uint8Array, timeS: number): void;
  received(arrival: Arrival): void;
  interrupt(interruption: Interruption): void;
}

/** What the decoders of replies share: all bytes go to an exchange, and what it hears goes to `writer`. */
export abstract class ExchangeDecoder {
  readonly isGuessing = false;
  readonly learned = undefined;
  readonly understood = [];
  protected abstract readonly exchange: Exchange;
  protected readonly writer: MessageWriter;
  /** Where the latest read begins in the stream. */
  protected position = 0;

  constructor(protected readonly output: DecoderOutput) {
    this.writer = new MessageWriter(output);
  }

  get notices(): Set<string> {
    return new Set(this.writer.notices);
  }

  sent(bytes: Uint8Array, timeS: number): void {
    this.exchange.sent(bytes, timeS);
    this.writer.flush();
  }

  push(arrival: Arrival): void {
    this.position = arrival.offset;
    this.exchange.received(arrival);
    this.writer.flush();
  }

  finish(): void {
    this.writer.flush();
  }

  interrupt(interruption: Interruption): void {
    this.exchange.interrupt(interruption);
    if (interruption !== 'reopened') return;
    this.output.clock.restart();
    this.output.channels.markRestart();
  }
}

// Runs on the audio thread, which sees every sample whatever the page is doing.
declare const sampleRate: number;
declare const AudioWorkletProcessor: new () => { readonly port: MessagePort };
declare function registerProcessor(name: string, processor: unknown): void;

const BLOCK_S = 0.02;

class Tap extends AudioWorkletProcessor {
  private samples: number[] = [];
  private first = 0;

  process([channels = []]: Float32Array[][]): boolean {
    const { samples } = this;
    const channelCount = channels.length;
    if (channelCount === 0) return true;
    for (let i = 0; i < channels[0]!.length; i++) for (const channel of channels) samples.push(channel[i]!);
    const count = samples.length / channelCount;
    if (count < BLOCK_S * sampleRate) return true;
    const block = { rateHz: sampleRate, channelCount, first: this.first, samples: Float32Array.from(samples) };
    this.port.postMessage(block, [block.samples.buffer]);
    this.first += count;
    this.samples = [];
    return true;
  }
}

registerProcessor('tap', Tap);

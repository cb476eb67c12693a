import { ByteQueue } from '../../decode/byteQueue';
import type { ScriptConfig, StudioSettings } from '../../project/script';
import type { DecodeSession, ScriptHost } from '../../scripts/host';
import type { DecodeReply, DecodeRequest } from '../../scripts/messages';
import { carrierFor } from './carriers';
import { Framer } from './framer';
import type { FramesRequest } from './parser';
import { parserProgram } from './parser';

/** Finds the frames here, and sends the script only their payloads, a batch at a time. */
export async function openParser(
  host: ScriptHost,
  config: ScriptConfig,
  studio: StudioSettings,
): Promise<DecodeSession> {
  const usesLua = [config, ...studio.datasets.map(({ transform }) => transform)].some(
    (each) => each?.language === 'lua',
  );
  const lua = usesLua ? await import('../../scripts/lua/program') : undefined;
  const session = host.open(config.code, parserProgram(config, studio, lua?.LUA_FACTS, lua?.LUA_HELPERS));
  const payloads = new ByteQueue();
  const carried = new ByteQueue();
  let carrier = carrierFor(studio);
  let frames: number[] = [];
  let timeS = 0;
  /** Where the carrier's message at hand lies in the stream. */
  let span: [start: number, end: number] | undefined;

  const framer = new Framer(
    studio.carrier === 'dialogue' ? { ...studio, end: undefined } : studio,
    (payload, start, end) => {
      if (typeof payload !== 'number') payloads.add(payload, 0);
      frames.push(span?.[0] ?? start, span?.[1] ?? end, typeof payload === 'number' ? payload : payload.length, timeS);
    },
  );
  const take = (read: Uint8Array, readOffset: number): void => {
    if (!carrier) return framer.push(read, readOffset);
    carried.add(read, readOffset);
    const { bytes, offset } = carried;
    let at = 0;
    for (let found; (found = carrier.unwrap(bytes, at)); at += found.length) {
      span = [offset + at, offset + at + found.length];
      if (found.code) frames.push(...span, found.code, timeS);
      else if (found.message?.length) framer.push(found.message, offset + at);
    }
    carried.drop(at);
  };
  const noteSent = (bytes: Uint8Array, offset: number): void => {
    const ended = carrier?.sent?.(bytes);
    if (!ended) return;
    span = [offset - carried.length, offset];
    carried.drop(carried.length);
    if (ended.message) framer.push(ended.message, offset);
  };

  return {
    close: () => session.close(),
    run({ bytes, offset, ends, endsS, sends = [], after }: DecodeRequest) {
      for (let i = 0, next = 0; i <= ends.length; i++) {
        const start = ends[i - 1] ?? 0;
        while (sends[next]?.beforeRead === i) noteSent(sends[next++]!.bytes, offset + start);
        timeS = endsS[i] ?? timeS;
        if (i < ends.length) take(bytes.subarray(start, ends[i]), offset + start);
      }
      if (after === 'reopened') carrier = carrierFor(studio);
      if (after) framer.interrupt(after);
      if (after) carried.drop(carried.length);
      const request: FramesRequest = { bytes: payloads.bytes.slice(), frames: new Float64Array(frames), after };
      frames = [];
      payloads.drop(payloads.length);
      return session.run(request) as Promise<DecodeReply>;
    },
  };
}

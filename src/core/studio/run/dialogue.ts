import { hasAt } from '../../bytes';
import { LIMITS } from '../../limits';
import { bytesOf, textOf } from '../../text';
import type { Carrier } from './carrier';

/** Each message is the JSON of a question and its reply up to `end`. One with no reply is alone. */
export function dialogue(end: Uint8Array): Carrier {
  let question: string | undefined;
  const finish = (...reply: string[]): { message?: Uint8Array } => {
    const asked = question;
    question = undefined;
    return asked === undefined ? {} : { message: bytesOf(JSON.stringify([asked, ...reply])) };
  };
  return {
    sent(bytes) {
      const unanswered = finish();
      question = textOf(bytes);
      return unanswered;
    },
    unwrap(bytes, from) {
      const limit = from + LIMITS.lineBytes;
      for (let at = from; at < Math.min(limit, bytes.length); at++)
        if (hasAt(bytes, at, end))
          return { length: at + end.length - from, ...finish(textOf(bytes.subarray(from, at + end.length))) };
      // A reply that is too long counts as none, so that its tail is not taken for it.
      return bytes.length >= limit + end.length ? { length: LIMITS.lineBytes, ...finish() } : undefined;
    },
  };
}

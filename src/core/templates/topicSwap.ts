// A copy of an MQTT device lives under another topic, and its channels are named by their topics.
import { slugOf } from '../text';

export type TopicSwap = Record<'topic' | 'slug', (text: string) => string>;

const isWild = (level: string): boolean => level === '+' || level === '#';

/** Replaces the first run of whole parts. */
function swapped(text: string, separator: string, from: string, to: string): string {
  const around = (inner: string): string => separator + inner + separator;
  return around(text)
    .replace(around(from), () => around(to))
    .slice(1, -1);
}

/** By the levels in which two subscriptions differ. Nothing, if one only narrows the other. */
export function topicSwap(before: string, after: string): TopicSwap | undefined {
  const [from, to, shared] = [before.split('/'), after.split('/'), [] as string[]];
  while (from.length > 0 && from.at(-1) === to.at(-1)) [from, to].forEach((levels) => levels.pop());
  while (from.length > 0 && from[0] === to[0]) shared.push((to.shift(), from.shift()!));
  if (from.length === 0 || to.length === 0 || [...from, ...to].some(isWild)) return undefined;
  const lead = shared.slice(shared.findLastIndex(isWild) + 1);
  // With the levels before it where they are there, since a level such as 1 may come twice.
  const swapper =
    (separator: string, spell: (topic: string) => string) =>
    (text: string): string => {
      const [exact, loose] = [lead, []].map((start) =>
        swapped(text, separator, spell([...start, ...from].join('/')), spell([...start, ...to].join('/'))),
      );
      return exact === text ? loose! : exact!;
    };
  return { topic: swapper('/', (topic) => topic), slug: swapper('_', slugOf) };
}

import { Decoding } from '../../engine/decoding';
import { localScriptHost } from '../../scripts/testing/localHost';
import { PageStore } from '../pages';
import { readPoints, UNCALIBRATED } from '../trace';

export const range = (count, each) => Array.from({ length: count }, (_, i) => each(i));
export const worst = (errors) => errors.reduce((most, error) => Math.max(most, Math.abs(error)), 0);

/** Small seeds are scattered first, or their first draws would be alike. */
export function seeded(seed) {
  let state = Math.imul(seed, 0x9e3779b1) >>> 1;
  return () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
}

/**
 * Takes the path that live and stored records share. `reads` are texts with their times, and `undefined` ends a connection.
 * With `isLive`, a script answers each read before the next.
 */
export async function decodeReads(
  reads,
  { clock = { kind: 'auto' }, decoder = { kind: 'auto' }, isLive = false } = {},
) {
  const means = { pages: new PageStore(), scripts: decoder.kind === 'script' ? localScriptHost() : undefined };
  const decoding = new Decoding({ kind: 'stream' }, [{ offset: 0, decoder, clock }], means);
  for (const [text, atS] of reads) {
    const times = { fromS: atS, toS: atS };
    if (text === undefined) decoding.apply({ kind: 'event', event: { kind: 'gap', text: '' }, ...times });
    else decoding.apply({ kind: 'received', bytes: Buffer.from(text), ...times });
    if (isLive) await decoding.answered();
  }
  await decoding.answered();
  const channels = decoding.channels.all().map(({ slug, series }) => {
    const { times, values } = readPoints(series, 0, series.count, UNCALIBRATED);
    return { slug, times: [...times], values: [...values] };
  });
  return { arrivals: decoding.arrivals, rebootsS: decoding.rebootsS, channels };
}

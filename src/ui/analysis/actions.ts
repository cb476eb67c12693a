import type { Span } from '../../core/results/contents';
import type { App } from '../app';

export async function show({ run }: App, made: Promise<{ id: string }>): Promise<void> {
  await run('analysis.show', { ids: [(await made).id] });
}

/** Those with no samples in the range are left out, unless that is all of them. */
export async function analyseChannels(
  { run }: App,
  channels: string[],
  spanOf: (channel: string) => Span = () => ({}),
): Promise<void> {
  const spans = channels.map(spanOf);
  const outcomes = [];
  for (const [i, channel] of channels.entries())
    outcomes.push(...(await Promise.allSettled([run('analysis.take', { channel, ...spans[i] })])));
  const ids = outcomes.flatMap((outcome) => (outcome.status === 'fulfilled' ? outcome.value.id : []));
  if (ids.length === 0) throw (outcomes[0] as PromiseRejectedResult).reason;
  await run('analysis.show', { ids });
}

const isPicture = ({ name }: File): boolean => /\.(png|jpe?g)$/i.test(name);

/** A picture becomes an object, and any other file a source. Resolves to their ids. */
export async function openForAnalysis(app: App, file: File): Promise<string[]> {
  if (!isPicture(file)) return (await app.run('file.open', { name: file.name, file })).sources;
  const { id } = await app.run('analysis.add', { name: file.name.slice(-80), file });
  await app.run('analysis.show', { ids: [id] });
  return [id];
}

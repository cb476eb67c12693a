import type { Project } from '../../core/project/project';
import type { ChannelLabel } from './statusMonitor';

/** An imported project says what its channels are called before any has data. */
export const awaitedChannels = ({ sources, channels }: Project): ChannelLabel[] =>
  Object.entries(sources).flatMap(([source, { decoder }]) =>
    ((decoder.kind === 'script' && decoder.studio?.datasets) || []).map((dataset) => {
      const id = `${source}.${dataset.key}`;
      const { name, unit = '' } = { ...dataset, ...channels[id] };
      return { id, source, name: name ?? id, title: name ?? id, unit, color: 'grey' };
    }),
  );

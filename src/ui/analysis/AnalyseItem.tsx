import { FlaskConical } from 'lucide-react';
import type { ReactNode } from 'react';
import { LIMITS } from '../../core/limits';
import { ownChannelsOf } from '../../core/project/references';
import type { Span } from '../../core/results/contents';
import { useApp } from '../app';
import { Item } from '../kit/Menu';
import { attempt } from '../shell/attempt';
import { analyseChannels, show } from './actions';

/** For a channel's menu or a tile's. The range is the one between a plot's cursors, or else the one on show. */
export function AnalyseItem({ channel, widget: id }: { channel?: string; widget?: string }): ReactNode {
  const app = useApp();
  const { run, feed } = app;
  const { widgets, labels, sources } = app.status.getState();
  const widget = widgets[id ?? ''];
  const channels = widget ? ownChannelsOf(widget) : channel ? [channel] : [];
  const cursors = app.view.getState().cursors[id ?? ''];
  const spanOf = (each: string): Span => {
    const { fromS, toS } = feed.rangeOf(labels[each]?.axis ?? '');
    return cursors ? { from: Math.min(...cursors), to: Math.max(...cursors) } : { from: fromS, to: toS };
  };
  const item = (label: string, work: () => Promise<unknown>): ReactNode => (
    <Item icon={FlaskConical} label={label} onAction={() => attempt(app, work)} />
  );

  if (widget?.kind === 'result' && widget.result)
    return item('Open in Analysis', () => run('analysis.show', { ids: [widget.result!] }));
  if (widget?.kind === 'heatmap')
    return item('Analyse this frame', () =>
      show(app, run('analysis.take', { channels, columns: widget.columns, at: spanOf(channels[0]!).to })),
    );
  if (widget?.kind === 'image' && !widget.image) {
    const source = sources.find((each) => each.id === widget.source) ?? sources[0];
    const at = app.view.getState().ranges[source?.axis ?? '']?.toS;
    return item('Analyse this frame', () => show(app, run('analysis.take', { source: source?.id, at })));
  }
  return (
    channels.length > 0 &&
    item(cursors ? 'Analyse between the cursors' : 'Analyse this range', () =>
      analyseChannels(app, channels.slice(0, LIMITS.channelsPerPlot), spanOf),
    )
  );
}

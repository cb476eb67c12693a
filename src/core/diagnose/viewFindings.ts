// Why samples that exist are not on screen.
import { LIVE_AXIS } from '../engine/api';
import { sourceOf } from '../project/keys';
import { channelsOf } from '../project/references';
import type { Widget } from '../project/widget';
import type { TimeRange } from '../series/trace';
import { unknownName } from '../text';
import type { Case, Finding } from './case';
import { durationOf, hides, someOf } from './case';

export interface Screen {
  workspace: string;
  windowS: number | 'auto';
  ranges: Record<string, TimeRange>;
  widgets: Record<string, Widget>;
  isHidden: (widget: string, channel: string) => boolean;
}

export function viewFindings(facts: Case, screen: Screen): Finding[] {
  const sampled = facts.channels.filter(({ count }) => count > 0);
  // Until there are samples, every widget lacks them, and the cause lies earlier.
  if (sampled.length === 0) return [];
  const bindings = Object.entries(screen.widgets).flatMap(([id, widget]) =>
    channelsOf(widget)
      .filter((channel) => sourceOf(channel) === facts.status.id)
      .map((channel) => ({ id, widget, channel, known: facts.channels.find((each) => each.id === channel) })),
  );
  const findings = timeFindings({ ...facts, channels: sampled }, screen);

  const missing = bindings.filter(({ known }) => !known);
  if (missing[0]) {
    const ids = facts.channels.map(({ id }) => id);
    findings.push(
      hides(
        `${someOf([...new Set(missing.map(({ id }) => id))])}: ${unknownName('channel', missing[0].channel, ids).message}`,
        "Choose another in the widget's settings. If the name comes from a header, reset the board so that it prints that again.",
      ),
    );
  }
  const bound = bindings.filter(({ known }) => known);
  if (!bound[0])
    findings.push(
      hides('Its channels have samples, but no widget shows them.', 'Add a widget, or click a channel in the list.', {
        label: 'Show its channels',
        command: 'dashboard.fill',
        args: {},
      }),
    );
  else if (bound.every(({ widget }) => widget.workspace !== screen.workspace)) {
    const { workspace } = bound[0].widget;
    findings.push(
      hides(`Its widgets are on another workspace, ${workspace}.`, 'Turn to it.', {
        label: 'Show it',
        command: 'view.show',
        args: { workspace },
      }),
    );
  }
  const hidden = bound.filter(({ id, channel }) => screen.isHidden(id, channel));
  if (hidden[0])
    findings.push(
      hides(
        `${someOf(hidden.map(({ channel }) => channel))}: the trace is switched off.`,
        "Click it in the plot's legend.",
        {
          label: `Show ${hidden[0].channel}`,
          command: 'view.trace',
          args: { widget: hidden[0].id, channel: hidden[0].channel, visible: true },
        },
      ),
    );
  const outside = bound.filter(({ widget, channel, known }) => {
    if (widget.kind !== 'plot' || !widget.channels.includes(channel) || known!.gaps === known!.recent) return false;
    return known!.min > (widget.max ?? Infinity) || known!.max < (widget.min ?? -Infinity);
  });
  if (outside[0])
    findings.push(
      hides(
        `${someOf(outside.map(({ channel }) => channel))}: its newest values lie outside the fixed range of ${outside[0].id}.`,
        "Empty the plot's minimum and maximum, so that they follow the data.",
        {
          label: 'Follow the data',
          command: 'widget.update',
          args: { id: outside[0].id, min: null, max: null },
        },
      ),
    );
  return findings;
}

function timeFindings({ status: { axis }, channels, connection }: Case, { ranges, windowS }: Screen): Finding[] {
  const range = ranges[axis];
  const follow = { label: axis === LIVE_AXIS ? 'Go live' : 'Show all', command: 'view.live', args: { axis } };
  if (range && channels.every(({ extent }) => extent.toS < range.fromS || extent.fromS > range.toS))
    return [
      hides('The plots are held on a range of time that has none of its samples.', 'Double-click a plot.', follow),
    ];
  if (range && connection)
    return [
      hides(
        'The plots are paused or zoomed, so new samples are out of view.',
        'Double-click a plot, or press Space on it.',
        follow,
      ),
    ];
  const intervalS = Math.min(...channels.map((each) => each.intervalS || Infinity));
  const widthS = range ? range.toS - range.fromS : axis === LIVE_AXIS && windowS !== 'auto' ? windowS : Infinity;
  if (intervalS === Infinity || widthS >= intervalS) return [];
  return [
    hides(`The plots span ${durationOf(widthS)}, but samples are ${durationOf(intervalS)} apart.`, 'Zoom out.', {
      ...follow,
      label: 'Zoom out',
      args: { axis, windowS: 'auto' },
    }),
  ];
}

// The widget that Serial Studio would show for a group as a whole.
import { LIMITS } from '../limits';
import { callsIn } from './code';
import type { Group, Range } from './groups';
import { painterScript } from './painter';
import type { Job } from './sources';
import type { Spec } from './tile';
import { channelsOf, chunks, TYPES } from './tile';

const spanning = (ranges: (Range | undefined)[]): Range | undefined =>
  ranges.includes(undefined)
    ? undefined
    : { min: Math.min(...ranges.map((each) => each!.min)), max: Math.max(...ranges.map((each) => each!.max)) };

export function groupTiles(group: Group, job: Job): [type: number, ...specs: Spec[]][] {
  const { fields, title, widget } = group;
  const all = group.datasets.filter(({ channel }) => channel);
  const shown = widget === 'datagrid' || widget === 'multiplot' ? all.filter(({ isHidden }) => !isHidden) : all;
  const source = job.targets.get(group.sourceId)?.id;
  const hasRoles = all.some((dataset) => dataset.widget);
  const role = (place: number, ...names: string[]): string | undefined =>
    (hasRoles ? all.find((each) => names.includes(each.widget)) : all[place])?.channel;
  const axes = { xChannel: role(0, 'x'), yChannel: role(1, 'y'), zChannel: role(2, 'z') };
  const plots = chunks(shown, LIMITS.channelsPerPlot).map((some): Spec => ({
    kind: 'plot',
    title,
    channels: channelsOf(some),
    ...spanning(some.map(({ ranges }) => ranges.plot)),
  }));
  const table: Spec[] = shown.length > 0 ? [{ kind: 'table', title, channels: channelsOf(shown) }] : [];
  const [code, address, style] = ['painterCode', 'webViewUrl', 'barPanelStyle'].map((key) => fields.text(key));
  const say = (kind: 'missing' | 'changed', reason: string): void => job.notes.add(kind, fields.subject, reason);
  switch (widget) {
    case '':
    case 'none':
      return [];
    case 'datagrid':
      return [[TYPES.grid, ...table]];
    case 'multiplot':
      return [[TYPES.multiplot, ...plots]];
    case 'accelerometer':
      return [
        [TYPES.accelerometer, { kind: 'accelerometer', title, ...axes }],
        [TYPES.multiplot, ...plots],
        [TYPES.space, ...(axes.zChannel ? [{ kind: 'trace3d', title, ...axes } as const] : [])],
      ];
    case 'gyro':
    case 'gyroscope':
      if (all.some(({ unit }) => /\/\s*s|dps/i.test(unit)))
        say(
          'changed',
          'Its channels are rates of turn, and the horizon shows them as angles. Add an integral as a computed channel to get the angles.',
        );
      return [
        [
          TYPES.gyro,
          {
            kind: 'attitude',
            title,
            pitchChannel: role(0, 'x', 'pitch'),
            rollChannel: role(1, 'y', 'roll'),
            yawChannel: role(2, 'z', 'yaw'),
          },
        ],
        [TYPES.multiplot, ...plots],
      ];
    case 'gps':
    case 'map': {
      const channel = role(2, 'alt');
      const height: Spec[] = channel
        ? [{ kind: 'value', title: job.project.channels[channel]!.name!, channel, sparkline: true }]
        : [];
      return [
        [
          TYPES.map,
          { kind: 'map', title, latitudeChannel: role(0, 'lat'), longitudeChannel: role(1, 'lon') },
          ...height,
        ],
      ];
    }
    case 'plot3d':
      return [[TYPES.space, { kind: 'trace3d', title, ...axes }]];
    case 'barpanel':
      return [
        [
          TYPES.bars,
          ...chunks(shown, LIMITS.channelsPerPlot).map((some): Spec => ({
            kind: 'bar',
            title,
            channels: channelsOf(some),
            vertical: style === 'vertical',
            ...spanning(some.map(({ ranges }) => ranges.widget)),
          })),
        ],
      ];
    case 'image':
      return [[TYPES.image, { kind: 'image', title, source }]];
    case 'terminal':
      return [[TYPES.terminal, { kind: 'log', title, source }]];
    case 'clock':
    case 'stopwatch':
      return [[TYPES[widget], { kind: widget, title }]];
    case 'painter': {
      const lacking = callsIn(
        code ?? '',
        'onPress onDrag onRelease onMove onDoubleClick onWheel tableGet tableGetH tableSet datasetGetRaw datasetGetFinal deviceWrite actionFire apiCall'.split(
          ' ',
        ),
      );
      if (/\.(?:drawImage|drawImageScaled|createPattern)\(/.test(code ?? '')) lacking.push('picture files');
      if (lacking.length > 0)
        say('missing', `A painter gets only its channels and no clicks, so it goes without ${lacking.join(', ')}.`);
      if (all.length > LIMITS.channelsPerPlot)
        say('missing', `A painter gets the first ${LIMITS.channelsPerPlot} channels.`);
      const given = all.slice(0, LIMITS.channelsPerPlot);
      return [
        [
          TYPES.painter,
          ...(code?.trim()
            ? [
                {
                  kind: 'painter',
                  title,
                  channels: given.map(({ channel }) => channel),
                  code: painterScript(code, group, given),
                } as const,
              ]
            : table),
        ],
      ];
    }
    case 'webview':
      say(
        'missing',
        `Sonde shows no web pages. This one was at ${/^(?:\w+:\/\/)?(?:[^/]*@)?([\w.-]*)/.exec(address ?? '')![1] || 'no address'}.`,
      );
      return [[TYPES.web, ...table]];
    case 'notification-log':
      say('changed', 'The Alarms tab below the dashboard takes its place.');
      return [];
    default:
      say('changed', "Its widget is an extension of Serial Studio's. A table takes its place.");
      return [[TYPES.extension, ...table]];
  }
}

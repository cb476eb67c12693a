// Accounts for every key that the import has not read. A value is never quoted, since it may be a secret.
import type { Fields } from './fields';
import { isEmpty } from './fields';
import type { Notes } from './notes';

const SECRET = /password|secret|token$|apikey|privatekey|passphrase/i;

/** Keys with no counterpart, by the reason. A value after = is the default, which is not worth a note. */
const REASONS: [keys: string, reason: string][] = [
  [
    'schemaVersion writerVersion writerVersionAtCreation nextUniqueId actionId groupId datasetId value numericValue datasetSourceId treeExpansion diagramCollapse log overviewDisplay frozen',
    "Bookkeeping of Serial Studio's editor, with no effect on the data.",
  ],
  [
    'widgetSettings widgetDisplay dashboardLayout activeGroupId hiddenGroups outputColumns=2 workspaceFolders parentFolderId=-1',
    "Window places, folders and view options. The tiles are laid out afresh on Sonde's grid.",
  ],
  ['pointCount=1000 plotTimeRange=10', "The toolbar's time window applies to all plots, and every sample is kept."],
  [
    'icon monoIcon description onLabel offLabel initialValue blink outputColor outputSize',
    "Sonde's widgets have no such decoration or starting value.",
  ],
  ['displayTickCount=5 extremeHold', 'A dial chooses its own ticks, and always marks its extremes.'],
  [
    'fftBallistics fftBallisticsRelease=300 fftMarkers waterfallYAxis plotLogX',
    "Sonde's plots have no such option. A spectrum marks its own peak, and a waterfall runs against time.",
  ],
  ['luaFastMode changeDrivenTransforms streamLane', 'Every transform runs for every row, under a time limit.'],
  [
    'portIndex deviceId deviceIndex characteristicIndex pluginIndex interfaceIndex autoReconnect',
    'The browser asks which device to use, and Sonde reconnects by itself.',
  ],
  ['mqttVersion cleanSession autoKeepAlive canFD loopback', "The link has Sonde's own settings."],
  [
    'stateConfirmMs replyTokenDatasetId replyCodeDatasetId replyMessageDatasetId',
    'A control does not wait for an acknowledgement, and its token is always 1.',
  ],
  [
    'stateSource stateDatasetId stateOnValue stateTable stateVariable',
    'A control reads back only the number in a channel.',
  ],
  [
    'imgDetectionMode=autodetect imgStartSequence imgEndSequence',
    'JPEG and PNG pictures are found by their own markers.',
  ],
];

const SINKS = {
  mqttPublisher: 'Nothing imported contacts an address. Add an MQTT source, and forward the channels to it.',
  influxSink: 'Sonde does not write to InfluxDB. Export the channels, or forward them to a broker.',
};

/** The places that Serial Studio sends its values on to. */
export function noteSinks(root: Fields, notes: Notes): void {
  for (const [key, reason] of Object.entries(SINKS)) {
    const sink = root.object(key, key);
    if (sink.flag('enabled') ?? sink.unread.length > 0) notes.add('missing', key, reason);
    else if (root.has(key)) notes.add('unused', key, 'It is turned off in the file.');
    sink.skip('enabled', ...sink.unread.map(([name]) => name).filter((name) => !SECRET.test(name)));
  }
}

export function noteLeftovers(notes: Notes): void {
  const known = new Map(
    REASONS.flatMap(([keys, reason]) =>
      keys.split(' ').map((entry) => [entry.split('=')[0]!, { usual: entry.split('=')[1], reason }] as const),
    ),
  );
  for (const { noun, unread } of notes.objects)
    for (const [key, value] of unread) {
      const { usual, reason } = known.get(key) ?? {};
      if (SECRET.test(key)) {
        if (!isEmpty(value))
          notes.add(
            'missing',
            `${noun}: ${key}`,
            "Passwords and keys never enter a project. If a link needs one, type it into the source's settings.",
          );
      } else if (!reason) notes.add('unused', `${noun}: ${key}`, 'Sonde does not know this key.');
      else if (!isEmpty(value) && String(value) !== usual) notes.add('unused', key, reason);
    }
}

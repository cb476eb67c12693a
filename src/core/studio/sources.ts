// Each source with its link and decoder, and a channel for each of its datasets.
import { LIMITS } from '../limits';
import type { DecoderConfig } from '../project/decoding';
import { decoderConfig } from '../project/decoding';
import { entityIdFrom } from '../project/keys';
import type { Project } from '../project/project';
import type { StudioSettings } from '../project/script';
import { hexOf, slugOf, uniqueName } from '../text';
import { busSender, modbusReads, modbusUnit } from './busSenders';
import { callsIn, countsTo } from './code';
import type { Fields } from './fields';
import type { Dataset, Group } from './groups';
import { nameOf } from './groups';
import { readBus } from './links';
import type { Notes } from './notes';
import { JAVASCRIPT, readFraming, readParser, readTransform, TEMPLATE } from './parsers';
import type { Protocol } from './protocols';
import { microphoneOf, PROTOCOLS } from './protocols';
import { readTables } from './tables';

/** What an import works on. */
export interface Job {
  root: Fields;
  groups: Group[];
  project: Project;
  notes: Notes;
  /** By the file's number for the source. */
  targets: Map<number, Target>;
  /** They are checked and named together, at the end. */
  senders: object[];
}

/** Where something is sent. */
export interface Target {
  id: string;
  carrier: StudioSettings['carrier'];
  modbusUnit: number;
}

const SHARING = ['tableGet', 'tableGetH', 'datasetGetRaw', 'datasetGetFinal'];
const DRAWING_GROUPS = /^(?:multiplot|accelerometer|gyro|gyroscope|gps|map|plot3d|barpanel)$/;
const SCRIPT_ROOT_KEYS = [
  'frameStart',
  'frameEnd',
  'frameDetection',
  'hexadecimalDelimiters',
  'checksum',
  'checksumAlgorithm',
  'decoder',
  'decoderMethod',
];

/** Whether what is sent has to be wrapped as the bus's driver would. */
export const isBus = ({ carrier }: Target): boolean => carrier === 'slcan' || Boolean(carrier?.startsWith('modbus'));

export const freeId = (name: string, fallback: string, taken: object): string =>
  uniqueName(entityIdFrom(name, fallback), (id) => id in taken);

export function addSources(job: Job, newId: () => string): void {
  const { root, groups, project, notes, targets } = job;
  const listed = root.list('sources', 'Source');
  const [rootCode, separator, tables] = [root.text('frameParser'), root.text('separator'), readTables(root, notes)];
  if (listed.length > LIMITS.sources)
    throw new Error(`It has ${listed.length} sources, and a project can have ${LIMITS.sources}.`);
  // Beside a list of sources, they are copies of the first one's.
  if (listed.length > 0) root.skip(...SCRIPT_ROOT_KEYS);
  for (const [i, source] of (listed.length > 0 ? listed : [root]).entries()) {
    let number = source.number('sourceId') ?? i;
    while (targets.has(number)) number++;
    const name = nameOf(source === root ? '' : (source.text('title') ?? ''), 'Device');
    const id = freeId(name, 'device', project.sources);
    const connection = source.object('connection', `Link of "${name}"`);
    const bus = readBus(source, connection, {
      notes,
      controlScript: root.text('controlScriptCode') ?? '',
      position: i,
    });
    const { link, carrier, advice } = bus;
    if (advice) notes.add('todo', `Source "${name}"`, advice, { source: id });
    targets.set(number, { id, carrier, modbusUnit: carrier?.startsWith('modbus') ? modbusUnit(connection) : 1 });
    const reads = carrier?.startsWith('modbus') ? modbusReads(connection) : [];
    const sender = busSender(bus, reads, connection, notes);
    if (sender) job.senders.push({ ...sender, source: id });

    const own = groups.filter(({ sourceId }) => sourceId === number);
    const language = source.number('frameParserLanguage') ?? JAVASCRIPT;
    const template = source.text('frameParserTemplate') ?? '';
    const framing = readFraming(source, source === root, notes);
    if (link.kind === 'microphone') link.stereo = own.some(({ datasets }) => datasets.some(({ index }) => index === 2));
    const protocol =
      link.kind === 'microphone'
        ? microphoneOf(link.stereo)
        : language === TEMPLATE && Object.hasOwn(PROTOCOLS, template) && PROTOCOLS[template];
    let decoder: DecoderConfig | undefined;
    if (protocol) {
      source.skip('frameParserParams', 'frameParserCode');
      notes.add(
        'changed',
        `The parser of Source "${name}"`,
        "Sonde's own decoder takes its place and finds the frames by itself. It may add further channels.",
      );
      decoder = protocol.decoder;
      for (const dataset of own.flatMap(({ datasets }) => datasets)) bindToProtocol(job, id, dataset, protocol);
    } else {
      const { input = framing.input, ...parser } = readParser(source, i === 0 ? rootCode : undefined, separator, notes);
      const studio = {
        carrier,
        ...(reads.length > 1 &&
          countsTo(parser.code, reads.length) && { round: reads.map((read) => hexOf(Uint8Array.from(read))) }),
        ...framing,
        input,
        datasets: bindToParser(job, id, own, language),
        ...(Object.keys(tables).length > 0 && { tables }),
      };
      decoder = notes.checked(`The decoder of Source "${name}"`, decoderConfig, { kind: 'script', ...parser, studio });
      if (
        listed.length > 1 &&
        [parser, ...studio.datasets.map(({ transform }) => transform)].some(
          (each) => callsIn(each?.code ?? '', SHARING).length > 0,
        )
      )
        notes.add(
          'changed',
          `Source "${name}"`,
          'Its scripts have their own copy of the tables, and see only its own datasets. Use a computed channel to join sources.',
        );
    }
    project.sources[id] = {
      name,
      instance: newId(),
      link,
      decoder: decoder ?? { kind: 'auto' },
      clock: { kind: 'auto' },
    };
  }
  for (const { fields, sourceId, datasets } of groups)
    if (!targets.has(sourceId) && datasets.length > 0)
      notes.add('missing', fields.subject, 'It belongs to a source that the file does not have.');
}

function describe({ project }: Job, dataset: Dataset, channel: string, scale?: number): void {
  const { title: name, unit, color } = dataset;
  dataset.channel = channel;
  project.channels[channel] ??= { name, unit, ...(color && { color }), ...(scale && { scale }) };
}

/** Datasets that are the same in all but their widgets share a channel. */
function bindToParser(job: Job, source: string, groups: Group[], language: number): StudioSettings['datasets'] {
  const bySameness = new Map<string, StudioSettings['datasets'][number] & { group: string }>();
  const members = groups.flatMap((group) =>
    group.datasets.flatMap((dataset) => {
      const { title: name, unit, index, id, alias, widget, has, bands } = dataset;
      const transform = readTransform(dataset, language, job.notes);
      const sameness = JSON.stringify([name, unit, index, transform && id]);
      if (bySameness.size >= LIMITS.channelsPerSource && !bySameness.has(sameness)) {
        job.notes.add('missing', dataset.fields.subject, `A source can have ${LIMITS.channelsPerSource} channels.`);
        return [];
      }
      const entry = bySameness.get(sameness) ?? {
        key: '',
        name,
        unit: unit || undefined,
        index,
        known: [],
        transform,
        group: group.title,
      };
      bySameness.set(sameness, entry);
      entry.known!.push(id, ...(alias ? [alias] : []));
      if (widget || Object.values(has).includes(true) || bands.length > 0 || DRAWING_GROUPS.test(group.widget))
        entry.isNumber = true;
      return { dataset, entry };
    }),
  );
  const namesakes = new Map<string, number>();
  for (const { name } of bySameness.values()) namesakes.set(slugOf(name), (namesakes.get(slugOf(name)) ?? 0) + 1);
  const keys = new Set<string>();
  for (const entry of bySameness.values()) {
    const wanted = slugOf(namesakes.get(slugOf(entry.name))! > 1 ? `${entry.group} ${entry.name}` : entry.name);
    keys.add((entry.key = uniqueName(slugOf(wanted.slice(0, 88)) || 'value', (key) => keys.has(key))));
  }
  for (const { dataset, entry } of members) describe(job, dataset, `${source}.${entry.key}`);
  return Array.from(bySameness.values(), ({ group: _group, ...entry }) => entry);
}

/** A transform becomes a computed channel. */
function bindToProtocol(job: Job, source: string, dataset: Dataset, { places }: Protocol): void {
  const { project, notes } = job;
  const [slug, scale] = [places[(dataset.index ?? 0) - 1]].flat() as [string?, number?];
  if (!slug)
    return notes.add('missing', dataset.fields.subject, "Sonde's decoder for this protocol has no such channel.");
  const input = `${source}.${slug}`;
  const transform = readTransform(dataset, TEMPLATE, notes);
  const needsMore =
    transform &&
    (callsIn(transform.code, [...SHARING, 'tableSet']).length > 0 || /timestampMs|frameNumber/.test(transform.code));
  if (needsMore)
    notes.add(
      'missing',
      `The transform of ${dataset.fields.subject}`,
      'Beside this decoder a transform gets only its value. The channel has the raw values.',
      { code: dataset.transform!.code },
    );
  if (!transform || needsMore) return describe(job, dataset, input, scale);
  if (scale) project.channels[input] ??= { scale, unit: '' };
  const channel = uniqueName(`${input}_transformed`, (id) => id in project.computed);
  project.computed[channel] = { kind: 'script', input, ...transform };
  describe(job, dataset, channel);
}

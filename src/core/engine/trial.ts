import { problemWith } from '../decode/decoderStart';
import { isSame } from '../isSame';
import type { SourceConfig } from '../project/source';
import { PageStore } from '../series/pages';
import { calibrate } from '../series/trace';
import type { ChannelInfo, EngineConfig, Trial, TrialDetails } from './api';
import { LIVE_AXIS } from './api';
import { Catalog } from './catalog';
import { Decoding } from './decoding';
import { recentFrames } from './frameReports';
import { liveRange } from './liveRange';
import { PeriodPlan, settingsOf } from './periods';
import type { SourceData, EngineMeans } from './sourceData';
import type { Views } from './views';

const PIXELS = 320;
const FRAMES_SHOWN = 5;
const MOST_TRACES = 8;
const MOST_BYTES = 2 ** 20;
const MOST_AVERAGED_SAMPLES = 2 ** 20;

interface Question {
  draft: EngineConfig;
  sourceIds: string[];
  channelIds: string[];
}

/** Runs the bytes and samples at hand through a draft, and changes nothing. */
export async function tryOut(
  { draft, sourceIds, channelIds }: Question,
  sources: Map<string, SourceData>,
  means: EngineMeans,
  views: Views,
  nowS: number,
): Promise<Trial> {
  const tried = new Map<string, Decoding>();
  for (const [id, source] of sources) {
    const config = draft.sources[id];
    if (config && !isSame(settingsOf(source.config), settingsOf(config)))
      tried.set(id, await decodeSample(source, config, means));
  }
  const decodingOf = (id: string): Decoding | undefined => tried.get(id) ?? sources.get(id)?.decoding;
  const resources = { pages: new PageStore(), scripts: means.scripts, mostPastSamples: MOST_AVERAGED_SAMPLES };
  const dataOf = (id: string): SourceData | undefined => sources.get(id);
  const catalog = new Catalog(draft, (id) => decodingOf(id)?.channels, resources, dataOf);
  await catalog.settled(channelIds.length > 0 ? channelIds : undefined);
  const infos = catalog.list();
  const wanted = infos.filter(({ id, source }) =>
    channelIds.length > 0 ? channelIds.includes(id) : sourceIds.includes(source),
  );
  const axis = sources.get(wanted[0]?.source ?? '')?.axis ?? LIVE_AXIS;
  const shown = wanted
    .filter(({ source }) => sources.get(source)!.axis === axis)
    .slice(0, MOST_TRACES)
    .map((info) => ({ info, channel: catalog.get(info.id)!, source: sources.get(info.source)! }));

  const live = liveRange(shown, 'auto', nowS);
  const newestS = Math.max(...shown.map(({ channel, source }) => channel.series.latestS + source.shiftS));
  const oldestS = Math.min(...shown.map(({ channel, source }) => channel.series.earliestS + source.shiftS));
  const fromS = axis === LIVE_AXIS ? Math.max(oldestS, live.fromS) : oldestS;
  // A preview is small, so the data fills it.
  const range = newestS > fromS ? { fromS, toS: newestS } : live;
  const trial: Trial = {
    range,
    details: Object.fromEntries(
      sourceIds.flatMap((id) => {
        const decoding = decodingOf(id);
        const own = infos.filter(({ source }) => source === id);
        return decoding ? [[id, detailsOf(decoding, own, catalog)]] : [];
      }),
    ),
    traces: shown.map((each) => {
      const { id, name, color, problem } = each.info;
      return { id, name, color, problem, trace: views.trace(each, range, PIXELS) };
    }),
    sources: [...new Set([...sourceIds, ...shown.map(({ info }) => info.source)])].flatMap((id) => {
      const frames = decodingOf(id)?.frames;
      const own = infos.filter(({ source }) => source === id).map((info) => info.id);
      const channels = sourceIds.includes(id) ? own : undefined;
      return frames ? { id, decoded: frames.counts.plotted, rejected: frames.unplotted, channels } : [];
    }),
  };
  catalog.dispose();
  return trial;
}

function detailsOf(decoding: Decoding, channels: Pick<ChannelInfo, 'id'>[], catalog: Catalog): TrialDetails {
  const { format, notices, script } = decoding.decoder;
  return {
    bytes: decoding.raw.end,
    format,
    notices: [...notices],
    latest: channels.map(({ id }) => {
      const { name, unit, series, texts, calibration } = catalog.get(id)!;
      const value = series.count > series.start ? series.valueAt(series.count - 1) : NaN;
      return { id, name, unit, value: texts?.[value] ?? calibrate(value, calibration) };
    }),
    unplotted: recentFrames(decoding, FRAMES_SHOWN, 'unplotted'),
    printed: script?.printed ?? [],
    problem: script?.problem,
  };
}

/** A device's newest bytes, or a file's first. */
async function decodeSample(
  source: SourceData,
  config: SourceConfig,
  { library, scripts }: EngineMeans,
): Promise<Decoding> {
  const problem = problemWith(config.decoder);
  if (problem) throw new Error(problem);
  const { origin, received } = source.decoding;
  const offset = origin.kind === 'file' ? 0 : Math.max(0, received - MOST_BYTES);
  const learned = offset > 0 ? source.decoding.learned : origin.learned;
  const decoding = new Decoding({ ...origin, learned }, PeriodPlan.wholly(config).periods, {
    pages: new PageStore(),
    scripts,
  });
  for await (const batch of source.capture ? library.batches(source.capture.id, { offset }) : []) {
    if (batch.offset > offset + MOST_BYTES) break;
    decoding.skipTo(batch.offset);
    for (const record of batch.records) decoding.apply(record);
  }
  if (origin.kind === 'file') decoding.finish();
  await decoding.answered();
  decoding.decoder.close?.();
  return decoding;
}

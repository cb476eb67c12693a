import type { Part } from '../bundle/bundleWriter';
import { Excerpt } from '../capture/excerpt';
import type { Library } from '../capture/library';
import { LogWriter } from '../export/log';
import type { ExportChannel, ExportTable, Piece } from '../export/table';
import { sourceOf } from '../project/keys';
import { calibrate } from '../series/trace';
import type { BytesRequest, ExportRequest, Review, SamplesRequest, Selection } from './captureApi';
import type { SampleStore } from './sampleStore';
import { indexesOf } from './sampleStore';
import { axisOf } from './views';

const WRITERS = {
  csv: async () => (await import('../export/csv')).writeCsv,
  parquet: async () => (await import('../export/parquet')).writeParquet,
  mcap: async () => (await import('../export/mcap')).writeMcap,
};

/** The bytes of an export, in pieces. A review has no bytes, and ends with its findings. */
export async function* exportPieces(
  request: ExportRequest,
  store: SampleStore,
  library: Library,
): AsyncGenerator<Piece, Review | undefined> {
  if ('channels' in request) {
    for (const id of request.channels) await store.settled(sourceOf(id));
    const write = await WRITERS[request.format]();
    yield* write(tableOf(request, store));
  } else if ('parts' in request) {
    const { reviewBundle, writeBundle } = await import('../bundle/bundleWriter');
    const parts = await Promise.all(request.parts.map((selection) => partOf(selection, store, library)));
    if (request.format === 'review') return yield* reviewBundle(library, parts, request);
    yield* writeBundle(library, parts, request);
  } else {
    yield* writeBytes(request.format, await partOf(request, store, library), library);
  }
  return undefined;
}

function tableOf({ channels: ids, from, to, withDates }: SamplesRequest, store: SampleStore): ExportTable {
  const all = ids.map((id) => ({ id, ...store.shown(id) }));
  const { source } = all[0]!;
  const stranger = all.find((each) => each.source.axis !== source.axis);
  if (stranger)
    throw new Error(
      `${ids[0]} and ${stranger.id} have different time axes, so they cannot share a file. Export each source by itself.`,
    );
  const channels = all.map((shown): ExportChannel => {
    const { name, unit, texts, series, calibration } = shown.channel;
    const { shiftS } = shown.source;
    const [first, end] = indexesOf(shown, { from, to });
    const isPlain = shiftS === 0 && calibration.scale === 1 && calibration.offset === 0;
    const read = (start: number, times: Float64Array, values: Float64Array): number => {
      let count = 0;
      for (const run of series.runs(first + start, Math.min(end, first + start + times.length))) {
        times.set(run.times, count);
        values.set(run.values, count);
        count += run.times.length;
      }
      if (isPlain) return count;
      for (let i = 0; i < count; i++) {
        times[i]! += shiftS;
        values[i] = calibrate(values[i]!, calibration);
      }
      return count;
    };
    return { id: shown.id, name, unit, texts, count: end - first, read };
  });
  if (channels.every(({ count }) => count === 0)) throw new Error('Those channels have no samples in that range.');
  const axis = axisOf(
    source.host ?? source,
    all.some((each) => each.source.host),
  );
  const origin = axis.kind === 'clock' ? { ms: axis.originMs, hasZone: axis.zone !== 'as written' } : undefined;
  return { channels, axis: axis.kind === 'samples' ? 'samples' : 'seconds', origin, withDates };
}

async function partOf(selection: Selection, store: SampleStore, library: Library): Promise<Part> {
  const source = selection.source === undefined ? undefined : store.source(selection.source);
  const id = selection.capture ?? source?.capture?.id;
  if (id === undefined) throw new Error(`${source?.config.name} has not been connected, so it has no capture.`);
  const capture = await library.get(id);
  const { from = -Infinity, to = Infinity } = selection;
  if (capture.kind === 'file' && (from > -Infinity || to < Infinity))
    throw new Error(`The bytes of ${capture.name} have no times, so they go whole. Export CSV for a part of it.`);
  const [fromS = 0, toS = 0] = [from, to].map((timeS) => source?.toArrival(timeS) ?? timeS + capture.startS);
  const toAxis = (arrivalS: number): number => source?.toAxis(arrivalS) ?? arrivalS - capture.startS;
  return { capture, range: { fromS, toS }, shownBy: source?.id, toAxis };
}

async function* writeBytes(
  format: BytesRequest['format'],
  { capture, range }: Part,
  library: Library,
): AsyncGenerator<Piece> {
  // A line that ends inside the range may begin before it, so a log reads all that came earlier.
  const excerpt = new Excerpt(format === 'log' ? { ...range, fromS: -Infinity } : range);
  const markers =
    format === 'log' ? capture.markers.filter(({ timeS }) => timeS >= range.fromS && timeS <= range.toS) : [];
  const log = new LogWriter(
    capture.kind === 'stream' ? { ms: capture.originMs, hasZone: true } : undefined,
    range.fromS,
  );
  const logMarkersBefore = (endS: number): void => {
    while (markers[0] && markers[0].timeS < endS) log.event(markers[0].text, markers.shift()!.timeS);
  };
  for await (const batch of library.batches(capture.id)) {
    const done = Math.min(1, batch.offset / Math.max(1, capture.bytes));
    for (const record of excerpt.clip(batch)) {
      logMarkersBefore(record.toS);
      if (format === 'raw') {
        if (record.kind === 'received') yield { bytes: record.bytes.slice(), done };
      } else if (record.kind === 'event') log.event(record.event.text, record.toS);
      else if (record.kind === 'sent') log.sent(record.bytes, record.toS);
      else log.received(record.bytes, record.fromS, record.toS);
    }
    yield { bytes: log.take(), done };
    if (excerpt.isPast) break;
  }
  logMarkersBefore(Infinity);
  yield { bytes: log.finish(), done: 1 };
}

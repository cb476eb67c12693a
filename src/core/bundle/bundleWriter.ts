import type { CaptureInfo } from '../capture/entry';
import { infoOf } from '../capture/entry';
import type { Lead, PlacedRecord } from '../capture/excerpt';
import { Excerpt } from '../capture/excerpt';
import { BlockBuilder, BUNDLE_MAGIC, encodeHeader } from '../capture/format';
import type { Library, ListedCapture } from '../capture/library';
import type { BundleRequest, Review } from '../engine/captureApi';
import type { Piece } from '../export/table';
import type { TimeRange } from '../series/trace';
import { countOf } from '../text';
import { beginningAt } from './beginning';
import { Censor } from './censor';

/** One capture of a bundle, over a range of its own times. */
export interface Part {
  capture: ListedCapture;
  range: TimeRange;
  /** The source of the bundle's project that shows it. */
  shownBy: string | undefined;
  /** From its own times to those that the range was given in. */
  toAxis: (arrivalS: number) => number;
}

interface Plan extends Part {
  censor: Censor;
  info: CaptureInfo;
  lead: Lead | undefined;
  firstOffset: number;
  bytes: number;
}

type Contents = Pick<BundleRequest, 'project' | 'results'>;

/** Reads all that a bundle would hold, for what looks like a secret. */
export async function* reviewBundle(
  library: Library,
  parts: Part[],
  contents: Contents,
): AsyncGenerator<Piece, Review> {
  const plans = yield* planAll(library, parts, 1);
  return reviewOf(plans, headOf(plans, contents));
}

export async function* writeBundle(
  library: Library,
  parts: Part[],
  { secrets, ...contents }: Contents & Pick<BundleRequest, 'secrets'>,
): AsyncGenerator<Piece> {
  const plans = yield* planAll(library, parts, 0.5);
  const head = headOf(plans, contents);
  const { count } = reviewOf(plans, head);
  if (count > 0 && !secrets) {
    throw new Error(
      `It holds ${countOf(count, 'thing')} that may be secret. See them with bundle.review, then set secrets to "blank" or "keep".`,
    );
  }
  yield { bytes: encodeHeader(BUNDLE_MAGIC, secrets === 'blank' ? new Censor('').blankTexts(head) : head), done: 0.5 };
  for (const [i, plan] of plans.entries()) {
    const builder = new BlockBuilder();
    for await (const { records, done } of recordsIn(library, plan, plan.lead)) {
      if (records.length === 0) continue;
      builder.skipTo(records[0]!.offset - plan.firstOffset);
      for (const record of records) builder.add(secrets === 'blank' ? plan.censor.blank(record) : record);
      yield { bytes: builder.cut().bytes.slice(), done: 0.5 + (0.5 * (i + done)) / plans.length };
    }
    // An empty block ends each capture, so that a bundle that was cut short can be told from a whole one.
    yield { bytes: builder.cut().bytes.slice(), done: 0.5 + (0.5 * (i + 1)) / plans.length };
  }
}

async function* planAll(library: Library, parts: Part[], share: number): AsyncGenerator<Piece, Plan[]> {
  const plans: Plan[] = [];
  for (const [i, { range: wanted, ...rest }] of parts.entries()) {
    const { capture } = rest;
    // A capture that is still growing must end where it was read for secrets.
    const part = { ...rest, range: { fromS: wanted.fromS, toS: Math.min(wanted.toS, capture.endS) } };
    const { lead, learned } = await beginningAt(library, capture, part.range.fromS);
    const censor = new Censor(capture.name, capture.encoding);
    let bytes = 0;
    let firstOffset: number | undefined;
    for await (const { records, done } of recordsIn(library, part, lead)) {
      for (const record of records) {
        firstOffset ??= record.offset;
        censor.scan(record);
        if (record.kind !== 'event') bytes += record.bytes.length;
      }
      yield { bytes: new Uint8Array(0), done: (share * (i + done)) / parts.length };
    }
    censor.finish();
    firstOffset ??= 0;
    plans.push({ ...part, censor, lead, firstOffset, bytes, info: { ...infoFor(part, firstOffset), learned } });
  }
  return plans;
}

async function* recordsIn(
  library: Library,
  { capture, range }: Part,
  lead: Lead | undefined,
): AsyncGenerator<{ records: PlacedRecord[]; done: number }> {
  const excerpt = new Excerpt(range, lead);
  for await (const batch of library.batches(capture.id)) {
    yield { records: excerpt.clip(batch), done: Math.min(1, batch.offset / Math.max(1, capture.bytes)) };
    if (excerpt.isPast) return;
  }
}

function infoFor({ capture, range }: Part, firstOffset: number): CaptureInfo {
  const first = Math.max(
    0,
    capture.periods.findLastIndex(({ offset }) => offset <= firstOffset),
  );
  return {
    ...infoOf(capture),
    startS: Math.max(capture.startS, range.fromS),
    periods: capture.periods
      .slice(first)
      .map((period) => ({ ...period, offset: Math.max(0, period.offset - firstOffset) })),
    markers: capture.markers.filter(
      ({ timeS }) => timeS >= range.fromS && (timeS <= range.toS || range.toS >= capture.endS - 1e-6),
    ),
  };
}

const headOf = (plans: Plan[], { project, results }: Contents): object => ({
  project,
  results,
  captures: plans.map(({ info, shownBy }) => ({ ...info, shownBy })),
});

function reviewOf(plans: Plan[], head: object): Review {
  const texts = new Censor('Names and notes');
  texts.blankTexts(head);
  const censors = [texts, ...plans.map(({ censor }) => censor)];
  return {
    count: censors.reduce((sum, { count }) => sum + count, 0),
    secrets: censors.flatMap((censor) => censor.examples()),
    bytes: plans.reduce((sum, { bytes }) => sum + bytes, 0),
    ranges: plans.map(({ capture, range, toAxis }) =>
      capture.kind === 'file' || capture.state === 'stored' ? {} : { to: toAxis(range.toS) },
    ),
  };
}
